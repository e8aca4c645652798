"""Each region's sheet of scenery, for cells of 20 px.

Water and road are drawn on the corners of cells. The number in such a clip's name adds 1, 2, 4
and 8 for the cells to the top left, top right, bottom left and bottom right that are covered.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from art.calcula.pen import BROWN, GREEN, LIME, WHITE, Pen, drawn
from art.sprites.canvas import Canvas, Field, noise
from art.sprites.scenery import blend, grain, picture
from art.sprites.sheet import Clip, Sprite

CELL = 20
_FRAME = 48
_GROUND = 160  # px a side


def oak(pen: Pen) -> None:
    pen.limb(BROWN, (0, -3, 9), (0, -14, 6), (0, -36, 6))
    for ramp, x, y, size in (
        (GREEN, -19, -36, 18), (GREEN, 19, -37, 18), (GREEN, 0, -33, 17), (GREEN, 8, -62, 20),
        (LIME, -13, -54, 17), (LIME, 7, -48, 14), (LIME, -2, -68, 13),
    ):  # fmt: skip
        pen.speckle(pen.ball(ramp, x, y, size, size * 0.9), "ABCD", 0.25)


def pine(pen: Pen, needles: str = GREEN, cap: str = "CDDE") -> None:
    pen.limb(BROWN, (0, -2, 6), (0, -20, 5))
    for y, wide in ((-12, 31), (-33, 25), (-54, 18)):
        pen.plate(needles, (-wide, y), (0, y - 38), (wide, y), (0, y + 5))
        pen.plate(cap, (-wide * 0.8, y - 7), (0, y - 38), (wide * 0.45, y - 20), (-2, y - 12))


def snowy_pine(pen: Pen) -> None:
    pine(pen, "SSTU", "NO66")


def palm(pen: Pen) -> None:
    pen.speckle(pen.limb(BROWN, (-3, -2, 7), (2, -30, 5), (0, -60, 4.5)), "abcd", 0.4)
    for ramp, x, y in ((GREEN, -24, -38), (GREEN, 26, -40), (LIME, -34, -58), (LIME, 35, -60)):
        pen.limb(ramp, (0, -62, 3), (x * 0.6, y - 13, 7), (x, y, 2))
    pen.limb(LIME, (0, -62, 4), (3, -76, 6), (13, -84, 2))


def cactus(pen: Pen) -> None:
    pen.limb(GREEN, (0, -24, 6), (-19, -29, 6), (-21, -50, 6))
    pen.limb(GREEN, (0, -32, 6), (19, -38, 6), (21, -58, 6))
    pen.speckle(pen.limb(LIME, (0, -7, 10), (0, -64, 10)), GREEN)
    pen.ball("jkku", 2, -75, 5)


def frozen_tree(pen: Pen) -> None:
    pen.limb("abcd", (0, -3, 8), (0, -36, 5))
    for ramp, x, y, size in (("LMNO", -17, -38, 17), ("LMNO", 17, -40, 17), ("MNO6", 0, -57, 22)):
        pen.ball(ramp, x, y, size, size * 0.9)
    pen.ball(WHITE, -3, -68, 15, 9)


@dataclass(frozen=True)
class Look:
    name: str
    ground: str
    """A fleck, the main tone and a patch."""
    road: str
    water: str
    """Bank, shadow, depths, shallows and foam."""
    petals: str
    trees: tuple[Callable[[Pen], None], Callable[[Pen], None]]


LOOKS = (
    Look("meadow", "BCD", "def", "bLMNO", "6zko", (oak, pine)),
    Look("desert", "def", "cde", "CTUVO", "cjwC", (cactus, palm)),
    Look("peaks", "456", "234", "4KLMN", "Mn3N", (snowy_pine, frozen_tree)),
)


def _ground(look: Look) -> Canvas:
    canvas = picture(_GROUND, _GROUND)
    turn = 2 * np.pi / _GROUND
    x, y = canvas.x * turn, canvas.y * turn
    swell = np.sin(x + 2 * np.sin(y)) + np.sin(2 * y + 1 + np.cos(3 * x)) + np.sin(2 * x + y)
    blend(canvas, canvas.x > 0, swell.round(5) * 0.9 - 0.75, look.ground[1:], 0.7)
    for index in range(70):
        left, top = 2 + int(noise(index, 4) * 154), 2 + int(noise(index, 9) * 154)
        tuft = canvas.line([(left - 1, top - 1), (left, top), (left + 1, top - 1)])
        canvas.paint(tuft, look.ground[0 if index % 3 == 0 else 2])
    return canvas


def _cover(canvas: Canvas, corners: int, lower: float = 0) -> Field:
    """Above 0.5 where the covered cells reach. It wobbles alike on both sides of each seam."""
    u, v = canvas.x / CELL + 0.5, ((canvas.y - lower) / CELL + 0.5).clip(0, 1)
    weights = (1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v
    level = sum((weight for bit, weight in enumerate(weights) if corners >> bit & 1), 0 * u)
    level = level + 0.035 * (np.sin(u * 2 * np.pi) + np.sin(v * 4 * np.pi))
    return np.where(canvas.box(-CELL / 2, -CELL / 2, CELL, CELL), level.round(5), 0)


def _road(look: Look, corners: int) -> Canvas:
    canvas = Canvas(_FRAME)
    rough = grain(canvas.x + 50, canvas.y + 50, corners)
    cover = _cover(canvas, corners)
    canvas.paint(cover + 0.14 * rough > 0.5, look.road[0])
    canvas.paint(cover + 0.1 * rough > 0.62, look.road[1])
    pebbles = grain((canvas.x + 50) / 2, canvas.y + 50, corners + 20)
    canvas.paint((cover > 0.65) & (pebbles < 0.04), look.road[2])
    canvas.paint((cover > 0.65) & (pebbles > 0.97), look.road[0])
    return canvas


def _water(look: Look, corners: int, frame: int) -> Canvas:
    canvas = Canvas(_FRAME)
    bank, shadow, depths, shallows, foam = list(look.water)
    cover = _cover(canvas, corners)
    wet = cover > 0.44
    canvas.paint(cover > 0.36, bank)
    canvas.paint(wet, foam)
    canvas.paint(cover > 0.5 + 0.03 * (frame % 2), shallows)
    canvas.paint(cover > 0.66, depths)
    canvas.paint(wet & (_cover(canvas, corners, 3) <= 0.44), shadow)
    for x, y in ((-7, -5), (2, 4)):
        canvas.paint((cover > 0.75) & canvas.box(x + frame, y, 4 - abs(frame - 1), 1), shallows)
    return canvas


def _plant(look: Look, index: int, frame: int) -> Canvas:
    canvas = Canvas(_FRAME)
    for x, y in ((-4, 2), (3, -1), (1, 5))[: 1 + index % 3]:
        canvas.paint(canvas.box(x, y, 1, 3), look.ground[0])
        head = x + frame
        petals = canvas.box(head - 1, y - 1, 3, 1) | canvas.box(head, y - 2, 1, 3)
        canvas.paint(petals, look.petals[index])
        canvas.paint(canvas.box(head, y - 1, 1, 1), "y")
    return canvas


def _tree(draw: Callable[[Pen], None], scale: float) -> Canvas:
    """On the sheet's common frame, with its foot 8 px below the middle of its cell."""
    tree, canvas = drawn(draw, scale), Canvas(_FRAME, _FRAME, (_FRAME // 2, _FRAME // 2))
    rows, columns = np.nonzero(tree.opaque)
    down, across = rows - tree.anchor[1] + 24 + 8, columns - tree.anchor[0] + 24
    canvas.codes[down, across], canvas.alpha[down, across] = tree.codes[rows, columns], 255
    canvas.glow(canvas.oval(1, 7, 10, 4), "#", 70)
    return canvas


def sprites() -> Iterator[Sprite]:
    for look in LOOKS:
        clips = {"idle": Clip([_tree(look.trees[0], 0.33)])}
        for index in range(4):
            clips[f"tree{index}"] = Clip([_tree(look.trees[index % 2], 0.33 - index // 2 * 0.03)])
            clips[f"plant{index}"] = Clip([_plant(look, index, frame) for frame in (0, 1)], 2)
        for corners in range(1, 16):
            clips[f"road{corners}"] = Clip([_road(look, corners)])
            clips[f"water{corners}"] = Clip([_water(look, corners, n) for n in (0, 1, 2, 1)], 3)
        yield Sprite(look.name, clips, trim=False)
        yield Sprite(f"{look.name}_ground", {"idle": Clip([_ground(look)])}, trim=False)
