"""The game itself. It knows no window: commands come in, and state and events go out."""

import math
from dataclasses import dataclass
from typing import Literal

from ecs_game.api import (
    TICK,
    CharacterController,
    Checkpoint,
    Collided,
    Facing,
    Outcome,
    PhysicsSettings,
    Position,
    Velocity,
    World,
    component,
    enter_level,
    load_map,
    maths,
    play_clip,
    resource,
)

WATER_LINE = 290  # px


@component("platformer:Lift", requires=(Velocity,))
@dataclass
class Lift:
    """Goes so many px to the right and down, and back again."""

    right: float = 0.0
    down: float = 0.0
    seconds: float = 6.0


@component("platformer:Trigger")
@dataclass
class Trigger:
    kind: Literal["acorn", "thorns", "flag", "goal"] = "acorn"


@resource("platformer:Trail")
@dataclass
class Trail:
    acorns: int = 0
    falls: int = 0
    ticks: int = 0
    restart_at: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Happened:
    """An event, for the view's sounds and sparks."""

    what: str
    x: float
    y: float


def hero_of(world: World) -> tuple[int, CharacterController, Position]:
    return world.query(CharacterController, Position)[0]


def start(world: World) -> None:
    loaded = load_map(world, "platformer:trail.tmx", "platformer", colliders=True)
    enter_level(world, loaded.level, loaded.scenery)
    world.set_resource(PhysicsSettings(gravity=(0, 1000)))
    _, _, at = hero_of(world)
    world.set_resource(Trail(restart_at=(at.x, at.y)))


def steer(world: World) -> None:
    (hero, legs, _), command = hero_of(world), world.commands[0]
    across, down = command.stick if world.outcome == Outcome.RUNNING else (0, 0)
    legs.move, legs.drop, legs.jump = across / 127, down > 80, "jump" in command.actions
    facing = world.require(hero, Facing)
    facing.x, facing.moving = legs.facing, across != 0


def move_lifts(world: World) -> None:
    for _, lift, velocity in world.query(Lift, Velocity):
        pace = math.pi / lift.seconds * maths.sin(math.tau * world.tick * TICK / lift.seconds)
        velocity.x, velocity.y = lift.right * pace, lift.down * pace


def follow_hero(world: World) -> None:
    hero, legs, at = hero_of(world)
    world.resource(Trail).ticks += world.outcome == Outcome.RUNNING
    in_the_air = "jump" if world.require(hero, Velocity).y < 0 else "fall"
    play_clip(world, hero, "" if legs.on_ground else in_the_air, restart=False)
    if legs.jumped:
        world.send(Happened("jump", at.x, at.y + 8))
    if at.y > WATER_LINE:
        restart(world)


def touch(world: World, hit: Collided) -> None:
    hero, trail = hero_of(world)[0], world.resource(Trail)
    other = hit.b if hit.a == hero else hit.a
    if hero not in (hit.a, hit.b) or not (trigger := world.get(other, Trigger)):
        return
    at = world.require(other, Position)
    if trigger.kind == "acorn":
        trail.acorns += 1
        world.send(Happened("acorn", at.x, at.y))
        world.despawn(other)
    elif trigger.kind == "thorns":
        restart(world)
    elif trigger.kind == "flag":
        trail.restart_at = at.x, at.y
        play_clip(world, other, "reached")
        world.send(Checkpoint())
    else:
        world.outcome = Outcome.WON


def restart(world: World) -> None:
    (hero, _, at), trail = hero_of(world), world.resource(Trail)
    world.send(Happened("ouch", at.x, at.y))
    trail.falls += 1
    at.x, at.y = trail.restart_at
    world.add(hero, Velocity())
