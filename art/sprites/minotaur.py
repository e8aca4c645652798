"""The Minotaur, with the double axe of Crete."""

import numpy as np

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, Point, polar, wave
from art.sprites.forms import Joint, ball, tube
from art.sprites.parts import part
from art.sprites.sheet import Clip, Sprite, once

_FUR, _FAR_FUR = "bcde", "abcd"
_SKIN, _FAR_SKIN = "bstu", "bsst"
_LOWERED_HORNS = {
    1: ((5, -7), (11, -7), (17, -8), (22, -12)),
    -1: ((-6, -7), (-5, -12), (2, -15), (10, -16)),
}


def _leg(canvas: Canvas, hip: Point, foot: Point, ramp: str) -> None:
    knee = ((hip[0] + foot[0]) / 2 + 3, (hip[1] + foot[1]) / 2 - 1)
    tube(canvas, [(*knee, 3.8), (foot[0] - 1, foot[1] - 4, 3)]).fill(_FAR_FUR)
    tube(canvas, [(*hip, 5.5), (*knee, 4.4)]).fill(ramp)
    canvas.put("beasts/bull_hoof", *foot)


def _arm(canvas: Canvas, shoulder: Point, elbow: Point, hand: Point, ramp: str) -> None:
    tube(canvas, [(*shoulder, 4.8), (*elbow, 3.8)]).fill(ramp)
    ball(canvas, *shoulder, 6, 5.5).fill(ramp)
    forearm = tube(canvas, [(*elbow, 4.2), (*hand, 3.2)]).fill(ramp)
    forearm.mark(canvas.oval(*hand, 6.8), "wxyz")


def _head(canvas: Canvas, x: int, y: int, pose: Pose, gore: float) -> None:
    def horn(side: int) -> None:
        curve = ((5, -7, 2.6), (11, -8, 2.3), (14, -13, 1.6), (12, -19, 0.5))
        joints: list[Joint] = [
            (x + side * dx * (1 - gore) + lx * gore, y + dy * (1 - gore) + ly * gore, radius)
            for (dx, dy, radius), (lx, ly) in zip(curve, _LOWERED_HORNS[side], strict=True)
        ]
        form = tube(canvas, joints).fill("def6")
        form.mark((form.along > 4) & (form.along < 5.8), "wxyz")

    horn(1)
    horn(-1)
    canvas.put("beasts/bull_jaw", x, y + 3 + round(pose.jaw * 3), crease=True)
    head = part("beasts/bull")
    canvas.put(head.swap("kj", "bc") if pose.shut else head, x, y, crease=True)


def _torso(canvas: Canvas, hip: Point, x: int, y: int, sway: float) -> None:
    tube(canvas, [(*hip, 7.5), (x, y + 1, 11)]).fill(_FAR_SKIN)
    for row in (2, 1):
        share = row * 0.2 + 0.25
        for side in (-1, 1):
            px, py = x + (hip[0] - x) * share + 2 + side * 2.6, y + (hip[1] - y) * share
            ball(canvas, px, py, 2.8, 2.2).fill("sttu")
    for side in (1, -1):
        ball(canvas, x + 2 + side * 5, y + 1, 5.6, 4.4).fill("sttu")
    canvas.paint(canvas.line([(x - 5, y - 1), (x - 2, y + 3)]), "i")
    px, py = round(hip[0]), round(hip[1])
    canvas.put(part("beasts/kilt").swayed(round(sway)), px, py - 1, crease=True)


def _draw(pose: Pose, gore: float = 0) -> Canvas:
    """`gore` is how far the horns are lowered."""
    canvas = Canvas(150, 128, (75, 92))
    sink = pose.sink * 15
    hip = (pose.lean * 2 - 1, -15 + sink * 0.7 + gore)
    x = round(pose.lean * 6 + gore * 6 + max(sink, 0) / 3)
    y = round(-29 + sink * 1.2 + pose.bob + gore * 4)
    far, near = pose.step(0.5, 5 + gore * 3, 4), pose.step(0, 5 + gore * 3, 4)
    sway = wave(pose.phase)
    tail_end = (hip[0] - 17, hip[1] + 7 + sway * 2 - gore * 10)
    tube(canvas, [(*hip, 2), (hip[0] - 11, hip[1] + 3, 1.3), (*tail_end, 1.1)]).fill(_FUR)
    ball(canvas, *tail_end, 2.5, 3).fill("aabc")
    _leg(canvas, (hip[0] + 5, hip[1] + 2), (8 + far[0], 4 + far[1]), _FAR_FUR)
    _leg(canvas, (hip[0] - 5, hip[1] + 2), (-8 + near[0] - max(sink, 0) / 2, 6 + near[1]), _FUR)

    upper, lower, turn = (
        float(np.interp(pose.arm, (-1, 0, 1), keys))
        for keys in ((-55, 65, 50), (-110, -5, 25), (-135, -75, 15))
    )
    shoulder = (x + 10, y - 3)
    elbow = polar(upper + gore * 60, 10, shoulder)
    hand = polar(lower + gore * 35, 10, elbow)
    turn = round(turn / 15 + gore * 5) * 15
    _arm(canvas, shoulder, elbow, hand, _FAR_SKIN)
    shaft = [polar(turn, -13, hand), polar(turn, 16, hand)]
    canvas.paint(canvas.line(shaft, 2), "c", crease=True)
    canvas.paint(canvas.line([(px - 1, py - 1) for px, py in shaft]), "e")
    canvas.put("beasts/labrys", *polar(turn, 19, hand), turn + 90, crease=True)
    canvas.put("beasts/fist", *hand, crease=True)

    _torso(canvas, hip, x, y, sway - pose.lean)
    mane = ball(canvas, x + 1, y - 8, 10, 7)
    mane.only(canvas.y < y - 3 + canvas.x % 3).fill("aabc")
    shoulder = (x - 11, y - 3)
    elbow = polar(115 + far[0] * -4 + abs(pose.arm) * 25 + gore * 25, 9, shoulder)
    hand = polar(70 + far[0] * -4, 9, elbow)
    _arm(canvas, shoulder, elbow, hand, _SKIN)
    canvas.put("beasts/fist", *hand, crease=True)
    droop = gore * 7 + max(sink, 0) * 0.7
    _head(canvas, round(x + 3 + pose.lean * 2 + droop * 0.6), round(y - 10 + droop), pose, gore)
    return canvas.outline()


def sprites() -> list[Sprite]:
    clips = beast_clips(_draw, 44, pace=10, boss=True)
    pawing = [
        _draw(Pose(-0.2 * beat, 0.05 * beat, phase=beat * 0.25, walking=True), min(beat / 3, 1))
        for beat in range(1, 6)
    ]
    running = [_draw(Pose(0.9, 0.1, phase=beat / 6, walking=True), 1) for beat in range(6)]
    clips["wind_up_charge"] = once(pawing, 9)
    clips["attack_charge"] = Clip(running, 16)
    return [Sprite("minotaur", clips, shadow=36)]
