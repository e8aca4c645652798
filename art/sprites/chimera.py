"""The chimera, seen from the front: the lion looks left and the goat looks right."""

from functools import partial

from art.sprites.acting import ATTACK, WIND_UP, Pose, beast_clips
from art.sprites.canvas import Canvas, wave
from art.sprites.forms import Joint, ball, tube
from art.sprites.parts import part
from art.sprites.sheet import Sprite, once


def _lion(canvas: Canvas, x: int, y: int, jaw: float, shut: bool) -> None:
    canvas.put("beasts/mane", x, y, crease=True)
    canvas.put("beasts/lion_jaw", x - 1, y + round(jaw * 3))
    face = part("beasts/lion")
    canvas.put(face.swap("6E", "yy") if shut else face, x - 1, y)


def _goat(canvas: Canvas, x: int, y: int, butt: float, shut: bool) -> None:
    head = part("beasts/goat")
    canvas.put(head.swap("kj", "44") if shut else head, x, y, butt * 60, crease=True)


def _draw(pose: Pose, side: int = 0) -> Canvas:
    """`side` is who acts: -1 the lion, 1 the goat, 0 both."""
    canvas = Canvas(88, 80, (44, 56))
    x = round(pose.lean * 4 * side)
    leap = round(max(pose.lean, 0) * 5) if side < 0 else 0
    crouch = -min(pose.lean, 0) * 4 * abs(side)
    y = round(pose.sink * 7 + crouch * 1.5 + pose.bob) - leap
    sway = wave(pose.phase) * 1.5
    top = -32 + y + max(pose.sink, 0) * 9
    tail: list[Joint] = [(0, -12 + y, 2.4), (3 - sway, top + 9, 2), (sway - 4, top + 4, 1.8)]
    body = tube(canvas, [*tail, (sway - 2, top, 1.8)]).fill("BCDE")
    body.mark(body.along % 4 < 1.2, "ABBC")
    canvas.put("beasts/serpent", sway - 1, top)
    for flank, ramp, foot in ((-1, "bwwx", "paw"), (1, "1223", "hoof")):
        lift = pose.step(0.25 - flank / 4, 0, 3)[1] - leap // 2
        hind: list[Joint] = [(flank * 8, -9 + y, 5), (flank * 12, -5 + y / 2, 3)]
        tube(canvas, [*hind, (flank * 12, lift - 1, 2)]).fill(ramp)
        canvas.put(part(f"beasts/{foot}").swap("zyx", "yxw"), flank * 12, lift)
    chest = ball(canvas, x, -8 + y, 10, 8).fill("wxyy")
    chest.mark(canvas.x - x > 1 + abs(canvas.y % 4 - 2), "2345")
    for flank, ramp, foot in ((-1, "wxyz", "paw"), (1, "3445", "hoof")):
        lift = pose.step(0.25 + flank / 4, 0, 3)[1] - leap * 2 * (flank < 0) - leap * (flank > 0)
        toe = x + flank * (5 + max(pose.sink, 0) * 4) - leap * 2
        tube(canvas, [(x + flank * 6, -6 + y, 3.6), (toe, 3 + lift, 2.2)]).fill(ramp)
        canvas.put(f"beasts/{foot}", toe, 5 + lift)
    droop = max(pose.sink, 0) * 5
    lion, goat = (pose.lean * (1.5 if side == flank else 0.3) for flank in (-1, 1))
    butt = abs(pose.arm) * (side > 0)
    gx, gy = round(x + 10 + max(goat, -0.3) * 3), round(-16 + y + droop + butt * 2)
    tube(canvas, [(x + 5, -10 + y, 4.5), (gx - 1, gy, 3.2)]).fill("1233")
    _goat(canvas, gx, gy, butt, pose.shut)
    _lion(
        canvas,
        round(x - 8 - max(lion, -0.3) * 3),
        round(-15 + y + droop),
        pose.jaw * (side < 1),
        pose.shut,
    )
    return canvas.outline()


def sprites() -> list[Sprite]:
    clips = beast_clips(_draw, 32)
    for name, side in (("pounce", -1), ("charge", 1)):
        draw = partial(_draw, side=side)
        clips[f"wind_up_{name}"] = once([draw(pose) for pose in WIND_UP], 10)
        clips[f"attack_{name}"] = once([draw(pose) for pose in ATTACK], 10)
    return [Sprite("chimera", clips, shadow=30, mirrors=False)]
