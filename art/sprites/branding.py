"""The engine's logo and the backdrop of its menus."""

import numpy as np

from art.sprites.canvas import Canvas, Mask, Point, noise, polar, rim
from art.sprites.forms import tube
from art.sprites.scenery import blend, edge, grain, meander, picture, shifted, stamp
from art.sprites.sheet import Sprite, still

# Each letter's advance, its outline and its hole, as x and y in turn; capitals are 22 px high.
_LETTERS = {
    "D": (18, "0 0 9 0 17 8 17 14 9 22 0 22 0 21 2 19 2 3 0 1", "6 3 8 3 13 9 13 13 8 19 6 19"),
    "A": (
        21,
        "8 -1 11 -1 18 20 19 22 12 22 13 20 12 17 6 17 5 20 6 22 0 22 1 20",
        "9 7 11.4 14 6.6 14",
    ),
    "E": (
        18,
        "0 0 15 0 15 6 12 3 6 3 6 9 11 9 13 7 13 14 11 12 6 12 6 19 12 19 15 16 15 22 0 22 "
        "0 21 2 19 2 3 0 1",
        "",
    ),
    "L": (15, "0 0 8 0 8 1 6 3 6 19 11 19 14 15 14 22 0 22 0 21 2 19 2 3 0 1", ""),
    "U": (
        19,
        "-1 0 7 0 7 1 5 3 5 16 8 19 10 19 13 16 13 3 11 1 11 0 18 0 18 1 16 3 16 17 11 22 "
        "6 22 1 17 1 3 -1 1",
        "",
    ),
    "S": (
        16,
        "5 0 14 0 14 7 10 3 6 3 4 5 15 13 15 17 10 22 0 22 0 15 4 19 9 19 11 16 0 8 0 5",
        "",
    ),
}
# A feather's root, heading and length.
_QUILLS = ((2, -1, 28, 10), (3, -5, 14, 16), (5, -9, 1, 19), (7, -13, -11, 21), (8, -16, -26, 24))


def _shape(canvas: Canvas, numbers: str, x: int, y: int) -> Mask:
    values = [float(number) for number in numbers.split()]
    points: list[Point] = [
        (x + a + 0.01, y + b) for a, b in zip(values[::2], values[1::2], strict=True)
    ]
    return canvas.polygon(points) if points else np.zeros_like(canvas.opaque)


def wing(ramp: str, bone: str) -> Canvas:
    """A raised wing that spreads to the right of its root."""
    canvas = Canvas(44, 44, (4, 32))
    canvas.paint(canvas.polygon([(2, 0), (8, 1), (17, -7), (20, -18), (6, -17)]), ramp[2])
    for x, y, turn, length in _QUILLS:
        middle, tip = polar(turn + 8, length * 0.65, (x, y)), polar(turn, length, (x, y))
        feather = tube(canvas, [(x, y, 2.2), (*middle, 2.8), (*tip, 0.8)]).mask
        canvas.paint(feather, ramp[3], crease=True)
        canvas.paint(edge(feather, 0, 2), ramp[2])
        canvas.paint(edge(feather, 0, 1) & canvas.oval(x, y, length * 0.7), ramp[1])
    for x, y, turn, length in _QUILLS:
        covert = tube(canvas, [(x, y, 2.4), (*polar(turn, length * 0.35, (x, y)), 1.5)]).mask
        canvas.paint(covert, bone[2])
        canvas.paint(edge(covert, 1, 0), bone[1])
        canvas.paint(edge(covert, 0, 1), bone[0])
    arm = tube(canvas, [(1, 0, 1.8), (1, -7, 2), (4, -15, 2), (9, -19, 1.4), (17, -22, 0.7)]).mask
    canvas.paint(arm, bone[2])
    canvas.paint(edge(arm, 1, 1), bone[1])
    canvas.paint(edge(arm, -1, 0) | edge(arm, 0, -1), bone[3])
    return canvas


def _logo() -> Canvas:
    canvas = picture(220, 40)
    word, x = np.zeros_like(canvas.opaque), 37
    for letter in "DAEDALUS":
        advance, outer, hole = _LETTERS[letter]
        word |= _shape(canvas, outer, x, 4) & ~_shape(canvas, hole, x, 4)
        x += advance
    canvas.paint(shifted(word, 0, 2) | shifted(word, 1, 2), "b")
    canvas.paint(shifted(word, 0, 1), "w")
    blend(canvas, word, (canvas.y - 4) / 10, "zyx", 0)
    canvas.paint(edge(word, 1, 0), "x")
    canvas.paint((edge(word, 1, 0) & (canvas.y > 17)) | edge(word, 0, 1), "w")
    canvas.paint(edge(word, -1, 0), "y")
    canvas.paint(edge(word, 0, -1) | (edge(word, -1, 0) & (canvas.y < 16)), "z")
    canvas.paint(edge(word, 0, -1) & (canvas.y < 5), "6")
    band = canvas.box(36, 30, 148, 9)
    canvas.paint(band, "h")
    canvas.paint(band & rim(~band), "w")
    canvas.paint(meander(canvas, 38, 32) & canvas.box(38, 32, 144, 5), "y")
    wings = picture(220, 40)
    stamp(wings, wing("3456", "wxyz"), 187, 30)
    canvas.paint(wings.opaque, wings.codes)
    canvas.paint(wings.opaque[:, ::-1], wings.codes[:, ::-1])
    return canvas.outline()


def _maze(cells: int) -> Mask:
    """The corridors of a maze on a torus, with one array element for a cell and one for a wall."""
    size = cells * 2
    dug = np.zeros((size, size), np.bool_)
    dug[0, 0] = True
    trail, step = [(0, 0)], 0
    while trail:
        x, y = trail[-1]
        ways = [
            (dx, dy)
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
            if not dug[(y + 2 * dy) % size, (x + 2 * dx) % size]
        ]
        if not ways:
            trail.pop()
            continue
        step += 1
        dx, dy = ways[int(noise(step, 5) * len(ways))]
        for reach in (1, 2):
            dug[(y + reach * dy) % size, (x + reach * dx) % size] = True
        trail.append((x + 2 * dx, y + 2 * dy))
    return dug


def _backdrop() -> Canvas:
    canvas = picture(128, 128)
    walls = shifted(~_maze(16).repeat(4, 0).repeat(4, 1), 2, 2)
    canvas.paint(~walls, "#")
    canvas.paint(walls, "%")
    worn = grain(canvas.x / 2, canvas.y / 2) < 0.1
    canvas.paint((edge(walls, 0, -1) | edge(walls, -1, 0)) & ~worn, "&")
    return canvas


def sprites() -> list[Sprite]:
    return [still("logo", _logo()), still("backdrop", _backdrop())]
