"""A collider as convex pieces: each a point, a segment or a polygon, grown by a radius."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ecs_game.core.errors import suggest
from ecs_game.features.rigid_bodies.polygons import Point as Point
from ecs_game.features.rigid_bodies.polygons import convex_parts, turn

MAX_POLYGON_POINTS = 128
MAX_CHAIN_POINTS = 100_000
MIN_SIZE, MAX_SIZE = 0.01, 1e6  # px

_SHAPES = ("box", "circle", "polygon", "segment")
_SAME = 1e-6  # px; points nearer than this are one

Piece = tuple[Point, ...]


@dataclass(frozen=True, eq=False)
class Geometry:
    """Equal colliders share one, so it is compared by identity."""

    pieces: tuple[Piece, ...]
    radius: float
    centre: Point
    """Of mass."""
    unit_moment: float
    """The moment of inertia about the centre, for a mass of 1."""


@lru_cache(maxsize=4096)
def geometry_of(
    shape: str, width: float, height: float, radius: float, points: Piece, offset: Point
) -> Geometry:
    """Raises ValueError, with the cause, if these make no shape."""
    numbers = (width, height, radius, *offset, *(each for point in points for each in point))
    if not all(abs(number) <= MAX_SIZE for number in numbers) or radius < 0:
        raise ValueError(f"a collider's sizes must be numbers from 0 to {MAX_SIZE:,.0f} px")
    if shape not in _SHAPES:
        raise ValueError(f"there is no shape {shape!r}{suggest(str(shape), _SHAPES)}")
    if points and shape in ("box", "circle"):
        raise ValueError(f'a {shape} has no points; use the shape "polygon" or "segment"')
    if shape == "circle":
        radius = radius or width / 2
    if {"circle": radius, "box": min(width, height)}.get(shape, MIN_SIZE) < MIN_SIZE:
        raise ValueError(f"a {shape} must be at least {MIN_SIZE} px in size")
    pieces = tuple(
        tuple((x + offset[0], y + offset[1]) for x, y in piece)
        for piece in _pieces(shape, width, height, radius, points)
    )
    return Geometry(pieces, float(radius), *_mass_properties(pieces, radius))


def inner_radius(piece: Piece) -> float:
    """How far the mean of a piece's points is from its nearest edge."""
    if len(piece) < 3:
        return 0.0
    middle = mean_of(piece)
    return min(turn(a, b, middle) / _distance(a, b) for a, b in pairwise((*piece, piece[0])))


def mean_of(piece: Piece) -> Point:
    return math.fsum(x for x, _ in piece) / len(piece), math.fsum(y for _, y in piece) / len(piece)


def _pieces(shape: str, width: float, height: float, radius: float, points: Piece) -> list[Piece]:
    if shape == "circle":
        return [((0.0, 0.0),)]
    if shape == "box":
        x, y = width / 2 - radius, height / 2 - radius
        if min(x, y) < 0:
            raise ValueError(
                "a box's radius rounds its corners, so it is at most half of its shorter side; "
                'for a circle, use the shape "circle"'
            )
        x, y = (side if side > _SAME else 0.0 for side in (x, y))
        return [tuple(dict.fromkeys([(x, -y), (x, y), (-x, y), (-x, -y)]))]
    limit = MAX_POLYGON_POINTS if shape == "polygon" else MAX_CHAIN_POINTS
    if len(points) > limit:
        raise ValueError(f"a {shape} has at most {limit:,} points, not {len(points):,}")
    if shape == "polygon":
        return [tuple(part) for part in convex_parts(points)]
    segments: list[Piece] = [pair for pair in pairwise(points) if _distance(*pair) > _SAME]
    if not segments:
        raise ValueError("a segment needs two or more different points")
    return segments


def _mass_properties(pieces: tuple[Piece, ...], radius: float) -> tuple[Point, float]:
    """Mass is spread evenly over area, or over the length of segments.

    Sums are `fsum`s, since `sum` rounds differently from Python 3.12 on.
    """
    parts = [part for piece in pieces for part in _simple_parts(piece, radius)]
    total = math.fsum(weight for weight, _, _ in parts)
    if total <= 0:
        raise ValueError("a polygon needs three points that are not in a line")
    x, y = (math.fsum(weight * at[axis] for weight, at, _ in parts) / total for axis in (0, 1))
    moment = math.fsum(weight * (own + _squared(at, (x, y))) for weight, at, own in parts)
    return (x, y), moment / total


def _simple_parts(piece: Piece, radius: float) -> list[tuple[float, Point, float]]:
    """The weight, centre and own unit moment of each disc, rod or triangle."""
    disc = radius * radius / 2
    if len(piece) == 1:
        return [(1.0, piece[0], disc)]
    if len(piece) == 2:
        length = _distance(*piece)
        whole = length + 2 * radius
        return [(length, mean_of(piece), (whole * whole + 4 * radius * radius) / 12)]
    triangles = [(piece[0], b, c) for b, c in pairwise(piece[1:])]
    return [
        (turn(a, b, c), mean_of((a, b, c)), _squared_sides(a, b, c) / 36 + disc)
        for a, b, c in triangles
    ]


def _squared_sides(a: Point, b: Point, c: Point) -> float:
    return _squared(a, b) + _squared(b, c) + _squared(c, a)


def _squared(a: Point, b: Point) -> float:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


def _distance(a: Point, b: Point) -> float:
    return math.sqrt(_squared(a, b))
