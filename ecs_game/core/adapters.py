"""What a mode tells a learning agent. It is plain data, and needs no Gymnasium."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ecs_game.core.world import World


@dataclass(frozen=True, kw_only=True)
class EnvAdapter:
    """Makes a mode an environment of `ecs_game.api.gym`: its rewards, observations and actions.

    Each function is given the world and a seat, and must only read.
    """

    score: Callable[[World, int], float]
    """How well the seat has done so far. A step's reward is the change in it."""
    layers: Mapping[str, type[Any] | Callable[[World, int], ArrayLike]] = field(
        default_factory=dict
    )
    """What the agent sees, by kind: a component, for the entities that have it, or a function
    that returns a row (x, y, speed x, speed y) for each thing."""
    status: Callable[[World, int], Sequence[float]] | None = None
    """The same few numbers each time, such as its share of health. Each is clipped to -1..1."""
    centre: Callable[[World, int], tuple[float, float]] | None = None
    """The point that it sees from; by default the `Position` of the seat's `Player`."""
    buttons: Sequence[Sequence[str]] | None = None
    """Groups of actions, of each of which it holds one or none. By default each of the mode's
    actions is a group."""
    aims: bool = False
    """Whether it also chooses a direction to aim in."""
    sight: float = 288.0
    """How far it sees to each side, in px."""
    nearest: int = 8
    """How many things of each layer a vector holds."""
