"""Components that make a creature ask for an answer of its own, and elites."""

import copy
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from ecs_game.api import (
    AI,
    Columns,
    Condition,
    Crashed,
    Damage,
    Died,
    EntityId,
    Health,
    Hit,
    Mood,
    Movement,
    NonNegative,
    Position,
    Positive,
    Prototype,
    Share,
    StatusId,
    Weapon,
    WeaponId,
    WeaponType,
    World,
    component,
    maths,
    name_code,
    to_ticks,
)
from ecs_game.games.theseus.areas import use_freely

PULSE = 0.25
"""The seconds between two turns of `Emits` and `Heals`."""


_REPLY_EVERY = 0.5  # seconds
_MAX_EVENTS = 4  # in a tick


@component("theseus:Guard", columns=True, requires=(AI,))
@dataclass
class Guard:
    """A component: the creature takes less from hits, but never while it is disabled."""

    melee: Share = 0.0
    shots: Share = 0.0
    areas: Share = 0.0
    """The share of each kind of hit that it stops."""
    arc: Annotated[float, Meta(ge=0, le=360)] = 360.0
    """The degrees in front of it that it covers."""
    drops: Literal["never", "recovering", "attacking"] = "never"
    """When else it is open: after each attack, or during its wind-up too."""
    reply: WeaponId = ""
    """Fired back at one whose shot it stops."""
    replies_at: int = 0
    """Engine only."""


@component("theseus:Emits", requires=(AI,))
@dataclass
class Emits:
    """A component: the creature uses a weapon where it stands, every so many seconds."""

    weapon: WeaponId = ""
    every: Positive = 1.0
    below: Share = 1.0
    """Only at or below this share of its health."""


@component("theseus:Heals", requires=(AI,))
@dataclass
class Heals:
    """A component: each second, the other creatures of its team within a radius regain health."""

    radius: NonNegative = 90.0
    amount: NonNegative = 10.0


@component("theseus:Bursts", requires=(Position,))
@dataclass
class Bursts:
    """A component: as the creature dies, it uses a weapon."""

    weapon: WeaponId = ""


@component("theseus:Reckless", requires=(AI,))
@dataclass
class Reckless:
    """A component: when its dash ends against a wall, the creature gets a status."""

    status: StatusId = ""


@component("theseus:Elite", requires=(AI,), replicated=True)
@dataclass
class Elite:
    title: str = ""


@dataclass(frozen=True, kw_only=True)
class EliteType:
    """An `[elite.NAME]` table: multipliers and a trait that any creature can be given."""

    title: str
    health: Positive = 2.0
    damage: Positive = 1.0
    speed: Positive = 1.0
    traits: EntityId = ""
    """A prototype whose components it gains, unless it has them."""


@dataclass(frozen=True)
class Blocked:
    entity: int


def promote(world: World, entity: int, elite: str) -> None:
    kind, health = world.catalog.get(EliteType, elite), world.require(entity, Health)
    health.maximum *= kind.health
    health.current *= kind.health
    world.require(entity, Weapon).power *= kind.damage
    world.require(entity, Movement).speed *= kind.speed
    world.add(entity, Elite(kind.title))
    for part in world.catalog.get(Prototype, kind.traits).components if kind.traits else ():
        if world.get(entity, type(part)) is None:
            world.add(entity, copy.deepcopy(part))


def guards_up(world: World, rows: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each row, whether it has a `Guard` that is not open now."""
    drops, moods = world.columns(Guard)["drops"][rows], world.columns(AI)["mood"][rows]
    is_open = world.columns(Condition)["disabled"][rows]
    is_open |= (moods == Mood.RECOVERING.value) & (drops != name_code("never"))
    is_open |= (moods == Mood.WINDING_UP.value) & (drops == name_code("attacking"))
    up: NDArray[np.bool_] = world.mask(Guard)[rows] & ~is_open
    return up


def apply_guards(world: World) -> None:
    table = world.table(Hit)
    if not len(table) or not len(world.rows(Guard)):
        return
    hits = table.columns()
    places = (world.mask(Guard)[hits["row"]] & ~hits["lingering"]).nonzero()[0]
    if not len(places):
        return
    places = places[guards_up(world, hits["row"][places])]
    rows, shots = hits["row"][places], world.cache(_shot_weapons)
    guards = world.columns(Guard)[rows]
    is_shot = np.array([code in shots for code in hits["weapon"][places].tolist()], np.bool_)
    stopped = np.where(is_shot, guards["shots"], guards["areas"])
    stopped = np.where(hits["melee"][places], guards["melee"], stopped)
    stopped *= _from_the_front(world, hits["source"][places], rows, guards)
    for name in ("amount", "push_x", "push_y"):
        hits[name][places] *= 1 - stopped
    hits["amount"][places[stopped >= 1]] = -1.0  # so that it does not land, nor does its status
    for place in stopped.nonzero()[0][:_MAX_EVENTS].tolist():
        target, source = hits[["target", "source"]][places[place]].item()
        world.send(Blocked(target))
        if is_shot[place]:
            _reply(world, target, source)


def _shot_weapons(world: World) -> set[int]:
    return {name_code(id) for id, kind in world.catalog.all(WeaponType).items() if kind.shot}


def _from_the_front(
    world: World, sources: NDArray[np.int64], rows: NDArray[np.intp], guards: Columns
) -> NDArray[np.bool_]:
    covered: NDArray[np.bool_] = guards["arc"] >= 360
    if covered.all():
        return covered
    at, facing = world.columns(Position)[rows], world.columns(Movement)[rows]
    least = maths.cos(np.radians(guards["arc"] / 2))
    for source in set(sources.tolist()):
        if origin := world.get(source, Position):
            dx, dy = origin.x - at["x"], origin.y - at["y"]
            ahead = dx * facing["facing_x"] + dy * facing["facing_y"]
            covered |= (sources == source) & (ahead >= least * np.sqrt(dx * dx + dy * dy))
    return covered


def _reply(world: World, entity: int, attacker: int) -> None:
    guard, there = world.get(entity, Guard), world.get(attacker, Position)
    if guard and guard.reply and there and world.tick >= guard.replies_at:
        guard.replies_at = world.tick + to_ticks(_REPLY_EVERY)
        here = world.require(entity, Position)
        use_freely(world, entity, guard.reply, (here.x, here.y), (there.x, there.y))


def pulse_traits(world: World) -> None:
    turn = world.tick // to_ticks(PULSE)
    for entity, emits, mind, at, health in world.query(Emits, AI, Position, Health):
        is_due = (turn + entity) % max(1, round(emits.every / PULSE)) == 0
        is_awake = mind.mood not in (Mood.IDLE, Mood.DORMANT)
        if is_due and is_awake and emits.weapon and health.current <= emits.below * health.maximum:
            use_freely(world, entity, emits.weapon, (at.x, at.y), (mind.aim_x, mind.aim_y))
    for entity, heals, at, condition in world.query(Heals, Position, Condition):
        if not condition.disabled:
            _heal_around(world, entity, heals, at)


def _heal_around(world: World, entity: int, heals: Heals, at: Position) -> None:
    """Healers do not heal each other, or two would be for ever."""
    rows, positions = world.rows(AI, without=(Heals,)), world.columns(Position)
    dx, dy = positions["x"][rows] - at.x, positions["y"][rows] - at.y
    healths, rows = world.columns(Health), rows[dx * dx + dy * dy <= heals.radius * heals.radius]
    team = world.require(entity, Health).team
    rows = rows[(healths["team"][rows] == team) & (healths["current"][rows] > 0)]
    healed = healths["current"][rows] + heals.amount * PULSE
    healths["current"][rows] = np.minimum(healed, healths["maximum"][rows])


def burst(world: World, died: Died) -> None:
    if (bursts := world.get(died.entity, Bursts)) and bursts.weapon:
        at = world.require(died.entity, Position)
        use_freely(world, died.entity, bursts.weapon, (at.x, at.y), (at.x, at.y))


def daze(world: World, crashed: Crashed) -> None:
    if (reckless := world.get(crashed.entity, Reckless)) and reckless.status:
        world.send(Damage(crashed.entity, 0.0, status=reckless.status))
