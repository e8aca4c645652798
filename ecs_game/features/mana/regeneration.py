"""Mana, which spells spend and time restores."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core.clock import TICK
from ecs_game.core.declarations import component
from ecs_game.core.kernels import fixed_types, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import NonNegative
from ecs_game.core.world import World


@component("daedalus:Mana", columns=True, replicated=("maximum", "regeneration"))
@dataclass
class Mana:
    """The points that weapons spend. An entity with none cannot use a weapon that costs any."""

    maximum: NonNegative = 100.0
    current: Annotated[float, Meta(ge=0)] = math.inf
    """Starts full unless it is given."""
    regeneration: NonNegative = 0.0
    """Per second."""

    def __post_init__(self) -> None:
        self.current = min(self.current, self.maximum)


@only_with(Mana)
def regenerate_mana(world: World) -> None:
    _regenerate(world.rows(Mana), world.columns(Mana))


@fixed_types
@uncounted_kernel
def _regenerate(rows: Rows, manas: Columns) -> None:
    for row in rows:
        mana = manas[row]
        mana.current = min(mana.maximum, mana.current + mana.regeneration * TICK)
