"""Tries an installed or frozen `ecs-game` as its users would, from a folder with a Greek name.

It needs only the standard library, and touches none of your saves.
"""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from environment import ROOT

GAMES = ("theseus:descent", "calcula:journey", "party:carnival")
PATIENCE = 1200  # seconds for one step, which may have to compile the kernels
_MIN_PICTURE_BYTES = 10_000  # bytes; an empty frame packs into half of it
_MOD = "μου/imps"
_MOD_CODE = """

import colorsys, fractions, sys  # the engine itself has no use for the first two
from ecs_game.api import kernel


@kernel
def answer():
    return 41


print(f"answer {answer()}", file=sys.stderr)
"""


class SmokeTestError(Exception):
    pass


def expect(condition: object, failure: str) -> None:
    if not condition:
        raise SmokeTestError(failure)


class Game:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.command = [str(program)]
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        } | {"ECS_GAME_HOME": str(folder / "home"), "ECS_GAME_LOOPBACK": "1"}
        if sys.platform != "win32":  # so that no Python can be found on it
            self.environment["PATH"] = str(folder)

    def attempt(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )

    def run(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        result = self.attempt(*arguments, **variables)
        expect(result.returncode == 0, f"`{' '.join(arguments)}` failed:\n{result.stderr[-3000:]}")
        return result

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.run(*arguments, "--json").stdout)


def games_are_played_and_replayed(game: Game) -> None:
    for mode in GAMES:
        played = game.ask("simulate", mode, "--ticks=200", "--record=run.ecsrec")
        expect(played["ticks"] > 0, f"{mode} did not start")
        expect(game.ask("replay", "run.ecsrec", "--headless") == played, f"{mode} reran otherwise")


def a_second_start_compiles_nothing(game: Game) -> None:
    players_program = shutil.which("Daedalus", path=game.program.parent)
    again = Game(Path(players_program), game.folder) if players_program else game
    log = again.run("simulate", GAMES[0], "--ticks=200", NUMBA_DEBUG_CACHE="1").stdout
    expect("data loaded" in log, "no kernel was loaded from the cache")
    expect("data saved" not in log, "a kernel was compiled again")


def a_benchmark_runs(game: Game) -> None:
    result = game.ask("bench", "horde", "--enemies=100", "--projectiles=100", "--ticks=20")
    expect(result["work_per_tick"]["hits"], "no work was done")


def a_sweep_starts_other_processes(game: Game) -> None:
    sweep = game.ask("bench", "horde", "--sweep=50,100", "--ticks=20")["sweep"]
    expect([run["enemies"] for run in sweep] == [50, 100], "a size is missing")
    runs = game.ask("sweep", "party:tubs", "--seeds=0-3", "--ticks=300", "--jobs=2", "--out=a.csv")
    expect((runs["runs"], runs["failed"]) == (4, 0), f"a run is missing: {runs}")


def a_new_mod_runs(game: Game) -> None:
    game.run("mod", "new", _MOD)
    stats = game.ask("simulate", "theseus:endless", f"--mod={_MOD}", "--ticks=600")["stats"]
    expect("imp" in str(stats["waves"]), "the mod's monster did not come")


def a_mods_kernel_takes_an_edit(game: Game) -> None:
    code = game.folder / _MOD / "plugin.py"
    source = code.read_text("utf-8")
    for answer in ("41", "4242"):
        code.write_text(source + _MOD_CODE.replace("41", answer), "utf-8")
        run = game.run("mod", "check", _MOD, "--ticks=20")
        expect(f"answer {answer}" in run.stderr, "the mod's kernel is out of date")


def a_game_server_is_hosted(game: Game) -> None:
    result = game.ask("loadtest", "--players=2", "--seconds=2")
    expect((result["players"], result["dropped"]) == (2, 0), "a player was dropped")


def a_score_is_verified(game: Game) -> None:
    game.run("simulate", "theseus:endless", "--ticks=120", "--record=score.ecsrec")
    expect_verified(game, game.folder / "score.ecsrec", wave=1)


def expect_verified(game: Game, recording: Path, wave: int) -> None:
    """Sends a run of Endless to a score server that the game starts."""
    replay = base64.b64encode(recording.read_bytes()).decode()
    claim = {"mode": "theseus:endless", "difficulty": "easy", "name": "Ariadne", "score": wave}
    body = json.dumps(claim | {"replay": replay}).encode()
    command = [*game.command, "leaderboard", "serve", "--port=0"]
    direct = build_opener(ProxyHandler({}))
    with subprocess.Popen(
        command, cwd=game.folder, env=game.environment, stdout=subprocess.PIPE
    ) as server:
        try:
            greeting = server.stdout.readline().split() if server.stdout else []
            expect(greeting, "the score server did not start")
            address = greeting[-1].decode()
            post = Request(f"{address}/v1/scores", body, {"Content-Type": "application/json"})
            receipt = json.load(direct.open(post, timeout=PATIENCE))
            deadline = time.monotonic() + PATIENCE
            while receipt["status"] == "pending" and time.monotonic() < deadline:
                time.sleep(0.5)
                run = f"{address}/v1/runs/{receipt['run_id']}"
                receipt = json.load(direct.open(run, timeout=PATIENCE))
            expect(receipt["verified"], f"the score was not verified: {receipt}")
        finally:
            server.terminate()


def games_are_drawn(game: Game, modes: Iterable[str] = GAMES) -> None:
    for mode in modes:
        out = game.folder / f"{mode.replace(':', '-')}.png"
        game.run("screenshot", mode, "--tick=30", f"--out={out}")
        expect(out.stat().st_size > _MIN_PICTURE_BYTES, f"the frame of {mode} is empty")


def the_window_lacks_only_opengl(game: Game) -> None:
    result = game.attempt("screenshot", GAMES[0], "--out=frame.png")
    if result.returncode != 0:
        expect("the window cannot be opened" in result.stderr, result.stderr[-3000:])
        for sign in ("No module named", "cannot import", "No such file", "DLL load failed"):
            expect(sign not in result.stderr, f"something is missing: {result.stderr}")


def run_steps(game: Game, steps: Iterable[Callable[[Any], None]]) -> None:
    for step in steps:
        print(step.__name__.replace("_", " ").capitalize(), flush=True)
        try:
            step(game)
        except SmokeTestError as failure:
            sys.exit(f"Failed: {failure}")
    print("All passed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", help="by default, the one in dist/Daedalus")
    parser.add_argument("--no-opengl", action="store_true", help="the window need not open")
    parser.add_argument("--brief", action="store_true", help="only the games, benchmark and mod")
    arguments = parser.parse_args()
    program = shutil.which(arguments.program or "ecs-game", path=ROOT / "dist/Daedalus")
    if program is None:
        parser.error(f"{arguments.program or 'dist/Daedalus/ecs-game'}: there is no such program")
    steps = [
        the_window_lacks_only_opengl if arguments.no_opengl else games_are_drawn,
        a_benchmark_runs,
        a_new_mod_runs,
    ]
    if not arguments.brief:
        steps = [
            games_are_played_and_replayed,
            a_second_start_compiles_nothing,
            *steps,
            a_mods_kernel_takes_an_edit,
            a_sweep_starts_other_processes,
            a_game_server_is_hosted,
            a_score_is_verified,
        ]
    with tempfile.TemporaryDirectory(prefix="Δαίδαλος ü ", ignore_cleanup_errors=True) as folder:
        run_steps(Game(Path(program).absolute(), Path(folder)), steps)


if __name__ == "__main__":
    main()
