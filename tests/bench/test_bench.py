"""Checks what the benchmark does and reports. How fast it is belongs in no test."""

import json
import pstats
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from ecs_game.api import InputError, Setup, Simulation
from ecs_game.api.testing import play_out
from ecs_game.cli import cli as command

QUICK = ("--ticks", 20, "--warm-up", 62)


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def bench(*arguments):
    result = run("bench", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.slow
def test_the_two_versions_of_the_horde_do_the_same_work():
    result = bench(
        "horde",
        "--enemies",
        2000,
        "--projectiles",
        2000,
        "--warm-up",
        70,
        "--ticks",
        60,
        "--compare",
    )
    ours, theirs = result["work_per_tick"], result["baseline_work_per_tick"]
    assert ours["hits"] == pytest.approx(theirs["hits"], rel=0.1)
    assert ours["poison_pulses"] == pytest.approx(theirs["poison_pulses"], rel=0.1)
    assert ours["hits"] > 20
    assert min(ours["replaced"], theirs["replaced"]) > 0
    assert result["scenario"] == "horde"
    assert (
        0 < result["physics_step_ms"]["p50"] < result["tick_ms"]["p50"] <= result["tick_ms"]["p99"]
    )
    assert result["baseline_tick_ms"]["p50"] > 0
    assert result["systems"]["daedalus:move_projectiles"].keys() == {"p50", "p99", "worst"}
    assert result["machine"]["cores"] >= 1


def test_the_arena_has_about_2_2_tiles_an_enemy_and_pillars():
    from ecs_game.bench.arena import Arena

    arena = Arena.for_crowd(5000, 0)
    assert arena.cells[1:-1, 1:-1].size / 5000 == pytest.approx(2.2, abs=0.05)
    assert 0.9 < len(arena.floor) / arena.cells[1:-1, 1:-1].size < 0.96


@pytest.mark.parametrize(
    ("scenario", "work", "a_tick"),
    [
        ("collision", "hits", 10),
        ("spawning", "replaced", 4),
        ("render", "damage_numbers", 200),
        ("insert", "inserted", 200),
        ("fragmented", "changed", 200),
        ("add-remove", "removed", 200),
        ("serialise", "loaded", 200),
        ("iterate", "moved", 272.5),
    ],
)
@pytest.mark.slow
def test_a_scenario_counts_the_work_that_it_did(scenario, work, a_tick):
    assert bench(scenario, "--entities", 200, *QUICK)["work_per_tick"][work] == a_tick


@pytest.mark.parametrize(
    "arguments",
    [
        ("horde-tuned", "--enemies", 200, "--projectiles", 200, *QUICK),
        ("projectiles", "--enemies", 200, "--projectiles", 200, *QUICK),
        ("status", "--enemies", 200, *QUICK),
        ("stage", "--ticks", 300, "--compare"),
        ("pathfinding", "--ticks", 2, "--warm-up", 0),
        ("boxes", "--enemies", 100, "--warm-up", 20, "--ticks", 20),
        ("theseus:endless", "--option", "wave=20", *QUICK),
    ],
)
@pytest.mark.slow
def test_the_other_scenarios_pass_their_own_checks(arguments):
    result = bench(*arguments, "--repeats", 2)
    assert (result["problems"], len(result["repeat_p50_ms"])) == ([], 2)
    assert any(result["work_per_tick"].values())


def test_a_run_that_did_no_work_fails():
    result = run("bench", "status", "--enemies", 50, "--ticks", 5, "--warm-up", 0)
    assert result.exit_code == 1
    assert "poison_pulses is 0" in result.output


def test_a_recording_is_a_scenario(games, tmp_path):
    simulation = Simulation(games, Setup("theseus:duel"), record=True)
    play_out(simulation, ticks=200)
    (tmp_path / "run").write_bytes(simulation.recording().to_bytes())
    result = bench(tmp_path / "run")
    assert result["ticks"] + result["warm_up"] == 200
    assert result["work_per_tick"]["as_recorded"] == 1


def test_a_trace_nests_systems_in_ticks_and_a_profile_opens(tmp_path):
    trace, profile = tmp_path / "trace.json", tmp_path / "profile"
    bench("--enemies", 100, "--projectiles", 100, *QUICK, "--trace", trace, "--profile", profile)
    events = json.loads(trace.read_text())["traceEvents"]
    assert sum(event["name"] == "tick" for event in events) == 20
    for event in events:
        if event["name"] == "tick":
            tick = event
        assert tick["ts"] <= event["ts"] <= event["ts"] + event["dur"] <= tick["ts"] + tick["dur"]
    assert "move_projectiles" in pstats.Stats(str(profile)).get_stats_profile().func_profiles


@pytest.mark.slow
def test_a_sweep_runs_each_size_and_plots_it(tmp_path):
    results = bench("--sweep", "200,100", *QUICK, "--plot", tmp_path / "plot.svg")["sweep"]
    assert [(result["enemies"], result["projectiles"]) for result in results] == [
        (100, 100),
        (200, 200),
    ]
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall("{*}polyline")) == 3


@pytest.mark.slow
def test_a_mods_scenario_is_swept_by_its_option_for_size():
    storm = ("bricks:storm", "--mod", Path(__file__).parents[2] / "examples/mods/bricks")
    results = bench(*storm, "--sweep", "30,700", "--ticks", 5, "--warm-up", 0)["sweep"]
    assert [result["work_per_tick"]["entities"] for result in results] == [30, 700]
    with pytest.raises(InputError, match="from 1 to 50000"):
        run("bench", *storm, "--sweep", "5,60000")
    with pytest.raises(InputError, match='no option "entities"'):
        run("bench", "bricks:play", *storm[1:], "--sweep", "5")


def test_a_run_is_plotted_by_system(tmp_path):
    bench("stage", "--ticks", 40, "--warm-up", 5, "--plot", tmp_path / "plot.svg")
    plot = ElementTree.parse(tmp_path / "plot.svg")
    assert any("step_physics" in text.text for text in plot.findall("{*}text"))
    assert len({path.get("fill") for path in plot.findall("{*}path")}) > 4


@pytest.fixture(scope="module")
def measured():
    return bench("fragmented", "--entities", 50, "--ticks", 200)


@pytest.mark.parametrize(
    ("turns", "repeats", "verdict"),
    [
        ([1.03] * 10, [1], "same"),
        ([1.2] * 10, [1], "slower"),
        ([0.8] * 10, [1], "faster"),
        ([1] * 8 + [5, 5], [1], "same"),  # a hiccup of the machine
        ([0.8, 1.5] * 5, [1], "same"),
        ([1.2] * 10, [1, 1.3], "same"),  # its own repeats were further apart than that
    ],
)
def test_comparing_two_results_allows_for_noise(measured, tmp_path, turns, repeats, verdict):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    old.write_text(
        json.dumps(measured | {"turn_ms": {"tick": [1] * 10}}), "utf-16"
    )  # as PowerShell does
    new.write_text(json.dumps(measured | {"turn_ms": {"tick": turns}, "repeat_p50_ms": repeats}))
    result = run("compare", old, new, "--json")
    assert json.loads(result.stdout)["changes"][0]["verdict"] == verdict
    assert result.exit_code == (verdict == "slower")


def test_results_of_different_work_are_not_compared(measured, tmp_path):
    (tmp_path / "old").write_text(json.dumps(measured))
    (tmp_path / "new").write_text(json.dumps(measured | {"enemies": 51}))
    with pytest.raises(InputError, match="different work"):
        run("compare", tmp_path / "old", tmp_path / "new")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2, "turn_ms": "of another shape"}, "is of version 2; update the game"),
        ({"turn_ms": {"tick": [1e308] * 10}}, "is not the output of `bench --json`"),
    ],
)
def test_a_result_that_cannot_be_compared_is_refused(measured, tmp_path, changes, cause):
    (tmp_path / "old").write_text(json.dumps(measured))
    (tmp_path / "new").write_text(json.dumps(measured | changes))
    with pytest.raises(InputError, match=cause):
        run("compare", tmp_path / "old", tmp_path / "new", "--json")


@pytest.mark.parametrize("sizes", ["0", "10,,20", "ten", "100001", "0000000019999999999"])
def test_a_sweep_is_refused_unless_each_size_is_in_range(sizes):
    with pytest.raises(InputError, match="--sweep: write it as"):
        run("bench", "horde", "--sweep", sizes)


def test_an_option_that_would_be_ignored_is_refused():
    with pytest.raises(InputError, match="--compare: does not apply to insert"):
        run("bench", "insert", "--compare")
