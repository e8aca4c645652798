"""A low, banded, horned viper, and an upright, spotted cobra."""

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, polar, wave
from art.sprites.forms import Joint, tube
from art.sprites.parts import Part, part
from art.sprites.sheet import Sprite


def _head(canvas: Canvas, head: Part, x: int, y: int, pose: Pose) -> None:
    if pose.jaw > 0.25:
        canvas.paint(canvas.polygon([(x, y - 1), (x + 5, y - 1), polar(45, 5, (x, y))]), "h")
    canvas.put("snakes/jaw", x, y, 45 * (pose.jaw > 0.25))
    canvas.put(head.swap("zyE", "###") if pose.shut else head, x, y + (pose.jaw < 0.7), crease=True)
    canvas.outline()
    if 0.3 < pose.phase < 0.6:
        canvas.paint(canvas.line([(x + 7, y + 1), (x + 8, y + 1), (x + 9, y + 2)]), "k")


def _viper(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    x, y = round(4 + pose.lean * 5), round(-7 + pose.sink * 7 + pose.bob + max(pose.lean, 0))
    travel = pose.phase if pose.walking else 0.1
    joints: list[Joint] = [
        (-14 + n * 2.5, wave(n / 5.5 + travel) * 1.8 - 1, min(0.8 + n * 0.3, 2)) for n in range(6)
    ]
    neck: list[Joint] = [(2, 0, 2.1), (x * 0.5 + 2, y * 0.4, 1.9), (x - 1, y, 1.8)]
    body = tube(canvas, [*joints, *neck]).fill("ijjk")
    body.mark((body.along % 5 < 1.6) & (body.along < 21), "xyyz")
    body.mark((body.along > 21) & (body.across > 0.1), "efff")
    _head(canvas, part("snakes/viper_head"), x, y, pose)
    return canvas


def _cobra(pose: Pose) -> Canvas:
    canvas = Canvas(56)
    x = round(2 + pose.lean * 6 + wave(pose.phase) * pose.walking)
    y = round(-12 + pose.sink * 12 + pose.bob + max(pose.lean, 0) * 2)
    sway = wave(pose.phase) * (1.8 if pose.walking else 0.5)
    tail: list[Joint] = [(-11, -4 - sway, 0.7), (-8, sway, 1.4), (-4, -1 - sway, 2), (0, 1, 2.4)]
    neck: list[Joint] = [(4, 0, 2.4), (x * 0.7 + 1, y * 0.45, 2), (x, y, 1.8)]
    body = tube(canvas, [*tail, *neck]).fill("mnno")
    body.mark((body.along % 4 < 1.4) & (abs(body.across + 0.2) < 0.4), "DEEE")
    canvas.put("snakes/hood", x, y + 2, 90 * (pose.sink > 0.7), crease=True)
    throat = body.only((body.along > 19) & (body.across > -0.3)).fill("DEEz", False)
    throat.mark(canvas.y % 2 < 1, "CDDD")
    _head(canvas, part("snakes/cobra_head"), x, y, pose)
    return canvas


def sprites() -> list[Sprite]:
    return [
        Sprite("damage_snake", beast_clips(_viper, 16, pace=14), shadow=16),
        Sprite("poison_snake", beast_clips(_cobra, 16, pace=14), shadow=14),
    ]
