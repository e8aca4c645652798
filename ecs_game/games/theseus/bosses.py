"""A boss fight: the boss sleeps until the hero is in its room, and the gates shut behind him."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    AI,
    OPEN,
    TILE,
    Behaviour,
    Died,
    Health,
    Minion,
    Mood,
    Pathfinder,
    Position,
    Terrain,
    World,
    component,
    resource,
    spawn,
)
from ecs_game.games.theseus.hero import distance_between, hero_of, starts_of
from ecs_game.games.theseus.props import Gate, GatesMoved, set_gates

_CLEAR_OF_GATE = 2.0 * TILE
_WAKES_WITHIN = 10.0 * TILE  # in a map whose gates enclose no room


@component("theseus:Boss", requires=(AI,))
@dataclass
class Boss:
    """A component: a creature with a title and a health bar. In Story, it bars the stairs."""

    title: str = ""


@resource("theseus:Fight")
@dataclass
class Fight:
    state: Literal["waiting", "raging", "over"] = "over"
    lair: tuple[float, float] = (0.0, 0.0)
    room: NDArray[np.bool_] = field(default_factory=lambda: np.zeros((0, 0), np.bool_))
    """The cells that the gates enclose; empty if they enclose nothing."""


# Not hashed: it follows from the bosses' health so far, and no rule of the game reads it.
@resource("theseus:BossPhases", hashed=False)
@dataclass
class BossPhases:
    announced: dict[int, int] | None = None
    """The latest phase of each boss that is fighting. A save of release 0.1 has none."""


@dataclass(frozen=True)
class BossWoke:
    """An event of Story and the Descent: a boss has begun to fight, and can now be hurt."""

    entity: int


@dataclass(frozen=True)
class BossPhaseEntered:
    """An event: a boss has begun to fight, which is phase 1, or has reached a later phase.

    It is sent once for each phase, in order, even if one hit passes two or the boss heals. A hit
    that kills sends none.
    """

    entity: int
    phase: int


@dataclass(frozen=True)
class BossDied:
    """An event: a boss has died. Its components can still be read."""

    entity: int
    killer: int
    """The entity that hit it last, or 0."""


@dataclass(frozen=True)
class BossDefeated:
    """An event of Story: the stage's last boss is gone, and the gates have opened."""


def boss_phase(world: World, entity: int) -> int:
    """Returns 1, plus the number of its behaviour's `phases` that a boss's health is below.

    Raises UsageError if the entity has no `AI`.
    """
    behaviour, health = world.require(entity, AI).behaviour, world.require(entity, Health)
    phases = world.catalog.get(Behaviour, behaviour).phases if behaviour else ()
    return 1 + len([phase for phase in phases if health.current / health.maximum < phase.below])


def announce_phases(world: World) -> None:
    record = world.resource(BossPhases)
    before, record.announced = record.announced, {}
    is_old_save = before is None and world.tick > 0  # what it had reached is not news
    for entity, _ in world.query(Boss):
        last = (before or {}).get(entity, 0)
        if (
            world.require(entity, AI).mood != Mood.DORMANT
            and not world.require(entity, Health).dead
        ):
            reached = boss_phase(world, entity)
            for phase in () if is_old_save else range(last + 1, reached + 1):
                world.send(BossPhaseEntered(entity, phase))
            last = max(last, reached)
        record.announced[entity] = last


def announce_death(world: World, died: Died) -> None:
    if world.get(died.entity, Boss):
        world.send(BossDied(died.entity, died.killer))


def prepare_fight(world: World) -> None:
    bosses = world.query(Boss, AI, Health, Position)
    set_gates(world, entry_shut=False, exit_shut=bool(bosses))
    if not bosses:
        world.set_resource(Fight())
        return
    for _, _, mind, health, _ in bosses:
        mind.mood, health.shielded = Mood.DORMANT, True
    terrain = world.resource(Terrain)
    lair = terrain.nearest_open(bosses[0][-1].x, bosses[0][-1].y)
    free = terrain.ground == OPEN
    for _, _, gate in world.query(Gate, Position):
        free[_cell(free, gate.x, gate.y)] = False
    line, column = _cell(free, *lair)
    room = np.isfinite(Pathfinder(free).distances((column, line)))
    enclosed = not room[_cell(room, *starts_of(world)[0])]
    world.set_resource(Fight("waiting", lair, room if enclosed else room[:0, :0]))


def run_fight(world: World) -> None:
    fight = world.resource(Fight)
    if fight.state == "waiting" and _hero_has_come(world, fight):
        fight.state = "raging"
        if fight.room.size:
            set_gates(world, entry_shut=True, exit_shut=True)
            world.send(GatesMoved(shut=True))
        for entity, _, mind, health in world.query(Boss, AI, Health):
            mind.mood, health.shielded = Mood.HUNTING, False
            world.send(BossWoke(entity))
    elif fight.state == "raging" and not world.query(Boss):
        fight.state = "over"
        set_gates(world, entry_shut=False, exit_shut=False)
        for _, _, health in world.query(Minion, Health):
            health.current = 0
        spawn(world, "theseus:boss_chest", *fight.lair)
        world.send(GatesMoved(shut=False))
        world.send(BossDefeated())


def _hero_has_come(world: World, fight: Fight) -> bool:
    hero = world.require(hero_of(world), Position)
    if not fight.room.size:
        near = distance_between(hero, Position(*fight.lair)) < _WAKES_WITHIN
        return near and world.resource(Terrain).can_see(hero.x, hero.y, *fight.lair)
    return bool(fight.room[_cell(fight.room, hero.x, hero.y)]) and all(
        distance_between(hero, at) > _CLEAR_OF_GATE for _, _, at in world.query(Gate, Position)
    )


def _cell(grid: NDArray[np.bool_], x: float, y: float) -> tuple[int, int]:
    """The index of the nearest cell: a map may have objects beyond its edge."""
    height, width = grid.shape
    return min(max(int(y // TILE), 0), height - 1), min(max(int(x // TILE), 0), width - 1)
