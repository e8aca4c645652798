"""Framed portraits for dialogue."""

import numpy as np

from art.sprites.canvas import Canvas, rim
from art.sprites.forms import Joint, ball, tube
from art.sprites.sheet import Sprite, still


def _framed(figure: Canvas, dark: str, light: str) -> Canvas:
    canvas = Canvas(48)
    inside = canvas.box(-22, -22, 44, 44)
    canvas.paint(inside, dark)
    canvas.paint(canvas.oval(0, -3, 19), light)
    canvas.paint(figure.outline().opaque & inside, figure.codes)
    border = canvas.box(-23, -23, 46, 46) & ~inside
    canvas.paint(border, "d")
    canvas.paint(border & (canvas.x + canvas.y < 0), "f")
    return canvas.outline()


def _lock(canvas: Canvas, joints: list[Joint], ramp: str, curl: int) -> None:
    lock = tube(canvas, joints).fill(ramp)
    lock.mark((lock.along + lock.across * 2) % curl < 1, ramp[0] * 2 + ramp[:2])


def _ariadne() -> Canvas:
    canvas = Canvas(48)
    hair = "abcd"
    ball(canvas, 0, -6, 14, 14).fill(hair)
    canvas.paint(canvas.box(-12, -4, 24, 18), "a")
    body = ball(canvas, 0, 25, 18, 13).fill("tuuu")
    canvas.paint(canvas.box(-3, 6, 7, 9), "t")
    canvas.paint(canvas.box(-3, 6, 7, 5), "s")
    neckline = canvas.oval(0, 11, 9, 9)
    body.mark(~neckline, "4566")
    body.mark(~neckline & ((np.abs(canvas.x) + canvas.y * 0.6) % 4 < 1), "3445")
    body.mark(rim(neckline), "xyyz")
    for side in (-1, 1):
        curve = ((11, -6, 3), (13, 2, 2.8), (12, 9, 2.8), (14, 15, 2.2), (12, 20, 1))
        _lock(canvas, [(side * x, y, radius) for x, y, radius in curve], hair, 4)
    canvas.put("portraits/ariadne", 0, 0)
    for side in (1, -1):
        sweep = ((2, -14, 2.2), (7, -12, 2.8), (11, -7, 2.2), (11.5, -2, 1.2))
        fringe = tube(canvas, [(side * x, y, radius) for x, y, radius in sweep]).fill(hair)
        fringe.mark(np.abs(fringe.across) < 0.2, "aabc")
        canvas.put("portraits/earring", side * 11 - (side < 0), 2)
    canvas.put("portraits/diadem", 0, -14)
    canvas.paint(canvas.line([(12, 17), (17, 12), (19, 6), (17, 1), (19, -4), (22, -6)]), "k")
    canvas.put("portraits/clew", 10, 17, crease=True)
    return _framed(canvas, "S", "T")


def _minos() -> Canvas:
    canvas = Canvas(48)
    hair = "2345"
    robe = ball(canvas, 0, 24, 23, 15).fill("lmmn")
    collar = canvas.oval(0, 10, 15, 13)
    robe.mark(collar, "wxyz")
    robe.mark(collar & rim(~canvas.oval(0, 10, 13, 11)) & (canvas.x % 2 < 1), "hiij")
    for side in (-1, 1):
        _lock(canvas, [(side * 10, -8, 3), (side * 12, 1, 3), (side * 12, 9, 2.6)], "1234", 3)
    for x, end in ((8, 11), (-8, 11), (5, 16), (-5, 16), (2, 19), (-2, 19)):
        _lock(canvas, [(x * 1.1, 1, 2.4), (x * 1.1, end - 6, 2.6), (x * 0.8, end, 1.6)], hair, 4)
    canvas.put("portraits/minos", 0, 2)
    canvas.put("portraits/crown", 0, -9)
    return _framed(canvas, "h", "i")


def _daedalus() -> Canvas:
    canvas = Canvas(48)
    hair = "3456"
    tunic = ball(canvas, 0, 25, 20, 14).fill("KLMM")
    tunic.mark((np.abs(canvas.x) < 9) | (np.abs(np.abs(canvas.x) - 10) < 2), "bcde")
    for side in (-1, 1):
        _lock(canvas, [(side * 15, -12, 1.4), (side * 12, -7, 3.2), (side * 11, 1, 2.4)], hair, 3)
    for x, end in ((7, 10), (-7, 10), (4, 14), (-4, 14), (0, 16)):
        _lock(canvas, [(x * 1.2, 2, 2.4), (x * 1.1, end - 5, 2.8), (x * 0.8, end, 1.6)], hair, 4)
    canvas.put("portraits/daedalus", 0, -1)
    tube(canvas, [(-11, -2, 0.7), (-15, -11, 2), (-19, -18, 0.6)]).fill("def6")
    return _framed(canvas, "b", "c")


def sprites() -> list[Sprite]:
    drawn = {"ariadne": _ariadne(), "minos": _minos(), "daedalus": _daedalus()}
    return [still(f"portrait_{name}", picture) for name, picture in drawn.items()]
