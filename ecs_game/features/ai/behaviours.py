"""A creature's behaviour as data: how it closes in, its attacks, and its phases."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from ecs_game.core.catalog import ref
from ecs_game.core.layout import Columns
from ecs_game.core.names import name_code
from ecs_game.core.schema import NonNegative, Positive, Share
from ecs_game.core.world import World
from ecs_game.features.combat.weapons import WeaponId

BehaviourId = Annotated[str, ref("behaviour")]
"""The id of a `[behaviour.NAME]` table."""


@dataclass(frozen=True, kw_only=True)
class Attack:
    """One of a behaviour's attacks. Of those that can be used, one is drawn by `weight`."""

    weapon: WeaponId
    range: Positive
    """The furthest that the target may be: from the attacker's centre to its edge, in px."""
    min_range: NonNegative = 0.0
    """The nearest that the target may be, measured in the same way."""
    wind_up: NonNegative = 0.4
    """Seconds that the attacker stands still first. Its aim is fixed as this begins."""
    recover: NonNegative = 0.3
    """Seconds that the attacker stands still afterwards, on top of any dash."""
    cooldown: NonNegative = 0.5
    """Seconds after that before any other attack."""
    side: Literal["any", "left", "right"] = "any"
    """Where the target must be."""
    below: Share = 1.0
    """Used only at or below this share of health."""
    weight: Positive = 1.0
    clip: str = ""
    """"charge" plays the clips "wind_up_charge" and "attack_charge"."""


@dataclass(frozen=True, kw_only=True)
class BehaviourPhase:
    """Changes to a behaviour below a fraction of full health. The lowest one reached applies."""

    below: Share
    pace: NonNegative = 1.0
    """Multiplies its speed."""
    power: NonNegative = 1.0
    """Multiplies its damage."""
    haste: NonNegative = 0.0
    """Recoveries and cooldowns are divided by 1 + haste. Wind-ups stay readable."""
    keep_distance: NonNegative | None = None


@dataclass(frozen=True, kw_only=True)
class Behaviour:
    """A `[behaviour.NAME]` table: how an entity with `AI` notices, chases and attacks."""

    sight: NonNegative = 160.0
    """It idles until it sees a target within so many px, or is hurt."""
    wander: Share = 0.35
    """Its speed while idle, as a fraction of its full speed."""
    chase: bool = True
    """Whether it walks toward its target."""
    keep_distance: NonNegative = 0.0
    """It stops at this distance from a target that it can see, and backs off well inside it."""
    attacks: tuple[Attack, ...] = ()
    phases: tuple[BehaviourPhase, ...] = ()

    def phase_at(self, health_share: float) -> BehaviourPhase:
        """Engine only. The phase at this share of health."""
        reached = [phase for phase in self.phases if health_share < phase.below]
        return min(reached, key=lambda phase: phase.below, default=_FIRST_PHASE)


_FIRST_PHASE = BehaviourPhase(below=1.0)

_NUMBERS = ("below", "sight", "wander", "keep_distance", "reach", "pace")
_STANCE = np.dtype(
    [("behaviour", np.int64), *((name, np.float64) for name in _NUMBERS), ("chase", np.bool_)],
    align=True,
)


def compile_stances(world: World) -> Columns:
    """A row for each phase of each behaviour, for the kernel: the first phase, then downward."""
    return np.array(
        [
            (
                name_code(id),
                phase.below,
                behaviour.sight,
                behaviour.wander,
                behaviour.keep_distance if phase.keep_distance is None else phase.keep_distance,
                max((attack.range for attack in behaviour.attacks), default=-np.inf),
                phase.pace,
                behaviour.chase,
            )
            for id, behaviour in world.catalog.all(Behaviour).items()
            for phase in (_FIRST_PHASE, *sorted(behaviour.phases, key=lambda phase: -phase.below))
        ],
        _STANCE,
    )
