"""The platformer's squirrel, things, tiles and distant scenery."""

import json
import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

_INK, _FUR, _DARK_FUR, _CREAM = "#38222b", "#d9753b", "#a84d2e", "#f8e2b8"
_GRASS = ("#a5d95b", "#6fb84a", "#4b9344", "#5a4034")
_EARTH, _WOOD, _DARK_WOOD = "#80573c", "#c9955a", "#8f623c"

TILE_TOPS: tuple[tuple[int, int] | None, ...] = ((0, 0), None, (16, 0), (16, 8), (8, 0))
"""The y of each earth tile's surface at its left and right; None for one with no surface."""
UNDER_STEEP, UNDER_GENTLE, PLANK, WATER, DEEP, TUFT, FLOWERS, TOADSTOOL = range(5, 13)

# A tag, and for each frame: ms, the body's lift, the tail's lift, and the two feet.
_Pose = tuple[int, int, int, tuple[int, int], tuple[int, int]]
_TAGS: dict[str, list[_Pose]] = {
    "idle": [(600, 0, 0, (10, 0), (15, 0)), (160, 0, 1, (10, 0), (15, 0))] * 2,
    "move": [
        (80, 1, 1, (7, 1), (18, 1)),
        (80, 0, 0, (10, 0), (15, 0)),
        (80, 1, -1, (14, 1), (11, 0)),
        (80, 0, 0, (11, 0), (14, 1)),
    ],
    "jump": [(100, 1, -3, (8, 0), (17, 3))],
    "fall": [(100, 1, 2, (9, 2), (17, 1))],
}


def build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _write_squirrel(folder)
    pictures = {"tiles": _tiles(), "things": _things(), "lift": _lift(), "sky": _sky()}
    pictures |= {"mountains": _mountains(), "forest": _forest()}
    pictures["icon"] = _squirrel(_TAGS["idle"][0]).resize((96, 96), Image.Resampling.NEAREST)
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


def _blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (width, height))
    return picture, ImageDraw.Draw(picture)


def _outlined(picture: Image.Image) -> Image.Image:
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), 1)
    outline = Image.new("RGBA", picture.size)
    outline.paste(_INK, mask=picture.getchannel("A").filter(cross))
    return Image.alpha_composite(outline, picture)


def _squirrel(pose: _Pose) -> Image.Image:
    _, lift, tail, *feet = pose
    picture, pen = _blank(26, 26)
    y, tip = 1 - lift, 1 - lift - tail
    pen.ellipse((4, 11 + y, 10, 20 + y), _DARK_FUR)
    pen.ellipse((2, 4 + tip, 9, 14 + tip), _DARK_FUR)
    pen.ellipse((2, 4 + tip, 7, 9 + tip), _FUR)
    pen.line((3, 6 + tip, 4, 5 + tip), _CREAM)
    pen.ellipse((9, 12 + y, 17, 21 + y), _FUR)
    pen.ellipse((14, 14 + y, 17, 20 + y), _CREAM)
    pen.polygon(((12, 8 + y), (12, 3 + y), (15, 6 + y)), _DARK_FUR)
    pen.ellipse((11, 6 + y, 19, 13 + y), _FUR)
    pen.ellipse((16, 10 + y, 21, 13 + y), _CREAM)
    pen.line((17, 8 + y, 17, 9 + y), _INK)
    pen.point((21, 10 + y), _INK)
    pen.line((15, 16 + y, 18, 16 + y), _DARK_FUR)
    for x, raised in feet:
        pen.rectangle((x - 1, 22 - raised, x + 2, 23 - raised), _DARK_FUR)
    return _outlined(picture)


def _write_squirrel(folder: Path) -> None:
    """In the form of Aseprite's File > Export Sprite Sheet."""
    poses = [pose for tag in _TAGS.values() for pose in tag]
    sheet, _ = _blank(26 * len(poses), 26)
    frames, tags, first = {}, [], 0
    for number, pose in enumerate(poses):
        sheet.paste(_squirrel(pose), (26 * number, 0))
        box = {"x": 26 * number, "y": 0, "w": 26, "h": 26}
        frames[f"squirrel {number}.aseprite"] = {"frame": box, "duration": pose[0]}
    for name, tag in _TAGS.items():
        last = first + len(tag) - 1
        tags.append({"name": name, "from": first, "to": last, "direction": "forward"})
        first = last + 1
    meta = {"image": "squirrel.png", "size": {"w": sheet.width, "h": 26}, "frameTags": tags}
    sheet.save(folder / "squirrel.png", optimize=True)
    (folder / "squirrel.json").write_text(json.dumps({"frames": frames, "meta": meta}), "utf-8")


def _earth(surface: Callable[[int], float]) -> Image.Image:
    tile, pen = _blank(16, 16)
    for x in range(16):
        top = round(surface(x))
        pen.line((x, top, x, 16), _EARTH)
        for depth, colour in enumerate((_GRASS[0], _GRASS[1], _GRASS[1], _GRASS[2], _GRASS[3])):
            ragged = depth > 2 and x % 4 < 2
            pen.line((x, top + depth, x, top + depth + ragged), colour)
        if x % 4 < 2:
            pen.point((x, top + 4), _GRASS[2])
    for x, y, colour in ((3, 9, "#946a49"), (11, 13, "#6d4835"), (9, 3, "#6d4835")):
        if y > surface(x) + 7:
            pen.rectangle((x, y, x + 2, y + 1), colour)
    return tile


def _tiles() -> Image.Image:
    def sloped(left: float, right: float) -> Image.Image:
        return _earth(lambda x: left + (right - left) * (x + 0.6) / 16)

    tiles = [sloped(*(tops or (-99, -99))) for tops in TILE_TOPS] + [sloped(0, -16), sloped(0, -8)]
    for kind in range(PLANK, TOADSTOOL + 1):
        tile, pen = _blank(16, 16)
        if kind == PLANK:
            pen.rectangle((0, 0, 15, 4), _WOOD)
            pen.line((0, 4, 15, 4, 15, 0), _DARK_WOOD)
            pen.line((0, 5, 15, 5), _INK)
            pen.point(((2, 2), (12, 2)), _DARK_WOOD)
        elif kind in (WATER, DEEP):
            pen.rectangle((0, 6 * (kind == WATER), 15, 15), "#3f8fc4")
            for x in range(16) if kind == WATER else ():
                pen.line((x, 5 + (x % 8 < 4), x, 6), "#d8f3ff")
        elif kind == TOADSTOOL:
            pen.rectangle((7, 12, 8, 15), _CREAM)
            pen.pieslice((4, 9, 11, 16), 180, 360, "#d8443c")
            pen.point(((6, 11), (9, 10)), "white")
        else:
            for x, height in ((3, 3), (6, 5), (8, 4), (12, 4)):
                pen.line((x, 15, x + x % 3 - 1, 16 - height), _GRASS[1 + x % 2])
                if kind == FLOWERS and x % 3 == 0:
                    pen.rectangle((x - 2, 14 - height, x - 1, 15 - height), "#fff3a8")
        tiles.append(tile)
    sheet, _ = _blank(16 * len(tiles), 16)
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (16 * number, 0))
    return sheet


def _things() -> Image.Image:
    """Cells of 18 by 36 px: two of an acorn, thorns, a crate, and two each of three flags."""
    sheet, _ = _blank(18 * 10, 36)
    for number in range(10):
        cell, pen = _blank(18, 36)
        if number < 2:
            y = 23 - number
            pen.ellipse((5, y + 1, 12, y + 9), "#e8ae4e")
            pen.line((6, y + 5, 6, y + 6), _CREAM)
            pen.rounded_rectangle((4, y, 13, y + 3), 2, _DARK_WOOD)
            pen.line((9, y - 2, 8, y), _DARK_WOOD)
        elif number == 2:
            for x in (1, 6, 11):
                pen.polygon(((x, 34), (x + 2, 26), (x + 5, 34)), "#8a4f9e")
                pen.line((x + 2, 26, x + 2, 28), "#f4e3ff")
        elif number == 3:
            pen.rectangle((2, 20, 15, 33), _WOOD, _DARK_WOOD, 2)
            pen.line((3, 32, 14, 21), _DARK_WOOD, 2)
        else:
            colour, wave = ("#b9c2cc", "#5fd06a", "#ffd23e")[number // 2 - 2], number % 2
            pen.polygon(((5, 4), (15, 7 + 2 * wave), (5, 13)), colour)
            pen.rectangle((3, 3, 4, 34), _CREAM)
        sheet.paste(_outlined(cell), (18 * number, 0))
    return sheet


def _lift() -> Image.Image:
    picture, pen = _blank(50, 10)
    pen.rounded_rectangle((1, 1, 48, 8), 2, _WOOD)
    pen.rectangle((2, 6, 47, 8), _DARK_WOOD)
    for x in (7, 41):
        pen.rectangle((x, 1, x + 1, 8), _CREAM)
    return _outlined(picture)


def _sky() -> Image.Image:
    picture, pen = _blank(480, 400)
    for y in range(400):
        share = y // 20 / 14
        pen.line((0, y, 480, y), (round(104 + 88 * share), round(176 + 48 * share), 236))
    for x, y, size in ((60, 90, 1.0), (230, 130, 0.7), (380, 70, 0.85)):
        for across, radius in ((-20, 9), (-6, 15), (12, 12), (25, 7)):
            middle, reach = x + across * size, radius * size
            pen.pieslice(
                (middle - reach, y - reach, middle + reach, y + reach), 180, 360, "#f6fbff"
            )
    return picture


def _mountains() -> Image.Image:
    picture, pen = _blank(480, 300)
    for x, peak in ((-60, 30), (70, 55), (190, 10), (310, 48), (420, 30), (550, 55)):
        pen.polygon(
            ((x - 1.2 * (300 - peak), 300), (x, peak), (x + 1.2 * (300 - peak), 300)), "#94b6d6"
        )
    for x, peak in ((70, 55), (190, 10), (310, 48), (420, 30)):
        cap = ((0, 0), (19, 16), (8, 13), (2, 20), (-7, 13), (-19, 16))
        pen.polygon([(x + across, peak + down) for across, down in cap], "#e3eff9")
    return picture


def _forest() -> Image.Image:
    picture, pen = _blank(480, 260)
    dice = random.Random(4)
    for colour, base in (("#6fa8a0", 62), ("#528f7c", 92)):
        pen.rectangle((0, base, 480, 260), colour)
        for x in range(0, 480, 15):
            top = base - dice.randint(26, 44) + round(9 * math.sin(x * math.tau / 240))
            for copy in (x - 480, x, x + 480):
                for tier in range(5):
                    y, reach = top + 9 * tier, 6 + 3 * tier
                    pen.polygon(((copy, y), (copy + reach, y + 17), (copy - reach, y + 17)), colour)
    return picture
