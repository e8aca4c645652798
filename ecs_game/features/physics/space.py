"""The pymunk space, with the walls and the circles of `Body`."""

import logging
import math

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from ecs_game.core import maths
from ecs_game.core.clock import TICK_RATE
from ecs_game.features.physics.body_memory import STATE_OFFSET
from ecs_game.features.physics.walls import Segment

OVERLAP_LEFT = 0.9  # after one tick
_NUDGE = 0.25  # px
_GOLDEN_ANGLE = 2.399963229728653  # radians; its multiples spread evenly round a circle
_MAX_REMEMBERED = 4096  # points
_FIRST_LAYER = pymunk.ShapeFilter(categories=1)


def per_second(factor: float) -> float:
    """Returns a factor for each tick as one for each second, as pymunk takes bias and damping.

    pymunk turns it back with the system's `pow`. The exact result then lies so near to `factor`
    that every system rounds it alike.
    """
    return maths.pow(factor, TICK_RATE)


def _state_of(body: pymunk.Body) -> int:
    return int(ffi.cast("uintptr_t", body._body)) + STATE_OFFSET  # noqa: SLF001 - its C struct


def _check_layout() -> None:
    body = pymunk.Body(1, 1)
    body.position, body.velocity, body.force = (2, 3), (4, 5), (6, 7)
    if ffi.unpack(ffi.cast("double*", _state_of(body)), 6) != [2, 3, 4, 5, 6, 7]:
        raise RuntimeError(f"pymunk {pymunk.version} is not supported; install pymunk 6.9")


_check_layout()

# pymunk logs each thing that it frees. As Python shuts down, every such call prints an error.
for _name in ("body", "shapes", "space"):
    logging.getLogger(f"pymunk.{_name}").disabled = True


class CircleSpace:
    """Circles, each known by the row of its entity, among fixed walls.

    A shape's collision type is its row plus 1, and a wall's is 0. The broad phase is a hashed grid,
    or with `is_tree` a tree of boxes, which suits shapes of any size.
    """

    def __init__(self, iterations: int, cell_size: float, buckets: int, is_tree: bool) -> None:
        self.pymunk = self._space = pymunk.Space()
        self.is_tree = is_tree
        self._space.iterations = iterations
        self._space.collision_bias = per_second(OVERLAP_LEFT)
        if not is_tree:
            self._space.use_spatial_hash(cell_size, buckets)
        self._cell_size, self._buckets, self._wall_cells = cell_size, buckets, 0.0
        self._anchor = pymunk.Body(body_type=pymunk.Body.STATIC)
        self._space.add(self._anchor)
        self._walls: dict[Segment, pymunk.Segment] = {}
        self._circles: dict[int, tuple[pymunk.Body, pymunk.Circle]] = {}
        self._spare: list[tuple[pymunk.Body, pymunk.Circle]] = []
        self._placed_at: dict[tuple[float, float], int] = {}

    @property
    def body_count(self) -> int:
        return len(self._circles)

    def set_walls(self, segments: list[Segment]) -> None:
        wanted = set(segments)
        for segment in [segment for segment in self._walls if segment not in wanted]:
            self._space.remove(self._walls.pop(segment))
        for segment in segments:
            if segment not in self._walls:
                wall = self._walls[segment] = pymunk.Segment(self._anchor, *segment, radius=0)
                # A contact has the product of two shapes', and a circle's are 0.
                wall.friction, wall.elasticity, wall.filter = 1, 1, _FIRST_LAYER
                self._space.add(wall)
        length = sum(end[0] - start[0] + end[1] - start[1] for start, end in segments)
        self._wall_cells = length / self._cell_size + len(segments)
        self.size_broad_phase()

    def size_broad_phase(self) -> None:
        """Enlarges the hash table once it has under half the buckets that would be quickest.

        Each step clears every bucket, and tests each body against the walls that share its
        buckets, at about 80 times the cost. The sum of the two is least at the root below.
        """
        bodies = len(self._circles)
        wanted = int(max(4 * bodies, math.sqrt(80 * bodies * self._wall_cells)))
        if wanted > 2 * self._buckets and not self.is_tree:
            self._buckets = wanted
            self._space.use_spatial_hash(self._cell_size, wanted)

    def shape(self, row: int, radius: float, mass: float) -> int:
        """Makes sure that a row has such a circle, and returns the address of its state.

        The address is good until `remove`. Bodies are reused, since making one is slow.
        """
        is_new = row not in self._circles
        if is_new and self._spare:
            self._circles[row] = self._spare.pop()
        elif is_new:
            body = pymunk.Body(mass, math.inf)
            self._circles[row] = body, pymunk.Circle(body, radius)
            self._circles[row][1].filter = _FIRST_LAYER
        body, circle = self._circles[row]
        if body.mass != mass or circle.radius != radius:
            body.mass = mass
            circle.unsafe_set_radius(radius)
        if is_new:
            circle.collision_type = row + 1
            self._space.add(body, circle)
        return _state_of(body)

    def apart_from_others(self, row: int, x: float, y: float) -> tuple[float, float]:
        """A point, nudged if the last body that was put there is still on it.

        pymunk parts two circles with one centre along the x axis, so many would form a line.
        """
        if len(self._placed_at) > _MAX_REMEMBERED:
            self._placed_at.clear()
        other, self._placed_at[x, y] = self._placed_at.get((x, y), row), row
        if other == row or other not in self._circles:
            return x, y
        body, circle = self._circles[other]
        if max(abs(body.position.x - x), abs(body.position.y - y)) > 2 * circle.radius:
            return x, y
        angle = row * _GOLDEN_ANGLE
        return x + _NUDGE * maths.cos(angle), y + _NUDGE * maths.sin(angle)

    def place(self, row: int, x: float, y: float, speed_x: float, speed_y: float) -> None:
        body = self._circles[row][0]
        body.position = x, y
        body.velocity = speed_x, speed_y

    def remove(self, row: int) -> None:
        self._spare.append(self._circles.pop(row))
        self._space.remove(*self._spare[-1])

    def step(self, seconds: float) -> None:
        # `Space.step` adds only what callbacks need, at a tenth of a small world's step.
        lib.cpSpaceStep(self._space._space, seconds)  # noqa: SLF001
        self._space._removed_shapes.clear()  # noqa: SLF001 - which would keep each of them for good
