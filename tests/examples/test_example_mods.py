from pathlib import Path

import pytest

from ecs_game import api
from ecs_game.api import Command, Health, Outcome, Position, Setup, Simulation, spawn
from ecs_game.api.testing import events_of, mod_code, play_out, run, sandbox, sandbox_app
from ecs_game.mod_check import check_mod

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/mods").iterdir())


@pytest.fixture
def modded():
    return sandbox_app(mods=EXAMPLES)


@pytest.mark.parametrize("ticks", [20, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_each_passes_its_check(folder, ticks):
    report = check_mod(folder, [], ticks, lambda number: None)
    assert (report.failures, report.warnings) == ([], [])
    assert any(line.startswith("mode ") for line in report.passed)


def test_bats_come_in_waves_and_make_the_hero_bleed(modded):
    assert not list(EXAMPLES[1].rglob("*.py"))
    simulation = Simulation(modded, Setup("theseus:endless"))
    hits = events_of(simulation, api.Damaged)
    play_out(simulation, "idle", ticks=900)
    assert simulation.stats()["waves"][0]["spawned"]["cave_bat:bat"] >= 2
    assert any(hit.weapon == "cave_bat:swoop" for hit in hits)
    assert any(hit.lingering for hit in hits)


def test_thorns_prick_and_grow_back(modded):
    simulation, code = sandbox(modded), mod_code("thorns")
    world = simulation.world
    hero, slime = spawn(world, "theseus:hero", 0, 0), spawn(world, "theseus:big_slime", 20, 0)
    world.remove(slime, api.AI)
    api.use_weapon(world, hero, (20, 0), "theseus:sword")
    run(simulation, 3)
    assert world.require(hero, Health).current == 90
    assert world.resource(code.Pricks).count == world.require(slime, code.Thorns).broken == 1
    run(simulation, 245)
    assert world.require(slime, code.Thorns).broken == 0


def test_a_seeker_turns_round_to_its_prey_and_hexes_it(modded):
    simulation = sandbox(modded)
    world = simulation.world
    hero = spawn(world, "theseus:hero", 0, 0)
    prey = world.spawn(Position(-120, 40), api.Body(), Health(100))
    api.use_weapon(world, hero, (100, 0), "seeker:wisp")
    run(simulation, 120)
    assert api.statuses(world, prey) == ["seeker:hex"]
    world.send(api.Damage(prey, 10))
    run(simulation, 1)
    assert world.require(prey, Health).current == 100 - 8 - 15


def test_the_seekers_key_casts_it_and_its_widget_shows(modded, open_window):
    window = open_window(modded)
    window.shell.start(Setup("theseus:endless"))
    window.frames(2)
    assert "Seeker" in window.texts()
    used = events_of(window.play.simulation, api.WeaponUsed)
    window.press("Q")
    window.frames(2)
    assert [each.weapon for each in used] == ["seeker:wisp"]
    assert "Seeker..." in window.texts()
    replay = api.Replay(modded, window.play.simulation.recording())
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None


def test_bricks_needs_no_other_game_and_can_be_won_and_lost():
    app = api.create_app(games=(), mods=[EXAMPLES[0]])
    assert play_out(Simulation(app, Setup("bricks:play"))) == Outcome.WON
    careless = Simulation(app, Setup("bricks:play"))
    run(careless, 3000, Command.of((1, 0), actions=["serve"]))
    assert careless.world.outcome == Outcome.LOST


@pytest.mark.parametrize("size", [(1280, 720), (800, 480)])
def test_bricks_is_played_in_the_window(modded, open_window, size):
    window = open_window(modded, size)
    window.shell.start(Setup("bricks:play"))
    window.frames(2)
    assert window.shows("Space serves")
    assert window.layout_faults() == []
    window.press("SPACE")
    window.until(lambda: window.shows("10 points"))
