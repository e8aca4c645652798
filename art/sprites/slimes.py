"""The slime, and the big slime with the skull of its last meal inside."""

from art.sprites.canvas import Canvas, noise, polar, rim
from art.sprites.forms import ball
from art.sprites.sheet import Clip, Sprite, once

# Width and height as shares of the resting size, then lean and hop in px, then the face.
Shape = tuple[float, float, int, int, str]

_CLIPS: dict[str, tuple[int, list[Shape]]] = {
    "idle": (6, [(w, 2 - w, 0, 0, "calm") for w in (1, 1.08, 1.14, 1.04, 0.92, 0.9)]),
    "move": (
        11,
        [
            (1.22, 0.74, -1, 0, "calm"),
            (0.84, 1.25, 2, 0, "calm"),
            (0.86, 1.16, 1, 3, "calm"),
            (1, 1, 0, 4, "calm"),
            (0.9, 1.12, -1, 2, "calm"),
            (1.3, 0.68, 0, 0, "shut"),
        ],
    ),
    "wind_up": (10, [(1 + n / 11, 1 - n / 12, -n, 0, "angry") for n in range(1, 5)]),
    "attack": (
        14,
        [
            (0.85, 1.35, 5, 1, "bite"),
            (1.1, 1.1, 5, 3, "bite"),
            (1.35, 0.7, 3, 0, "angry"),
            (0.95, 1.05, 0, 0, "calm"),
        ],
    ),
    "hurt": (14, [(0.8, 1.25, -3, 0, "shut"), (1.25, 0.75, -2, 0, "shut"), (1, 1, 0, 0, "shut")]),
}


def _draw(radius: float, shape: Shape) -> Canvas:
    width, height, lean, hop, face = shape
    canvas = Canvas(56)
    rx, ry, floor = radius * width, radius * 1.18 * height, 3 - hop
    base = floor - radius * 0.42
    level = canvas.x
    canvas.x = level - lean * (floor - canvas.y) / (floor - base + ry)
    dome = ball(canvas, 0, base, rx, ry).only(canvas.y < base).fill("BCDD")
    foot = canvas.oval(0, base, rx + 0.3, floor - base + hop * 0.4) & (canvas.y >= base)
    canvas.paint(foot, "C")
    body = dome.mask | foot
    # Light passes through jelly and gathers on the side away from the lamp.
    canvas.paint(body & rim(~body) & (canvas.y > base - 1), "B")
    canvas.paint(foot & ~rim(~body) & rim(~body | rim(~body)) & (canvas.x > -1), "D")
    canvas.paint(body & canvas.oval(-rx * 0.36, base - ry * 0.62, rx * 0.38, ry * 0.24), "E")
    canvas.x = level
    size = "big" if radius > 7 else "small"
    if size == "big":
        canvas.put("slimes/skull", -rx * 0.42 + lean * 0.3, base - ry * 0.15)
    canvas.paint(canvas.box(round(lean * 0.7 - rx * 0.5), round(base - ry * 0.75), 2, 1), "6")
    canvas.put(f"slimes/{size}_{face}", rx * 0.3 + lean * 0.5, base - ry * 0.25)
    return canvas.outline()


def _splash(radius: float, age: float) -> Canvas:
    canvas = Canvas(56)
    pool = radius * (1.6 - age)
    ball(canvas, 0, 1, pool, pool * 0.36).fill("CCDE")
    for index in range(7):
        x, y = polar(195 + index * 25, radius * (0.5 + noise(index) * 0.8 + age * 0.9))
        ball(canvas, x, y - 2 + age * age * 11, 2.3 - age * 1.4).fill("CDDE")
    return canvas.outline("A")


def _slime(name: str, radius: float) -> Sprite:
    clips = {}
    for clip, (fps, shapes) in _CLIPS.items():
        frames = [_draw(radius, shape) for shape in shapes]
        if clip == "hurt":
            frames[0] = frames[0].flashed()
        clips[clip] = Clip(frames, fps, loop=clip in ("idle", "move"))
    swollen = _draw(radius, (1.2, 1.3, 0, 0, "bite"))
    splashes = [_splash(radius, age) for age in (0.1, 0.4, 0.7, 1)]
    clips["death"] = once([clips["hurt"].frames[0], swollen, *splashes], 14)
    return Sprite(name, clips, shadow=int(radius) * 2)


def sprites() -> list[Sprite]:
    return [_slime("slime", 6.2), _slime("big_slime", 9.8)]
