"""The example mod level_up, in the window and headless."""

import subprocess
import sys
from pathlib import Path

import pytest

from ecs_game.api import (
    Command,
    Damage,
    Health,
    Position,
    Recording,
    Replay,
    Setup,
    Simulation,
    WeaponUsed,
    create_app,
)
from ecs_game.api.testing import events_of, mod_code, play_out, run

from ..frontend.conftest import plug_in  # noqa: F401

MOD = Path(__file__).parents[2] / "examples/mods/level_up"
PANEL = "level_up:panel"


@pytest.fixture(scope="module")
def app():
    return create_app(mods=[MOD])


@pytest.fixture(scope="module")
def rules(app):
    return mod_code("level_up").rules


@pytest.fixture(scope="module")
def at_level_two(app, rules):
    """A save from the tick at which the bot's kills have opened the panel."""
    simulation = Simulation(app, Setup("theseus:endless", seed=2), record=True)
    while not rules.offered(simulation.world, 0):
        play_out(simulation, ticks=1)
        assert simulation.world.tick < 6000
    return simulation.save()


@pytest.fixture
def window(open_window, app, at_level_two):
    from ecs_game.api import SaveSlot

    window = open_window(app)
    SaveSlot("theseus:endless").save(Simulation.load(app, at_level_two))
    window.shell.resume("theseus:endless")
    window.frames(2)
    return window


def replayed(app, simulation):
    replay = Replay(app, Recording.from_bytes(simulation.recording().to_bytes()))
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None
    return replay.simulation


def answers_in(simulation):
    return [each[0].answer for each in simulation.recording().tape.commands() if each[0].answer]


@pytest.mark.parametrize("way", ["keys", "mouse", "gamepad"])
def test_the_panel_pauses_takes_a_choice_and_replays(window, app, rules, plug_in, way):  # noqa: F811
    simulation, world = window.play.simulation, window.play.world
    used, opened_at = events_of(simulation, WeaponUsed), world.tick
    second, hero = rules.offered(world, 0)[1], rules.player_of(world, 0)
    title = world.catalog.get(rules.Upgrade, second).title
    window.frames(30)
    assert (world.tick, window.shows(title), window.layout_faults()) == (opened_at, True, [])
    if way == "keys":
        window.press("RIGHT", "ENTER")
    elif way == "mouse":
        window.click(title)
    else:
        plug_in(window).tap("right", "a")
    window.frames(20)
    assert world.tick > opened_at + 15
    assert not window.shows(title)
    assert answers_in(simulation) == [(PANEL, second)]
    commands = list(simulation.recording().tape.commands())[opened_at:]
    assert not any(each.actions or any(each.stick) for (each,) in commands)
    assert hero not in [each.entity for each in used]
    assert replayed(app, simulation).state_hash() == simulation.state_hash()


def test_the_bar_lies_under_the_games_own(window):
    window.press("ENTER")
    window.frames(2)
    assert window.shows("Level 2")
    assert window.layout_faults() == []


def test_each_upgrade_does_what_it_says_and_only_one_on_offer_is_taken(app, rules, at_level_two):
    simulation = Simulation.load(app, at_level_two)
    world, hero = simulation.world, rules.player_of(simulation.world, 0)
    world.require(hero, rules.Experience).offer = ["level_up:vigour"]
    before = world.require(hero, Health).maximum
    simulation.step(Command.of(answer=(PANEL, "level_up:might")))
    assert rules.offered(world, 0) == ["level_up:vigour"]
    run(simulation, 2, Command.of(answer=(PANEL, "level_up:vigour")))
    assert world.require(hero, Health).maximum == before + 20


def test_a_fallen_hero_is_not_asked(app, rules, at_level_two):
    simulation = Simulation.load(app, at_level_two)
    hero = rules.player_of(simulation.world, 0)
    simulation.world.require(hero, Health).safe_until = 0
    simulation.world.send(Damage(hero, 1e6))
    simulation.step()
    assert simulation.world.get(hero, Position)
    assert rules.offered(simulation.world, 0) == []


def test_the_bot_answers_headless_without_loading_the_window():
    script = f"""
import sys
from ecs_game.api import *
from ecs_game.api.testing import mod_code, play_out
run = Simulation(create_app(mods=[{str(MOD)!r}]), Setup("theseus:endless", seed=2))
play_out(run, ticks=2400)
experience = mod_code("level_up").rules.experience_of(run.world, 0)
print(experience.level > 1, experience.offer, "arcade" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "True [] False\n", done.stderr
