"""Lays squares out along a winding line."""

from functools import lru_cache

import numpy as np

from ecs_game.api import maths
from ecs_game.games.party.content import Point

_SMOOTHING_ROUNDS = 3


@lru_cache(64)
def spaced_along(route: tuple[Point, ...], count: int) -> tuple[Point, ...]:
    """So many whole-px points at even distances, from the route's first point to its last."""
    line = np.array(route, float)
    for _ in range(_SMOOTHING_ROUNDS):  # Chaikin's corner cutting
        cut = np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], axis=1) / 4
        line = np.vstack([line[:1], cut.reshape(-1, 2), line[-1:]])
    legs = np.diff(line, axis=0)
    lengths = maths.hypot(legs[:, 0], legs[:, 1])
    walked = np.append(0, lengths.cumsum())
    stops = np.linspace(0, walked[-1], count)
    leg = np.minimum(walked.searchsorted(stops, "right"), len(legs)) - 1
    shares = (stops - walked[leg]) / np.maximum(lengths[leg], 1e-9)
    return tuple(map(tuple, (line[leg] + legs[leg] * shares[:, None]).round().tolist()))
