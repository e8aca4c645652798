"""The rock lizard and the Giant Lizard."""

import numpy as np

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, polar, wave
from art.sprites.forms import Form, Joint, ball, spine, tube
from art.sprites.parts import part
from art.sprites.sheet import Sprite


def _lizard(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    lean, sink, flick = pose.lean * 3, pose.sink * 3, wave(pose.phase) * 1.5
    hip, chest = (-3 + lean / 3, -3 + sink / 2), (2 + lean / 2, -4 + sink)
    x, y = round(5 + lean), round(-6 + sink * 2 + pose.bob)

    def leg(root: tuple[float, float], offset: float, floor: int, ramp: str) -> None:
        dx, dy = pose.step(offset, 2, 2)
        foot = (round(root[0]) + dx, floor + dy)
        tube(canvas, [(*root, 1.8), (root[0] - 1, root[1] + 2, 1.4), (*foot, 1)]).fill(ramp)
        canvas.put(part("lizards/foot").swap("x", ramp[2]), foot[0], foot[1] + 1)

    leg((hip[0] + 2, hip[1]), 0.5, 0, "bbww")
    leg((chest[0] + 3, chest[1]), 0, 0, "bbww")
    tail: list[Joint] = [(-12 + flick, -8 + sink * 2.5, 0.7), (-11, -4 + sink, 1.3), (-8, -2, 2)]
    body = tube(canvas, [*tail, (*hip, 3.4), (*chest, 3.3), (x, y, 2.2)]).fill("wwxy")
    body.mark((body.along % 4 < 1.2) & (body.across < 0.2), "bbww")
    body.mark(body.across > 0.55, "deef")
    for px, py in ((hip[0] - 4, hip[1] - 1), (hip[0], hip[1] - 2), (chest[0] - 1, chest[1] - 2)):
        canvas.put("lizards/plate", px, py)
    leg((hip[0], hip[1] + 1), 0, 2, "wwxy")
    leg((chest[0], chest[1] + 2), 0.5, 2, "wwxy")
    if pose.arm < 0:
        ball(canvas, x + 2, y + 3, 1.5 - pose.arm * 2.4).fill("CDEz")
    gape = pose.jaw if pose.arm >= 0 else 0
    canvas.paint(canvas.polygon([(x, y), polar(-20 * gape, 7, (x, y)), (x + 5, y + 4 * gape)]), "i")
    canvas.put("lizards/jaw", x, y + 1, 35 * gape)
    head = part("lizards/head")
    canvas.put(head.swap("E#", "wb") if pose.shut else head, x, y - round(gape))
    return canvas.outline()


def _scales(form: Form) -> None:
    x, y = np.floor(form.canvas.x), np.floor(form.canvas.y)
    cell = (x + y // 4 * 3) % 6
    form.mark(((y % 4 == 1) & (cell == 1)) | ((y % 4 == 0) & (cell % 2 == 0) & (cell < 3)), "SSTU")


def _giant_leg(canvas: Canvas, x: float, y: float, foot: tuple[int, int], ramp: str) -> None:
    knee = ((x + foot[0]) / 2 + 5, (y + foot[1]) / 2 - 1)
    tube(canvas, [(*knee, 4), (foot[0] - 1, foot[1] - 3, 3.2)]).fill(ramp)
    _scales(tube(canvas, [(x, y, 7), (*knee, 4.6)]).fill(ramp))
    canvas.put(part("lizards/giant_foot").swap("STUV", ramp), *foot)


def _giant_arm(canvas: Canvas, x: float, y: float, swing: float, ramp: str) -> None:
    upper = float(np.interp(swing, (-1, 0, 1), (215, 105, 25)))
    lower = float(np.interp(swing, (-1, 0, 1), (280, 15, 35)))
    elbow = polar(upper, 9, (x, y))
    hand = polar(lower, 9 + abs(swing) * 3, elbow)
    tube(canvas, [(x, y, 5), (*elbow, 3.4), (*hand, 3.4)]).fill(ramp)
    claw = part("lizards/giant_claw").swap("STUV", ramp)
    canvas.put(claw, *hand, round(lower / 90) * 90)


def _giant(pose: Pose) -> Canvas:
    canvas = Canvas(124, 100, (62, 76))
    lean, sink, flick = pose.lean * 8, pose.sink * 17, wave(pose.phase) * 2.5
    hip = (-6 + lean / 4, -11 + sink / 4)
    chest = (round(1 + lean * 0.7 + max(sink, 0) / 3), round(-24 + sink + pose.bob))
    x, y = round(7 + lean + max(sink, 0) / 2), round(-34 + sink * 1.8 + pose.bob)
    far, near = pose.step(0.5, 5, 4), pose.step(0, 5, 4)
    _giant_arm(canvas, chest[0] + 8, chest[1], max(pose.arm, 0) * 0.4 + 0.25, "SSTU")
    _giant_leg(canvas, hip[0] + 9, hip[1], (7 + far[0], 2 + far[1]), "SSTU")
    joints: list[Joint] = [
        (-35 + flick, -21 + sink, 1),
        (-35 + flick / 2, -11 + sink / 2, 2.6),
        (-28, -4, 4.2),
        (-18, -6, 6.5),
        (*hip, 11.5),
        (*chest, 11),
        (x - 1, y, 7),
    ]
    curve = spine(joints)
    for index in (8, 16, 23, 30, 35, 41, 46, 51):
        (px, py, radius), (dx, dy, _) = curve[index], curve[index + 1] - curve[index - 1]
        normal = round(float(np.degrees(np.arctan2(-dx, dy))) / 15) * 15
        plate = "lizards/giant_plate" if index > 25 else "lizards/plate"
        canvas.put(plate, *polar(normal, radius - 1, (px, py)), normal + 90, crease=True)
    body = tube(canvas, joints).fill("STUV")
    _scales(body)
    belly = body.across > 0.36
    body.mark(belly, "deff")
    body.mark(belly & (body.along % 4 < 1.1), "cdde")
    _giant_leg(canvas, hip[0] - 3, hip[1] + 2, (-9 + near[0], 6 + near[1]), "STUV")
    if pose.arm < 0:
        ball(canvas, x + 6, y + 7, 3 - pose.arm * 4).fill("CDEz")
    tilt = -15 if pose.jaw > 0.7 else 0
    gape = tilt + pose.jaw * 42
    canvas.paint(
        canvas.polygon([(x, y - 3), polar(tilt - 6, 17, (x, y)), polar(gape, 15, (x, y))]), "h"
    )
    canvas.paint(canvas.line([(x + 3, y), polar(gape - 10, 12, (x, y))], 2), "j")
    canvas.put("lizards/giant_jaw", x, y, gape, crease=True)
    head = part("lizards/giant_head")
    canvas.put(head.swap("zyx#", "TTSS") if pose.shut else head, x, y + 1, tilt, crease=True)
    _giant_arm(canvas, chest[0] - 4, chest[1] + 1, pose.arm, "STUV")
    return canvas.outline()


def sprites() -> list[Sprite]:
    return [
        Sprite("lizard", beast_clips(_lizard, 18, pace=16), shadow=16),
        Sprite("giant_lizard", beast_clips(_giant, 52, pace=10, boss=True), shadow=40),
    ]
