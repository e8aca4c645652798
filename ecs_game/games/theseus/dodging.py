"""The dodge: a short dash with a moment of safety."""

from dataclasses import dataclass

from ecs_game.api import (
    Command,
    Condition,
    Count,
    Health,
    Movement,
    NonNegative,
    Positive,
    World,
    component,
    maths,
    to_ticks,
)


@component(
    "theseus:Dodge",
    requires=(Movement, Health),
    replicated=("speed", "seconds", "safety", "recharge", "charges"),
)
@dataclass
class Dodge:
    """A component of a hero who can use the action "dodge". Its times are in seconds."""

    speed: Positive = 380.0
    """px/s."""
    seconds: Positive = 0.15
    safety: NonNegative = 0.3
    """For which no blow can hurt him."""
    recharge: Positive = 1.1
    """For each charge."""
    charges: Count = 1
    # These count ticks down, and name no tick, so that a client can predict them.
    dashing: int = 0
    """Engine only."""
    spent: int = 0
    """Engine only. Ticks until every charge is back."""
    held: bool = False
    """Engine only."""
    safe_until: int = 0
    """Engine only. A tick."""

    @property
    def charges_left(self) -> float:
        """With the part of the next that has come back."""
        return self.charges - self.spent / max(1, to_ticks(self.recharge))


@dataclass(frozen=True)
class Dodged:
    """An event: a hero has begun a dodge."""

    entity: int


def run_dodge(world: World, entity: int, dodge: Dodge, command: Command) -> None:
    """Call it once a tick."""
    was_held, dodge.held = dodge.held, "dodge" in command.actions
    if dodge.spent:
        dodge.spent -= 1
    if dodge.dashing:
        dodge.dashing -= 1
        if not dodge.dashing:
            movement = world.require(entity, Movement)
            movement.dash_x = movement.dash_y = 0.0
    elif dodge.held and not was_held and dodge.charges_left >= 1:
        _begin(world, entity, dodge, command)


def _begin(world: World, entity: int, dodge: Dodge, command: Command) -> None:
    health, movement = world.require(entity, Health), world.require(entity, Movement)
    if health.current <= 0 or world.require(entity, Condition).disabled:
        return
    x, y = command.move if any(command.stick) else (movement.facing_x, movement.facing_y)
    pace = dodge.speed / (maths.hypot(x, y) or 1.0)
    movement.dash_x, movement.dash_y = x * pace, y * pace
    dodge.dashing = max(1, to_ticks(dodge.seconds))
    dodge.spent += to_ticks(dodge.recharge)
    dodge.safe_until = world.tick + to_ticks(dodge.safety)
    health.safe_until = max(health.safe_until, dodge.safe_until)
    world.send(Dodged(entity))
