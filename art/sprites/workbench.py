"""The launcher's picture for a mod that has none: the workbench of Daedalus."""

import numpy as np

from art.sprites.branding import wing
from art.sprites.canvas import Canvas, polar, rim
from art.sprites.colours import CREASE
from art.sprites.forms import ball, layers, tube
from art.sprites.scenery import blend, distance, edge, grain, meander, picture, shifted, stamp
from art.sprites.sheet import Sprite, still


def _room(canvas: Canvas) -> None:
    light = 3.7 - distance(canvas, 72, 50, 1.2) / 26
    course = np.floor(canvas.y / 8)
    along = canvas.x + course * 9
    joints = (canvas.y % 8 < 1) | (along % 18 < 1)
    level = light + grain(along / 18, course) * 0.5 - joints * 0.9
    blend(canvas, canvas.y > 0, level, "#%abc", 0.2)
    window = canvas.box(82, 17, 22, 22) | canvas.oval(93, 17, 11)
    frame = rim(window) | rim(window | rim(window))
    canvas.paint(frame, "b")
    canvas.paint(frame & (canvas.x < 93), "c")
    blend(canvas, window, (canvas.y - 22) / 9, "KL", 1)
    canvas.paint(window & (canvas.y > 32), "K")
    canvas.paint(canvas.oval(96, 16, 5) & ~canvas.oval(93.5, 14.5, 4.4), "O")
    for x, y, width in ((87, 14, 1), (90, 23, 1), (101, 25, 1), (94, 33, 6), (95, 35, 4)):
        canvas.paint(canvas.box(x, y, width, 1), "N")
    canvas.paint(canvas.box(79, 39, 28, 2), "d")
    canvas.paint(canvas.box(79, 41, 28, 1), "#")


def _bench(canvas: Canvas) -> None:
    canvas.paint(canvas.y > 74, "#")
    top = canvas.box(0, 55, 112, 16)
    streaks = grain(canvas.x / 13 + canvas.y * 0.37, canvas.y) * 0.5 - (canvas.y % 5 < 1) * 0.8
    blend(canvas, top, 3.2 - distance(canvas, 62, 60) / 27 + streaks, "abcde", 0)
    canvas.paint(canvas.box(0, 54, 112, 1), "%")
    canvas.paint(canvas.box(0, 71, 112, 8), "a")
    canvas.paint(meander(canvas, 0, 73), "c")
    canvas.paint(canvas.box(0, 71, 112, 1), "d")
    for x in (10, 94):
        canvas.paint(canvas.box(x, 80, 8, 4), "a")


def _plan() -> Canvas:
    """The labyrinth, drawn on a hanging sheet."""
    canvas = Canvas(44)
    sheet = canvas.box(-15, -15, 30, 30)
    canvas.paint(sheet, "f")
    canvas.paint(edge(sheet, -1, -3), "e")
    ring = np.floor(np.maximum(np.abs(canvas.x), np.abs(canvas.y)))
    canvas.paint((ring % 3 == 2) & (ring < 12), "b")
    for x, y in ((-1, 11), (-1, -9), (5, -1), (-3, -1)):
        canvas.paint(canvas.box(x, y, *((2, 1) if x == -1 else (1, 2))), "e")
    canvas.paint(canvas.line([(0, 13), (0, 10), (-10, 10), (-10, -10), (0, -10), (0, -7)]), "j")
    for y in (-16, 16):
        canvas.paint(canvas.box(-18, y - 1, 36, 2), "x")
        blend(canvas, canvas.box(-16, y - 2, 32, 4), y + 1.5 - canvas.y, "cdfe", 0)
    return canvas.outline()


def _gear(radius: float, teeth: int) -> Canvas:
    canvas = Canvas(32)
    metal = canvas.oval(0, 0, radius)
    for tooth in range(teeth):
        metal |= canvas.oval(*polar(tooth * 360 / teeth, radius + 0.6), 1.7)
    metal &= ~canvas.oval(0, 0, radius * 0.3)
    canvas.paint(metal, "x")
    canvas.paint(rim(canvas.oval(0, 0, radius * 0.6)), "w")
    canvas.paint(edge(metal, 1, 1), "w")
    canvas.paint(edge(metal, -1, -1), "z")
    return canvas.outline()


def _lamp() -> Canvas:
    canvas = Canvas(40)
    canvas.paint(canvas.oval(7, -5, 3.5) & ~canvas.oval(7, -5, 1.8), "w")
    tube(canvas, [(0, -3, 2.5), (-6, -4, 1.8), (-9, -6, 1.5)]).fill("bwxy")
    ball(canvas, 0, -3.5, 6.5, 3.8).fill("bwxy", crease=False)
    canvas.paint(canvas.box(-2, -7, 4, 1), "a")
    canvas.outline()
    layers(canvas, tube(canvas, [(-9, -10, 2.7), (-9, -13, 1.8), (-8, -17, 0.6)]).mask, "yz6")
    return canvas


def _mallet() -> Canvas:
    canvas = Canvas(40)
    tube(canvas, [(-13, 3, 1.4), (5, -1, 1.2)]).fill("cdef")
    head = canvas.polygon([(2, -5), (8, -6), (10, 2), (4, 3)])
    canvas.paint(head, "3")
    canvas.paint(edge(head, 0, 2), "2")
    canvas.paint(edge(head, -1, -1), "5")
    return canvas.outline()


def _card() -> Canvas:
    canvas = picture(112, 84)
    _room(canvas)
    stamp(canvas, _plan(), 21, 25)
    _bench(canvas)
    stand = picture(112, 84)
    stand.paint(stand.box(48, 44, 3, 15) | stand.box(42, 58, 15, 3), "c")
    stand.paint(edge(stand.opaque, 0, -1) | edge(stand.opaque, -1, 0), "e")
    stamp(stand, wing("3456", "wxyz"), 47, 44)
    canvas.paint(shifted(stand.opaque, -2, -1) & (canvas.y < 54), "a")
    stamp(canvas, stand.outline(), 0, 0)
    for x, y, radius in ((17, 64, 10), (30, 66, 6), (86, 64, 9), (60, 69, 12)):
        shade = canvas.oval(x, y, radius, 2)
        canvas.paint(shade, CREASE[canvas.codes])
    canvas.put("scenes/feather", 98, 66)
    stamp(canvas, _gear(7, 8), 15, 55)
    stamp(canvas, _gear(4.5, 6), 28, 60)
    stamp(canvas, _mallet(), 61, 66)
    stamp(canvas, _lamp(), 87, 63)
    return canvas


def sprites() -> list[Sprite]:
    return [still("card_mod", _card())]
