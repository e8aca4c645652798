"""The launcher's picture of Theseus: the hero before the Minotaur, by torchlight."""

import numpy as np

from art.sprites.canvas import Canvas, noise, wave
from art.sprites.forms import ball, layers, tube
from art.sprites.parts import part
from art.sprites.scenery import blend, distance, edge, grain, meander, picture, stamp
from art.sprites.sheet import Clip, Sprite

_TORCH = (12, 36)


def _hall(beat: int) -> Canvas:
    canvas = picture(112, 84)
    course = np.floor(canvas.y / 7)
    along = canvas.x + course * 8
    relief = grain(along / 15, course) * 0.5 - ((canvas.y % 7 < 1) | (along % 15 < 1)) * 0.9
    frieze = canvas.box(0, 7, 112, 8)
    relief = np.where(frieze, meander(canvas, 0, 9) * 1.2 - 0.8, relief)
    torch = 4.3 - distance(canvas, *_TORCH) / (10.5 + 0.5 * wave(beat / 4))
    blend(canvas, canvas.y > 0, np.maximum(torch, 0.9) + relief, "#%abc", 0.3)
    door = canvas.x > 39
    blend(canvas, door, 5 - distance(canvas, 73, 42) / 13, "#%hij", 0.6)
    jamb = canvas.box(35, 0, 5, 84)
    facets = (canvas.x < 36) * 1.0 - (canvas.x > 38) - (canvas.y % 14 < 1)
    blend(canvas, jamb, np.maximum(torch, 1) + facets + 0.8, "#%abc", 0)
    canvas.paint(canvas.box(39, 0, 1, 84), "#")
    return canvas


def _ledge() -> Canvas:
    canvas = picture(112, 84)
    ledge = canvas.polygon([(0, 74), (40, 74), (49, 81), (47, 84), (0, 84)])
    joints = ((canvas.x - canvas.y) % 14 < 1) | (canvas.y > 81)
    blend(canvas, ledge, 2.7 - distance(canvas, 12, 76, 2) / 22 - joints * 1.2, "%abc", 0.3)
    canvas.paint(canvas.oval(27, 80, 14, 1.6), "%")
    canvas.paint(edge(ledge, 0, -1), "c")
    return canvas.outline()


def _labrys(canvas: Canvas, x: int, y: int) -> None:
    canvas.paint(canvas.box(x - 1, y - 12, 3, 70), "b", crease=True)
    canvas.paint(canvas.box(x - 1, y - 12, 1, 70), "d")
    out, up = np.abs(canvas.x - x - 0.5), np.abs(canvas.y - y)
    reach = distance(canvas, x + 0.5, y)
    blades = (up < 2.5 + out * out / 11) & (reach < 12)
    canvas.paint(blades, "2", crease=True)
    canvas.paint(blades & (canvas.y > y + 1), "1")
    canvas.paint(blades & (reach > 9), "4")
    canvas.paint(blades & (reach > 10.6) & (canvas.x < x), "6")
    canvas.paint(canvas.box(x - 2, y - 4, 5, 8), "w")
    canvas.paint(canvas.box(x - 2, y - 4, 2, 8), "y")


def _minotaur() -> Canvas:
    canvas = Canvas(96, 100, (48, 36))
    hide, shade = "%abc", "#%ab"
    tube(canvas, [(0, 48, 14), (0, 24, 20)]).fill(shade)
    for y in (43, 37):
        for side in (1, -1):
            ball(canvas, side * 5 - 1, y, 5.5, 3.6).fill(hide)
    for side in (1, -1):
        ramp = "abcd" if side < 0 else hide
        ball(canvas, side * 10 - 1, 26, 11, 8.5).fill(ramp)
        tube(canvas, [(side * 23, 20, 7), (side * 28, 34, 6.5)]).fill(ramp)
        ball(canvas, side * 22, 17, 9.5, 9).fill(ramp)
        arm = tube(canvas, [(side * 28, 34, 6.3), (side * 26, 46, 4.8)]).fill(ramp)
        arm.mark((canvas.y > 37) & (canvas.y < 41), "bwxy")
    canvas.put(part("scenes/fist").mirrored(), -26, 48, crease=True)
    belt = canvas.oval(0, 42, 16, 10) & ~canvas.oval(0, 40, 18, 8)
    canvas.paint(canvas.box(-15, 49, 30, 12), "h")
    canvas.paint(canvas.box(-15, 49, 24, 12) & (canvas.x % 5 < 2), "i")
    blend(canvas, belt, 1.5 - canvas.x / 9, "bwx", 0)
    ball(canvas, -1, 50, 3.4).fill("wxyz")
    canvas.paint(canvas.line([(-16, 22), (-10, 30)]) | canvas.line([(-13, 21), (-8, 27)]), "i")
    mane = ball(canvas, 0, 7, 17, 14)
    mane.only(canvas.y < 17 + canvas.x % 4 - np.abs(canvas.x) * 0.35).fill(shade)
    for side in (1, -1):
        curve = ((8, -5, 4), (17, -7, 3.4), (23, -14, 2.4), (21, -23, 0.6))
        horn = tube(canvas, [(side * x - 1, y, radius) for x, y, radius in curve]).fill("deff")
        horn.mark((horn.along > 6) & (horn.along < 8), "bwxy")
    head = part("scenes/bull")
    canvas.put(head.mirrored().swap("bcde", "abcd"), -1, 4, crease=True)
    canvas.put(head, -1, 4)
    lit = edge(canvas.opaque, -1, 0) & canvas.where("%abcd")
    canvas.paint(lit & (canvas.x < -22) & (canvas.y < 36), "e")
    _labrys(canvas, 26, 20)
    canvas.put("scenes/fist", 26, 46, crease=True)
    return canvas.outline()


def _theseus() -> Canvas:
    canvas = Canvas(64, 64, (30, 58))
    for leg in (
        [(-3, -14, 2.6), (-6, -8, 2.2), (-9, -2, 1.6)],
        [(2, -14, 2.6), (7, -9, 2.3), (7, -2, 1.6)],
    ):
        tube(canvas, leg).fill("sstu").mark(canvas.y > -6, "abcd")
    canvas.paint(canvas.box(6, -2, 6, 2) | canvas.box(-11, -2, 5, 2), "c")
    tube(canvas, [(3, -26, 2.2), (8, -22, 1.8), (13, -24, 1.6)]).fill("stuu")
    tube(canvas, [(-4, -26, 2.2), (-10, -27, 1.8), (-13, -32, 1.6)]).fill("stuu")
    canvas.paint(canvas.line([(-13, -29), (-14, -39)], 2), "c")
    canvas.paint(canvas.box(-16, -41, 4, 3), "w")
    ball(canvas, -13, -33, 2).fill("stuu")
    blade = canvas.polygon([(13, -26), (24, -38), (28, -40), (26, -36), (15, -24)])
    canvas.paint(blade, "y")
    canvas.paint(edge(blade, -1, 0), "6")
    canvas.paint(canvas.line([(12, -28), (17, -23)]), "x")
    canvas.put("scenes/theseus", 0, -28, crease=True)
    return canvas.outline()


def _flame(beat: int) -> Canvas:
    canvas = Canvas(24, 32, (12, 26))
    sway = wave(beat / 4)
    joints = [(0, -3, 3.6), (sway * 0.7, -7, 2.8), (-wave(beat / 4 + 0.2) * 2, -13 - sway, 0.6)]
    layers(canvas, tube(canvas, joints).mask, "xyz6")
    for spark in range(2):
        x, y = round(noise(beat, spark) * 8 - 4), -13 - (beat * 2 + spark * 5) % 9
        canvas.paint(canvas.box(x, y, 1, 1), "y")
    return canvas


def sprites() -> list[Sprite]:
    minotaur, ledge, theseus = _minotaur(), _ledge(), _theseus()
    frames = [_hall(beat) for beat in range(4)]
    for beat, frame in enumerate(frames):
        stamp(frame, minotaur, 73, 27)
        stamp(frame, ledge, 0, 0)
        stamp(frame, theseus, 26, 80)
        stamp(frame, _flame(beat), _TORCH[0], _TORCH[1] + 4)
    return [Sprite("card", {"idle": Clip(frames, 8)}, trim=False)]
