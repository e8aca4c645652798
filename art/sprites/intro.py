"""The layers of the opening run across Crete. All but the moon tile from left to right."""

from itertools import product

import numpy as np

from art.sprites.canvas import Canvas, Mask, noise
from art.sprites.landmarks import column, cypress, mountains, olive, palace
from art.sprites.scenery import blend, distance, edge, grain, picture, shifted, skyline, stamp
from art.sprites.sheet import Sprite, still

_PEAKS = (
    (0, 40), (14, 34), (24, 37), (44, 20), (52, 23), (68, 7), (77, 14), (84, 12), (104, 30),
    (116, 26), (140, 43), (160, 50), (225, 50), (244, 38), (254, 40), (276, 22), (288, 30),
    (297, 28),
)  # fmt: skip


def _sky() -> Canvas:
    canvas = picture(320, 180)
    level = np.interp(canvas.y, (4, 24, 52, 78, 102, 180), (0, 1, 2, 3, 4, 4.6))
    blend(canvas, canvas.y > 0, level, "#%Klmn", 0.9)
    chance = grain(canvas.x, canvas.y) * (1 + (canvas.y / 70) ** 2)
    high = (canvas.y > 3) & (canvas.y < 100)
    for share, tone in ((0.012, "2"), (0.005, "M"), (0.002, "O")):
        canvas.paint(high & (chance < share), tone)
    for index in range(9):
        x, y = 12 + index * 35 + int(noise(index, 4) * 18), 8 + int(noise(index, 7) * 60)
        for reach, tone in ((2, "L"), (1, "N"))[index % 2 :]:
            across = canvas.box(x - reach, y, reach * 2 + 1, 1)
            canvas.paint(across | canvas.box(x, y - reach, 1, reach * 2 + 1), tone)
        canvas.paint(canvas.box(x, y, 1, 1), "6")
    return canvas


def _moon() -> Canvas:
    canvas = picture(32, 32)
    disc = canvas.oval(16, 16, 12)
    level = lit = 3.3 - distance(canvas, 13, 13) / 7
    seas = ((12, 12, 3.2), (15, 10, 2), (20, 14, 2.6), (21, 18, 2), (11, 20, 1.6), (16, 23, 1.2))
    for x, y, radius in seas:
        level = np.where(canvas.oval(x, y, radius), np.minimum(lit, 1.9) - 0.8, level)
    blend(canvas, disc, level, "456", 0)
    canvas.glow(canvas.oval(16, 16, 13.6), "N", 70)
    canvas.glow(canvas.oval(16, 16, 16), "M", 32)
    return canvas


def _hillside(canvas: Canvas, hill: Mask) -> None:
    """Groves on terraces, and the torchlit stair up to the palace."""
    terraces = (canvas.y + np.abs(canvas.x % 40 - 20) / 9) % 7 < 1
    canvas.paint(hill & terraces & (grain(canvas.x / 8, canvas.y / 7) < 0.7), "1")
    for index in range(46):
        x, y = 100 + noise(index, 8) * 180, 53 + noise(index, 9) * 24
        if hill[int(y) - 2, int(x)]:
            bush = canvas.oval(x, y, 3.4, 2)
            canvas.paint(bush, "%")
            canvas.paint(edge(bush, -1, -1), "S")
    stair = (np.abs(canvas.x - 191) < 3 + (canvas.y - 49) / 5) & (canvas.y > 49)
    blend(canvas, stair, 2.4 - (canvas.y - 49) / 16 - canvas.y % 2 // 1, "&1c", 0)
    for y, side in product((52, 59, 68), (-1, 1)):
        x = 190.5 + side * (4.5 + (y - 49) // 5)
        canvas.paint(canvas.box(x, y, 1, 2), "x")
        canvas.paint(canvas.box(x, y, 1, 1), "z")


def _far() -> Canvas:
    canvas = picture(320, 80)
    mountains(canvas, skyline(canvas, _PEAKS), "K2", 50)
    sea = canvas.y > 48
    ripples = grain((canvas.x + np.floor(canvas.y) * 13) % 320 / 5, canvas.y)
    canvas.paint(sea, "K")
    canvas.paint(sea & (ripples < (78 - canvas.y) / 110) & (canvas.y % 2 < 1), "L")
    canvas.paint(sea & (ripples < 0.03) & (canvas.y % 2 < 1), "M")
    canvas.paint(canvas.box(0, 48, 320, 1), "L")
    shore = ((0, 74), (70, 76), (112, 66), (132, 55), (150, 47), (232, 47), (252, 58), (284, 70))
    ground = skyline(canvas, shore) + grain(canvas.x / 4, canvas.y * 0) * 1.6
    hill = canvas.y > ground
    canvas.paint(hill, "&")
    canvas.paint(hill & (canvas.y < ground + 1), "1")
    _hillside(canvas, hill)
    stamp(canvas, palace(), 191, 49)
    for x, height in ((139, 11), (144, 14), (239, 13), (245, 10), (122, 8), (262, 9)):
        stamp(canvas, cypress(height, "%&"), x, int(ground[0, x]) + 2)
    return canvas


def _near() -> Canvas:
    canvas = picture(320, 70)
    pieces = (
        (cypress(56, "%S"), 14), (cypress(40, "%S"), 27), (olive(1), 72), (column(44, True), 122),
        (column(24, False), 141), (cypress(48, "%S"), 186), (olive(2), 236),
        (column(14, False), 276), (column(33, False), 292),
    )  # fmt: skip
    for piece, x in pieces:
        stamp(canvas, piece, x, 64, wrap=True)
    bank = skyline(canvas, ((0, 60), (45, 63), (80, 59), (130, 62), (190, 60), (270, 63)))
    blades = grain(canvas.x, canvas.y * 0) ** 4 * 4
    canvas.paint(canvas.y > bank - blades, "%")
    return canvas


def _ground() -> Canvas:
    canvas = picture(320, 40)
    canvas.paint(canvas.y > 6, "#")
    courses = ((6, 3, 16, "123"), (9, 4, 20, "123"), (13, 7, 20, "&12"), (20, 7, 32, "%&1"))
    for index, (top, height, width, tones) in enumerate((*courses, (27, 7, 20, "#%&"))):
        along = (canvas.x + index * 7 + (canvas.y - top) * (index < 2)) % 320
        block = np.floor(along / width)
        joint = 1 + np.floor(grain(block, canvas.y * 0, index) * width * 0.4)
        row = canvas.box(0, top, 320, height)
        stones = row & (np.floor(along % width) != joint) & (canvas.y < top + height - 1)
        canvas.paint(row, "&" if index < 2 else "#")
        wear = grain(along / 4, canvas.y, index)
        canvas.paint(stones, tones[1])
        canvas.paint(stones & (wear < 0.12), tones[0])
        canvas.paint(edge(stones, 0, -1) & (wear > 0.3), tones[2])
        if index > 1:
            canvas.paint(edge(stones, 0, 1) | edge(stones, 1, 0), tones[0])
            canvas.paint(edge(stones, 0, 1) & (edge(stones, 1, 0) | edge(stones, -1, 0)), "#")
    clumps = grain(canvas.x / 8, canvas.y * 0, 3)
    blades = grain(canvas.x, canvas.y * 0, 4)
    grass = (clumps < 0.3) & (canvas.y < 6) & (canvas.y > 6 - blades * 5)
    canvas.paint(grass, "S")
    canvas.paint(grass & ~shifted(grass, 0, 1), "T")
    ivy = (clumps > 0.84) & (canvas.y > 13) & (canvas.y < 20 - np.abs(canvas.x % 8 - 4) * 1.7)
    blend(canvas, ivy, grain(canvas.x, canvas.y) * 0.8, "ST", 0)
    return canvas


def sprites() -> list[Sprite]:
    layers = {"sky": _sky, "moon": _moon, "far": _far, "near": _near, "ground": _ground}
    return [still(f"intro_{name}", draw()) for name, draw in layers.items()]
