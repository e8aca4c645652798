"""Recordings are rerun, and none is believed."""

import dataclasses
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from ecs_game.api import Command, Recording, Setup, Simulation
from ecs_game.api.testing import play_out, run
from ecs_game.core.tape import MAX_RECORDING_TICKS, Span
from ecs_game.net.leaderboard.eligibility import proof_of, why_unranked
from ecs_game.net.leaderboard.local import kept_off_by
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.rerun import judge

INSANE = {"difficulty": "insane"}
OVERRIDES = {"entity.theseus:hero.Health.maximum": 5}


def claim(recording, score=1.0, tiebreak=0.0, **more):
    fields = {"mode": recording.setup.mode, "difficulty": recording.setup.difficulty} | more
    return Submission(
        name="Ann", score=score, tiebreak=tiebreak, replay=recording.to_bytes(), **fields
    )


def altered(recording, setup=None, **tape):
    setup = dataclasses.replace(recording.setup, **setup or {})
    return Recording(msgspec.structs.replace(recording.tape, setup=setup, **tape))


def test_a_true_score_is_verified_and_gains_its_tiebreak(games, short_run):
    verdict = judge(games, claim(short_run, tiebreak=None))
    assert (verdict.status, verdict.tiebreak) == ("verified", 0)


@pytest.mark.parametrize(
    "lie",
    [
        {"score": 2.0},
        {"tiebreak": 9.0},
        {"table": "x"},
        {"difficulty": "easy"},
        {"mode": "theseus:horde"},
    ],
)
def test_a_score_that_the_recording_does_not_give_is_not(games, short_run, lie):
    assert judge(games, claim(short_run, **lie)).status == "unverified"


def test_a_run_that_drifts_stays_unverified(games, short_run):
    drifted = altered(short_run, hashes=short_run.tape.hashes | {120: "another processor"})
    verdict = judge(games, claim(drifted))
    assert (verdict.status, "tick 120" in verdict.reason) == ("unverified", True)


def test_a_map_is_never_opened_nor_a_keyframe_believed(games, short_run, tmp_path, monkeypatch):
    monkeypatch.setattr(Simulation, "_prepare", lambda *_: pytest.fail("it began the run"))
    for path in (str(tmp_path / "private.tmx"), ""):
        verdict = judge(games, claim(altered(short_run, {"map": path})))
        assert (verdict.status, "custom map" in verdict.reason) == ("excluded", True)


def test_mods_and_a_later_start_are_excluded(games, short_run):
    assert judge(games, claim(altered(short_run, mods={"cheats": "1.0"}))).status == "excluded"
    later = Simulation(games, Setup("theseus:endless", options={"wave": 30}), record=True)
    run(later, 5)
    assert judge(games, claim(later.recording(), 30.0)).status == "excluded"


def test_a_run_with_changed_content_is_excluded(games, short_run):
    setup = dataclasses.replace(short_run.setup, overrides=OVERRIDES)
    simulation = Simulation(games, setup, record=True)
    play_out(simulation, "idle")
    (score,) = simulation.mode.scoring.of(simulation.world)
    honest = claim(simulation.recording(), score.value, score.tiebreak)
    verdict = judge(games, honest)
    assert (verdict.status, "changed content" in verdict.reason) == ("excluded", True)
    assert kept_off_by(simulation) == "changed content"  # so the game never sends it

    concealed = altered(simulation.recording(), {"overrides": {}})
    assert judge(games, claim(concealed, score.value, score.tiebreak)).status == "unverified"


def test_the_players_own_files_are_unranked(games):
    mode = dataclasses.replace(games.mode("theseus:endless"), files={"words": str})
    assert why_unranked(mode, Setup(mode.id, extras={"words": "a"}), ()) == "your own words"
    assert why_unranked(mode, Setup(mode.id, extras={"profile": "a"}), ()) == ""


@pytest.mark.parametrize(
    "setup", [{"options": {"wave": 10**9}}, {"options": {"x": 1}}, {"seed": -1}]
)
def test_an_impossible_setup_is_not_run(games, short_run, setup):
    assert judge(games, claim(altered(short_run, setup))).status == "unverified"


def test_ticks_after_the_end_do_not_make_a_new_run(games, short_run):
    simulation = Simulation(games, short_run.setup, record=True)
    run(simulation, short_run.ticks + 30)
    padded = judge(games, claim(simulation.recording()))
    assert padded.fingerprints == judge(games, claim(short_run)).fingerprints != []


def test_an_unfinished_race_is_not_a_fast_one(games):
    simulation = Simulation(games, Setup("theseus:story"), record=True)
    run(simulation, 6)
    assert "before its run has ended" in judge(games, claim(simulation.recording(), 0.1)).reason


def test_a_run_that_was_saved_and_continued_is_verified_from_its_proof(games):
    simulation = Simulation(games, Setup("theseus:endless", 3, "hard"), record=True)
    play_out(simulation, ticks=300)
    simulation = Simulation.load(games, simulation.save())
    play_out(simulation, ticks=300)
    [score] = simulation.mode.scoring.of(simulation.world)
    proof = proof_of(simulation.recording())
    assert len(proof) < len(simulation.recording().to_bytes())
    verdict = judge(games, claim(Recording.from_bytes(proof), score.value, score.tiebreak))
    assert verdict.status == "verified"


def test_the_server_verifies_in_its_worker_and_keeps_the_place(server, short_run):
    honest = server.post("Honest", 1, short_run.to_bytes(), **INSANE)[1]
    assert (honest["status"], honest["verified"]) == ("pending", False)
    broken = server.post("Broken", 2, short_run.to_bytes()[:-9], **INSANE)[1]
    for number in range(12):
        server.post(f"Liar {number}", 1000 + number, **INSANE)
    assert server.verdict(honest["run_id"])["verified"]
    assert "cut off" in server.verdict(broken["run_id"])["reason"]
    rows = server.rows(limit=10, **INSANE)
    assert (len(rows), rows[0]) == (10, ("Liar 11", 1011, False))
    assert ("Honest", 1, True) in rows
    assert ("Broken", 2, False) in server.rows(limit=100, **INSANE)
    assert "✓ Verified" in server.request("GET", "/?mode=theseus:endless&difficulty=insane")[1]


def test_a_score_verified_under_earlier_rules_stays_so(start_server, tmp_path, short_run):
    sample = Path(__file__).parents[2] / "formats/samples/0.1/leaderboard.sqlite"
    with closing(sqlite3.connect(shutil.copy(sample, tmp_path / "scores.sqlite"))) as database:
        run_ids = dict(database.execute("SELECT name, run_id FROM scores"))
    server = start_server()
    old = altered(short_run, edition=1, hashes=short_run.tape.hashes | {60: "other rules"})
    assert server.post("Ann", 1, old.to_bytes(), run_id=run_ids["Ann"], **INSANE)[1]["verified"]
    waiting = server.verdict(run_ids["Di"])
    assert waiting["verified"] or "an earlier edition" in waiting["reason"]
    assert ("Ann", 1, True) in server.rows(**INSANE)


def test_a_rerun_is_cut_off_at_its_time(start_server, short_run):
    server = start_server("--rerun-seconds", 1)
    endless = altered(
        short_run, spans=[Span(MAX_RECORDING_TICKS, (Command(),))], hashes={MAX_RECORDING_TICKS: ""}
    )
    receipt = server.post("Ann", 1, endless.to_bytes(), **INSANE)[1]
    assert server.verdict(receipt["run_id"])["reason"] == "the rerun took more than 1 s"
    assert server.rows(**INSANE) == [("Ann", 1, False)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_rerun_is_cut_off_at_its_memory(start_server, short_run):
    server = start_server("--rerun-memory", 256)
    bomb = altered(short_run, {"extras": {"padding": " " * 130 * 2**20}}).to_bytes()
    assert len(bomb) < 100_000
    receipt = server.post("Ann", 1, bomb, **INSANE)[1]
    assert "memory" in server.verdict(receipt["run_id"])["reason"]


@pytest.mark.slow
def test_a_whole_run_of_every_scored_mode_is_verified(server, games):
    for mode in games.modes.values():
        if mode.scoring:
            simulation = Simulation(games, Setup(mode.id, 1, "beginner"), record=True)
            play_out(simulation, ticks=216_000)  # an hour
            for score in mode.scoring.of(simulation.world) or pytest.fail(f"{mode.id}: no score"):
                proof, started = proof_of(simulation.recording()), time.monotonic()
                receipt = server.post(
                    "Bot",
                    score.value,
                    proof,
                    mode=mode.id,
                    difficulty="beginner",
                    tiebreak=score.tiebreak,
                    table=score.table,
                )[1]
                verdict = server.verdict(receipt["run_id"])
                assert verdict["verified"], (mode.id, verdict["reason"])
                seconds = time.monotonic() - started
                print(f"{mode.id}: {simulation.world.tick} ticks, {len(proof)} B, {seconds:.0f} s")
