"""Everything that collides, as arrays that kernels can search.

It is read from the components, and never from the pymunk space. A query therefore sees what has
just been spawned or moved, works on an online client, and cannot change how a run goes on.
"""

import math
from operator import is_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import subroutine
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.physics.walls import outline
from ecs_game.features.rigid_bodies.components import Collider
from ecs_game.features.rigid_bodies.convex import Points
from ecs_game.features.rigid_bodies.geometry import Geometry, inner_radius, mean_of
from ecs_game.features.rigid_bodies.structs import record_type
from ecs_game.features.spatial.position import Position, Rotation
from ecs_game.features.tiles.terrain import Cells, Terrain

TERRAIN = -1
"""In place of a row."""
LAYER_BITS = 2**32 - 1
MIN_ONE_WAY_FACING = 0.5
"""The cosine of the steepest contact that a one-way collider stops."""

_SPARE_PIECES = 10_000  # of shapes that are no longer in use, before all are listed afresh


_F, _I = np.float64, np.int64
_FILTER = {"layer": _I, "mask": _I, "sensor": np.bool_, "one_way": np.bool_}
COLLIDER = record_type(
    revision=_I, first=_I, count=_I, outer=_F, inner=_F, radius=_F, **_FILTER, has_bounce=np.bool_
)
"""A row's collider: its pieces, how far it reaches from its origin, and its thinnest piece."""
_PIECE = record_type(first=_I, count=_I, x=_F, y=_F, outer=_F, inner=_F)
PLACED = record_type(
    row=_I,
    first=_I,
    end=_I,
    radius=_F,
    inner=_F,
    **_FILTER,
    **dict.fromkeys(("up_x", "up_y", "left", "top", "right", "bottom"), _F),
)
"""A piece in world coordinates, with the direction that was up before it was turned."""


class Scene(NamedTuple):
    rows: Rows
    colliders: Columns
    pieces: Columns
    points: Points
    entities: NDArray[np.int64]
    positions: Columns
    rotations: Columns
    body_rows: Rows
    bodies: Columns
    walls: Points
    """[n, 4]: the left, top, right and bottom of each."""


class ShapeLibrary:
    """The pieces of many geometries, end to end."""

    def __init__(self) -> None:
        self.pieces, self.points = np.zeros(16, _PIECE), np.zeros((64, 2))
        self.piece_count = self._point_count = 0
        self._known: dict[Geometry, tuple[int, int, float, float, float]] = {}

    def describe(self, collider: Collider, revision: int) -> tuple[Any, ...]:
        """Returns a `COLLIDER`."""
        geometry = collider.geometry()
        if geometry not in self._known:
            self._known[geometry] = self._add(geometry)
        layers = collider.layer & LAYER_BITS, collider.mask & LAYER_BITS
        flags = collider.sensor, collider.one_way, collider.bounce is not None
        return revision, *self._known[geometry], *layers, *flags

    def _add(self, geometry: Geometry) -> tuple[int, int, float, float, float]:
        records, radius, start = [], geometry.radius, self._point_count
        for piece in geometry.pieces:
            x, y = mean_of(piece)
            outer = max(maths.hypot(at[0] - x, at[1] - y) for at in piece) + radius
            records.append((start, len(piece), x, y, outer, inner_radius(piece) + radius))
            start += len(piece)
        points = [point for piece in geometry.pieces for point in piece]
        first, self.piece_count = self.piece_count, self.piece_count + len(records)
        if self.piece_count > len(self.pieces):
            self.pieces = np.resize(self.pieces, 2 * self.piece_count)
        if start > len(self.points):
            self.points = np.resize(self.points, (2 * start, 2))
        self.pieces[first : self.piece_count] = records
        self.points[self._point_count : start] = points
        self._point_count = start
        outer = max(maths.hypot(*point) for point in points) + radius
        return first, len(records), outer, min(record[5] for record in records), radius


class ColliderIndex:
    """Each row's `COLLIDER`. Its revision changes when, and only when, the component does."""

    def __init__(self, world: World) -> None:
        self.colliders = np.zeros(world.internals.storage.capacity, COLLIDER)
        self.library = ShapeLibrary()
        self._query: Any = None
        self._edits = self._revision = 0
        self._seen: dict[int, Collider] = {}
        self._values: dict[int, dict[str, Any]] = {}
        self._cells: Cells | None = None
        self._walls = np.zeros((0, 4))

    def refresh(self, world: World) -> None:
        query, edits = world.query(Collider), Collider.edits
        if query is self._query and edits == self._edits:
            return
        seen, self._seen = self._seen, dict(query)
        if edits == self._edits:
            is_same = map(is_, map(seen.get, self._seen), self._seen.values())
            suspects = [pair for pair, same in zip(query, is_same, strict=True) if not same]
        else:
            suspects = list(query)
        for entity in seen.keys() - self._seen.keys():
            self._values.pop(entity, None)
        for entity, collider in suspects:
            if vars(collider) != self._values.get(entity):
                self._revision += 1
                self._describe(world, entity, collider, self._revision)
                self._values[entity] = vars(collider).copy()
        if suspects and self.library.piece_count > _SPARE_PIECES:
            self._forget_unused_shapes(world)
        self._query, self._edits = query, edits

    def values_of(self, entity: int) -> dict[str, Any] | None:
        return self._values.get(entity)

    def walls_of(self, cells: Cells) -> Points:
        if cells is not self._cells:
            self._cells, self._walls = cells, np.array(outline(cells), np.float64).reshape(-1, 4)
        return self._walls

    def _describe(self, world: World, entity: int, collider: Collider, revision: int) -> None:
        try:
            self.colliders[world.row_of(entity)] = self.library.describe(collider, revision)
        except (ValueError, TypeError) as error:
            self._seen.clear()
            raise UsageError(f"entity {entity} has an impossible Collider: {error}") from None

    def _forget_unused_shapes(self, world: World) -> None:
        in_use = self.colliders["count"][world.rows(Collider)].sum()
        if self.library.piece_count > in_use + _SPARE_PIECES:
            self.library = ShapeLibrary()
            for entity, collider in self._seen.items():
                revision = self.colliders["revision"][world.row_of(entity)]
                self._describe(world, entity, collider, revision)


def scene_of(world: World) -> Scene:
    index = world.cache(ColliderIndex)
    index.refresh(world)
    return Scene(
        world.rows(Collider),
        index.colliders,
        index.library.pieces,
        index.library.points,
        world.entities,
        world.columns(Position),
        world.columns(Rotation),
        world.rows(Body),
        world.columns(Body),
        index.walls_of(world.resource(Terrain).cells),
    )


Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@subroutine
def _near(box: Box, x: float, y: float, reach: float) -> bool:
    return (
        box[0] <= x + reach and x - reach <= box[2] and box[1] <= y + reach and y - reach <= box[3]
    )


@subroutine
def _bound(piece: Any, points: Points) -> None:
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for point in range(piece.first, piece.end):
        x, y = points[point, 0], points[point, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    piece.left, piece.top = left - piece.radius, top - piece.radius
    piece.right, piece.bottom = right + piece.radius, bottom + piece.radius


@subroutine
def _plain(piece: Any, row: int, first: int, count: int, radius: float, points: Points) -> None:
    piece.row, piece.first, piece.end = row, first, first + count
    piece.radius = piece.inner = radius
    piece.layer, piece.mask, piece.sensor, piece.one_way = 1, LAYER_BITS, False, False
    _bound(piece, points)


@subroutine
def _place(scene: Scene, box: Box, placed: Columns, points: Points) -> tuple[int, int]:
    """Fills the arrays as far as they go, and returns how long they need to be."""
    count = used = 0
    for row in scene.rows:
        collider, x, y = scene.colliders[row], scene.positions[row].x, scene.positions[row].y
        if not _near(box, x, y, collider.outer):
            continue
        cos, sin = maths.cos(scene.rotations[row].angle), maths.sin(scene.rotations[row].angle)
        for index in range(collider.first, collider.first + collider.count):
            own = scene.pieces[index]
            if not _near(
                box, x + cos * own.x - sin * own.y, y + sin * own.x + cos * own.y, own.outer
            ):
                continue
            if count < len(placed) and used + own.count <= len(points):
                for point in range(own.count):
                    across, down = (
                        scene.points[own.first + point, 0],
                        scene.points[own.first + point, 1],
                    )
                    points[used + point, 0] = x + cos * across - sin * down
                    points[used + point, 1] = y + sin * across + cos * down
                piece = placed[count]
                _plain(piece, row, used, own.count, collider.radius, points)
                piece.inner, piece.up_x, piece.up_y = own.inner, sin, -cos
                piece.layer, piece.mask = collider.layer, collider.mask
                piece.sensor, piece.one_way = collider.sensor, collider.one_way
            count, used = count + 1, used + own.count
    for row in scene.body_rows:
        x, y, radius = scene.positions[row].x, scene.positions[row].y, scene.bodies[row].radius
        if _near(box, x, y, radius):
            if count < len(placed) and used < len(points):
                points[used, 0], points[used, 1] = x, y
                _plain(placed[count], row, used, 1, radius, points)
            count, used = count + 1, used + 1
    for wall in range(len(scene.walls)):
        left, top = scene.walls[wall, 0], scene.walls[wall, 1]
        right, bottom = scene.walls[wall, 2], scene.walls[wall, 3]
        if box[0] <= right and left <= box[2] and box[1] <= bottom and top <= box[3]:
            if count < len(placed) and used + 2 <= len(points):
                points[used, 0], points[used, 1] = left, top
                points[used + 1, 0], points[used + 1, 1] = right, bottom
                _plain(placed[count], TERRAIN, used, 2, 0.0, points)
            count, used = count + 1, used + 2
    return count, used


@subroutine
def pieces_in(scene: Scene, box: Box) -> tuple[Columns, Points]:
    """Returns each `PLACED` piece that may reach into a box, in a fixed order, and their points."""
    count, used = 32, 128
    while True:
        placed, points = np.empty(count, PLACED), np.empty((used, 2))
        count, used = _place(scene, box, placed, points)
        if count <= len(placed) and used <= len(points):
            return placed[:count], points


@subroutine
def can_touch(one: Any, other: Any) -> bool:
    """Whether two pieces are of different entities, and on each other's layers."""
    return bool(one.row != other.row and one.layer & other.mask and other.layer & one.mask)
