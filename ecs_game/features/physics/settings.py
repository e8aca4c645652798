"""The settings of the physics space."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core.declarations import resource


@resource("daedalus:PhysicsSettings")
@dataclass
class PhysicsSettings:
    """Read when the space is built, so set it as a mode starts."""

    iterations: Annotated[int, Meta(ge=1, le=1000)] = 10
    """Rounds of the solver. More makes a crowd firmer and the step slower."""
    cell_size: Annotated[float, Meta(ge=4, le=10_000)] = 16.0
    """Of the broad phase's grid, in px: about the width of most bodies."""
    buckets: Annotated[int, Meta(ge=1, le=10**7)] = 2_000
    """The fewest that this grid's hash table has. It grows with the bodies and the walls."""
    exact_within: tuple[float, float] | None = None
    """px across and down from each `Player`. Beyond, the crowd solver takes the small bodies."""
    gravity: tuple[float, float] = (0.0, 0.0)
    """px/s², read in every tick. It pulls on each dynamic `RigidBody`, and not on a `Body`."""
    rigid_iterations: Annotated[int, Meta(ge=1, le=1000)] = 20
    """The fewest rounds once the world has a rigid body. With 10, a stack of ten falls over."""

    @classmethod
    def for_crowd(cls, bodies: int) -> "PhysicsSettings":
        """Returns settings for thousands of small bodies. They suit any number of `bodies`."""
        return cls(iterations=4, cell_size=16.0, buckets=500, exact_within=(48, 48))
