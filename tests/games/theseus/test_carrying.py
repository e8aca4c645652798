"""What a mod gives the hero goes to the next stage, and a retry takes it back."""

import copy
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from ecs_game.api import (
    Body,
    ChildOf,
    Command,
    Condition,
    Damage,
    Dashing,
    Entity,
    Health,
    Light,
    Mana,
    Movement,
    Position,
    Seek,
    Setup,
    Simulation,
    Spawned,
    Terrain,
    Weapon,
    component,
    create_app,
    statuses,
)
from ecs_game.api.testing import events_of, run
from ecs_game.games.theseus.api import (
    BossPhaseEntered,
    Hero,
    StageEntered,
    StageFinished,
    Story,
    hero_of,
    learn_spell,
)

SAMPLES = Path(__file__).parents[2] / "formats/samples"


@component("mine:Xp", columns=True)
@dataclass
class Xp:
    points: int = 0


@component("mine:Pack")
@dataclass
class Pack:
    items: list[str] = field(default_factory=list)
    pet: Entity = 0


def components(app):
    app.add_component(Xp, Pack)


@pytest.fixture(scope="module")
def app():
    return create_app({"mine": components})


def story(app, mode="theseus:story"):
    return Simulation(app, Setup(mode))


def grow(world):
    hero = hero_of(world)
    world.add(hero, Xp((world.get(hero, Xp) or Xp()).points + 1))
    world.add(hero, world.remove(hero, Pack) or Pack())
    world.require(hero, Pack).items.append("rope")
    weapon = world.require(hero, Weapon)
    weapon.extra_shots += 1
    weapon.haste -= 0.25  # a curse, below what a TOML file may give
    world.require(hero, Movement).speed += 10
    world.require(hero, Health).maximum += 25
    world.require(hero, Mana).regeneration += 1


def figures(world):
    hero = hero_of(world)
    weapon = world.require(hero, Weapon)
    return copy.deepcopy(
        (
            world.get(hero, Xp),
            world.get(hero, Pack),
            (weapon.extra_shots, weapon.haste),
            world.require(hero, Movement).speed,
            world.require(hero, Health).maximum,
            world.require(hero, Mana).regeneration,
        )
    )


@pytest.mark.parametrize("saves", [False, True])
def test_components_and_changes_carry_over_and_a_retry_rolls_them_back(app, steps, saves):
    def reopened(simulation):
        return Simulation.load(app, simulation.save()) if saves else simulation

    simulation = story(app)
    untouched = figures(simulation.world)
    grow(simulation.world)
    steps.die_and_retry(simulation := reopened(simulation))
    assert figures(simulation.world) == untouched
    grow(simulation.world)
    steps.finish_stage(simulation := reopened(simulation))
    entered = (Xp(1), Pack(["rope"]), (1, -0.25), 127, 125, 11)
    assert (simulation.world.resource(Story).stage, figures(simulation.world)) == (1, entered)
    for _ in range(2):
        grow(simulation.world)
        steps.die_and_retry(simulation := reopened(simulation))
        assert figures(simulation.world) == entered


def test_spells_the_sword_and_a_removal_carry_over(app, steps):
    simulation = story(app)
    world = simulation.world
    slot = learn_spell(world, hero_of(world), "theseus:venom_fan")
    world.require(hero_of(world), Hero).sword = "theseus:axe"
    world.remove(hero_of(world), Light)
    simulation.step(Command.of(actions=[f"spell_{slot}"]))
    steps.finish_stage(simulation)
    hero = world.require(hero_of(world), Hero)
    assert (hero.spells[3:], hero.sword) == (("theseus:venom_fan",), "theseus:axe")
    assert world.require(hero_of(world), Weapon).kind == "theseus:venom_fan"
    assert world.get(hero_of(world), Light) is None


def test_he_arrives_at_the_start_at_rest_with_full_mana_and_no_status(modded, steps):
    def hamper(world, finished):
        world.add(finished.hero, Dashing(ticks_left=99))
        world.add(finished.hero, Condition(resistance=0.5, slow=1, disabled=True))
        world.require(finished.hero, Movement).dash_x = 300
        world.require(finished.hero, Mana).current = 0
        world.require(finished.hero, Weapon).ready_at = 10**6

    def check(world, entered):
        hero = entered.hero
        seen.append(copy.deepcopy([world.get(hero, cls) for cls in (Position, Movement, Weapon)]))
        assert (world.get(hero, Dashing), statuses(world, hero)) == (None, [])
        assert world.require(hero, Mana).current == 100
        assert not world.require(hero, Condition).disabled

    seen = []
    app = modded(plugin=lambda app: (app.on(StageFinished, hamper), app.on(StageEntered, check)))
    simulation = story(app)
    simulation.world.send(Damage(hero_of(simulation.world), 1, status="theseus:poison"))
    steps.finish_stage(simulation)
    Simulation(app, Setup("theseus:story", options={"stage": 2})).step()
    assert seen[1] == seen[2]
    assert simulation.world.require(hero_of(simulation.world), Condition).resistance == 0.5


def test_his_children_go_with_him_and_still_know_him(app, steps):
    simulation = story(app)
    world, hero = simulation.world, hero_of(simulation.world)
    here = world.require(hero, Position)
    world.spawn(Position(here.x + 8, here.y - 4), ChildOf(hero), Xp(7))
    pet = world.spawn(Position(here.x + 20, here.y), ChildOf(hero), Seek(hero))
    world.add(hero, Pack(pet=pet))

    def stray(world, finished):  # so far behind that the same offset would be outside the map
        world.require(pet, Position).x -= 5000

    simulation.watch(StageFinished, stray)
    steps.finish_stage(simulation)
    for _ in range(2):
        run(simulation, 3)
        hero = hero_of(world)
        orb, dog = world.children(hero)
        here, there = world.require(hero, Position), world.require(orb, Position)
        assert (there.x - here.x, there.y - here.y) == pytest.approx((8, -4))
        assert (world.require(orb, Xp).points, world.require(hero, Pack).pet) == (7, dog)
        at = world.require(dog, Position)
        assert world.resource(Terrain).can_walk(here.x, here.y, at.x, at.y)
        assert world.require(dog, Seek).target == hero and world.get(dog, Body)
        world.despawn(orb)
        steps.die_and_retry(simulation)


def test_what_a_handler_of_spawned_gives_him_does_not_pile_up(modded, steps):
    def equip(world, spawned):
        if world.get(spawned.entity, Hero):
            world.add(spawned.entity, Xp())
            world.require(spawned.entity, Weapon).haste += 0.5
            world.require(spawned.entity, Health).maximum += 10
            world.spawn(ChildOf(spawned.entity))

    simulation = story(modded(plugin=lambda app: (components(app), app.on(Spawned, equip))))
    world = simulation.world
    steps.die_and_retry(simulation)
    world.require(hero_of(world), Xp).points = 9
    steps.finish_stage(simulation)
    steps.die_and_retry(simulation)
    assert figures(world)[:5] == (Xp(9), None, (0, 0.5), 117, 110)
    assert len(world.children(hero_of(world))) == 1


def test_a_gift_for_entering_or_finishing_a_stage_counts_once_whatever_the_retries(modded, steps):
    def give(world, event):
        world.require(event.hero, Pack).items.append(f"{type(event).__name__} {event.number}")

    def plugin(app):
        components(app)
        app.on(StageEntered, give)
        app.on(StageFinished, give)

    simulation = story(modded('[entity."theseus:hero"]\nPack = {}', plugin))
    for step in (steps.die_and_retry, steps.finish_stage, steps.die_and_retry):
        step(simulation)
    pack = simulation.world.require(hero_of(simulation.world), Pack)
    assert pack.items == ["StageEntered 1", "StageFinished 1", "StageEntered 2"]


def test_a_retry_keeps_what_an_extending_modes_start_gave_him(modded, steps):
    def plugin(app):
        def start(world):
            app.mode("theseus:story").start(world)
            grow(world)

        components(app)
        app.extend_mode("theseus:story", id="mine:plus", title="Plus", start=start)

    simulation = story(modded(plugin=plugin), "mine:plus")
    entered = figures(simulation.world)
    grow(simulation.world)
    steps.die_and_retry(simulation)
    assert figures(simulation.world) == entered and entered[0] == Xp(1)


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_an_older_save_retries_and_carries_from_then_on(app, steps, release):
    data = (SAMPLES / release / "home/saves/theseus-story.ecssnap").read_bytes()
    simulation = Simulation.load(app, data)
    world, stage = simulation.world, simulation.stats()["stage"]
    heard = events_of(simulation, StageEntered), events_of(simulation, BossPhaseEntered)
    run(simulation, 2)
    assert heard == ([], [])
    steps.die_and_retry(simulation)
    assert [(each.number, each.retry) for each in heard[0]] == [(stage, True)]
    grow(world)
    steps.finish_stage(simulation)
    steps.die_and_retry(simulation)
    assert (simulation.stats()["stage"], figures(world)[0]) == (stage + 1, Xp(1))
