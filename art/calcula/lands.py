"""The Journey's own backdrops, and its map."""

import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from art.calcula.backdrops import HEIGHT, WIDTH, peak, sky, with_ground
from art.calcula.overworld import LOOKS, Look, oak, palm
from art.calcula.pen import BLUE, BROWN, GOLD, GREEN, RED, TAN, TEAL, VIOLET, Pen, drawn
from art.sprites.canvas import Canvas, noise
from art.sprites.scenery import edge, grain, picture, shifted, stamp
from art.sprites.sheet import Sprite, still

_LANDS = Path(__file__).parents[2] / "resources/calcula/journey/lands.toml"
_MAP = 250, 140  # px


def _hive(pen: Pen) -> None:
    pen.plate(BROWN, (-22, -10), (22, -10), (18, 0), (-18, 0))
    for y, wide in ((-18, 25), (-30, 24), (-42, 20), (-53, 13)):
        pen.ball(GOLD, 0, y, wide, 9)
    pen.ball("%%ab", 0, -18, 6)


def _crystal(pen: Pen, ramp: str = VIOLET) -> None:
    for x, lean, tall in ((-15, -12, 44), (15, 12, 52), (0, 0, 82)):
        top = x + lean
        pen.plate(
            ramp, (x - 9, 0), (top - 10, 14 - tall), (top, -tall), (top + 10, 14 - tall), (x + 9, 0)
        )


def _green_crystal(pen: Pen) -> None:
    _crystal(pen, TEAL)


def _house(pen: Pen) -> None:
    pen.plate(TAN, (-30, 0), (-30, -46), (30, -46), (30, 0))
    pen.plate(RED, (-38, -44), (0, -80), (38, -44))
    pen.plate(BROWN, (-20, 0), (-20, -28), (-4, -28), (-4, 0))
    pen.plate(BLUE, (6, -18), (6, -34), (22, -34), (22, -18))


def _tower(pen: Pen) -> None:
    pen.plate("2345", (-19, 0), (-17, -86), (17, -86), (19, 0))
    pen.plate(TEAL, (-25, -84), (0, -120), (25, -84))
    pen.ball("5666", 0, -66, 13)
    pen.limb("%%%%", (0, -75, 1.5), (0, -66, 1.5), (7, -63, 1.5))


def _willow(pen: Pen) -> None:
    pen.limb("abcd", (0, -3, 8), (3, -50, 5))
    for x in (-28, 28, -15, 16, 0):
        pen.limb(
            "ASTU" if x % 2 else GREEN,
            (x * 0.3, -72, 9),
            (x * 0.9, -58, 9),
            (x * 1.1, -20 - (28 - abs(x)), 3),
        )


_LOOKS = {
    look.name: look
    for look in (
        *LOOKS,
        Look("orchard", "CDE", "def", "", "", (oak, _hive)),
        Look("coast", "eff", "def", "", "", (palm, palm)),
        Look("caves", "&12", "123", "", "", (_crystal, _green_crystal)),
        Look("town", "234", "cde", "", "", (_tower, _house)),
        Look("marsh", "ABC", "abc", "", "", (_willow, _willow)),
    )
}


def _backdrop(name: str) -> Canvas:
    canvas = picture(WIDTH, HEIGHT)
    if name == "orchard":
        sky(canvas, "NOzz", "z6")
        canvas.paint(canvas.oval(70, 84, 14), "6")
        for x, tone in ((70, "E"), (240, "E"), (160, "y")):
            canvas.paint(canvas.oval(x, 136, 70, 36), tone)
    elif name == "coast":
        sky(canvas, "MNO", "O6")
        peak(canvas, 230, 88, 0.6, "BC")
        canvas.paint(canvas.y > 104, "M")
        canvas.paint((canvas.y > 104) & (grain(canvas.x / 6, canvas.y, 4) < 0.08), "O")
    elif name == "caves":
        sky(canvas, "#%&l", "")
        for index in range(16):
            x, long = 10 + 20 * index, 52 + 44 * noise(index, 3)
            spike = np.abs(canvas.x - x) < (long - canvas.y) * 0.16
            canvas.paint(spike, "1")
            canvas.paint(spike & (canvas.x < x - 1), "2")
        canvas.paint((grain(canvas.x, canvas.y, 3) < 0.003) & (canvas.y > 60), "V")
    elif name == "town":
        sky(canvas, "LMNku", "u6")
        for index in range(16):
            x, top = 20 * index, 84 + round(26 * noise(index, 2))
            canvas.paint(
                canvas.box(x, top, 19, 60)
                | canvas.polygon([(x - 1, top), (x + 9, top - 10), (x + 20, top)]),
                "23"[index % 2],
            )
            canvas.paint(canvas.box(x + 4, top + 5, 3, 4) | canvas.box(x + 12, top + 13, 3, 4), "z")
    else:
        sky(canvas, "lmTU", "TU")
        canvas.paint(canvas.y > 100, "T")
        canvas.paint(canvas.oval(170, 86, 10), "O")
        canvas.paint(canvas.oval(170, 113, 10) & (np.floor(canvas.y) % 2 == 0), "V")
    hills = {"orchard": "DE", "coast": "N6", "caves": "%1", "town": "12", "marsh": "SU"}[name]
    return with_ground(canvas, _LOOKS[name], hills)


def _map() -> Canvas:
    canvas = picture(*_MAP)
    canvas.paint(canvas.x > 0, "L")
    canvas.paint(grain(canvas.x / 4, canvas.y, 4) < 0.03, "M")
    lands = tomllib.loads(_LANDS.read_text("utf-8"))["land"].values()
    looks = [
        (each["at"][0], each["at"][1], _LOOKS[each["backdrop"].partition("_")[0]]) for each in lands
    ]
    for (x, y, _), (to_x, to_y, _) in pairwise(looks):
        way = canvas.line([(x, y), (to_x, to_y)], 4)
        canvas.paint(way, "d")
        canvas.paint(way & (np.floor(canvas.x + canvas.y) % 3 == 0), "c")
    for x, y, look in looks:
        isle = canvas.oval(x, y, 25, 14) | canvas.oval(x - 9, y + 7, 13, 10)
        isle |= canvas.oval(x + 10, y - 6, 14, 11)
        canvas.paint(shifted(isle, 0, 5) | shifted(isle, 2, 3) | shifted(isle, -2, 3), "N")
        canvas.paint(shifted(isle, 0, 3), "b")
        canvas.paint(isle, look.ground[1])
        canvas.paint(
            edge(isle, 0, -1) | isle & (grain(canvas.x / 2, canvas.y, 1) < 0.08), look.ground[2]
        )
        for index, (dx, dy) in enumerate(((11, -5), (-14, -1), (18, 3))):
            stamp(canvas, drawn(look.trees[index % 2], 0.19), x + dx, y + dy)
    return canvas


def sprites() -> Iterator[Sprite]:
    for name in list(_LOOKS)[len(LOOKS) :]:
        yield still(f"{name}_backdrop", _backdrop(name))
    yield still("journey_map", _map())
