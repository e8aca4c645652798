"""Sweeps in other processes: on this machine's cores, and on a Dask cluster on loopback."""

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import weakref
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import psutil
import pytest

import ecs_game
from ecs_game.api import InputError, create_app
from ecs_game.api.sweeps import sweep

MODE = "walk:about"


def wait_until(is_true):
    deadline = time.monotonic() + 120
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler. `add_worker` starts a process, with a user folder of its own."""
    from distributed import LocalCluster

    with ExitStack() as stack:
        started = stack.enter_context(
            LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        )

        def add_worker(**env):
            command = [sys.executable, "-P", "-m", "dask", "worker", started.scheduler_address]
            command += ["--no-nanny", "--nthreads=1", "--host=127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
            env = os.environ | {"ECS_GAME_HOME": str(tmp_path / "worker")} | env
            worker = stack.enter_context(subprocess.Popen(command, env=env))
            stack.callback(worker.kill)
            return worker

        started.add_worker = add_worker
        yield started


@pytest.mark.parametrize("game", ["walk", pytest.param("theseus", marks=pytest.mark.slow)])
def test_one_job_two_jobs_and_a_cluster_that_loses_a_worker_agree(cluster, walk, tmp_path, game):
    workers, out = [cluster.add_worker(), cluster.add_worker()], tmp_path / "rows.csv"
    app = create_app(mods=[walk], features=()) if game == "walk" else create_app(mods=[walk])
    mode, varied = MODE, {"options": {"fault": ["none", "raise"]}}
    if game == "theseus":
        mode, damage = "theseus:endless", {"weapon.theseus:fireball.damage": [10, 40]}
        varied = {"overrides": damage, "player": "regular", "ticks": 1200}

    def rows(**where):
        result = sweep(app, mode, range(100), out=out, overwrite=True, **varied, **where)
        assert len(result.rows) == 200
        return out.read_text()

    def meddle(done, total):
        if done == 1:  # by now, only what has travelled can serve
            shutil.rmtree(walk)
        if done == 100:
            workers[0].kill()

    alone = rows(jobs=1)
    assert len(set(pd.read_csv(out)["state_hash"].dropna())) >= 100
    assert rows(jobs=2) == alone
    wait_until(lambda: len(cluster.scheduler.workers) == 2)
    assert rows(scheduler=cluster.scheduler_address, progress=meddle) == alone
    wait_until(lambda: len(cluster.scheduler.workers) == 1)
    assert len(list((tmp_path / "worker").rglob("plugin.py"))) == 1


def test_a_worker_with_another_version_is_refused(cluster, walk, tmp_path):
    root, other = Path(ecs_game.__file__).parent.parent, tmp_path / "other"
    shutil.copytree(root / "ecs_game", other / "ecs_game", ignore=shutil.ignore_patterns("*.nb?"))
    for name in ("resources", "maps"):
        shutil.copytree(root / name, other / name, ignore=shutil.ignore_patterns("*.ogg", "*.png"))
    with (other / "ecs_game/core/clock.py").open("a") as file:
        file.write("TICK_RATE += 1\n")
    cluster.add_worker(PYTHONPATH=str(other))
    app, out = create_app(mods=[walk], features=()), tmp_path / "rows.csv"
    with pytest.raises(InputError, match=r"worker tcp://127.0.0.1:\d+ has another version"):
        sweep(app, MODE, range(4), out=out, scheduler=cluster.scheduler_address)
    assert not out.exists()


def test_a_mod_that_does_not_load_in_a_worker_stops_the_sweep(walk, monkeypatch):
    with (walk / "plugin.py").open("a") as file:
        file.write('if "IN_WORKER" in os.environ: import a_library_of_mine\n')
    app = create_app(mods=[walk], features=())
    monkeypatch.setenv("IN_WORKER", "1")
    with pytest.raises(InputError, match=r"a worker cannot load.*a_library_of_mine"):
        sweep(app, MODE, range(9), jobs=2)


SCRIPT = """
import gc
import json
from dataclasses import dataclass
import numpy as np
from ecs_game.api import *
from ecs_game.api.sweeps import sweep

@component("mine:Heat", columns=True)
@dataclass
class Heat:
    degrees: float = 0.0
    state: str = "cold"

HOT = name_code("hot")

@kernel(parallel=True)
def warm(heats, by):
    for row in prange(len(heats)):
        heats[row].degrees += by
        heats[row].state = HOT

def heat(world):
    warm(world.columns(Heat), world.random("mine:heat").random())
    if world.setup.seed == 2 and world.tick == 1:
        __import__("os")._exit(9)

def plugin(app):
    app.add_component(Heat)
    app.add_system(heat)
    app.add_mode(Mode(id="mine:a", title="A", start=lambda world: world.spawn_batch(9000, Heat())))

app = create_app({"mine": plugin}, features=())
here = sweep(app, "mine:a", [0, 1], player="idle", ticks=3, jobs=1).rows
print(json.dumps([here, sweep(app, "mine:a", range(4), player="idle", ticks=3, jobs=2).rows]))
"""


@pytest.mark.slow
def test_a_plain_script_sweeps_after_a_parallel_kernel_and_outlives_a_crash(tmp_path):
    (script := tmp_path / "experiment.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    here, there = json.loads(done.stdout)
    assert here == there[:2]
    assert [row["outcome"] for row in there] == ["running", "running", "error", "running"]
    assert "worker died" in there[2]["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
@pytest.mark.parametrize("how", ["SIGINT", pytest.param("SIGKILL", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_stopped_sweep_leaves_its_rows_and_no_worker(command, walk, tmp_path, how):
    out = tmp_path / "rows.csv"
    arguments = ["sweep", MODE, f"--mod={walk}", f"--out={out}"]
    with subprocess.Popen(
        [sys.executable, "-m", "ecs_game", *arguments, "--seeds=0-29999", "--jobs=2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: out.exists() and out.read_text("utf-8").count("v1-") > 20)
        finally:
            children = psutil.Process(process.pid).children(recursive=True)
            (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
        errors = process.communicate(timeout=60)[1]  # the workers hold the pipe too
    assert len(children) >= 2
    if how == "SIGINT":
        assert (process.returncode, errors.count("\n"), "resume" in errors) == (130, 1, True), (
            errors
        )
    assert command(*arguments, "--seeds=0-9,200000", "--jobs=1", "--json")[1]["resumed"] >= 9


def test_a_sweep_keeps_no_run_alive(walk):
    worlds = []

    def plugin(app):
        app.add_system(lambda world: worlds.append(weakref.ref(world)))

    def check(done, total):
        if done == total:
            gc.collect()
            assert len({world() for world in worlds} - {None}) <= 1

    app = create_app({"mine": plugin}, mods=[walk], features=())
    sweep(app, MODE, range(30), ticks=1, jobs=1, progress=check)
    assert len(worlds) == 30


@pytest.mark.own_process
@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_memory_is_flat_over_2000_runs(games, tmp_path, jobs):
    sizes = {}

    def measure(done, total):
        if done in (200, 1000, 1999):
            family = [psutil.Process(), *psutil.Process().children()]
            sizes[done] = {process.pid: process.memory_info().rss / 2**20 for process in family}

    varied = {"overrides": {"weapon.theseus:fireball.damage": [10, 40]}, "ticks": 300}
    out = tmp_path / "rows.csv"
    sweep(games, "theseus:endless", range(1000), out=out, jobs=jobs, progress=measure, **varied)
    print({done: [round(size) for size in each.values()] for done, each in sizes.items()})
    assert sizes[200].keys() == sizes[1999].keys()
    assert max(sizes[1999][pid] - size for pid, size in sizes[200].items()) < 15
