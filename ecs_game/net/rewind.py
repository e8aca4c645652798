"""Lag compensation: a shot starts in the moment that its player saw, and is flown to the present.

On the way it meets the others where they then stood. So what hit on the shooter's screen hits on
the server, and the server's shot ends up just where the client's predicted one is.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import to_ticks
from ecs_game.core.layout import Columns
from ecs_game.core.world import World
from ecs_game.features.health import Health
from ecs_game.features.movement import Body, Player, Position
from ecs_game.features.projectiles import Projectile, sweep
from ecs_game.features.terrain import Terrain
from ecs_game.features.weapons import WeaponUsed

LONGEST_REWIND = to_ticks(0.25)


class History:
    def __init__(self, world: World) -> None:
        self.lags: dict[int, int] = {}
        """For each seat, how many ticks old the picture was that its present command answers."""
        self.moments: deque[tuple[NDArray[np.int64], Columns]] = deque(maxlen=LONGEST_REWIND)
        """The entities and their positions after each of the latest ticks."""


def remember_positions(world: World) -> None:
    history = world.cache(History)
    if history.lags:
        history.moments.append((world.entities.copy(), world.columns(Position).copy()))


def catch_up_shots(world: World, used: WeaponUsed) -> None:
    history, player = world.cache(History), world.get(used.entity, Player)
    lag = history.lags.get(player.seat, 0) if player else 0
    if lag <= 0:
        return
    moments = list(history.moments)[-lag:]
    shots = world.table(Projectile).columns()
    for index in reversed(range(len(shots))):
        if shots[["source", "x", "y"]].item(index) != (used.entity, used.x, used.y):
            break
        _fly(world, shots[index : index + 1], moments)


def _fly(world: World, shot: Columns, moments: list[tuple[NDArray[np.int64], Columns]]) -> None:
    """Stops short of whatever would end the shot, so that the usual system deals with that."""
    cells, entities = world.resource(Terrain).cells, world.entities
    bodies, healths = world.columns(Body), world.columns(Health)
    targets = world.rows(Health, Position)
    # As bytes, because NumPy copies a structured row field by field.
    kept = shot.view(np.uint8)
    tried = kept.copy()
    trial = tried.view(shot.dtype)
    now = entities.tobytes()
    for then, positions in moments:
        rows = targets
        if then.tobytes() != now:  # someone has come or gone since
            rows = targets[targets < len(then)]
            rows = rows[then[rows] == entities[rows]]
            rows.flags.writeable = False  # as `targets` is, or the kernel would be compiled again
        struck, ended = sweep(trial, cells, rows, entities, positions, bodies, healths)
        if struck[0] >= 0:
            shot["x"], shot["y"] = world.columns(Position).item(struck[0])
        if struck[0] >= 0 or ended[0]:
            return
        kept[:] = tried
