"""The `sweep` command."""

from __future__ import annotations

import dataclasses
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ecs_game.cli import options
from ecs_game.cli.output import fail, print_json, print_table, progress, warn
from ecs_game.core.errors import InputError

if TYPE_CHECKING:
    from ecs_game.core.app import App
    from ecs_game.experiments.sweeps import SweepResult

_INTERRUPTED = 130
_MAX_PRINTED = 200  # lines of the summary


def sweep(
    mode: options.ModeId,
    out: Annotated[Path, Option(help="A .csv or .jsonl file for the rows. It is resumed.")],
    seeds: Annotated[str, Option(metavar="0-99", help="Ranges or single ones: 0-9,42.")] = "0-9",
    difficulties: Annotated[
        list[str] | None, Option("--difficulty", metavar="A,B", help="The difficulties to try.")
    ] = None,
    choices: Annotated[
        list[str] | None,
        Option("--option", metavar="NAME=A,B", help="The values of an option; repeatable."),
    ] = None,
    overrides: Annotated[
        list[str] | None,
        Option("--set", metavar="SECTION.ID.FIELD=A,B", help="Of a content field; repeatable."),
    ] = None,
    players: Annotated[
        list[str] | None, Option("--player", metavar="A,B", help=f"Any of {options.PLAYERS}.")
    ] = None,
    ticks: Annotated[int | None, Option(min=0, help="Stop each run after so many.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes; by default one a core.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster, if you trust it.")
    ] = None,
    plot: Annotated[Path | None, Option(help="Draw the summary into this SVG file.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Start the file afresh.")] = False,
    map_file: options.Map = None,
    mods: options.Mods = None,
    questions: options.Questions = None,
    words: options.Words = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Run a mode for many seeds and settings, on every core or on a cluster."""
    from ecs_game.experiments import sweeps

    options.check_writable(out, "--out")
    options.check_writable(plot, "--plot")
    options.refuse_if("name an .svg file", plot=plot and plot.suffix.lower() != ".svg")
    wanted, app = _seeds(seeds), options.load_app(mods)
    base = options.make_setup(
        app,
        mode,
        0,
        "easy",
        map_file,
        None,
        encoding,
        prepare=False,
        questions=questions,
        words=words,
    )
    varied = _by_name(
        "--option", choices, str.lower, lambda name, text: _option_values(app, mode, name, text)
    )
    kinds, count = _words("--player", players) or ["bot"], [0, 0]
    try:
        with progress("Sweeping", None) as report:

            def advance(done: int, total: int) -> None:
                count[:] = done, total
                report(done, total)

            result = sweeps.sweep(
                app,
                base,
                wanted,
                difficulties=_words("--difficulty", difficulties),
                options=varied,
                overrides=_by_name("--set", overrides, str, _toml_values),
                player=kinds if len(kinds) > 1 else kinds[0],
                ticks=ticks,
                out=out,
                overwrite=overwrite,
                jobs=jobs,
                scheduler=scheduler,
                progress=advance,
            )
    except KeyboardInterrupt:
        stopped = "stopped after {:,} of {:,} runs".format(*count)
        fail(
            f"{stopped}; run it again{', without --overwrite,' * overwrite} to resume", _INTERRUPTED
        )
    if plot:
        result.plot(plot)
    _report(result, out, json)


def _seeds(text: str) -> Iterator[int]:
    spans = []
    for part in text.split(","):
        ends = options.whole_numbers(part, "-", 0, 2**63 - 1)
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise InputError(f"--seeds: write them as 0-99 or 1,5,20-29; not {text[:80]!r}")
        spans.append(range(ends[0], ends[-1] + 1))
    return (seed for span in spans for seed in span)


def _words(option: str, texts: list[str] | None) -> list[str]:
    words = [word.strip().lower() for text in texts or () for word in text.split(",")]
    if not all(words):
        raise InputError(f"{option}: a value is empty in {','.join(texts or ())[:80]!r}")
    return words


def _by_name(
    option: str,
    texts: list[str] | None,
    spelling: Callable[[str], str],
    read: Callable[[str, str], list[Any]],
) -> dict[str, list[Any]]:
    """A name that is given twice gets the values of both."""
    found: dict[str, list[Any]] = {}
    for text in texts or ():
        name, _, values = (part.strip() for part in text.partition("="))
        if not name or not values:
            raise InputError(f"{option}: write {text[:80]!r} as NAME=A,B")
        found.setdefault(spelling(name), []).extend(read(name, values))
    return found


def _option_values(app: App, mode: str, name: str, text: str) -> list[Any]:
    return [options.choice(app.mode(mode), f"{name}={each}")[1] for each in _words(name, [text])]


def _toml_values(name: str, text: str) -> list[Any]:
    """As a TOML file would have them, but a plain word needs no quotes."""
    is_plain = not re.search(r"""[\[{"']""", text)
    values = []
    for part in map(str.strip, text.split(",")) if is_plain else [text]:
        if not part:
            raise InputError(f"--set {name}: a value is empty in {text[:80]!r}")
        written = part.lower() if part.lower() in ("true", "false") else part
        try:
            values += tomllib.loads(f"values = [{written}]")["values"]
        except (ValueError, RecursionError) as error:
            if not is_plain:
                raise InputError(f"--set {name}: {text[:80]!r} is not TOML: {error}") from None
            values.append(options.number_or_word(part))
    return values


def _report(result: SweepResult, out: Path, json: bool) -> None:
    from ecs_game.experiments.plans import as_text

    runs = len(result.rows)
    if result.failed:
        first = next(row for row in result.rows if row["error"])
        warn(f"{result.failed:,} of {runs:,} runs failed. Seed {first['seed']}: {first['error']}")
    if json:
        counts = {"runs": runs, "failed": result.failed, "resumed": result.resumed}
        summary = list(map(dataclasses.asdict, result.summary))
        print_json({"mode": result.mode, **counts, "out": str(out), "summary": summary})
        return
    shown = result.summary[:_MAX_PRINTED]
    if shown:
        lines = [
            (
                "" if at and shown[at - 1].figure == each.figure else each.figure,
                *map(as_text, each.varied.values()),
                each.runs,
                _rounded(each.mean),
                "" if each.low is None else f"{_rounded(each.low)} to {_rounded(each.high or 0)}",
            )
            for at, each in enumerate(shown)
        ]
        print_table(("Figure", *shown[0].varied, "Runs", "Mean", "95% interval"), lines)
    if hidden := len(result.summary) - len(shown):
        print(f"--json and --plot show {hidden:,} more lines.")
    before = f", {result.resumed:,} of them from before" if result.resumed else ""
    print(f"{out} has the rows of {runs:,} {'run' if runs == 1 else 'runs'}{before}.")


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
