"""Lag compensation: a shot starts in the moment that its player saw, and is flown to the present.

On the way it meets the others where they then stood. So what hit on the shooter's screen hits on
the server, and the server's shot ends up just where the client's predicted one is.
"""

import numpy as np

from ecs_game.core.clock import to_ticks
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.storage import Entities
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body, Player
from ecs_game.features.combat.projectiles import Projectile, sweep_among
from ecs_game.features.combat.weapons import WeaponUsed
from ecs_game.features.health.hits import Health
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import Cells, Terrain

MAX_REWIND = to_ticks(0.25)


class History:
    def __init__(self, world: World) -> None:
        self.lags: dict[int, int] = {}
        """For each seat, how many ticks old the picture was that its present command answers."""
        self.entities = np.zeros((MAX_REWIND, 0), np.int64)
        self.positions = np.zeros((MAX_REWIND, 0), world.columns(Position).dtype)
        """Two rings: the entities and their positions after each of the latest ticks."""
        self.ticks = 0


def remember_positions(world: World) -> None:
    history, entities = world.cache(History), world.entities
    if not history.lags:
        return
    if more := len(entities) - history.entities.shape[1]:
        history.entities, history.positions = (
            np.hstack((ring, np.zeros((MAX_REWIND, more), ring.dtype)))
            for ring in (history.entities, history.positions)
        )
    slot = history.ticks % MAX_REWIND
    _remember(history.entities, history.positions, slot, entities, world.columns(Position))
    history.ticks += 1


def catch_up_shots(world: World, used: WeaponUsed) -> None:
    history, player = world.cache(History), world.get(used.entity, Player)
    lag = min(history.lags.get(player.seat, 0), history.ticks, MAX_REWIND) if player else 0
    if lag > 0:
        _catch_up(
            world.table(Projectile).columns(),
            (int(used.entity), float(used.x), float(used.y)),
            history.ticks - lag,
            history.ticks,
            history.entities,
            history.positions,
            world.resource(Terrain).cells,
            world.rows(Health, Position),
            world.entities,
            *map(world.columns, (Position, Body, Health)),
        )


@fixed_types
@uncounted_kernel
def _remember(
    past_entities: Entities, past: Columns, slot: int, entities: Entities, positions: Columns
) -> None:
    for row in range(len(entities)):
        past_entities[slot, row], past[slot, row] = entities[row], positions[row]


@fixed_types
@kernel
def _catch_up(
    shots: Columns,
    origin: tuple[int, float, float],
    since: int,
    now: int,
    past_entities: Entities,
    past: Columns,
    cells: Cells,
    targets: Rows,
    entities: Entities,
    positions: Columns,
    bodies: Columns,
    healths: Columns,
) -> None:
    """Flies the newest shots from an origin. It stops short of whatever would end one, so that
    the usual system deals with that."""
    rows = np.empty(len(targets), np.intp)
    for index in range(len(shots) - 1, -1, -1):
        if (shots[index].source, shots[index].x, shots[index].y) != origin:
            return
        trial = shots[index : index + 1].copy()
        for tick in range(since, now):
            then, count = past_entities[tick % MAX_REWIND], 0
            for row in targets:  # but for those who have come since
                rows[count] = row
                count += row < len(then) and then[row] == entities[row]
            struck, ended, _, _ = sweep_among(
                trial, cells, rows[:count], entities, past[tick % MAX_REWIND], bodies, healths
            )
            if struck[0] >= 0:
                shots[index].x, shots[index].y = positions[struck[0]].x, positions[struck[0]].y
            if struck[0] >= 0 or ended[0]:
                break
            shots[index] = trial[0]
