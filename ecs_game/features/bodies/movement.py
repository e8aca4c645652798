"""Circular bodies, and how they want to move. The feature "physics" moves them."""

from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from ecs_game.core.declarations import component
from ecs_game.core.kernels import kernel
from ecs_game.core.schema import Count, NonNegative, Positive, Share
from ecs_game.features.spatial.position import Position, Velocity

MAX_RADIUS = 1024  # px; pymunk lists a body in every cell of its grid that it covers


@component("daedalus:Body", columns=True, requires=(Position, Velocity), replicated=True)
@dataclass
class Body:
    """A circle that collides with walls and other bodies. Its radius is in px."""

    radius: Annotated[float, Meta(gt=0, le=MAX_RADIUS)] = 5.0
    mass: Annotated[float, Meta(gt=0, le=1e6)] = 1.0
    grip: NonNegative = 14.0
    """How fast it reaches the wanted speed, per second. A push of v px/s moves it v / grip px."""


@component("daedalus:Movement", columns=True, requires=(Body,), replicated=("speed",))
@dataclass
class Movement:
    """Steers a `Body`: set `x` and `y`, and physics accelerates it in that direction."""

    speed: NonNegative = 50.0
    """px/s."""
    bonus: float = 0.0
    """Added to its speed, as a fraction: 0.1 is 10% faster."""
    x: float = 0.0
    y: float = 0.0
    """The direction to go in; a length of 1 is full speed."""
    dash_x: float = 0.0
    dash_y: float = 0.0
    """While not zero, the velocity wanted instead, in px/s."""
    facing_x: float = 1.0
    facing_y: float = 0.0


@kernel
def wanted_velocity(movement: Any, slow: float) -> tuple[float, float]:
    """In px/s, for one row of `Movement`. Nothing slows a dash."""
    if movement.dash_x != 0 or movement.dash_y != 0:
        return movement.dash_x, movement.dash_y
    speed = movement.speed * (1 + movement.bonus) * (1 - slow)
    return movement.x * speed, movement.y * speed


@component("daedalus:Player", requires=(Movement,), replicated=True)
@dataclass
class Player:
    """Sets the entity's `Movement` from the commands of a seat, which count from 0."""

    seat: Count = 0
    sprint: Positive = 1.3
    """Multiplies its speed while the action "sprint" is held."""


@component("daedalus:Owner", columns=True, replicated=True)
@dataclass
class Owner:
    """Marks the entity that a seat plays, where it is no `Player`: the engine does not walk it."""

    seat: Count = 0


@component("daedalus:Condition", columns=True, replicated=("disabled", "status"))
@dataclass
class Condition:
    """The combined effect of an entity's statuses. The engine sets all but `resistance`."""

    resistance: Share = 0.0
    """The fraction that is cut from the length of a status that slows or disables."""
    slow: float = 0.0
    """The fraction of its speed that it has lost."""
    disabled: bool = False
    """Whether it cannot attack."""
    status: str = ""
    """The one to show: a disabling status comes before any other."""
