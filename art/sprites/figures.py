"""Limbs that the Descent's creatures share."""

from art.sprites.acting import Pose
from art.sprites.canvas import Canvas, Point, polar, wave
from art.sprites.forms import ball, layers, tube
from art.sprites.parts import part


def chest(pose: Pose, height: float, lunge: float = 3) -> tuple[int, int]:
    """Where the middle of a body is, which at rest stands so many px high."""
    return round(pose.lean * lunge), round(-height * (1 - 0.6 * pose.sink) + pose.bob)


def limb(canvas: Canvas, start: Point, end: Point, bend: Point, radius: float, ramp: str) -> None:
    """`bend` is how far its joint lies from halfway."""
    joint = (start[0] + end[0]) / 2 + bend[0], (start[1] + end[1]) / 2 + bend[1]
    tube(canvas, [(*start, radius), (*joint, radius * 0.8), (*end, radius * 0.7)]).fill(ramp)


def leg(
    canvas: Canvas, pose: Pose, hip: Point, x: float, beat: float, radius: float, ramp: str
) -> Point:
    """Returns where its foot is. `beat` is how far behind in the stride it is."""
    forward, up = pose.step(beat, 1.5 + radius, 1 + radius / 2)
    foot = x + forward, 1.5 + radius / 3 + up
    limb(canvas, hip, foot, (radius / 2, 0), radius, ramp)
    ball(canvas, foot[0] + radius / 3, foot[1], radius + 0.3, radius * 0.6 + 0.3).fill(ramp)
    return foot


def wing(canvas: Canvas, root: Point, turn: float, span: float, ramp: str) -> None:
    """A fan of feathers, whose longest points `turn` degrees clockwise from the right."""
    side = 1 if turn > 270 else -1
    for place in (3, 2, 1, 0):
        angle, length = turn + side * place * 19, span * (1 - place * 0.13)
        middle, tip = polar(angle - side * 6, length / 2, root), polar(angle, length, root)
        tube(canvas, [(*root, 1.4), (*middle, span / 7), (*tip, 0.6)]).fill(ramp)


def flap(pose: Pose) -> float:
    """Degrees by which a wing is raised."""
    return wave(pose.phase) * 22 - pose.arm * 30 - pose.sink * 40


def head(canvas: Canvas, name: str, x: float, y: float, pose: Pose, eyes: str, lid: str) -> None:
    drawn = part(f"myths/{name}")
    canvas.put(drawn.swap(eyes, lid * len(eyes)) if pose.shut else drawn, x, y, crease=True)


def dot(canvas: Canvas, x: float, y: float, colour: str, width: int = 1, height: int = 1) -> None:
    canvas.paint(canvas.box(round(x), round(y), width, height), colour)


def flame(canvas: Canvas, x: float, y: float, size: float, phase: float, lean: float = 0) -> None:
    flick = wave(phase)
    tip = x + lean - flick * size * 0.4, y - size * (2.6 + 0.5 * wave(phase + 0.3))
    middle = x + lean / 2 + flick * size * 0.2, y - size * 1.2
    layers(canvas, tube(canvas, [(x, y, size), (*middle, size * 0.75), (*tip, 0.5)]).mask, "xyz")
