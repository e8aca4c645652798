"""One frame being drawn. Coordinates are px from the sprite's anchor, with y pointing down."""

import copy
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from art.sprites.colours import CREASE, FLASH, RGB, Codes, swap_table
from art.sprites.parts import Part, part, scale2x

Mask = NDArray[np.bool_]
Field = NDArray[np.float64]
Point = tuple[float, float]


def polar(degrees: float, length: float, origin: Point = (0, 0)) -> Point:
    """The point at `length` from `origin`, clockwise from the right."""
    turn = math.radians(degrees)
    x, y = origin[0] + math.cos(turn) * length, origin[1] + math.sin(turn) * length
    return round(x, 6), round(y, 6)


def wave(phase: float) -> float:
    """A sine with a period of 1, rounded so that every platform gets the same pixels."""
    return round(math.sin(phase * math.tau), 6)


def noise(index: int, seed: int = 0) -> float:
    """A fixed, scattered number from 0 to 1."""
    mixed = (index * 7919 + seed * 104729 + 13) % 65521
    return (mixed * mixed * 31 + mixed * 17) % 1009 / 1009


def rim(mask: Mask) -> Mask:
    """The pixels that touch a side of `mask`."""
    wide = np.pad(mask, 1)
    return (wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]) & ~mask


class Canvas:
    """A grid of colour letters. The anchor is in its middle unless one is given."""

    def __init__(self, width: int, height: int = 0, anchor: tuple[int, int] | None = None) -> None:
        height = height or width
        self.anchor = anchor or (width // 2, height // 2)
        self.codes: Codes = np.zeros((height, width), np.uint8)
        self.alpha: Codes = np.zeros((height, width), np.uint8)
        rows, columns = np.indices((height, width))
        self.x: Field = columns + 0.5 - self.anchor[0]
        self.y: Field = rows + 0.5 - self.anchor[1]

    @property
    def opaque(self) -> Mask:
        return np.equal(self.alpha, 255)

    def where(self, letters: str) -> Mask:
        return np.isin(self.codes, list(letters.encode()))

    def oval(self, x: float, y: float, rx: float, ry: float = 0) -> Mask:
        return ((self.x - x) / rx) ** 2 + ((self.y - y) / (ry or rx)) ** 2 <= 1

    def box(self, x: float, y: float, width: float, height: float) -> Mask:
        return (self.x > x) & (self.x <= x + width) & (self.y > y) & (self.y <= y + height)

    def line(self, points: Sequence[Point], width: int = 1) -> Mask:
        mask = np.zeros_like(self.opaque)
        for start, end in pairwise(points):
            (x0, y0), (x1, y1) = np.round(start), np.round(end)
            steps = int(max(abs(x1 - x0), abs(y1 - y0))) + 1
            for x, y in np.linspace((x0, y0), (x1, y1), steps):
                mask |= self.box(x - width // 2, y - width // 2, width, width)
        return mask

    def polygon(self, points: Sequence[Point]) -> Mask:
        mask = np.zeros_like(self.opaque)
        for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                mask ^= ((self.y < y0) != (self.y < y1)) & (self.x < crossing)
        return mask

    def paint(self, mask: Mask, colour: str | Codes, *, crease: bool = False) -> None:
        """Fills `mask`. With `crease`, whatever lies just around it is darkened."""
        if crease:
            around = rim(mask)
            self.codes[around] = CREASE[self.codes[around]]
        self.codes[mask] = ord(colour) if isinstance(colour, str) else colour[mask]
        self.alpha[mask] = 255

    def glow(self, mask: Mask, colour: str, alpha: int) -> None:
        """Puts a translucent colour behind what is already drawn."""
        free = mask & (self.alpha == 0)
        self.codes[free] = ord(colour)
        self.alpha[free] = alpha

    def erase(self, mask: Mask) -> None:
        self.codes[mask] = 0
        self.alpha[mask] = 0

    def put(
        self, piece: Part | str, x: float = 0, y: float = 0, turn: float = 0, crease: bool = False
    ) -> None:
        """Draws a part with its pivot at (x, y), turned clockwise by `turn` degrees."""
        piece = part(piece) if isinstance(piece, str) else piece
        source, zoom = (scale2x(scale2x(piece.codes)), 4) if turn % 90 else (piece.codes, 1)
        cos, sin = polar(turn, 1)
        dx, dy = self.x - round(x), self.y - round(y)
        columns = (dx * cos + dy * sin + piece.pivot[0]) * zoom
        rows = (dy * cos - dx * sin + piece.pivot[1]) * zoom
        codes = _sample(source, columns, rows)
        self.paint(codes > 0, codes, crease=crease)

    def outline(self, colour: str = "#") -> "Canvas":
        self.paint(rim(self.opaque), colour)
        return self

    def swap(self, old: str, new: str) -> "Canvas":
        return self._with(swap_table(old, new)[self.codes], self.alpha.copy())

    def flashed(self) -> "Canvas":
        return self._with(FLASH[self.codes], self.alpha.copy())

    def scaled(self, sx: float, sy: float, floor: float = 2) -> "Canvas":
        """Squashes or stretches the frame while the height `floor` stays in place."""
        columns = self.x / sx + self.anchor[0]
        rows = (self.y - floor) / sy + floor + self.anchor[1]
        return self._with(_sample(self.codes, columns, rows), _sample(self.alpha, columns, rows))

    def crumbled(self, amount: float) -> "Canvas":
        """Eats round holes into the frame; at 1 nothing is left."""
        result = self._with(self.codes.copy(), self.alpha.copy())
        height, width = self.codes.shape
        for index in range((width // 6 + 1) * (height // 6 + 1)):
            row, column = divmod(index, width // 6 + 1)
            x = column * 6 + noise(index, 1) * 5 - self.anchor[0]
            y = row * 6 + noise(index, 2) * 5 - self.anchor[1]
            result.erase(self.oval(x, y, amount * (3 + 3 * noise(index, 3))))
        return result

    def rgba(self) -> Codes:
        return np.dstack([RGB[self.codes], self.alpha])

    def _with(self, codes: Codes, alpha: Codes) -> "Canvas":
        result = copy.copy(self)
        result.codes, result.alpha = codes, alpha
        return result


def _sample(source: Codes, columns: Field, rows: Field) -> Codes:
    padded = np.pad(source, 1)
    x = np.clip(np.floor(columns).astype(int) + 1, 0, padded.shape[1] - 1)
    y = np.clip(np.floor(rows).astype(int) + 1, 0, padded.shape[0] - 1)
    return np.asarray(padded[y, x], np.uint8)
