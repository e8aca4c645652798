"""`sweep`: many runs of a mode, on every core or on a cluster."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ecs_game.core.app import App
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.experiments.fingerprints import app_fingerprint, short_digest
from ecs_game.experiments.plans import OWN_COLUMNS, Key, Plan, Row, Run
from ecs_game.experiments.plots import plot_summary
from ecs_game.experiments.pools import LocalPool, Pool, core_count, finished
from ecs_game.experiments.result_files import ResultFile
from ecs_game.experiments.running import Result, play
from ecs_game.experiments.summaries import Estimate, summarise
from ecs_game.storage.writing import cannot_write, write_atomically

ROWS_VERSION = 1
MAX_JOBS = 1024


@dataclass(frozen=True, kw_only=True)
class SweepResult:
    """What `sweep` returns."""

    mode: str
    rows: list[dict[str, Any]]
    """One for each run, by seed and then by the varied values. `pandas.DataFrame` takes them."""
    summary: list[Estimate]
    """For each figure, an estimate for each combination of the varied values."""
    failed: int
    """How many runs raised. The row of each has an `error`."""
    resumed: int
    """How many of the rows were in the file already."""

    def plot(self, path: Path | str) -> None:
        """Draws the summary into an SVG file. Raises InputError if it cannot be written."""
        title = f"{self.mode}: {len(self.rows) - self.failed:,} runs"
        write_atomically(Path(path), plot_summary(title, self.summary))


def sweep(
    app: App,
    mode: str | Setup,
    seeds: Iterable[int],
    *,
    difficulties: Iterable[str] = (),
    options: Mapping[str, Iterable[Any]] | None = None,
    overrides: Mapping[str, Iterable[Any]] | None = None,
    player: str | Iterable[str] = "bot",
    ticks: int | None = None,
    out: Path | str | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SweepResult:
    """Plays every combination of the seeds and the other values, and returns a row for each run.

    `mode` is an id, or a `Setup` with all that stays the same. `options` and `overrides` give the
    values to try for each name, as in `Setup`. `player` is a kind that `make_players` knows, or a
    list of them. Each run goes to its end, or for `ticks`.

    Rows are added to `out`, a .csv or .jsonl file, as they finish. Runs that it has already are
    not played again, unless they failed or `overwrite` is set. A run that raises becomes a row
    with its `error` and the path of a `recording`.

    `jobs` is the number of processes: by default one for each core, while 1 plays them all in this
    one. With `scheduler`, the address of a Dask scheduler, they run on its workers, and `jobs`
    limits how many at once. `progress(done, total)` is called as they finish.

    Raises InputError, before any run, for a value that the mode does not take or a file that
    another sweep wrote, and later if a worker has another version of the game.

    >>> from ecs_game.api import create_app
    >>> damages = {"weapon.theseus:fireball.damage": [5, 50]}
    >>> result = sweep(create_app(), "theseus:duel", [7], overrides=damages, ticks=60, jobs=1)
    >>> [(row["seed"], row["weapon.theseus:fireball.damage"]) for row in result.rows]
    [(7, 5), (7, 50)]
    """
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be from 1 to {MAX_JOBS:,}, not {jobs}")
    base = Setup(mode) if isinstance(mode, str) else mode
    plan = Plan(app, base, seeds, difficulties, player, options or {}, overrides or {}, ticks)
    with ExitStack() as stack:
        table = _Table(plan, None if out is None else Path(out))
        if table.file:
            stack.enter_context(table.file.locked())
            table.resume([] if overwrite else table.file.read())
        done = resumed = sum(not table.lacks(labels) for labels in plan.labels())
        report = progress or (lambda done, total: None)
        report(done, len(plan))
        if done < len(plan):
            runs = (plan.run(labels) for labels in plan.labels() if table.lacks(labels))
            playing = _playing(plan, runs, len(plan) - done, jobs, scheduler)
            for run, result in stack.enter_context(playing):
                table.add(run, result)
                report(done := done + 1, len(plan))
        rows = table.finish()
    return SweepResult(
        mode=plan.mode.id,
        rows=rows,
        summary=summarise(rows, plan.varied),
        failed=sum(bool(row["error"]) for row in rows),
        resumed=resumed,
    )


@contextmanager
def _playing(
    plan: Plan, runs: Iterator[Run], count: int, jobs: int | None, scheduler: str | None
) -> Iterator[Iterator[tuple[Run, Result]]]:
    is_packaged = getattr(sys, "frozen", False)  # it has no Python to start
    processes = 1 if is_packaged else min(count, jobs or core_count())
    pool: Pool
    if scheduler is not None:
        try:
            from ecs_game.experiments.cluster import ClusterPool
        except ImportError as error:
            hint = 'pip install "daedalus-ecs-game[cluster]"'
            raise InputError(f"a scheduler needs Dask ({error}): {hint}") from None
        pool = ClusterPool(plan, scheduler, jobs)
    elif processes > 1:
        pool = LocalPool(plan, processes)
    else:
        yield ((run, play(plan.app, run)) for run in runs)
        return
    with closing(pool):
        yield finished(pool, runs)


class _Table:
    """The rows so far. They are kept as JSON, which takes a tenth of the memory."""

    def __init__(self, plan: Plan, path: Path | None) -> None:
        self._plan, self._id = plan, _sweep_id(plan)
        self.file = ResultFile(path, self._id, plan.varied) if path else None
        self._recordings = path.parent / "failed-runs" if path else None
        self._lines: dict[Key, str] = {}
        self._failed: set[Key] = set()
        self._is_written = False

    def resume(self, rows: list[Row]) -> None:
        plan = self._plan
        self._lines = {plan.key(row): json.dumps(row) for row in rows}
        self._failed = {plan.key(row) for row in rows if row.get("error")}
        # A plugin has no files to compare, so one row has to come out as it did.
        first = next((labels for labels in plan.labels() if not self.lacks(labels)), None)
        if self.file and first and plan.app.load_log.recipe.plugins:
            stored = json.loads(self._lines[plan.key(first)])
            if play(plan.app, plan.run(first)).state_hash != stored["state_hash"]:
                raise self.file.of_another_sweep()

    def lacks(self, labels: Row) -> bool:
        key = self._plan.key(labels)
        return key not in self._lines or key in self._failed

    def add(self, run: Run, result: Result) -> None:
        row = run.labels | {
            "ticks": result.ticks,
            "outcome": result.outcome,
            "state_hash": result.state_hash,
        }
        for name, value in result.stats.items():
            row[f"stats.{name}" if name in run.labels or name in OWN_COLUMNS else name] = value
        recording = result.recording and self._keep(run, result.recording)
        row |= {"error": result.error, "recording": recording, "sweep_id": self._id}
        key = self._plan.key(row)
        is_new, self._lines[key] = key not in self._lines, json.dumps(row)
        if self.file and self._is_written and is_new and self.file.fits(row):
            self.file.append(row)
        elif self.file and (is_new or not self._is_written):  # a retry waits for the next rewrite
            self.file.rewrite(list(map(json.loads, self._lines.values())))
            self._is_written = True

    def finish(self) -> list[Row]:
        """Puts the file in order. It keeps rows that were not asked for this time, at its top."""
        lines = self._lines
        rows = [json.loads(lines.pop(self._plan.key(each))) | each for each in self._plan.labels()]
        if self.file:
            self.file.rewrite([*map(json.loads, lines.values()), *rows])
        return rows

    def _keep(self, run: Run, recording: bytes) -> str:
        folder = self._recordings = self._recordings or Path(mkdtemp(prefix="failed-runs-"))
        digest = short_digest(json.dumps([self._id, run.labels]).encode())
        path = folder / f"seed-{run.setup.seed}-{digest}.ecsrec"
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(folder, error) from None
        write_atomically(path, recording)
        return str(path)


def _sweep_id(plan: Plan) -> str:
    """Equal for two sweeps whose rows belong in one file."""
    fixed = asdict(plan.base) | {"map": None, "player": plan.player, "ticks": plan.ticks}
    parts = [fixed, sorted(plan.varied), app_fingerprint(plan.app, plan.base.map)]
    return (
        f"v{ROWS_VERSION}-{short_digest(json.dumps(parts, sort_keys=True, default=str).encode())}"
    )
