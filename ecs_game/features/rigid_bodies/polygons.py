"""Cutting a polygon into the convex parts that a physics engine can collide."""

from collections.abc import Sequence
from itertools import combinations, pairwise

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    """Twice the area of a triangle: above 0 if it runs clockwise on the screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def signed_area(corners: Sequence[Point]) -> float:
    """Above 0 if the corners run clockwise on the screen."""
    return sum(turn(corners[0], a, b) for a, b in pairwise(corners[1:])) / 2


def convex_parts(points: Sequence[Point]) -> list[list[Point]]:
    """Returns clockwise parts. Raises ValueError if the outline crosses itself or has no area.

    It clips ears, and then joins neighbours that stay convex (Hertel and Mehlhorn).
    """
    corners = _without_straight_corners(points)
    if len(corners) < 3:
        raise ValueError("a polygon needs three points that are not in a line")
    if any(_meet(*one, *other) for one, other in _edges_apart(corners)):
        raise ValueError("a polygon's outline must not cross or touch itself")
    if signed_area(corners) < 0:
        corners.reverse()
    if _is_convex(corners):
        return [corners]
    parts: list[list[Point]] = []
    for part in _triangles(corners):
        for other in list(parts):
            if joined := _joined(part, other):
                parts.remove(other)
                part = joined
        parts.append(part)
    return [_without_straight_corners(part) for part in parts]


def _triples(corners: list[Point]) -> list[tuple[Point, Point, Point]]:
    """Each corner, between its neighbours."""
    return list(zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True))


def _without_straight_corners(points: Sequence[Point]) -> list[Point]:
    distinct = [b for a, b, _ in _triples(list(points)) if a != b]
    return [b for a, b, c in _triples(distinct) if turn(a, b, c) != 0]


def _is_convex(corners: list[Point]) -> bool:
    return all(turn(*triple) >= 0 for triple in _triples(corners))


def _edges_apart(corners: list[Point]) -> list[tuple[tuple[Point, Point], tuple[Point, Point]]]:
    edges = list(pairwise([*corners, corners[0]]))
    return [
        (edges[first], edges[second])
        for first, second in combinations(range(len(edges)), 2)
        if 1 < second - first < len(edges) - 1
    ]


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    if turn(a, b, c) == turn(a, b, d) == 0:
        return min(a, b) <= max(c, d) and min(c, d) <= max(a, b)
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def _triangles(corners: list[Point]) -> list[list[Point]]:
    triangles, left = [], list(corners)
    while len(left) >= 3:
        ear = next((each for each in _triples(left) if _is_ear(*each, left)), None)
        if ear is None:
            raise ValueError("a polygon's outline comes too near to itself")
        triangles.append(list(ear))
        left.remove(ear[1])
        if signed_area(left) <= 0:  # what is left lies in a line
            break
    return triangles


def _is_ear(a: Point, b: Point, c: Point, corners: list[Point]) -> bool:
    return turn(a, b, c) > 0 and not any(
        turn(a, b, each) >= 0 and turn(b, c, each) >= 0 and turn(c, a, each) >= 0
        for each in corners
        if each not in (a, b, c)
    )


def _joined(one: list[Point], other: list[Point]) -> list[Point] | None:
    """The union of two parts, if they share an edge and it is convex."""
    edges = set(pairwise([*other, other[0]]))
    for place, (a, b, _) in enumerate(_triples(one)):
        if (b, a) in edges:
            start = other.index(a)
            union = one[place:] + one[:place] + (other[start:] + other[:start])[1:-1]
            return union if _is_convex(union) else None
    return None
