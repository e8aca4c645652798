"""Tools for whole pictures, whose coordinates are px from the top left."""

from collections.abc import Sequence

import numpy as np

from art.sprites.canvas import Canvas, Field, Mask, Point, rim

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def picture(width: int, height: int) -> Canvas:
    return Canvas(width, height, (0, 0))


def blend(canvas: Canvas, mask: Mask, level: Field, tones: str, soft: float = 1) -> None:
    """Paints `tones[level]`, dithering across the share `soft` of each step between tones."""
    threshold = _BAYER[np.floor(canvas.y).astype(int) % 4, np.floor(canvas.x).astype(int) % 4]
    index = np.floor(np.round(level + 0.5 + (threshold - 0.5) * soft, 6)).astype(int)
    canvas.paint(mask, np.frombuffer(tones.encode(), np.uint8)[index.clip(0, len(tones) - 1)])


def grain(x: Field, y: Field, seed: int = 0) -> Field:
    """A fixed, scattered number from 0 to 1 for each whole (x, y)."""
    mixed = np.floor(x).astype(np.int64) * 374761 + np.floor(y).astype(np.int64) * 668265
    mixed = (mixed + seed * 982451) % 1000003
    for _ in range(2):
        mixed = (mixed * mixed + mixed * 7919 + 17) % 1000003
    return mixed / 1000003


def distance(canvas: Canvas, x: float, y: float, squash: float = 1) -> Field:
    return np.sqrt((canvas.x - x) ** 2 + ((canvas.y - y) * squash) ** 2)


def shifted(mask: Mask, x: int, y: int) -> Mask:
    """`mask` moved right and down, wrapping round."""
    return np.roll(mask, (y, x), (0, 1))


def edge(mask: Mask, x: int, y: int) -> Mask:
    """The pixels of `mask` that face the direction (x, y)."""
    return mask & ~shifted(mask, -x, -y)


def skyline(canvas: Canvas, points: Sequence[Point]) -> Field:
    """The height at each column of a line through `points`, which repeats across the picture."""
    xs, ys = zip(*points, strict=True)
    return np.asarray(np.interp(canvas.x, xs, ys, period=canvas.x.shape[1])).round(6)


def stamp(canvas: Canvas, piece: Canvas, x: int, y: int, *, wrap: bool = False) -> None:
    """Copies the opaque pixels of `piece`, with its anchor at (x, y)."""
    rows, columns = np.nonzero(piece.opaque)
    codes = piece.codes[rows, columns]
    rows = rows + y + canvas.anchor[1] - piece.anchor[1]
    columns = columns + x + canvas.anchor[0] - piece.anchor[0]
    height, width = canvas.codes.shape
    if wrap:
        columns %= width
    inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    canvas.codes[rows[inside], columns[inside]] = codes[inside]
    canvas.alpha[rows[inside], columns[inside]] = 255


def meander(canvas: Canvas, left: int, top: int) -> Mask:
    """A Greek key 5 px high that repeats every 6 px."""
    key = np.array([list(row) for row in ("#####.", "#...#.", "#.###.", "#.#...", "#.####")]) == "#"
    rows, columns = np.floor(canvas.y - top).astype(int), np.floor(canvas.x - left).astype(int)
    return np.asarray(key[rows % 5, columns % 6] & (rows >= 0) & (rows < 5), np.bool_)


def hills(c: Canvas, size: float, seed: int) -> Field:
    """Smooth noise from 0 to 1, half as tall as it is wide."""
    x, y = c.x / size, c.y / size * 1.7
    u, v = (t * t * (3 - 2 * t) for t in (x % 1, y % 1))
    above, below = (
        grain(x, y + row, seed) * (1 - u) + grain(x + 1, y + row, seed) * u for row in (0, 1)
    )
    return np.asarray(above * (1 - v) + below * v).round(6)


def grown(mask: Mask, by: int) -> Mask:
    for _ in range(by):
        mask = mask | rim(mask)
    return mask
