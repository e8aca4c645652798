"""What a run starts from, the actions that it takes, and its clones."""

import warnings

import numpy as np
import pytest

from ecs_game.api import (
    Command,
    FloatRange,
    Health,
    InputError,
    Mode,
    Option,
    Recording,
    Replay,
    Setup,
    Simulation,
    WeaponType,
    create_app,
    spawn,
)
from ecs_game.api.testing import play_out, run


@pytest.fixture(scope="module")
def tuned():
    drag = Option(label="Drag", choices=FloatRange(0, 2, default=0.5))
    mode = Mode(
        id="a:lab",
        title="Lab",
        start=lambda world: None,
        options={"drag": drag},
        difficulties=("calm", "wild"),
    )
    return create_app({"a": lambda app: app.add_mode(mode)}, features=())


def rerun(app, recording):
    replay = Replay(app, recording)
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None
    return replay.simulation.state_hash()


def test_a_float_option_takes_any_number_in_its_range_and_is_saved(tuned):
    assert Simulation(tuned, Setup("a:lab")).world.option("drag") == 0.5
    simulation = Simulation(tuned, Setup("a:lab", options={"drag": np.float64(1.234)}))
    assert Simulation.load(tuned, simulation.save()).world.option("drag") == 1.234


@pytest.mark.parametrize("value", [2.01, -1, float("nan"), "1", None])
def test_a_float_option_states_its_range(tuned, value):
    with pytest.raises(InputError, match="drag must be a number from 0 to 2"):
        Simulation(tuned, Setup("a:lab", options={"drag": value}))


def test_a_mode_names_its_own_difficulties(tuned):
    assert Simulation(tuned, Setup("a:lab")).world.setup.difficulty == "calm"
    assert Simulation(tuned, Setup("a:lab", difficulty="wild")).world.setup.difficulty == "wild"
    with pytest.raises(InputError, match="no difficulty 'hard'"):
        Simulation(tuned, Setup("a:lab", difficulty="hard"))


def test_an_override_changes_one_run_and_not_the_app(app):
    overrides = {"entity.theseus:slime.Health.maximum": 7, "Weapon.slime_lunge.damage": np.int64(9)}
    changed, plain = (
        Simulation(app, Setup("sandbox:empty", overrides=each)).world for each in (overrides, {})
    )
    for world, health, damage in ((changed, 7, 9), (plain, 30, 5)):
        assert world.require(spawn(world, "theseus:slime", 0, 0), Health).maximum == health
        assert world.catalog.get(WeaponType, "theseus:slime_lunge").damage == damage


def test_saves_and_recordings_keep_the_overrides(games):
    setup = Setup("theseus:endless", overrides={"entity.slime.Movement.speed": 90})
    changed, plain = Simulation(games, setup, record=True), Simulation(games, Setup(setup.mode))
    play_out(changed, ticks=120)
    changed = Simulation.load(games, changed.save())
    play_out(changed, ticks=120)
    play_out(plain, ticks=240)
    recording = Recording.from_bytes(changed.recording().to_bytes())
    assert recording.setup.overrides == setup.overrides
    assert rerun(games, recording) == changed.state_hash() != plain.state_hash()


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"entity.slime": 1}, r"SECTION\.ID\.FIELD"),
        ({"entitty.slime.Health.maximum": 1}, "entity"),
        ({"entity.slimy.Health.maximum": 1}, "no entity 'slimy'"),
        ({"weapon.slime_lunge.damaje": 1}, "damage"),
        ({"weapon.slime_lunge.damage": "much"}, r"weapon\.slime_lunge\.damage"),
        ({"weapon.slime_lunge.damage": object()}, r"weapon\.slime_lunge\.damage"),
        ({"entity.slime.Sprite.name": "nothing"}, "nothing"),
        ({f"a.b.{number}": 1 for number in range(1001)}, "at most 1,000"),
        ({7: 1}, "7"),
    ],
)
def test_a_bad_override_is_named(app, overrides, message):
    with pytest.raises(InputError, match=message):
        Simulation(app, Setup("sandbox:empty", overrides=overrides))


def test_a_clone_goes_on_exactly_as_the_original_and_shares_nothing(games):
    original = Simulation(games, Setup("theseus:horde", 2), record=True)
    play_out(original, ticks=300)
    twin, rebel = original.clone(), original.clone()
    run(rebel, 100, Command.of(move=(-1, 0)))
    for simulation in (original, twin):
        run(simulation, 100, Command.of(move=(1, 0)))
    assert twin.state_hash() == original.state_hash() != rebel.state_hash()
    assert rerun(games, twin.recording()) == original.state_hash()


def test_an_action_works_with_or_without_its_namespace_and_an_unknown_one_warns(games):
    def after(action):
        simulation = Simulation(games, Setup("theseus:story"))
        run(simulation, 5, Command.of(aim=(0, 0), actions=[action]))
        return simulation.state_hash()

    with pytest.warns(UserWarning, match="no action 'shot'.*shoot"):
        missed = after("shot")
    assert after("theseus:shoot") == after("shoot") != missed


def test_the_shipped_bots_use_only_their_modes_actions(games):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        for mode in games.modes:
            simulation = Simulation(games, Setup(mode))
            play_out(simulation, ticks=150)
            assert simulation.world.tick > 0
