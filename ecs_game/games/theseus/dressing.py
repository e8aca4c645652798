"""Turn a plan of floors, walls and pools into tile layers that suit any of the tile sets."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import maths

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]


class Ground(IntEnum):
    FLOOR = 0
    PAVED = 1
    WALL = 2
    POOL = 3
    OBSTACLE = 4


COLUMNS, ROWS = 48, 28


class Block(NamedTuple):
    """A rectangle of the tile sheet, in tiles."""

    left: int
    top: int
    width: int
    height: int

    def gid(self, x: Ints | int, y: Ints | int = 0) -> Ints:
        """Positions wrap, so a block can serve as a repeating texture."""
        row, column = self.top + y % self.height, self.left + x % self.width
        return np.asarray(row * COLUMNS + column + 1, dtype=np.int64)


FLOOR = Block(0, 0, 8, 8)
PAVING = Block(8, 0, 8, 8)
FACE = Block(16, 0, 32, 3)  # rows: upper, lower, short; 8 columns for each pair of open ends
PARAPET = Block(24, 24, 8, 4)  # a wall one cell deep; a row for each pair of open ends
EMBLEM = Block(16, 3, 5, 5)
RELIC = Block(21, 3, 3, 2)
COLUMN = Block(24, 3, 2, 2)
PILASTER = Block(26, 3, 2, 2)
MURAL = Block(28, 3, 6, 2)
MONUMENT = Block(34, 3, 4, 2)
OBSTACLE = Block(38, 3, 4, 1)
LITTER = Block(21, 5, 8, 1)
CLUTTER = Block(29, 5, 6, 1)
SPROUT = Block(35, 5, 6, 1)
SHADOW = Block(21, 6, 16, 1)
GLINT = Block(42, 3, 2, 4)  # rows: frames
# A column for each shape, and a row for each place in a pattern of 2x2 cells.
TOP = Block(0, 8, 47, 4)
INNER = Block(0, 12, 47, 4)
TRIM = Block(0, 16, 47, 4)
GROWTH = Block(0, 24, 16, 4)
# A row for each frame.
POOL = Block(0, 20, 47, 4)
OPEN_POOL = Block(16, 24, 8, 4)

NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def _visible(bits: int) -> int:
    # A corner neighbour changes a tile only if both sides next to it are joined too.
    for side in range(4):
        if not (bits >> side & 1 and bits >> (side + 1) % 4 & 1):
            bits &= ~(16 << side)
    return bits


SHAPES = sorted({_visible(bits) for bits in range(256)})
"""The 47 ways a cell can join its neighbours, as one bit for each of NEIGHBOURS."""
ENCLOSED = len(SHAPES) - 1
_SHAPE_OF = np.array([SHAPES.index(_visible(bits)) for bits in range(256)])


def chance(x: Ints | int, y: Ints | int, seed: int) -> NDArray[np.float64]:
    """A hash in [0, 1) of each position. Unlike NumPy's generators, it is fixed for good."""
    value = np.asarray(x, np.int64) * 374761393 + np.asarray(y, np.int64) * 668265263
    value = (value + int(seed) * 2246822519 % 2**32) & 0xFFFFFFFF
    for _ in range(2):
        value = ((value ^ value >> 15) * 1274126177) & 0xFFFFFFFF
    return np.asarray((value ^ value >> 16) / 2**32)


def dress(plan: NDArray[np.uint8], seed: int) -> dict[str, NDArray[np.uint32]]:
    """Layers of gids in drawing order, for a plan of Ground values. Both are indexed [y, x].

    A wall three or more cells deep gets a tall face, a lone wall 1 wide and 2 deep becomes a
    column, and a lone square of four obstacles becomes a monument.
    """
    if plan.ndim != 2 or not plan.size or not np.isin(plan, list(Ground)).all():
        raise ValueError("a plan must be a two-dimensional array of Ground values")
    return _Dresser(plan, int(seed)).layers()


def _at(mask: Mask, dx: int, dy: int, outside: bool = False) -> Mask:
    """For each cell, the mask's value at an offset from it."""
    pad = max(abs(dx), abs(dy))
    height, width = mask.shape
    padded = np.pad(mask, pad, constant_values=outside)
    return padded[pad + dy : pad + dy + height, pad + dx : pad + dx + width]


def _shape(mask: Mask, outside: bool = False) -> Ints:
    bits = np.zeros(mask.shape, np.int64)
    for bit, (dx, dy) in enumerate(NEIGHBOURS):
        bits += _at(mask, dx, dy, outside) * (1 << bit)
    return np.asarray(_SHAPE_OF[bits])


def _islands(mask: Mask, width: int, height: int, outside: bool = False) -> Mask:
    """The top left cells of the rectangles of this size that touch no other cell of the mask."""
    found = mask.copy()
    for dy in range(-1, height + 1):
        for dx in range(-1, width + 1):
            found &= _at(mask, dx, dy, outside) == (0 <= dx < width and 0 <= dy < height)
    return found


class _Dresser:
    def __init__(self, plan: NDArray[np.uint8], seed: int) -> None:
        self.plan, self.seed = plan, seed
        places = np.indices(plan.shape, dtype=np.int64)
        self.y: Ints = places[0]
        self.x: Ints = places[1]
        self.phase = self.y % 2 * 2 + self.x % 2
        self.columns = _islands(plan == Ground.WALL, 1, 2, outside=True)
        self.wall = (plan == Ground.WALL) & ~self.columns & ~_at(self.columns, 0, -1)
        self.ground, self.cover, self.walls, self.props = np.zeros((4, *plan.shape), np.int64)

    def layers(self) -> dict[str, NDArray[np.uint32]]:
        self._lay_floors()
        self._scatter()
        self._cast_shadows()
        self._raise_walls()
        self._fill_pools()
        self._place_obstacles()
        names = ("ground", "cover", "walls", "props")
        return {name: getattr(self, name).astype(np.uint32) for name in names}

    def _roll(self, salt: int) -> NDArray[np.float64]:
        return chance(self.x, self.y, self.seed * 64 + salt)

    def _pick(self, count: int, salt: int) -> Ints:
        return (self._roll(salt) * count).astype(np.int64)

    def _clouds(self, size: int, salt: int) -> NDArray[np.float64]:
        u, v = self.x % size / size, self.y % size / size
        total = np.zeros(self.plan.shape)
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = chance(self.x // size + dx, self.y // size + dy, self.seed * 64 + salt)
            total += corner * (u if dx else 1 - u) * (v if dy else 1 - v)
        return total

    def _stamp(
        self, layer: Ints, corners: Mask, block: Block, size: tuple[int, int], variant: Ints
    ) -> None:
        ys, xs = np.nonzero(corners)
        for dy in range(size[1]):
            for dx in range(size[0]):
                layer[ys + dy, xs + dx] = block.gid(variant[ys, xs] * size[0] + dx, dy)

    def _lay_floors(self) -> None:
        bare, paved = self.plan == Ground.FLOOR, self.plan == Ground.PAVED
        # Whatever stands in a pavement has pavement beneath it.
        for _ in range(2):
            beside_paving = np.any([_at(paved, *step) for step in NEIGHBOURS[:4]], axis=0)
            beside_bare = np.any([_at(bare, *step) for step in NEIGHBOURS[:4]], axis=0)
            paved = paved | (beside_paving & ~beside_bare & ~bare & ~self.wall)
        self.ground[:] = np.where(paved, PAVING.gid(self.x, self.y), FLOOR.gid(self.x, self.y))

        # Growth is decided at each cell's top left corner, so patches have diagonal edges.
        near_wall = _shape(~self.wall) != ENCLOSED
        grown = 0.7 * self._clouds(6, 1) + 0.3 * self._clouds(2, 2) + 0.1 * near_wall > 0.67
        for dx, dy in ((0, 0), (-1, 0), (0, -1), (-1, -1)):
            grown &= ~_at(paved, dx, dy)
        corners = grown + 2 * _at(grown, 1, 0) + 4 * _at(grown, 0, 1) + 8 * _at(grown, 1, 1)
        np.copyto(self.cover, GROWTH.gid(corners, self.phase), where=corners > 0)
        edge = _shape(paved | (self.plan == Ground.POOL))
        np.copyto(self.cover, TRIM.gid(edge, self.phase), where=paved & (edge != ENCLOSED))
        self.overgrown, self.near_wall = corners == 15, near_wall

    def _scatter(self) -> None:
        bare, roll = self.plan == Ground.FLOOR, self._roll(3)
        clear = bare & (self.cover == 0)
        for block, where in (
            (LITTER, clear & (roll < 0.06)),
            (CLUTTER, clear & self.near_wall & (roll < 0.22 * self._clouds(4, 4))),
            (SPROUT, bare & self.overgrown & (roll < 0.3)),
            (GLINT, (bare | (self.plan == Ground.PAVED)) & (roll > 0.988)),
        ):
            # Later tiles of a block are rarer, so the showy ones go last.
            variant = (maths.pow(self._roll(5), 1.6) * block.width).astype(np.int64)
            np.copyto(self.props, block.gid(variant), where=where)

    def _cast_shadows(self) -> None:
        sides = np.zeros(self.plan.shape, np.int64)
        for bit, step in enumerate(((0, -1), (-1, 0), (1, 0), (-1, -1))):
            sides += _at(self.wall, *step, outside=True) * (1 << bit)
        np.copyto(self.walls, SHADOW.gid(sides), where=sides > 0)

    def _raise_walls(self) -> None:
        wall = self.wall
        foot = wall & ~_at(wall, 0, 1, True)
        # A stretch of face has one height, which its thinnest part decides.
        stretch = np.cumsum(foot & ~_at(foot, -1, 0)).reshape(foot.shape)
        thin = foot & ~(_at(wall, 0, -1, True) & _at(wall, 0, -2, True) & (self.y > 0))
        short = foot & np.isin(stretch, stretch[thin])
        lower = foot & ~short
        upper = _at(lower, 0, 1)
        top = wall & ~foot & ~upper

        for row, face in enumerate((upper, lower, short)):
            joined = top | upper if face is upper else wall
            ends = ~_at(joined, -1, 0, True) + 2 * ~_at(joined, 1, 0, True)
            np.copyto(self.walls, FACE.gid(ends * 8 + self.x % 8, row), where=face)
            if face is short:
                topless = short & np.isin(stretch, stretch[short & ~_at(wall, 0, -1, True)])
                np.copyto(self.walls, PARAPET.gid(self.x, ends), where=topless)
        rim = _shape(top, True)
        inner = top & (rim == ENCLOSED)
        np.copyto(self.walls, TOP.gid(rim, self.phase), where=top)
        np.copyto(self.walls, INNER.gid(_shape(inner, True), self.phase), where=inner)
        # Only a wall's edge lets the floor show through.
        self.ground[inner] = self.cover[inner] = 0
        self._stamp(self.walls, self.columns, COLUMN, (1, 2), self._pick(5, 6) // 4)

        flanked = upper & _at(upper, -1, 0) & _at(upper, 1, 0)
        self._stamp(self.props, flanked & (self.x % 5 == 0), PILASTER, (1, 2), self._pick(2, 7))
        bays = flanked & _at(flanked, 1, 0) & (self.x % 10 == 2)
        self._stamp(self.props, bays, MURAL, (2, 2), self.x // 10 + self.y)

    def _fill_pools(self) -> None:
        pool = self.plan == Ground.POOL
        shape = _shape(pool)
        open_water = OPEN_POOL.gid(self._pick(OPEN_POOL.width, 8))
        np.copyto(self.walls, np.where(shape == ENCLOSED, open_water, POOL.gid(shape)), where=pool)

    def _place_obstacles(self) -> None:
        obstacle = self.plan == Ground.OBSTACLE
        np.copyto(self.props, OBSTACLE.gid(self._pick(OBSTACLE.width, 9)), where=obstacle)
        # Monuments in one row match, as a pair of statues would.
        variant = (chance(0, self.y, self.seed) * 2).astype(np.int64)
        self._stamp(self.props, _islands(obstacle, 2, 2), MONUMENT, (2, 2), variant)
