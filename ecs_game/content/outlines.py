"""Joins many tiles' shapes into a few long lines, so that nothing snags on the seams between."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ecs_game.features.rigid_bodies.polygons import Point, signed_area, turn

Edge = tuple[Point, Point]


def edges_of(corners: list[Point]) -> list[Edge]:
    """Returns a polygon's edges, clockwise on the screen."""
    clockwise = corners if signed_area(corners) > 0 else corners[::-1]
    return [(a, b) for a, b in pairwise([*clockwise, clockwise[0]]) if a != b]


def outline_of(edges: Iterable[Edge]) -> list[list[Point]]:
    """Returns chains of points along the edges, less each stretch that two polygons share."""
    following: dict[Point, list[Point]] = defaultdict(list)
    arriving: Counter[Point] = Counter()
    for start, end in sorted(_unshared(edges)):
        following[start].append(end)
        arriving[end] += 1
    chains = []
    for start in sorted(following, key=lambda point: arriving[point] >= len(following[point])):
        while following[start]:
            chain = [start]
            while following[chain[-1]]:
                end = following[chain[-1]].pop()
                if len(chain) > 1 and turn(chain[-2], chain[-1], end) == 0:
                    chain.pop()
                chain.append(end)
            chains.append(chain)
    return chains


def _unshared(edges: Iterable[Edge]) -> Iterator[Edge]:
    """Shared edges run opposite ways. Level and upright ones may also be shared in part."""
    slanting: set[Edge] = set()
    lines: dict[tuple[int, float], Counter[float]] = defaultdict(Counter)
    for start, end in set(edges):
        along = 0 if start[1] == end[1] else 1 if start[0] == end[0] else None
        if along is None:
            slanting.add((start, end))
        else:
            lines[along, start[1 - along]].update({start[along]: 1, end[along]: -1})
    yield from ((start, end) for start, end in slanting if (end, start) not in slanting)
    for (along, across), changes in lines.items():
        forward = 0
        for low, high in pairwise(sorted(changes)):
            if forward := forward + changes[low]:
                a, b = ((across, each) if along else (each, across) for each in (low, high))
                yield (a, b) if forward > 0 else (b, a)
