"""The catapult game's smooth art, drawn four times too large and reduced, and its castle."""

import math
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

_GROUND = 480  # px from the top of the map


def build(folder: Path) -> None:
    (folder / "art").mkdir(exist_ok=True)
    pictures = {"pumpkin": _pumpkin(), "cloud": _cloud()}
    pictures |= {"far": _hills("#a9cbd8", 2, 0.0), "near": _hills("#8fbfa5", 3, 1.0)}
    for name, picture in pictures.items():
        picture.convert("RGBa").reduce(4).convert("RGBA").save(folder / f"art/{name}.png")
    objects = (f'<object id="{id}" {rest}</object>' for id, rest in enumerate(_castle(), 1))
    lines = (
        '<map version="1.10" orientation="orthogonal" renderorder="right-down" width="80" '
        'height="34" tilewidth="16" tileheight="16">',
        '<objectgroup name="castle">',
        *objects,
        "</objectgroup>\n</map>\n",
    )
    (folder / "castle.tmx").write_text("\n".join(lines), "utf-8", newline="\n")


def _pumpkin() -> Image.Image:
    picture = Image.new("RGBA", (448, 448))
    pen = ImageDraw.Draw(picture)
    pen.line((215, 90, 240, 20), "#4d7a35", 44)
    for reach, colour in ((205, "#e0701f"), (150, "#f08a28"), (70, "#f9a23b")):
        pen.ellipse((224 - reach, 56, 224 + reach, 416), colour, "#b9541a", 12)
    for x in (140, 308):
        pen.polygon(((x - 46, 230), (x + 46, 230), (x + (x - 224) // 3, 150)), "#4a2410")
    grin = ((110, 280), (170, 305), (224, 285), (278, 305), (338, 280), (290, 360), (158, 360))
    pen.polygon(grin, "#4a2410")
    return picture


def _cloud() -> Image.Image:
    picture = Image.new("RGBA", (2800, 800))
    pen = ImageDraw.Draw(picture)
    for x, y, size in ((500, 300, 1.0), (1900, 700, 0.7)):
        for across, radius in ((-220, 100), (-70, 180), (130, 140), (270, 80)):
            middle, reach = x + across * size, radius * size
            pen.pieslice((middle - reach, y - reach, middle + reach, y + reach), 180, 360, "white")
    return picture


def _hills(colour: str, waves: int, phase: float) -> Image.Image:
    picture = Image.new("RGBA", (3200, 1600))
    turns = [(x, x * math.tau / 3200) for x in range(0, 3201, 8)]
    line = [(x, 230 + 130 * math.sin(waves * t + phase) + 70 * math.sin(5 * t)) for x, t in turns]
    ImageDraw.Draw(picture).polygon([*line, (3200, 1600), (0, 1600)], colour)
    return picture


def _box(kind: str, x: float, up: float, width: float, height: float) -> str:
    """`x` is its middle, and `up` how far its underside is above the ground."""
    place = f'x="{x - width / 2:g}" y="{_GROUND - up - height:g}"'
    return f'type="{kind}" {place} width="{width:g}" height="{height:g}">'


def _point(kind: str, x: float, up: float) -> str:
    return f'type="{kind}" x="{x:g}" y="{_GROUND - up:g}"><point/>'


def _castle() -> Iterator[str]:
    yield _box("ground", 640, -64, 1280, 64)
    for floor in range(3):  # a tower
        up = 60 * floor
        yield from (_box("wood", x, up, 10, 50) for x in (536, 584))
        yield _box("wood", 560, up + 50, 72, 10)
    yield from (_point("pumpkin", 560, up) for up in (71, 191))
    for row in range(4):  # a wall
        columns = range(4 - row)
        yield from (_box("brick", 630 + 24 * n + 12 * row, 14 * row, 23, 14) for n in columns)
    yield from (_box("rock", x, 0, 28, 110) for x in (740, 900))  # a bridge
    for plank, sag in enumerate((0, 4, 7, 7, 4, 0)):
        yield _box("wood", 768 + 20.8 * plank, 100 - sag, 24, 6)
    for link, drop in enumerate((0, 2, 5.5, 7, 5.5, 2, 0)):
        yield _point("nail", 757.6 + 20.8 * link, 103 - drop)
    yield _point("pumpkin", 820, 110)
    yield from (_box("rock", 1080, 0, 14, 236), _box("rock", 1030, 222, 86, 14))  # a crane
    yield _box("brick", 1000, 130, 34, 30)
    yield f'type="rope" x="1000" y="{_GROUND - 228}"><polyline points="0,0 0,72"/>'
    yield from (_box("wood", x, 0, 8, 36) for x in (978, 1022))
    yield from (_box("wood", 1000, 36, 64, 8), _point("pumpkin", 1000, 11))
