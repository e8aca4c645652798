"""The story: three mazes against the clock."""

import dataclasses
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import numpy as np

from ecs_game.api import (
    AI,
    Checkpoint,
    Health,
    Level,
    Outcome,
    Position,
    Scenery,
    Score,
    Setup,
    World,
    enter_level,
    load_map,
    resource,
    spawn,
    spots_around,
)
from ecs_game.games.theseus.bosses import Boss, BossDefeated, Fight, prepare_fight
from ecs_game.games.theseus.carrying import remember_hero, restore_hero
from ecs_game.games.theseus.exploring import Explored
from ecs_game.games.theseus.hero import Attainments, distance_between, hero_of, spawn_hero
from ecs_game.games.theseus.labyrinth import Labyrinth
from ecs_game.games.theseus.maps import ground_of, read_level, scenery_of
from ecs_game.games.theseus.props import Exit, Shrine
from ecs_game.games.theseus.rules import MAIN, SpiritRules, Stage, StoryRules, scale_enemies
from ecs_game.games.theseus.tally import Tally, end_run, solo_stats, to_seconds

_ON_THE_STAIRS = 14.0  # px
_AROUND_SHRINE = 30.0  # px


@resource("theseus:Story")
@dataclass
class Story:
    """A resource: how far a run of Story has come."""

    stage: int = 0
    """The place of the present stage in `stage_ids`, from 0."""
    clock: int = 0
    """Ticks of play, over all stages and retries."""
    splits: list[tuple[str, int]] = field(default_factory=list)
    """The title of each finished stage, and the ticks that it took."""
    bosses_defeated: int = 0
    entered_at: int = 0
    """The tick at which the hero last came to the stage's start."""
    # As they were at the start of the stage, for a retry:
    attainments: Attainments | None = None
    """Engine only."""
    kills_before: dict[str, int] = field(default_factory=dict)
    """Engine only."""
    chests_before: int = 0
    """Engine only."""
    bosses_before: int = 0
    """Engine only."""


@dataclass(frozen=True)
class StageEntered:
    """An event of Story: a stage has been built, and the hero stands at its start.

    The first stage's is sent in the first tick. A retry undoes what its handlers did to the hero
    and the level, and sends it again.
    """

    stage: str
    """The id of its `[stage.NAME]` table."""
    number: int
    """From 1."""
    hero: int
    retry: bool


@dataclass(frozen=True)
class StageFinished:
    """An event of Story: the hero is leaving a stage. What a handler gives him goes with him."""

    stage: str
    number: int
    hero: int
    ticks: int
    """How long it took, with its retries."""


@dataclass(frozen=True)
class StoryStarted:
    """Delivered once the mode's `start` has returned, so after that of a mode that extends it."""


def _stage_ids(world: World) -> tuple[str, ...]:
    """Returns the ids of this run's stages, in order. On a map of the player's there is one."""
    stages = world.catalog.get(StoryRules, MAIN).stages
    return stages[:1] if world.setup.map else stages


def stage_id(world: World) -> str:
    """Returns the id of the stage that a run of Story is in."""
    stages = _stage_ids(world)
    return stages[min(world.resource(Story).stage, len(stages) - 1)]


def with_daily_seed(setup: Setup) -> Setup:
    """The day is counted in UTC, so that everyone has the same labyrinth at the same moment."""
    if setup.options.get("labyrinth") != "daily":
        return setup
    return dataclasses.replace(setup, seed=int(f"{datetime.now(UTC):%Y%m%d}"))


def daily_table(world: World) -> str:
    day = str(world.setup.seed)
    return f"{day[:4]}-{day[4:6]}-{day[6:]}"


def start_story(world: World) -> None:
    scale_enemies(world)
    world.resource(Story).stage = min(world.option("stage"), len(_stage_ids(world))) - 1
    _begin_stage(world)
    world.send(StoryStarted())
    world.send(Checkpoint())


def remember_first_hero(world: World, started: StoryStarted) -> None:
    if hero := hero_of(world):
        remember_hero(world, hero)


def announce_first_stage(world: World) -> None:
    """In a tick and not at the start, so that those who `watch` the run hear of it too."""
    if world.tick == 0:
        _announce_stage(world, retry=False)


def _announce_stage(world: World, *, retry: bool) -> None:
    world.send(
        StageEntered(stage_id(world), world.resource(Story).stage + 1, hero_of(world), retry)
    )


def _begin_stage(world: World) -> None:
    story, tally = world.resource(Story), world.resource(Tally)
    story.kills_before, story.chests_before = dict(tally.kills), tally.chests
    story.bosses_before = story.bosses_defeated
    level, scenery = _build_stage(world, world.catalog.get(Stage, stage_id(world)))
    world.set_resource(Explored(np.zeros(level.ground.shape, np.bool_)))
    _enter(world, level, scenery)


def _build_stage(world: World, stage: Stage) -> tuple[Level, Scenery]:
    if world.setup.map or world.option("labyrinth") == "classic" or stage.labyrinth is None:
        return read_level(world, stage.map, stage.ambient)
    labyrinth = Labyrinth(stage.labyrinth, world.random(f"{stage_id(world)}_labyrinth"))
    title = load_map(world, stage.map, "theseus").level.title
    level = Level(title, ground_of(labyrinth.plan), labyrinth.placements)
    return level, scenery_of(world, labyrinth.plan, stage.map, stage.ambient)


def _enter(world: World, level: Level, scenery: Scenery | None) -> None:
    story = world.resource(Story)
    enter_level(world, level, scenery)
    hero = spawn_hero(world)
    if story.attainments:
        story.attainments.give_to(world, hero)
    story.entered_at = world.tick
    _gather_spirits(world, story.kills_before)
    factor = 1.0 if world.setup.map else world.catalog.get(Stage, stage_id(world)).boss_health
    for _, _, health in world.query(Boss, Health):
        health.maximum *= factor
        health.current *= factor
    prepare_fight(world)


def _arrive(world: World, *, retry: bool) -> None:
    world.flush()  # first, or what handlers of `Spawned` give the hero would pile up
    restore_hero(world, hero_of(world))
    world.flush()  # the children that those handlers gave him have been replaced
    _announce_stage(world, retry=retry)
    world.send(Checkpoint())


def _gather_spirits(world: World, kills: dict[str, int]) -> None:
    by_entity = {rules.entity: rules for rules in world.catalog.all(SpiritRules).values()}
    for _, shrine, position in world.query(Shrine, Position):
        count = 1
        if rules := by_entity.get(shrine.spirit):
            slain = sum(kills.get(kind, 0) for kind in rules.counts)
            count = min(rules.most, 1 + slain // rules.kills_each)
        for spot in spots_around(world, position.x, position.y, count, _AROUND_SHRINE):
            spawn(world, shrine.spirit, *spot)


def count_boss(world: World, defeated: BossDefeated) -> None:
    world.resource(Story).bosses_defeated += 1


def judge_story(world: World) -> None:
    story, hero = world.resource(Story), hero_of(world)
    if world.outcome == Outcome.LOST and "retry" in world.commands[0].actions:
        _retry(world, story)
    elif world.outcome == Outcome.RUNNING:
        story.clock += 1
        if world.require(hero, Health).dead:
            end_run(world, Outcome.LOST)
            world.send(Checkpoint())  # or quitting would take the lost time off the clock
        elif _stage_is_done(world, hero):
            _finish_stage(world, story, hero)


def _stage_is_done(world: World, hero: int) -> bool:
    """A custom map may have no exit: then its boss ends it or, with no boss, its last enemy."""
    if world.resource(Fight).state != "over":
        return False
    if exits := world.query(Exit, Position):
        here = world.require(hero, Position)
        return any(distance_between(here, at) <= _ON_THE_STAIRS for _, _, at in exits)
    story = world.resource(Story)
    slew_all = world.resource(Tally).kills != story.kills_before and not len(world.rows(AI))
    return story.bosses_defeated > story.bosses_before or slew_all


def _finish_stage(world: World, story: Story, hero: int) -> None:
    taken = story.clock - sum(ticks for _, ticks in story.splits)
    story.splits.append((world.resource(Level).title, taken))
    world.send(StageFinished(stage_id(world), story.stage + 1, hero, taken))
    world.flush()  # its handlers need the stage that he is leaving
    if story.stage + 1 >= len(_stage_ids(world)):
        world.require(hero, Health).shielded = True
        end_run(world, Outcome.WON)
        return
    story.stage += 1
    story.attainments = Attainments.of(world, hero)
    remember_hero(world, hero)
    _begin_stage(world)
    _arrive(world, retry=False)


def _retry(world: World, story: Story) -> None:
    tally = world.resource(Tally)
    tally.kills, tally.chests = dict(story.kills_before), story.chests_before
    story.bosses_defeated = story.bosses_before
    world.outcome = Outcome.RUNNING
    _enter(world, world.resource(Level), None)
    _arrive(world, retry=True)


def story_stats(world: World) -> dict[str, Any]:
    story, tally = world.resource(Story), world.resource(Tally)
    return {
        "stage": story.stage + 1,
        "bosses_defeated": story.bosses_defeated,
        "seconds": to_seconds(story.clock),
        "splits": [to_seconds(ticks) for _, ticks in story.splits],
        "deaths": tally.deaths,
        "chests": tally.chests,
        **solo_stats(world),
    }


def story_scores(world: World) -> list[Score]:
    if world.outcome != Outcome.WON or world.setup.map or world.option("stage") != 1:
        return []
    table = {"classic": "", "shifting": "shifting", "daily": daily_table(world)}
    seconds, deaths = to_seconds(world.resource(Story).clock), world.resource(Tally).deaths
    return [Score(value=seconds, tiebreak=deaths, table=table[world.option("labyrinth")])]
