"""The Descent's creatures that have a face and hands, Talos, and the pedlar."""

import numpy as np

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, Point, polar, rim, wave
from art.sprites.figures import chest, dot, flame, flap, head, leg, limb, wing
from art.sprites.forms import Joint, ball, tube
from art.sprites.sheet import Clip, Sprite

_SKIN, _FAR_SKIN = "stuu", "sstt"
_BRONZE, _DARK_BRONZE = "wxyz", "bwwx"


def _hand(pose: Pose, shoulder: Point, length: float, turns: tuple[int, int, int]) -> Point:
    """`turns` are the arm's angles when it is raised, at rest, and has struck."""
    return polar(float(np.interp(pose.arm, (-1, 0, 1), turns)), length, shoulder)


def _robe(canvas: Canvas, pose: Pose, x: float, y: float, ramp: str) -> None:
    sway = wave(pose.phase) * (1.5 if pose.walking else 0.5)
    hem = [(5 - sway, 2), (-6 - sway, 2)]
    cloth = ball(canvas, x, y, 14, 22).only(
        canvas.polygon([(x - 2.5, y - 3), (x + 3, y - 3), *hem])
    )
    cloth.fill(ramp).mark((canvas.x - x * canvas.y / y) % 3 < 1, ramp[0] + ramp[:3])
    cloth.mark(canvas.y > 1, "wxyz")


def _spartos(pose: Pose) -> Canvas:
    canvas = Canvas(68)
    x, y = chest(pose, 9)
    for hip, beat, ramp in ((2, 0.5, "cdde"), (-2, 0, "deff")):
        leg(canvas, pose, (x + hip / 2, y + 3), hip * 1.5, beat, 1.2, ramp)
    canvas.paint(canvas.box(x - 3, y + 2, 6, 3), "i")
    ribs = ball(canvas, x - 0.5, y - 1, 3.4, 3.4).fill("deff")
    ribs.mark(canvas.y % 2 < 1, "aabb")
    head(canvas, "spartos", x - 1, y - 3, pose, "k", "#")
    shield = x + 5 - max(pose.arm, 0) * 8, y + 1 + max(pose.arm, 0) * 2
    disc = ball(canvas, *shield, 4.2, 6).fill(_BRONZE)
    disc.mark(canvas.oval(*shield, 2.6, 4.2), "hiij")
    dot(canvas, shield[0] - 1, shield[1] - 1, "z", 2, 2)
    hand = x - 4 + pose.arm * 7, y + 1 - abs(pose.arm) * 2
    turn = -70 + abs(pose.arm) * 70 + max(pose.sink, 0) * 30 * (abs(pose.arm) < 0.5)
    canvas.paint(
        canvas.line([polar(turn - 12, -6, hand), polar(turn - 12 * (1 - abs(pose.arm)), 14, hand)]),
        "d",
    )
    tip = turn - 12 * (1 - abs(pose.arm))
    tube(canvas, [(*polar(tip, 14, hand), 1.5), (*polar(tip, 19, hand), 0.5)]).fill("4566")
    dot(canvas, hand[0] - 1, hand[1] - 1, "f", 2, 2)
    return canvas.outline()


def _harpy(pose: Pose) -> Canvas:
    canvas = Canvas(64, 64, (32, 40))
    x, y = chest(pose, 12, 4)
    wing(canvas, (x + 2, y - 3), 315 - flap(pose), 13, "llmn")
    wing(canvas, (x - 3, y + 3), 165, 8, "lmmn")
    for hip in (1, -2):
        foot = x + hip + 1 + pose.arm * 4, y + 9 - abs(pose.arm) * 2
        canvas.paint(canvas.line([(x + hip, y + 4), foot]), "y")
        canvas.paint(
            canvas.line([(foot[0] - 1, foot[1] + 1), foot, (foot[0] + 2, foot[1] + 1)]), "z"
        )
    body = tube(canvas, [(x - 1, y + 2, 3.4), (x + 1, y - 2, 3)]).fill("lmno")
    body.mark((canvas.x > x) & ((canvas.x + canvas.y) % 3 < 2), "3456")
    wing(canvas, (x - 2, y - 2), 220 + flap(pose), 15, "mnoo")
    head(canvas, "harpy", x + 1, y - 3, pose, "#k", "t")
    return canvas.outline()


def _satyr(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    x, y = chest(pose, 10, 2)
    ball(canvas, x - 4, y + 2 + wave(pose.phase), 1.8).fill("cdef")
    for hip, beat, ramp in ((2, 0.5, "abbc"), (-2, 0, "bcde")):
        foot = leg(canvas, pose, (x + hip / 2, y + 4), hip * 1.4, beat, 2.2, ramp)
        dot(canvas, foot[0] - 1, foot[1], "1", 4, 2)
    ball(canvas, x, y, 3.4, 3.8).fill(_SKIN)
    canvas.paint(canvas.line([(x - 3, y - 2), (x + 2, y + 3)]), "D")
    head(canvas, "satyr", x, y - 2, pose, "#", "t")
    pipes = x + 3, y - 5 + max(pose.sink, 0) * 6
    canvas.put("myths/pipes", *pipes, crease=True)
    limb(canvas, (x - 2, y - 1), (pipes[0] + 1, pipes[1] + 3), (0, 2), 1.3, _SKIN)
    canvas.outline()
    if pose.sink <= 0 and not pose.shut:
        note = x + 9 + wave(pose.phase) * 1.5, y - 7 - pose.phase * 7
        dot(canvas, *note, "E", 2, 2)
        dot(canvas, note[0] + 1, note[1] - 3, "E", 1, 3)
    return canvas


def _siren(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    x, y = chest(pose, 11, 2)
    sway = wave(pose.phase) * 1.5
    fin = -10, -6 + sway
    for turn in (215, 275):
        tube(canvas, [(*fin, 1), (*polar(turn, 3.5, fin), 1.8), (*polar(turn, 6, fin), 0.5)]).fill(
            "MNOO"
        )
    tail = tube(canvas, [(x, y + 4, 3), (2, -1, 3.4), (-5, 0, 2.4), (*fin, 1)]).fill("KLMN")
    tail.mark((canvas.x + canvas.y // 1 * 2) % 4 < 1, "LMNO")
    tube(canvas, [(x - 3, y - 6, 2.6), (x - 4 - sway / 2, y, 2.2), (x - 5, y + 4, 0.8)]).fill(
        "STUV"
    )
    limb(
        canvas,
        (x + 2, y - 1),
        _hand(pose, (x + 2, y - 1), 7, (-50, 20, -10)),
        (0, 1),
        1.1,
        _FAR_SKIN,
    )
    ball(canvas, x, y, 2.8, 3.4).fill(_SKIN).mark(np.abs(canvas.y - y) < 1.2, "noo6")
    head(canvas, "siren", x, y - 2, pose, "#", "t")
    limb(
        canvas, (x - 2, y - 1), _hand(pose, (x - 2, y - 1), 6, (220, 100, 150)), (-1, 0), 1.1, _SKIN
    )
    return canvas.outline()


def _gorgon(pose: Pose) -> Canvas:
    canvas = Canvas(60, 60, (30, 38))
    x, y = chest(pose, 11, 2)
    _robe(canvas, pose, x, y, "2345")
    crown = x + 1, y - 8
    for place, turn in enumerate(range(150, 345, 32)):
        curl, length = wave(pose.phase + place * 0.4) * 14, 8.5 + pose.jaw * 2
        tip = polar(turn + curl, length, crown)
        snake = [(*polar(turn, 3, crown), 1.2), (*polar(turn - curl, 6, crown), 1), (*tip, 1.4)]
        tube(canvas, snake).fill("ABCD" if place % 2 else "STUV")
        dot(canvas, *tip, "y")
    head(canvas, "gorgon", x + 1, y - 3, pose, "6z", "C")
    for side in (-1, 1):
        hand = x + side * 6, y + 2 - abs(pose.arm) * 5
        limb(canvas, (x + side * 2, y - 2), hand, (side, 1), 1.2, "BCDE")
    canvas.outline()
    if pose.jaw > 0.4 and not pose.shut:
        canvas.paint(canvas.line([(x, y - 8), (x + 7, y - 8)]), "6")
        canvas.glow(canvas.oval(x + 6, y - 7.5, 7, 3), "z", 150)
    return canvas


def _empusa(pose: Pose) -> Canvas:
    canvas = Canvas(60, 60, (30, 38))
    x, y = chest(pose, 11)
    tip = polar(215 + flap(pose) / 2, 14, (x, y - 2))
    web = [
        (x, y - 3),
        tip,
        (tip[0] - 1, tip[1] + 9),
        (tip[0] + 3, tip[1] + 7),
        (x - 6, y + 5),
        (x, y + 2),
    ]
    canvas.paint(canvas.polygon(web), "i")
    canvas.paint(canvas.line([(x, y - 3), tip, web[2]]) | canvas.line([tip, web[4]]), "h")
    leg(canvas, pose, (x + 1, y + 4), 3, 0.5, 1.5, _BRONZE)  # the myth gives her one leg of bronze
    leg(canvas, pose, (x - 1, y + 4), -2, 0, 1.7, "abcd")
    dress = tube(canvas, [(x, y - 1, 2.6), (x, y + 2, 2), (x - 0.5, y + 4, 3.4)]).fill("%&lm")
    dress.mark(np.abs(canvas.y - y - 2) < 0.6, "xyyz")
    flame(canvas, x - 1, y - 10, 3.4, pose.phase, -3)
    head(canvas, "empusa", x, y - 3, pose, "#k", "n")
    hand = _hand(pose, (x, y - 1), 7, (-110, 40, 10))
    limb(canvas, (x, y - 1), hand, (0, 1), 1.2, "mnoo")
    for claw in (-40, 0, 40):
        canvas.paint(canvas.line([hand, polar(claw + 20 * pose.arm, 3, hand)]), "6")
    return canvas.outline()


def _wisp(canvas: Canvas, pose: Pose, x: float, y: float, radius: float, ramp: str) -> None:
    sway = wave(pose.phase) * 1.5
    trail: list[Joint] = [
        (x - 1 + sway / 2, y * 0.45, radius * 0.8),
        (x - radius - 2 - sway, -1, 0.6),
    ]
    tube(canvas, [(x, y, radius), *trail]).fill(ramp)


def _shade(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    x, y = chest(pose, 12, 4)
    _wisp(canvas, pose, x, y + 1, 4.4, "%KLM")
    hood = tube(canvas, [(x + 1, y - 4, 4.4), (x - 4, y - 9, 0.8)]).fill("KLMN")
    hood.mark(canvas.oval(x + 2.4, y - 3.6, 2.8, 3), "####")
    for eye in (1, 3) if not pose.shut else ():
        dot(canvas, x + eye, y - 5, "k" if pose.jaw > 0.2 else "V", 1, 2)
    hand = _hand(pose, (x, y + 1), 7, (-70, 45, -5))
    limb(canvas, (x, y + 1), hand, (0, 0), 1.8, "KLMN")
    for finger in (-35, 5, 45):
        canvas.paint(canvas.line([hand, polar(finger, 3, hand)]), "O")
    canvas.outline()
    if pose.jaw < 0.2:  # it is solid only while it attacks
        canvas.alpha[canvas.opaque] = 165
    return canvas


def _lost_soul(pose: Pose) -> Canvas:
    canvas = Canvas(40)
    x, y = chest(pose, 8)
    _wisp(canvas, pose, x, y, 3.6, "STUV")
    head(canvas, "skull", x, y - 1, pose, "V", "K")
    return canvas.outline()


def _cyclops(pose: Pose) -> Canvas:
    canvas = Canvas(92, 88, (46, 64))
    x, y = chest(pose, 19, 4)
    hand = _hand(pose, (x + 7, y - 4), 13, (-85, 55, 15))
    limb(canvas, (x + 7, y - 4), hand, (2, 0), 3.6, _FAR_SKIN)
    if pose.arm < 0.5:
        ball(canvas, hand[0] + 1, hand[1] - 3, 5.4, 5).fill("2345")
    ball(canvas, *hand, 2.8).fill(_SKIN)
    for hip, beat, ramp in ((4, 0.5, _FAR_SKIN), (-4, 0, _SKIN)):
        leg(canvas, pose, (x / 2 + hip, y * 0.45), hip * 1.3, beat, 3.4, ramp)
    body = tube(canvas, [(x / 2, y * 0.6, 7.6), (x, y - 1, 8.4)]).fill(_SKIN)
    fleece = (canvas.y > y * 0.6 - 1) | (np.abs(canvas.x - x + (canvas.y - y) + 1) < 3)
    body.mark(fleece, "KLMN")
    body.mark(fleece & ((canvas.x + canvas.y // 2 * 2) % 4 + canvas.y % 2 < 1.5), "KKLM")
    swing = pose.step(0.5, 3, 0)[0]
    limb(canvas, (x - 7, y - 4), (x - 9 + swing, y + 9), (-2, 0), 3.6, _SKIN)
    ball(canvas, x - 9 + swing, y + 10, 3).fill(_SKIN)
    head(canvas, "cyclops", x + 2, y - 5 + max(pose.sink, 0) * 5, pose, "65TS", "t")
    return canvas.outline()


def _talos(pose: Pose) -> Canvas:
    canvas = Canvas(150, 128, (72, 96))
    x, y = chest(pose, 32, 6)
    hip = x / 3, y * 0.52
    turn = float(np.interp(pose.arm, (-1, 0, 1), (-140, -70, 25)))
    hand = _hand(pose, (x + 11, y - 4), 17, (-75, 40, 40))
    limb(canvas, (x + 11, y - 4), hand, (1, 3), 4.4, _DARK_BRONZE)
    canvas.paint(canvas.line([polar(turn, -7, hand), polar(turn, 20, hand)], 3), "2", crease=True)
    block = polar(turn, 21, hand)
    ends = [(*polar(turn + side, 6, block), 5) for side in (90, -90)]
    sledge = tube(canvas, ends).fill("2345")
    sledge.mark(np.abs(sledge.along - 6) < 2, "wxyz")
    ball(canvas, *hand, 4).fill(_BRONZE)
    for side, beat, ramp in ((6, 0.5, _DARK_BRONZE), (-6, 0, _BRONZE)):
        foot = leg(canvas, pose, (hip[0] + side, hip[1] + 2), side * 1.3, beat, 5, ramp)
        ball(canvas, (hip[0] + side + foot[0]) / 2 + 3, (hip[1] + foot[1]) / 2, 3).fill("STUV")
    dot(canvas, foot[0] - 3, foot[1] - 5, "k", 2, 2)  # the nail that holds his ichor in
    skirt = canvas.polygon(
        [(hip[0] + dx, hip[1] + dy) for dx, dy in ((-9, -3), (9, -3), (12, 7), (-12, 7))]
    )
    strips = ball(canvas, *hip, 18).only(skirt).fill("STUV")
    strips.mark(canvas.x % 4 < 1, "%SSS")
    strips.mark(canvas.y > hip[1] + 5, _BRONZE)
    trunk = tube(canvas, [(hip[0], hip[1] - 5, 7), (x, y, 11.5)]).fill(_DARK_BRONZE)
    grate = canvas.oval((x + hip[0]) / 2 + 1, y + 9, 5.4, 4.4)
    trunk.mark(grate, "jkzz" if pose.phase < 0.5 else "jyz6")
    trunk.mark((grate & (canvas.x % 3 < 1)) | rim(grate), "%%aa")
    for side in (1, -1):
        ball(canvas, x + 1 + side * 5.4, y - 1, 6, 5).fill(_BRONZE)
    swing = pose.step(0.5, 4, 0)[0]
    limb(canvas, (x - 12, y - 3), (x - 15 + swing, y + 15), (-3, 0), 4.6, _BRONZE)
    ball(canvas, x - 15 + swing, y + 16, 4.2).fill(_BRONZE)
    plate = ball(canvas, x - 12, y - 5, 7, 5.4).fill("STUV")
    plate.mark(canvas.y > y - 2.5, _BRONZE)
    head(canvas, "talos", x + 1, y - 4 + max(pose.sink, 0) * 7, pose, "6k", "#")
    return canvas.outline()


def _pedlar(phase: float) -> Canvas:
    canvas, pose = Canvas(60), Pose(phase=phase)
    x, y = chest(pose, 10)
    pack = ball(canvas, -7, -8, 6, 8).fill("bcde")
    pack.mark(canvas.y % 6 < 1, "aabb")
    ball(canvas, -8, -17, 2.6, 3).fill("ijkk")
    canvas.paint(canvas.line([(8, 2), (8, -19)]), "y")
    for turn in (205, 335):
        tube(canvas, [(8.5, -18, 1), (*polar(turn, 4, (8.5, -18)), 1)]).fill("4566")
    _robe(canvas, pose, x, y, "STUV")
    limb(canvas, (x + 2, y - 1), (8, y), (0, 2), 1.3, _SKIN)
    canvas.put("myths/pedlar", x, y - 1, crease=True)
    return canvas.outline()


def sprites() -> list[Sprite]:
    small = {"spartos": _spartos, "harpy": _harpy, "satyr": _satyr, "siren": _siren}
    small |= {"gorgon": _gorgon, "empusa": _empusa, "shade": _shade}
    return [
        *(Sprite(name, beast_clips(draw, 16), shadow=14) for name, draw in small.items()),
        Sprite("lost_soul", beast_clips(_lost_soul, 10), shadow=8),
        Sprite("cyclops", beast_clips(_cyclops, 28, pace=9), shadow=26),
        Sprite("talos", beast_clips(_talos, 44, pace=8, boss=True), shadow=38),
        Sprite("pedlar", {"idle": Clip([_pedlar(beat / 6) for beat in range(6)], 5)}, shadow=20),
    ]
