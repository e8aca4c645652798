import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    AI,
    Command,
    InputError,
    Mood,
    Position,
    Recording,
    Replay,
    Setup,
    Simulation,
    create_app,
    make_players,
)
from ecs_game.api.testing import play_out

FIGHT = Setup("theseus:endless", seed=4, options={"wave": 20})


def replayed(app, recording, **options):
    replay = Replay(app, Recording.from_bytes(recording.to_bytes()), **options)
    while not replay.finished:
        replay.step()
    return replay


@pytest.fixture(scope="module")
def recorded(games):
    simulation = Simulation(games, FIGHT, record=True)
    play_out(simulation, ticks=720)
    return simulation


def test_a_seed_gives_one_hash_in_any_process_and_from_its_recording(games, cli, tmp_path):
    simulation = Simulation(games, Setup("theseus:story", seed=7))
    play_out(simulation, ticks=900)
    file = tmp_path / "run.ecsrec"
    arguments = ("theseus:story", "--seed", 7, "--ticks", 900, "--record", file, "--json")
    there = cli("simulate", *arguments, env={"PYTHONHASHSEED": "1"})
    again = cli("replay", file, "--headless", "--json", env={"PYTHONHASHSEED": "2"})
    assert json.loads(there.stdout)["state_hash"] == simulation.state_hash()
    assert (again.returncode, again.stdout) == (0, there.stdout)


def test_another_seed_gives_another_run(games, recorded):
    other = Simulation(games, Setup(FIGHT.mode, seed=5, options=FIGHT.options))
    play_out(other, ticks=720)
    assert other.stats() != recorded.stats()


def test_two_interleaved_worlds_match_their_solo_runs(games):
    setups = [FIGHT, Setup("theseus:story", seed=2)]
    solo = []
    for setup in setups:
        simulation = Simulation(games, setup)
        play_out(simulation, ticks=400)
        solo.append(simulation.state_hash())
    pair = [Simulation(games, setup) for setup in setups]
    bots = [make_players(simulation.mode)[0] for simulation in pair]
    for _ in range(400):
        for simulation, bot in zip(pair, bots, strict=True):
            simulation.step(bot(simulation.world))
    assert [simulation.state_hash() for simulation in pair] == solo


CONTINUE = """
import sys
from pathlib import Path
from ecs_game.api import Simulation, create_app
from ecs_game.api.testing import play_out
simulation = Simulation.load(create_app(), Path(sys.argv[1]).read_bytes())
play_out(simulation, ticks=600)
Path(sys.argv[2]).write_bytes(simulation.recording().to_bytes())
print(simulation.state_hash())
"""


def test_a_run_saved_mid_fight_goes_on_alike_in_a_new_process_and_still_replays(games, tmp_path):
    simulation = Simulation(games, FIGHT, record=True)
    play_out(simulation, ticks=330)
    assert sum(mind.mood != Mood.IDLE for _, mind in simulation.world.query(AI)) > 10
    (tmp_path / "save").write_bytes(simulation.save())
    play_out(simulation, ticks=600)
    assert simulation.world.tick == 930

    command = [sys.executable, "-c", CONTINUE, tmp_path / "save", tmp_path / "recording"]
    there = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (there.stdout.strip(), there.stderr) == (simulation.state_hash(), "")
    replay = replayed(games, Recording.from_bytes((tmp_path / "recording").read_bytes()))
    assert (replay.diverged_at, replay.simulation.state_hash()) == (None, simulation.state_hash())


@pytest.mark.parametrize("mode", ["theseus:story", "theseus:horde", "theseus:duel"])
def test_every_mode_loads_as_it_was_saved(games, mode):
    simulation = Simulation(games, Setup(mode, seed=1))
    play_out(simulation, ticks=360)
    loaded = Simulation.load(games, simulation.save())
    for each in (simulation, loaded):
        play_out(each, "random", ticks=200)
    assert loaded.state_hash() == simulation.state_hash()


@given(st.floats(0, 1, exclude_max=True))
def test_a_cut_off_recording_is_refused_as_such(recorded, share):
    data = recorded.recording().to_bytes()
    with pytest.raises(InputError, match=r"cut off|empty"):
        Recording.from_bytes(data[: int(len(data) * share)])


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_recording_with_any_byte_altered_is_refused(recorded, share, flip):
    data = bytearray(recorded.recording().to_bytes())
    data[int(len(data) * share**4)] ^= flip
    with pytest.raises(InputError, match=r"altered|cut off|not a Daedalus recording"):
        Recording.from_bytes(bytes(data))


def test_a_save_is_not_taken_for_a_recording(games):
    with pytest.raises(InputError, match="not a Daedalus recording"):
        Recording.from_bytes(Simulation(games, FIGHT).save())


def test_after_a_rule_is_tuned_a_recording_no_longer_checks_but_can_be_watched(recorded, tmp_path):
    (tmp_path / "tuning.toml").write_text('[entity."theseus:hero"]\nMovement = { speed = 60 }\n')
    tuned = create_app({"tuning": lambda app: app.add_assets(tmp_path)})
    drifted = replayed(tuned, recorded.recording())
    watched = replayed(tuned, recorded.recording(), resync=True)
    assert drifted.diverged_at == 0
    assert drifted.simulation.state_hash() != recorded.state_hash()
    assert watched.simulation.stats() == recorded.stats()
    assert watched.simulation.world.query(Position) == recorded.world.query(Position)


def test_a_long_recording_survives_a_save_and_keeps_every_command(app):
    simulation = Simulation(app, Setup("sandbox:empty"), record=True)
    sent = [Command.of(aim=(tick // 2 if tick % 7 else tick, 0)) for tick in range(4000)]
    for tick, command in enumerate(sent):
        if tick == 2500:
            simulation = Simulation.load(app, simulation.save())
        simulation.step(command)
    replay, seen = Replay(app, Recording.from_bytes(simulation.recording().to_bytes())), []
    while not replay.finished:
        replay.step()
        seen.append(replay.simulation.world.commands[0])
    assert (seen, replay.diverged_at) == (sent, None)


def test_a_run_that_outlasts_the_longest_recording_still_saves(app, monkeypatch):
    monkeypatch.setattr("ecs_game.core.recorder.MAX_RECORDING_TICKS", 120)
    simulation = Simulation(app, Setup("sandbox:empty"), record=True)
    for ticks in (150, 50):
        play_out(simulation, "random", ticks=ticks)
        simulation = Simulation.load(app, simulation.save())
    replay = replayed(app, simulation.recording())
    assert (simulation.world.tick, replay.simulation.world.tick) == (200, 120)
    assert replay.diverged_at is None


def test_a_stretch_that_the_new_rules_cannot_run_is_skipped_when_watched(recorded, tmp_path):
    (tmp_path / "tuning.toml").write_text('[entity."theseus:hero"]\nMovement = { speed = 60 }\n')

    def plugin(app):
        app.add_assets(tmp_path)
        app.add_system(lambda world: 1 / (world.tick - 100), name="divide")

    changed = create_app({"tuning": plugin})
    with pytest.raises(ZeroDivisionError):
        replayed(changed, recorded.recording())
    watched = replayed(changed, recorded.recording(), resync=True)
    assert watched.simulation.stats() == recorded.stats()
