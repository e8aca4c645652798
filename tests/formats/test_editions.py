"""Recordings made under another edition of the rules."""

import json
from pathlib import Path

import msgspec
import pytest

from ecs_game.api import Outcome, Recording, Replay, Setup, Simulation, create_app
from ecs_game.api.testing import play_out, run
from ecs_game.core.tape import RULES_EDITION
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.rerun import judge

FIRST_RELEASE = Path(__file__).with_name("samples") / "0.1"


def changed(recording, **fields):
    return Recording(msgspec.structs.replace(recording.tape, **fields))


def finished(replay):
    while not replay.finished:
        replay.step()
    return replay


@pytest.fixture(scope="module")
def unfinished(games):
    simulation = Simulation(games, Setup("theseus:endless"), record=True)
    run(simulation, 90)
    return simulation.recording()


def test_a_recording_names_the_edition_that_its_run_began_under(games, unfinished):
    assert Recording.from_bytes(unfinished.to_bytes()).edition == RULES_EDITION > 1
    old_save = (FIRST_RELEASE / "home/saves/theseus-endless.ecssnap").read_bytes()
    continued = Simulation.load(games, old_save)
    play_out(continued, ticks=5)
    assert Simulation.load(games, continued.save()).recording().edition == 1


def test_an_earlier_one_plays_to_its_own_ending_and_the_check_says_why_it_fails(cli):
    name = "theseus-endless.ecsrec"
    facts = json.loads((FIRST_RELEASE / "expected.json").read_bytes())["recordings"][name]
    result = cli("replay", FIRST_RELEASE / name, "--headless", "--json")
    report = json.loads(result.stdout)
    assert (report["ticks"], report["outcome"]) == (facts["tick"], facts["outcome"])
    assert result.returncode == 1
    assert "cannot be checked, because the run began under an earlier edition" in result.stderr


def test_new_rules_do_not_give_an_unfinished_run_an_ending(unfinished):
    def lose(world):
        world.outcome = Outcome.LOST

    harsh = create_app({"harsh": lambda app: app.add_system(lose)})
    replay = finished(Replay(harsh, changed(unfinished, edition=1), resync=True))
    assert (replay.diverged_at, replay.simulation.world.outcome) == (60, Outcome.RUNNING)


def test_an_error_before_the_first_hash_is_skipped_only_in_another_edition(unfinished):
    app = create_app({"new": lambda app: app.add_system(lambda w: 1 / (w.tick - 9), name="new")})
    assert finished(Replay(app, changed(unfinished, edition=1), resync=True)).diverged_at == 10
    with pytest.raises(ZeroDivisionError):
        finished(Replay(app, unfinished, resync=True))


@pytest.mark.parametrize(
    ("edition", "differs", "status", "reason"),
    [
        (1, False, "verified", ""),
        (1, True, "unverified", "an earlier edition of the rules"),
        (RULES_EDITION, True, "unverified", "differs from the recording at tick 60"),
        (RULES_EDITION + 1, True, "pending", "the server needs an update"),
    ],
)
def test_the_score_server_names_the_edition(games, unfinished, edition, differs, status, reason):
    hashes = unfinished.tape.hashes | ({60: "other rules"} if differs else {})
    proof = changed(unfinished, edition=edition, hashes=hashes).to_bytes()
    verdict = judge(games, Submission("theseus:endless", "easy", "Ann", 1, replay=proof))
    assert (verdict.status, reason in verdict.reason) == (status, True)
