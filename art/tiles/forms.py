"""Rounded things, lit from the upper left."""

import numpy as np

from art.tiles.paint import CLEAR, Ints, Picture, outlined, places, tone


def ball(width: int, height: int, colours: str, taper: float = 0.0) -> Picture:
    """An outlined boulder, or with a taper an egg."""
    x, y = places(width, height)
    v = (y + 0.5) / height * 2 - 1
    u = ((x + 0.5) / width * 2 - 1) / (1 + taper * v)
    light = 1 - np.hypot(u + 0.35, v + 0.45) / 1.55
    picture = tone(colours, light * len(colours.split()) + 0.1)
    picture[u * u + v * v > 1.05] = CLEAR
    return outlined(picture)


def turned(rows: list[tuple[int, int, str]]) -> Picture:
    """An outlined pot or column, from bands of (height, even width, four colours)."""
    widest = max(width for _, width, _ in rows)
    lines = []
    for height, width, colours in rows:
        across = (np.arange(width) + 0.5) / width
        level: Ints = np.array([1, 2, 3, 2, 1, 0])[
            np.searchsorted([0.1, 0.2, 0.4, 0.62, 0.84], across)
        ]
        lines += [np.pad(tone(colours, level), (widest - width) // 2)] * height
    return outlined(np.array(lines))
