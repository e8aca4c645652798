"""Pieces of pixel art, read from the text grids in `grids/`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from art.sprites.colours import ALL_LETTERS, Codes, swap_table

GRIDS = Path(__file__).parent / "grids"


@dataclass(frozen=True)
class Part:
    """Colour letters (0 where empty), and the pixel corner that the part hangs and turns on."""

    codes: Codes
    pivot: tuple[int, int]

    def swap(self, old: str, new: str) -> "Part":
        return Part(swap_table(old, new)[self.codes], self.pivot)

    def mirrored(self) -> "Part":
        x, y = self.pivot
        return Part(self.codes[:, ::-1], (self.codes.shape[1] - x, y))

    def swayed(self, amount: int) -> "Part":
        """Bends the part like hanging cloth, so that its last row moves by `amount` px."""
        pad = abs(amount)
        codes = np.pad(self.codes, ((0, 0), (pad, pad)))
        last = len(codes) - 1
        rows = [np.roll(row, round(amount * (y / last) ** 1.5)) for y, row in enumerate(codes)]
        return Part(np.array(rows), (self.pivot[0] + pad, self.pivot[1]))


def scale2x(codes: Codes) -> Codes:
    """Doubles a grid and rounds off its stair steps, which keeps lines whole when it is turned."""
    padded = np.pad(codes, 1)
    up, down = padded[:-2, 1:-1], padded[2:, 1:-1]
    left, right = padded[1:-1, :-2], padded[1:-1, 2:]
    corner = (up != down) & (left != right)
    doubled = np.zeros((codes.shape[0] * 2, codes.shape[1] * 2), np.uint8)
    for y, vertical in enumerate((up, down)):
        for x, sideways in enumerate((left, right)):
            doubled[y::2, x::2] = np.where(corner & (vertical == sideways), vertical, codes)
    return doubled


@cache
def _read(file: str) -> dict[str, Part]:
    parts = {}
    for block in ("\n" + (GRIDS / f"{file}.txt").read_text("utf-8")).split("\n: ")[1:]:
        header, *rows = block.strip().splitlines()
        name, *pivot = header.split()
        if unknown := set("".join(rows)) - set(ALL_LETTERS + "."):
            raise ValueError(f"{file}.txt, part {name}: {sorted(unknown)} are not colour letters")
        width = max(map(len, rows))
        codes = np.array([list(row.ljust(width, ".").encode()) for row in rows], np.uint8)
        codes[codes == ord(".")] = 0
        x, y = map(int, pivot) if pivot else (width // 2, len(rows) // 2)
        parts[name] = Part(codes, (x, y))
    return parts


def part(path: str) -> Part:
    """The part `NAME` of `grids/FILE.txt`, given as `FILE/NAME`."""
    file, name = path.split("/")
    return _read(file)[name]
