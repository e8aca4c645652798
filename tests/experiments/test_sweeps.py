"""`sweep`, as a function and as a command."""

import doctest
import statistics
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from ecs_game.api import (
    InputError,
    Mode,
    Recording,
    Replay,
    Setup,
    Simulation,
    create_app,
)
from ecs_game.api.sweeps import sweep
from ecs_game.api.testing import play_out

MODE, STRIDE = "walk:about", "gait.walk:main.stride"


@pytest.fixture
def walker(walk):
    return create_app(mods=[walk], features=())


@pytest.fixture
def run(command, walk, tmp_path):
    """`ecs-game sweep` of the walk, into rows.csv."""
    fixed = ("--mod", walk, "--jobs", 1, "--out", tmp_path / "rows.csv")
    return lambda *arguments: command("sweep", MODE, *fixed, *arguments)


class StopError(Exception):
    pass


def stop_after(runs):
    def progress(done, total):
        if done == runs:
            raise StopError

    return progress


def test_the_docstrings_example_runs_as_shown():
    (test,) = doctest.DocTestFinder().find(sweep, globs={"sweep": sweep})
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 4)


def test_each_row_is_the_run_that_its_values_give(games):
    damage = "weapon.theseus:fireball.damage"
    varied = {"options": {"wave": [2, 5]}, "overrides": {damage: [1, 90]}}
    rows = sweep(
        games, "theseus:endless", [4], difficulties=["hard"], ticks=400, jobs=1, **varied
    ).rows
    assert len({row["state_hash"] for row in rows}) == 4
    for row in rows:
        options, overrides = {"wave": row["wave"]}, {damage: row[damage]}
        alone = Simulation(games, Setup("theseus:endless", 4, "hard", None, options, {}, overrides))
        play_out(alone, "bot", 400)
        assert (row["state_hash"], row["kills"]) == (alone.state_hash(), alone.stats()["kills"])
        assert row["stats.wave"] == alone.stats()["wave"]


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_pandas_reads_the_file_as_it_is(walker, tmp_path, name):
    out, options = tmp_path / name, {"laps": [1, 2], "fault": ["raise"]}
    rows = sweep(walker, MODE, range(5), options=options, out=out, jobs=1).rows
    frame = pd.read_csv(out) if name == "rows.csv" else pd.read_json(out, lines=True)
    assert list(frame)[:6] == ["seed", "laps", "fault", "ticks", "outcome", "state_hash"]
    assert frame["laps"].tolist() == [1, 2] * 5
    assert frame["x"].dropna().tolist() == pytest.approx([row["x"] for row in rows if "x" in row])
    assert frame["late"].dropna().tolist() == ['a, "b"\nc é'] * 2
    assert frame["error"].notna().sum() == 2


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_file_cut_at_any_point_resumes_to_the_same_bytes(walker, tmp_path, name):
    out = tmp_path / name

    def again():
        return sweep(walker, MODE, range(5), out=out, jobs=1)

    again()
    whole = out.read_bytes()
    for length in range(whole.index(b"\n") + 1, len(whole) + 1, 5):
        out.write_bytes(whole[:length])
        assert again().resumed >= whole[:length].count(b"v1-") - 1
        assert out.read_bytes() == whole


def test_rows_are_written_as_they_finish_and_not_played_again(walker, tmp_path):
    out, seen = tmp_path / "rows.csv", []
    with pytest.raises(StopError):
        sweep(walker, MODE, range(9), out=out, jobs=1, progress=stop_after(5))
    assert pd.read_csv(out)["seed"].tolist() == [0, 1, 2, 3, 4]
    saved_again = b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n0", b"\r\n\r\n0") + b",,,\r\n"
    out.write_bytes(saved_again)
    result = sweep(walker, MODE, range(3, 9), out=out, jobs=1, progress=lambda *a: seen.append(a))
    assert (result.resumed, seen[0], seen[-1], len(seen)) == (2, (2, 6), (6, 6), 5)
    assert [row["seed"] for row in result.rows] == list(range(3, 9))
    assert pd.read_csv(out)["seed"].tolist() == list(range(9))
    assert sorted(path.name for path in tmp_path.glob("*rows*")) == [".rows.csv.lock", "rows.csv"]


@pytest.mark.parametrize(
    "change", ["ticks", "player", "column", "content", "foreign", "excel", "floats"]
)
def test_another_sweeps_file_is_refused_and_kept(run, walk, tmp_path, change):
    out = tmp_path / "rows.csv"
    assert run()[0] == 0
    if change == "content":
        (walk / "content.toml").write_text("[gait.main]\nstride = 2.0\n")
    if change in ("foreign", "excel"):
        out.write_text(
            "my,marks" if change == "foreign" else out.read_text("latin-1").replace(",", ";"),
            "latin-1",
        )
    if change == "floats":
        out.write_text(out.read_text("utf-8").replace("\n1,", "\n1.0,"), "utf-8")
    flags = {"ticks": ["--ticks=5"], "player": ["--player=idle"], "column": ["--option=laps=2"]}
    before, arguments = out.read_bytes(), flags.get(change, [])
    status, _, errors = run(*arguments)
    assert (status, "--overwrite" in errors, out.read_bytes()) == (2, True, before)
    assert run(*arguments, "--overwrite", "--json")[1]["resumed"] == 0


def test_a_changed_plugin_does_not_resume(tmp_path):
    def with_entities(count):
        mode = Mode(id="mine:a", title="A", start=lambda world: world.spawn_batch(count))
        app = create_app({"mine": lambda app: app.add_mode(mode)}, features=())
        return sweep(app, mode.id, [0], player="idle", ticks=1, out=tmp_path / "a.csv")

    assert [with_entities(1).resumed, with_entities(1).resumed] == [0, 1]
    with pytest.raises(InputError, match="another sweep"):
        with_entities(2)


def test_two_sweeps_cannot_write_one_file(walker, tmp_path):
    def start(progress):
        sweep(walker, MODE, [0], out=tmp_path / "rows.csv", progress=progress)

    with pytest.raises(InputError, match="another sweep is writing"):
        start(lambda done, total: start(None))


def test_a_run_that_raises_becomes_a_row_with_its_cause_and_a_recording(run, walk, tmp_path):
    status, report, errors = run("--seeds=0-3", "--option=fault=raise", "--json")
    assert (status, report["runs"], report["failed"]) == (0, 4, 1)
    assert "1 of 4 runs failed" in errors
    row = pd.read_csv(tmp_path / "rows.csv").iloc[2]
    assert (row["outcome"], row["ticks"]) == ("error", 3)
    assert row["error"].startswith("walk/plugin.py, line ")
    assert 'ValueError: tripped, over a "stone"; at tick 3, in walk:walk' in row["error"]
    recording = Recording.from_bytes((tmp_path / row["recording"]).read_bytes())
    replay = Replay(create_app(mods=[walk]), recording)
    with pytest.raises(ValueError, match="tripped"):
        for _ in range(4):
            replay.step()
    assert "3 of them from before" in run("--seeds=0-3", "--option=fault=raise")[1]
    assert len(pd.read_csv(tmp_path / "rows.csv")) == 4


def test_the_summary_has_students_and_wilsons_intervals(walker):
    for count, t in ((2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)):
        result = sweep(walker, MODE, range(count), jobs=1)
        xs, found = [row["x"] for row in result.rows], {e.figure: e for e in result.summary}
        margin = t * statistics.stdev(xs) / count**0.5
        assert found["x"].mean == found["halves.2"].mean == pytest.approx(statistics.mean(xs))
        assert found["x"].high - found["x"].mean == pytest.approx(margin, rel=1e-3)
    summary = sweep(walker, MODE, range(10), overrides={STRIDE: [0, 100]}, jobs=1).summary
    wins = [(e.varied[STRIDE], e.mean, e.low, e.high) for e in summary if e.figure == "won"]
    assert np.allclose(wins, [(0, 0, 0, 0.2775), (100, 1, 0.7225, 1)], atol=1e-4)


def test_the_command_prints_a_summary_and_draws_it(run, tmp_path):
    sets = ("--set", f"{STRIDE}=.5, 2", "--set", 'gait.main.name="a<b",trot')
    assert run(*sets)[0] == 2  # with one in quotes, all need them
    sets = (*sets[:3], 'gait.main.name="a<b","x,y"', "--set=gait.main.legs=[1,2],[]")
    status, out, _ = run(*sets, "--seeds=0-2,7,1", "--plot", tmp_path / "plot.svg")
    assert (status, "95%" in out, "32 runs" in out.replace("\n", "")) == (0, True, True)
    texts = [node.text for node in ElementTree.parse(tmp_path / "plot.svg").iter()]
    assert {"0.5, a<b, [1, 2]", "2, x,y, []", "won", "x"} <= set(texts)


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--seeds=9-0", "--seeds"),
        ("--seeds=-1", "--seeds"),
        ("--seeds=0-999999999999", "at most 1,000,000 runs"),
        ("--difficulty=easy,hrad", "hard"),
        ("--difficulty=easy,", "empty"),
        ("--option=laps=1,99", "from 1 to 8"),
        ("--option=lap=1", "laps"),
        ("--set=gait.main.strid=1", "stride"),
        ("--set=gait.main.stride=1,far", "gait.main.stride"),
        ("--set=gait.main.stride", "NAME=A,B"),
        ("--player=bot,exprt", "expert"),
        ("--out=rows.xlsx", ".csv or a .jsonl"),
        ("--plot=plot.png", ".svg"),
        ("--scheduler=nonsense://127.0.0.1:1", "no Dask scheduler"),
    ],
)
def test_bad_input_is_refused_before_any_run(run, tmp_path, argument, cause):
    status, _, errors = run(argument)
    assert (status, cause in errors, errors.count("\n")) == (2, True, 1), errors
    assert not (tmp_path / "rows.csv").exists()
