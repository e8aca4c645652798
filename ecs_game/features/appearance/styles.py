"""Components that change how an entity's `Sprite` is drawn."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from ecs_game.core.declarations import component
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import Share
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position, Velocity

MAX_Z = 10_000
_STANDING_STILL = 1.0  # px/s; a body at rest still trembles in the solver

_Gain = Annotated[float, Meta(ge=0, le=4)]


@component("daedalus:Scale", columns=True, requires=(Position,), replicated=True)
@dataclass
class Scale:
    """Stretches the entity's sprite about its anchor, before it is turned. Negative mirrors it.

    It changes only the picture, and no collider.
    """

    x: float = 1.0
    y: float = 1.0


@component("daedalus:Tint", columns=True, requires=(Position,), replicated=True)
@dataclass
class Tint:
    """Multiplies the colours of the entity's sprite: 1 leaves one as it is, and 4 is the most."""

    red: _Gain = 1.0
    green: _Gain = 1.0
    blue: _Gain = 1.0
    alpha: Share = 1.0
    """The opacity. At 0 the sprite is hidden, with its shadow."""


@component("daedalus:DrawOrder", columns=True, requires=(Position,), replicated=True)
@dataclass
class DrawOrder:
    """A sprite with a higher `z` is drawn in front, wherever it stands. With none, `z` is 0."""

    z: Annotated[int, Meta(ge=-MAX_Z, le=MAX_Z)] = 0


@component("daedalus:Facing", columns=True, requires=(Position,), replicated=True)
@dataclass
class Facing:
    """Which way the entity's sprite looks, and whether it shows "move". It overrules `Movement`."""

    x: float = 1.0
    """Below 0, the sprite is mirrored."""
    y: float = 0.0
    """Chooses among clips that end in "_up", "_down" and "_side"."""
    moving: bool = False
    follows_velocity: bool = True
    """Each tick, `x` and `moving` are set from the horizontal part of any `Velocity`."""


@only_with(Facing)
def face_velocities(world: World) -> None:
    rows, facings = world.rows(Facing, Velocity), world.columns(Facing)
    rows = rows[facings["follows_velocity"][rows]]
    speeds = world.columns(Velocity)["x"][rows]
    facings["moving"][rows] = moving = np.abs(speeds) > _STANDING_STILL
    facings["x"][rows[moving]] = np.sign(speeds[moving])
