"""A room's floor, put together from designed pieces.

The pieces stand in two rows, with lanes between and around them. The lanes are never built on, so
the entrance, the doors and the reward are always joined.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import OPEN, TILE, InputError, Pathfinder, Placement, Terrain, World, resource
from ecs_game.games.theseus.descent.rules import PIECE_HEIGHT, PIECE_WIDTH, Piece, Region
from ecs_game.games.theseus.descent.state import rules_of
from ecs_game.games.theseus.dressing import Ground
from ecs_game.games.theseus.maps import ground_of, placed, scenery_of

# All in cells.
_LANE, _SIDE, _TOP, _BOTTOM = 2, 2, 4, 2
_HEIGHT = _TOP + 2 * PIECE_HEIGHT + 3 * _LANE + _BOTTOM
_GROUNDS = {
    ".": Ground.FLOOR,
    "=": Ground.PAVED,
    "#": Ground.WALL,
    "~": Ground.POOL,
    "o": Ground.OBSTACLE,
}

DOOR_LINE = _TOP * TILE + 1.0
"""The y of the foot of the far wall, in px."""
MIDDLE_LINE = (_TOP + 1.5 * _LANE + PIECE_HEIGHT) * TILE
ENTRANCE_LINE = (_HEIGHT - _BOTTOM - _LANE / 2) * TILE


@resource("theseus:Layout", replicated=True)
@dataclass
class Layout:
    """All that a room's floor follows from, so that a client can build it too."""

    region: str = ""
    pieces: tuple[tuple[str, bool, bool], ...] = ()
    """Row by row, each with whether it is mirrored across, and down."""
    seed: int = 0

    @property
    def width(self) -> int:
        """In cells."""
        return 2 * _SIDE + len(self.pieces) // 2 * (PIECE_WIDTH + _LANE) - _LANE

    @property
    def middle(self) -> float:
        """In px."""
        return self.width * TILE / 2


def choose_layout(world: World, region: str, tags: tuple[str, ...], *, is_calm: bool) -> Layout:
    """A calm room is small and symmetrical. Raises InputError if no piece has one of the tags."""
    random = world.random("theseus:layouts")
    ids = [id for id, piece in world.catalog.all(Piece).items() if set(piece.tags) & set(tags)]
    if not ids:
        raise InputError(f"region {region}: no piece has any of the tags {', '.join(tags)}")
    order = [ids[index] for index in random.permutation(len(ids))] * 6
    flips = (random.random((6, 2)) < 0.5).tolist()
    pieces = [(id, across, down) for id, (across, down) in zip(order, flips, strict=False)]
    if is_calm:
        pieces = [(order[row], side, bool(row)) for row in (0, 1) for side in (False, True)]
    return Layout(region, tuple(pieces), int(random.integers(2**31)))


def lay_floor(world: World, layout: Layout) -> list[Placement]:
    """Sets the terrain and the scenery, and returns what is to stand on them."""
    plan, things = plan_of(world, layout)
    region = world.catalog.get(Region, layout.region)
    world.set_resource(Terrain(ground_of(plan)))
    world.set_resource(scenery_of(world, plan, region.art, region.ambient, layout.seed))
    return things


def plan_of(world: World, layout: Layout) -> tuple[NDArray[np.uint8], list[Placement]]:
    plan = np.full((_HEIGHT, layout.width), Ground.WALL, np.uint8)
    plan[_TOP:-_BOTTOM, _SIDE:-_SIDE] = Ground.FLOOR
    middle = int(MIDDLE_LINE // TILE)
    plan[middle - 1 : middle + 1, _SIDE + 1 : -_SIDE - 1] = layout.seed % 2 * Ground.PAVED
    things = []
    for place, (id, across, down) in enumerate(layout.pieces):
        row, column = divmod(place, len(layout.pieces) // 2)
        left, top = (
            _SIDE + column * (PIECE_WIDTH + _LANE),
            _TOP + _LANE + row * (PIECE_HEIGHT + _LANE),
        )
        piece = world.catalog.get(Piece, id)
        legend = rules_of(world).things | piece.things
        for y, line in enumerate(piece.plan.split()[:: -1 if down else 1], top):
            for x, char in enumerate(line[:: -1 if across else 1], left):
                if char in _GROUNDS:
                    plan[y, x] = _GROUNDS[char]
                elif char in legend:
                    things.append(placed(legend[char], x, y))
                else:
                    raise InputError(f"piece {id}: {char!r} stands for nothing; add it to `things`")
    free = ground_of(plan) == OPEN
    cut_off = free & np.isinf(Pathfinder(free).distances((_SIDE, _TOP)))
    plan[cut_off] = Ground.WALL
    things = [each for each in things if not cut_off[int(each.y // TILE), int(each.x // TILE)]]
    torches = (_SIDE + 1, layout.width - _SIDE - 2)
    return plan, things + [placed("theseus:torch", x, _TOP - 1) for x in torches]


def _floor_shown(world: World) -> list[Layout]:
    return []


def follow_layout(world: World) -> None:
    """On a client: builds the floor of the room that the server has moved to."""
    layout, shown = world.resource(Layout), world.cache(_floor_shown)
    if shown != [layout]:
        shown[:] = [Layout(layout.region, layout.pieces, layout.seed)]
        lay_floor(world, layout)
