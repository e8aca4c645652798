"""The program's icon."""

import zlib

from PIL import Image, ImageDraw

from ecs_game.content.images import read_image
from ecs_game.core.app import App
from ecs_game.core.own_game import own_game


def icon_of(app: App) -> Image.Image:
    """That of Daedalus or of the own game. One that names none gets a plain one of its own."""
    if (game := own_game()) is None:
        return read_image(app.catalog.asset("daedalus:sprites/app_icon.png"))
    if game.icon:
        return read_image(game.icon)
    icon = Image.new("RGBA", (128, 128))
    pen, hue = ImageDraw.Draw(icon), zlib.crc32(game.title.encode()) % 360
    pen.rounded_rectangle((4, 4, 123, 123), 24, f"hsv({hue}, 65%, 75%)")
    pen.polygon(((46, 34), (46, 94), (96, 64)), "white")
    return icon


def square(picture: Image.Image, side: int) -> Image.Image:
    """Fits a picture into a square. Enlarged pixel art stays sharp."""
    scale = side / max(picture.size)
    width, height = (max(1, round(each * scale)) for each in picture.size)
    method = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.LANCZOS
    result = Image.new("RGBA", (side, side))
    result.paste(
        picture.resize((width, height), method), ((side - width) // 2, (side - height) // 2)
    )
    return result
