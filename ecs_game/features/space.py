"""The pymunk space, driven in bulk. `pymunk.batch` is experimental, so only this module uses it."""

import logging
import math

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

from ecs_game.features.walls import Segment

_FORCE = batch.BodyFields.FORCE
_STATE = batch.BodyFields.BODY_ID | batch.BodyFields.POSITION | batch.BodyFields.VELOCITY

# pymunk never frees a buffer, so all spaces read through this one.
_read = batch.Buffer()

# pymunk logs each thing that it frees. As Python shuts down, every such call prints an error.
for _name in ("body", "shapes", "space"):
    logging.getLogger(f"pymunk.{_name}").disabled = True


class BatchedSpace:
    """Circles, each known by the row of its entity, among fixed walls.

    pymunk reads and writes bodies in the order of an array of its own, where a removal swaps
    the last body into the gap. `rows` mirrors that array, and each read checks it by body id.
    """

    def __init__(self, capacity: int, iterations: int, cell_size: float, buckets: int) -> None:
        self._space = pymunk.Space()
        self._space.iterations = iterations
        self._space.use_spatial_hash(cell_size, buckets)
        # Static bodies come after the others in a batch, so this is always the one last row.
        self._anchor = pymunk.Body(body_type=pymunk.Body.STATIC)
        self._space.add(self._anchor)
        self._walls: dict[Segment, pymunk.Segment] = {}
        self._circles: dict[int, tuple[pymunk.Body, pymunk.Circle]] = {}
        self._shapes: dict[int, tuple[float, float]] = {}
        self._slots: dict[int, int] = {}
        self._rows = np.zeros(capacity, np.intp)
        self._ids = np.zeros(capacity, np.uintp)
        self._forces = np.zeros((capacity + 1, 2))
        self._written = batch.Buffer()
        self._written.set_float_buf(self._forces)

    @property
    def rows(self) -> NDArray[np.intp]:
        return self._rows[: len(self._slots)]

    @property
    def forces(self) -> NDArray[np.float64]:
        """The force for the next step on each of `rows`, to be filled in."""
        return self._forces[: len(self._slots)]

    @property
    def body_count(self) -> int:
        return len(self._space.bodies) - 1

    def set_walls(self, segments: list[Segment]) -> None:
        wanted = set(segments)
        for segment in [segment for segment in self._walls if segment not in wanted]:
            self._space.remove(self._walls.pop(segment))
        for segment in segments:
            if segment not in self._walls:
                self._walls[segment] = pymunk.Segment(self._anchor, *segment, radius=0)
                self._space.add(self._walls[segment])

    def shape(self, row: int, radius: float, mass: float) -> None:
        """Makes sure that a row has such a circle. Bodies are reused: making one is slow."""
        if row not in self._circles:
            body = pymunk.Body(mass, math.inf)
            self._circles[row] = body, pymunk.Circle(body, radius)
        body, circle = self._circles[row]
        if self._shapes.get(row) != (radius, mass):
            self._shapes[row] = radius, mass
            body.mass = mass
            circle.unsafe_set_radius(radius)
        if row not in self._slots:
            slot = self._slots[row] = len(self._slots)
            self._rows[slot], self._ids[slot] = row, body.id
            self._space.add(body, circle)

    def place(self, row: int, x: float, y: float, speed_x: float, speed_y: float) -> None:
        body = self._circles[row][0]
        body.position = x, y
        body.velocity = speed_x, speed_y

    def remove(self, row: int) -> None:
        self._space.remove(*self._circles[row])
        slot, last = self._slots.pop(row), len(self._slots)
        if slot != last:
            self._rows[slot], self._ids[slot] = self._rows[last], self._ids[last]
            self._slots[self._rows.item(slot)] = slot

    def apply_forces(self) -> None:
        batch.set_space_bodies(self._space, _FORCE, self._written)

    def step(self, seconds: float) -> None:
        self._space.step(seconds)

    def read(self) -> NDArray[np.float64]:
        """x, y and the two speeds of each of `rows`; good until the next read."""
        _read.clear()
        batch.get_space_bodies(self._space, _STATE, _read)
        count = len(self._slots)
        if _read.int_buf()[: -self._ids.itemsize] != self._ids[:count].tobytes():
            raise RuntimeError("pymunk has reordered its bodies; this version is not supported")
        return np.frombuffer(_read.float_buf()).reshape(-1, 4)[:count]
