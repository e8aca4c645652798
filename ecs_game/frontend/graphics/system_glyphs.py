"""Letters that the pixel font lacks, borrowed from the fonts of the player's system.

They are set one by one from left to right, so scripts that join or run the other way are
legible but not properly set.
"""

from contextlib import suppress
from functools import cache

from PIL import Image, ImageDraw, ImageFont

_SIZE = 11  # px
# Wide-ranging fonts of Linux, Windows and macOS. Pillow looks for them in the usual folders.
_FILES = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "NotoSansDevanagari-Regular.ttf",
    "unifont.otf",
    "arial.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "Arial Unicode.ttf",
)


def system_glyph(char: str, height: int, baseline: int) -> Image.Image | None:
    """White on clear, or None if no font has it."""
    for font in _fonts() if char.isprintable() else ():
        mask = _mask(font, char, height, baseline)
        if mask.getbbox() and mask != _mask(
            font, "\U0010fffd", height, baseline
        ):  # the "missing" box
            glyph = Image.new("RGBA", mask.size, "white")
            glyph.putalpha(mask)
            return glyph
    return None


def _mask(font: ImageFont.FreeTypeFont, char: str, height: int, baseline: int) -> Image.Image:
    mask = Image.new("L", (max(2, min(2 * height, round(font.getlength(char)))), height))
    ImageDraw.Draw(mask).text((0, baseline), char, 255, font, anchor="ls")
    return mask


@cache
def _fonts() -> list[ImageFont.FreeTypeFont]:
    fonts = []
    for name in _FILES:
        with suppress(OSError):
            fonts.append(ImageFont.truetype(name, _SIZE))
    return fonts
