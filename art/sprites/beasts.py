"""The Descent's animals: ant, boar, crab, bird, tripod and hound, and Cerberus and the Hydra."""

import numpy as np

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, polar, wave
from art.sprites.figures import chest, dot, flame, flap, leg, limb, wing
from art.sprites.forms import Joint, ball, tube
from art.sprites.sheet import Sprite

_BRONZE, _DARK_BRONZE = "wxyz", "bwwx"
_SOOT, _FAR_SOOT = "&123", "%&&1"


def _myrmex(pose: Pose) -> Canvas:
    canvas = Canvas(44)
    x, y = chest(pose, 4.5)
    for place, foot in enumerate((-6, 0, 5)):
        forward, up = pose.step(place / 2, 2, 2)
        knee = x + foot * 0.7, y - 1
        canvas.paint(canvas.line([(x, y + 1), knee, (foot + forward, 2 + up)]), "c")
    belly = ball(canvas, x - 6, y - 1 + pose.lean, 4.4, 3.4).fill("bwxy")
    belly.mark(canvas.x % 3 < 1, "abww")
    ball(canvas, x - 0.5, y, 2.4, 2).fill("bwxy")
    ball(canvas, x + 4, y - 2, 3.2, 2.8).fill("bwxy")
    for side in (-1, 1):
        gape = side * (1 + pose.jaw * 2)
        canvas.paint(canvas.line([(x + 6, y - 1), (x + 8, y - 1 + gape)]), "f")
    canvas.outline()
    canvas.paint(
        canvas.line([(x + 3, y - 5), (x + 4, y - 8), (x + 7, y - 8 + wave(pose.phase))]), "x"
    )
    dot(canvas, x + 4, y - 3, "b" if pose.shut else "6", 2)
    return canvas


def _boar(pose: Pose) -> Canvas:
    canvas = Canvas(64)
    x, y = chest(pose, 9, 4)
    for hip, beat in ((-5, 0.5), (7, 0)):
        leg(canvas, pose, (x + hip, y + 3), hip, beat, 1.9, "aabb")
    canvas.paint(canvas.line([(x - 11, y - 2), (x - 14, y - 4), (x - 13, y - 6)]), "d")
    for place in range(7):
        root = x - 8 + place * 2.4, y - 5 - 2.5 * wave(place / 15)
        tube(canvas, [(*root, 1.8), (root[0] - 2, root[1] - 4 + pose.arm, 0.5)]).fill("hijk")
    body = tube(canvas, [(x - 6, y + 0.5, 5.6), (x + 3, y - 0.5, 7.4)]).fill("abcd")
    body.mark((canvas.x + canvas.y // 3 * 2) % 6 < 1, "aabc")
    for hip, beat in ((-8, 0), (4, 0.5)):
        leg(canvas, pose, (x + hip, y + 4), hip, beat, 2.2, "abcc")
    nose = x + 16, y + 3 - pose.arm * 2.5
    tube(canvas, [(x + 9, y, 5.2), (*nose, 2.4)]).fill("bcde")
    ball(canvas, nose[0] + 1, nose[1], 1.7, 2.4).fill("sstu")
    canvas.paint(
        canvas.polygon([(x + 5, y - 3), (x + 5, y - 10), (x + 10, y - 4)]), "d", crease=True
    )
    tusk = [
        (nose[0] - 4, nose[1] + 2, 1.3),
        (nose[0] - 1, nose[1] + 1, 1.2),
        (nose[0], nose[1] - 6, 0.6),
    ]
    tube(canvas, tusk).fill("ef66")
    dot(canvas, x + 10, y - 2, "a" if pose.shut else "k", 2)
    dot(canvas, x + 10, y - 3, "a", 3)
    return canvas.outline()


def _karkinos(pose: Pose) -> Canvas:
    canvas = Canvas(60)
    x, y = chest(pose, 6, 2)
    for side in (-1, 1):
        for place in range(3):
            up = pose.step(place / 3 + (side > 0) / 2, 0, 2)[1]
            foot = side * (8 + place * 2), 3 - place * 1.5 + up
            limb(canvas, (x + side * 5, y + 1), foot, (side * 2, -2.5), 1.3, "hiij")
    shell = ball(canvas, x, y, 9, 5.6).fill("ijkk")
    shell.mark(canvas.y > y + 2, "deff")
    for spot in (-5, 0, 5):
        ball(canvas, x + spot, y - 3.5 + abs(spot) / 4, 1.6).fill("4566")
    for side in (-1, 1):
        claw = x + side * (11 - max(pose.arm, 0) * 4) + pose.lean * 4, y - 5 + pose.arm * 5
        limb(canvas, (x + side * 7, y), claw, (side * 2, 1), 1.6, "hiij")
        ball(canvas, claw[0], claw[1] - 1, 3.8, 4.4).fill("ijkk")
        gape = 0.8 + pose.jaw * 1.6
        tips = [(claw[0] + way * gape - side, claw[1] - 7) for way in (-1, 1)]
        canvas.erase(canvas.polygon([(claw[0], claw[1] - 0.5), *tips]))
        dot(canvas, x + side * 2.5, y - 1, "h" if pose.shut else "6", 2, 2)
        dot(canvas, x + side * 2.5 + 1, y, "#")
    return canvas.outline()


def _stymphalian(pose: Pose) -> Canvas:
    canvas = Canvas(64)
    x, y = chest(pose, 11, 2)
    for hip, beat in ((1, 0.5), (-1, 0)):
        forward, up = pose.step(beat, 3, 3)
        foot = hip * 2 + forward, 1 + up
        knee = (x + foot[0]) / 2 - 2, y / 2 + 1
        canvas.paint(canvas.line([(x + hip, y + 2), knee, foot, (foot[0] + 2, foot[1])]), "4")
    wing(canvas, (x + 1, y - 2), 250 + flap(pose) / 2, 11, _DARK_BRONZE)
    wing(canvas, (x - 4, y), 190, 8, "STUV")
    ball(canvas, x - 1, y, 5.6, 3.8).fill(_BRONZE)
    top = x + 6 + pose.lean * 4, y - 9 + max(pose.sink, 0) * 9
    tube(canvas, [(x + 3, y - 1, 2.2), (x + 4, y - 5, 1.3), (*top, 1.4)]).fill(_BRONZE)
    tube(canvas, [(top[0] - 1, top[1] - 1, 1.3), (top[0] - 6, top[1] - 4, 0.5)]).fill("ijkk")
    ball(canvas, *top, 2.6, 2.2).fill(_BRONZE)
    tube(canvas, [(top[0] + 2, top[1], 1.2), (top[0] + 9, top[1] + 2, 0.6)]).fill("4566")
    wing(canvas, (x, y - 1), 215 + flap(pose), 13, _BRONZE)
    dot(canvas, top[0], top[1] - 1, "w" if pose.shut else "#")
    return canvas.outline()


def _tripod(pose: Pose) -> Canvas:
    canvas = Canvas(52, 56, (26, 40))
    x, y = chest(pose, 11)
    for foot, beat, ramp in ((0, 0.66, "abww"), (-7, 0, _DARK_BRONZE), (7, 0.33, _DARK_BRONZE)):
        forward, up = pose.step(beat, 2, 3)
        end = foot + forward, (2 if foot else 0) + up
        limb(canvas, (x + foot / 2, y + 3), end, (foot / 3, -1), 1.5, ramp)
    for side in (-1, 1):
        ring = canvas.oval(x + side * 7.5, y - 5, 2.6) & ~canvas.oval(x + side * 7.5, y - 5, 1.2)
        canvas.paint(ring, "y")
    bowl = ball(canvas, x, y - 1, 7, 6.4).only(canvas.y > y - 4).fill(_BRONZE)
    bowl.mark(np.abs(canvas.y - y + 2.5) < 1, "STUV")
    canvas.paint(canvas.oval(x, y - 4.5, 6.6, 1.6), "z")
    canvas.paint(canvas.oval(x + 2.5, y + 1.5, 2.2), "#")
    dot(canvas, x + 2, y + 1, "h" if pose.shut else "k", 2, 1)
    canvas.outline()
    if pose.sink < 0.9:
        flame(canvas, x, y - 6, 2.8 + pose.jaw, pose.phase, -pose.lean * 2)
    return canvas


def _hounds_head(canvas: Canvas, x: float, y: float, size: float, pose: Pose, ramp: str) -> None:
    def at(across: float, down: float, radius: float) -> Joint:
        return x + across * size, y + down * size, max(0.6, radius * size)

    gape = 1.6 + pose.jaw * 3
    canvas.paint(canvas.polygon([at(0, 0, 0)[:2], at(6, 0, 0)[:2], at(5, gape, 0)[:2]]), "i")
    tube(canvas, [at(0, 1.6, 1.7), at(5.4, gape + 0.6, 0.9)]).fill(ramp)
    tube(canvas, [at(-1.4, -1.6, 1.5), at(-2.8, -6.4, 0.3)]).fill(ramp)
    ball(canvas, x, y, 3.5 * size, 3.1 * size).fill(ramp)
    tube(canvas, [at(2, -0.2, 2), at(6.2, 0.2, 1.4)]).fill(ramp, False)
    tube(canvas, [at(0.4, -2, 1.1), at(0, -6, 0.3)]).fill(ramp)
    thick = round(size)
    for tooth in (3.2, 5.2):
        dot(canvas, *at(tooth, 1.5, 0)[:2], "6", 1, thick)
    dot(canvas, *at(6.6, -0.8, 0)[:2], "#", thick, thick)
    dot(canvas, *at(1, -1.3, 0)[:2], "%" if pose.shut else "y", thick + 1, thick)
    if size > 1.5:
        canvas.paint(canvas.line([at(0.4, -2, 0)[:2], at(3, -1.2, 0)[:2]]), "%")


def _hellhound(pose: Pose) -> Canvas:
    canvas = Canvas(60)
    x, y = chest(pose, 8, 4)
    for hip, beat in ((-4, 0.5), (5, 0.1)):
        leg(canvas, pose, (x + hip, y + 1), hip, beat, 1.5, _FAR_SOOT)
    body = tube(canvas, [(x - 6, y, 3), (x - 2, y, 2.6), (x + 3, y, 4)]).fill(_SOOT)
    body.mark((canvas.x % 3 < 1) & (np.abs(canvas.x - x) < 4) & (canvas.y > y - 1), "ijxx")
    for hip, beat in ((-7, 0), (2, 0.6)):
        leg(canvas, pose, (x + hip, y + 1), hip, beat, 1.7, _SOOT)
    _hounds_head(canvas, x + 8 + pose.lean, y - 4 + pose.sink * 4, 1, pose, _SOOT)
    canvas.outline()
    for place, (across, size) in enumerate(((-10, 2), (-2, 1.6), (2, 2.2))):
        flame(canvas, x + across, y - 3 - place, size, pose.phase + place / 3, -3)
    return canvas


def _cerberus(pose: Pose) -> Canvas:
    canvas = Canvas(128, 108, (62, 82))
    x, y = chest(pose, 21, 7)
    sway = wave(pose.phase) * 2
    tail: list[Joint] = [(x - 19, y - 2, 2.6), (x - 28, y - 5, 2), (x - 27 + sway, y - 15, 1.6)]
    snake = tube(canvas, [*tail, (x - 23 + sway, y - 20, 1.6)]).fill("BCDE")
    snake.mark(snake.along % 4 < 1.2, "ABBC")
    canvas.put("beasts/serpent", x - 22 + sway, y - 20)
    for hip, beat in ((-10, 0.5), (13, 0.1)):
        leg(canvas, pose, (x + hip, y + 4), hip, beat, 4, _FAR_SOOT)
    body = tube(canvas, [(x - 14, y + 1, 8), (x - 5, y + 1, 7.6), (x + 6, y - 1, 12)]).fill(_SOOT)
    ribs = ((canvas.x - x + (canvas.y - y) / 3) % 5 < 1) & (np.abs(canvas.x - x + 4) < 7)
    body.mark(ribs & (np.abs(canvas.y - y - 1) < 4), "hijx")
    for hip, beat in ((-16, 0), (5, 0.6)):
        foot = leg(canvas, pose, (x + hip, y + 5), hip, beat, 4.8, _SOOT)
        for claw in (1, 3, 5):
            dot(canvas, foot[0] + claw, foot[1] + 1, "5", 1, 2)
    droop = max(pose.sink, 0) * 14
    heads = ((19, -19, "%&12"), (1, -22, _SOOT), (18, -4, _SOOT))
    for place, (across, up, ramp) in enumerate(heads):
        at = x + across + pose.lean * (3 + place), y + up + droop * (1.3 - place / 3)
        at = at[0], at[1] + round(wave(pose.phase + place / 3))
        neck = tube(canvas, [(x + 7, y - 4, 7), (*at, 5.6)]).fill(ramp)
        collar = np.abs(np.hypot(canvas.x - at[0], canvas.y - at[1]) - 9) < 1.4
        neck.mark(collar, "hijk")
        neck.mark(collar & ((canvas.x + canvas.y) % 4 < 1), "xyzz")
        _hounds_head(canvas, *at, 2, pose, ramp)
    return canvas.outline()


def _hydras_head(canvas: Canvas, x: float, y: float, pose: Pose, ramp: str) -> None:
    for spike in (200, 235, 270):
        tube(canvas, [(x, y, 2.4), (*polar(spike, 8, (x, y)), 0.5)]).fill("lmno")
    gape = 2 + pose.jaw * 5
    canvas.paint(canvas.polygon([(x, y), (x + 9, y), (x + 7, y + gape)]), "i")
    tube(canvas, [(x, y + 2, 2.2), (x + 8, y + gape + 0.5, 1.2)]).fill("defz")
    tube(canvas, [(x, y - 0.5, 4), (x + 8, y, 2)]).fill(ramp)
    for tooth in (5, 8):
        dot(canvas, x + tooth, y + 2, "6", 1, 2)
    dot(canvas, x + 2, y - 2, "A" if pose.shut else "z", 2, 2)
    dot(canvas, x + 3, y - 2, "#", 1, 2)


def _hydra(pose: Pose) -> Canvas:
    canvas = Canvas(128, 112, (62, 86))
    x, y = chest(pose, 9, 3)
    sway = wave(pose.phase) * 2
    tail: list[Joint] = [(x - 8, y + 1, 9), (x - 22, y + 6, 5), (x - 31, y + 1 + sway, 2.6)]
    tube(canvas, [*tail, (x - 29, y - 8 + sway, 0.7)]).fill("ABCD")
    for hip, beat in ((-5, 0.5), (15, 0)):
        leg(canvas, pose, (x + hip, y + 3), hip, beat, 3.6, "AABC")
    body = ball(canvas, x, y, 17, 11.5).fill("BCDE")
    body.mark((canvas.x + canvas.y // 3 % 2 * 2) % 4 + canvas.y % 3 < 1.5, "ABCC")
    body.mark(canvas.oval(x + 9, y + 6, 12, 8), "defz")
    body.mark(canvas.oval(x + 9, y + 6, 12, 8) & (canvas.y % 3 < 1), "cdee")
    for hip, beat in ((-11, 0), (7, 0.5)):
        leg(canvas, pose, (x + hip, y + 6), hip, beat, 4, "BCDD")
    far = "ABCD"
    heads = (
        (-17, -27, far),
        (12, -38, far),
        (-5, -38, "BCDE"),
        (22, -25, "BCDE"),
        (19, -9, "BCDE"),
    )
    for place, (across, up, ramp) in enumerate(heads):
        nod = wave(pose.phase + place * 0.37)
        top = x + across + pose.lean * 8 + nod, y + up * (1 - 0.9 * pose.sink) + nod * 1.5
        root = x + across / 3, y - 6
        bend = (root[0] + top[0]) / 2 - 5, (root[1] + top[1]) / 2 - 1
        neck = tube(canvas, [(*root, 4.4), (*bend, 3.2), (*top, 2.8)]).fill(ramp)
        neck.mark((neck.across > 0.3) & (neck.along > 3), "deef")
        neck.mark((neck.across > 0.3) & (neck.along % 3 < 1), "cdde")
        _hydras_head(canvas, *top, pose, ramp)
    return canvas.outline()


def sprites() -> list[Sprite]:
    return [
        Sprite("myrmex", beast_clips(_myrmex, 14, pace=18), shadow=14),
        Sprite("boar", beast_clips(_boar, 26, pace=14), shadow=24),
        Sprite("karkinos", beast_clips(_karkinos, 22, pace=14), shadow=22),
        Sprite("stymphalian", beast_clips(_stymphalian, 16), shadow=12),
        Sprite("tripod", beast_clips(_tripod, 16, pace=16), shadow=16),
        Sprite("hellhound", beast_clips(_hellhound, 20, pace=16), shadow=20),
        Sprite("cerberus", beast_clips(_cerberus, 50, pace=12, boss=True), shadow=48),
        Sprite("hydra", beast_clips(_hydra, 48, pace=8, boss=True), shadow=44),
    ]
