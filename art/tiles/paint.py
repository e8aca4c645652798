"""Pictures as arrays of palette indices, so that no other colour can creep in."""

from functools import cache
from pathlib import Path
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from art.palette import RAMPS

Picture = NDArray[np.uint8]
Field = NDArray[np.float64]
Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]

TILE = 16
CLEAR, SHADE, HAZE = 0, 1, 2
_NAMES = ["clear", "shade", "haze"]
_NAMES += [f"{name}{step}" for name, colours in RAMPS.items() for step in range(len(colours))]
_INK = RAMPS["ink"][0]
RGBA = np.array(
    [(0, 0, 0, 0), (*_INK, 112), (*_INK, 56)]
    + [(*colour, 255) for colours in RAMPS.values() for colour in colours],
    np.uint8,
)

_LETTERS = {
    "ink": "012",
    "stone": ascii_letters[:6],
    "earth": "ghijkl",
    "skin": "mno",
    "red": "pqrs",
    "fire": "tuvw",
    "green": "ABCDE",
    "teal": "FGHI",
    "blue": "JKLMN",
    "violet": "OPQR",
}
_LEGEND = {".": CLEAR, ",": SHADE, "'": HAZE} | {
    letter: _NAMES.index(f"{name}{step}")
    for name, letters in _LETTERS.items()
    for step, letter in enumerate(letters)
}


def colour(name: str) -> int:
    return _NAMES.index(name)


def ramp(names: str) -> Picture:
    return np.array([colour(name) for name in names.split()], np.uint8)


def tone(names: str, level: Field | Ints) -> Picture:
    """Colour each pixel by its level along a ramp."""
    colours = ramp(names)
    steps = np.clip(np.floor(level + 1e-6), 0, len(colours) - 1).astype(int)
    return np.asarray(colours[steps], np.uint8)


def blank(width: int = TILE, height: int = TILE) -> Picture:
    return np.zeros((height, width), np.uint8)


def places(width: int, height: int) -> tuple[Ints, Ints]:
    y, x = np.indices((height, width), dtype=np.int64)
    return x, y


def paste(under: Picture, over: Picture, left: int = 0, top: int = 0) -> Picture:
    """Draw in place, wrapping at the edges so that textures stay seamless."""
    ys, xs = np.nonzero(over)
    under[(ys + top) % under.shape[0], (xs + left) % under.shape[1]] = over[ys, xs]
    return under


def centred(picture: Picture, width: int = TILE, height: int = TILE) -> Picture:
    left, top = (width - picture.shape[1]) // 2, (height - picture.shape[0]) // 2
    return paste(blank(width, height), picture, left, top)


def outlined(picture: Picture, name: str = "ink1") -> Picture:
    """One pixel larger on each side."""
    result = np.pad(picture, 1)
    solid = result > HAZE
    near = np.any([np.roll(solid, step, axis) for step in (1, -1) for axis in (0, 1)], axis=0)
    result[near & ~solid] = colour(name)
    return result


def standing(picture: Picture, width: int = TILE, height: int = TILE) -> Picture:
    """Set a thing at the foot of its tiles, on a shadow."""
    result = blank(width, height)
    x, y = places(width, height)
    reach = min(picture.shape[1] / 2 + 1.5, width / 2)
    result[((x + 0.5 - width / 2) / reach) ** 2 + ((y - height + 4) / 3.6) ** 2 < 1] = SHADE
    top = max(height - 1 - picture.shape[0], 0)
    return paste(result, picture, (width - picture.shape[1]) // 2, top)


def swapped(picture: Picture, old: str, new: str) -> Picture:
    table = np.arange(len(RGBA), dtype=np.uint8)
    table[ramp(old)] = ramp(new)
    return table[picture]


def grid(name: str) -> Picture:
    """A drawing from grids/, named as FILE.DRAWING."""
    file, drawing = name.split(".")
    return _read_grids(file)[drawing].copy()


def grids(file: str, names: str) -> list[Picture]:
    return [grid(f"{file}.{name}") for name in names.split()]


@cache
def _read_grids(file: str) -> dict[str, Picture]:
    text = (Path(__file__).parent / "grids" / f"{file}.txt").read_text(encoding="utf-8")
    drawings = {}
    for section in text.split("== ")[1:]:
        heading, *rows = section.strip().splitlines()
        name, *options = heading.split()
        width = max(map(len, rows))
        picture = np.array([[_LEGEND[c] for c in row.ljust(width, ".")] for row in rows], np.uint8)
        drawings[name] = np.hstack([picture, picture[:, ::-1]]) if "mirror" in options else picture
    return drawings
