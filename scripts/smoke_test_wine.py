"""Tries this checkout on Windows's Python under Wine, with Linux servers on loopback.

It needs what `wine.py` needs, and Xvfb and xdotool: the games open on an X server of its own.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import smoke_test
import wine
from environment import ROOT
from smoke_test import GAMES, PATIENCE, Game, expect

from ecs_game.api import Recording

_SEED = 7
_ROUNDS_OF_KEYS = 16
_COMPILE = (
    "from ecs_game.frontend.screens.loading import compile_kernels, compile_for_threads;"
    "compile_kernels(); compile_for_threads()"
)


class PythonGame(Game):
    """`python -m ecs_game`."""

    def __init__(self, python: list[str], folder: Path, variables: dict[str, str]) -> None:
        super().__init__(Path(python[-1]), folder)
        self.python, self.command = python, [*python, "-m", "ecs_game"]
        self.environment |= {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)} | variables


def linux_beside(game: Game) -> PythonGame:
    return PythonGame([sys.executable], game.folder, {"ECS_GAME_HOME": str(game.folder / "linux")})


@contextmanager
def running(command: list[str], **more: Any) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, **more) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


def play_with_keys(game: PythonGame, mode: str, *options: str) -> Recording:
    """Takes what each menu offers first, walks about, and closes the window with Alt+F4."""
    file, shots = game.folder / "played.ecsrec", game.folder / "home/screenshots"
    file.unlink(missing_ok=True)
    # Or the keys would all go to the progress screen of a first start.
    subprocess.run(
        [*game.python, "-c", _COMPILE], env=game.environment, capture_output=True, check=True
    )
    command = [*game.command, "play", mode, f"--record={file.name}", *options]
    with running(
        command, cwd=game.folder, env=game.environment, stderr=subprocess.STDOUT
    ) as played:
        assert played.stdout

        def press_until(keys: str, is_done: Callable[[], object]) -> None:
            deadline = time.monotonic() + PATIENCE
            while not is_done() and played.poll() is None:
                expect(time.monotonic() < deadline, f"{mode} does not answer to {keys}")
                for window in xdotool("search", "--onlyvisible", "--name", ".").split():
                    xdotool("windowfocus", window, "key", keys)
                time.sleep(1)

        for _ in range(_ROUNDS_OF_KEYS):
            # A new screenshot shows that the game has caught up, however slow the machine is.
            count = len(list(shots.glob("*.png")))
            press_until("F12", lambda count=count: len(list(shots.glob("*.png"))) > count)  # type: ignore[misc]
            xdotool("key", "--delay=400", "Return", "d", "space")
        press_until("alt+F4", lambda: False)
        output = played.stdout.read().decode(errors="replace")
        expect(played.returncode == 0 and "Traceback" not in output, f"{mode} failed:\n{output}")
    expect(file.exists(), f"{mode} was never started from its menu")
    linux_beside(game).run("replay", file.name, "--headless")
    return Recording.from_bytes(file.read_bytes())


def games_are_played_in_the_window_and_check_on_linux(game: PythonGame) -> None:
    for mode in GAMES:
        # With bots at the table, the keys might all be spent before a person's turn.
        seats = range(1, 5) if mode.startswith("party:") else ()
        humans = [f"--option=player_{seat}=human" for seat in seats]
        played = play_with_keys(game, mode, f"--seed={_SEED}", *humans)
        commands = [each for tick in played.tape.commands() for each in tick]
        pressed = any(each.actions or each.text or any(each.stick) for each in commands)
        expect(pressed, f"no key reached {mode}")


def every_mode_is_drawn(game: PythonGame) -> None:
    smoke_test.games_are_drawn(game, game.ask("modes")["modes"])


def a_saved_run_is_continued(game: PythonGame) -> None:
    first = play_with_keys(game, "theseus:story", f"--seed={_SEED}")
    second = play_with_keys(game, "theseus:story", f"--seed={_SEED + 1}")
    expect(second.setup.seed == _SEED and second.ticks > first.ticks, "a new run began instead")


def a_linux_server_hosts_a_duel_with_a_linux_player(game: PythonGame) -> None:
    linux = linux_beside(game)
    with ExitStack() as stack:
        serve = [*linux.command, "serve", "--port=0", "--json"]
        server = stack.enter_context(running(serve, env=linux.environment))
        assert server.stdout
        address = f"ws://127.0.0.1:{json.loads(server.stdout.readline())['port']}"
        players = [
            stack.enter_context(
                running(
                    [
                        *each.python,
                        str(ROOT / "tests/net/window_player.py"),
                        address,
                        name,
                        f"{name}.png",
                    ],
                    cwd=game.folder,
                    env=each.environment,
                    stderr=subprocess.PIPE,
                )
            )
            for each, name in ((game, "Windows"), (linux, "Linux"))
        ]
        results = []
        for player in players:
            output, errors = player.communicate(timeout=PATIENCE)
            expect(player.returncode == 0, f"a player failed:\n{errors.decode(errors='replace')}")
            results.append(json.loads(output))
    expect(results[0] == results[1] and results[0]["winner"], f"they disagree: {results}")


def a_linux_score_server_verifies_a_run(game: PythonGame) -> None:
    played = game.ask("simulate", "theseus:endless", "--ticks=7200", "--record=run.ecsrec")
    wave = played["stats"]["waves"][-1]["wave"]
    expect(wave > 1, "the bot never left the first wave")
    smoke_test.expect_verified(linux_beside(game), game.folder / "run.ecsrec", wave)


STEPS: tuple[Callable[[PythonGame], None], ...] = (
    smoke_test.games_are_played_and_replayed,
    smoke_test.a_second_start_compiles_nothing,
    every_mode_is_drawn,
    games_are_played_in_the_window_and_check_on_linux,
    a_saved_run_is_continued,
    smoke_test.a_sweep_starts_other_processes,
    smoke_test.a_new_mod_runs,
    smoke_test.a_mods_kernel_takes_an_edit,
    a_linux_server_hosts_a_duel_with_a_linux_player,
    a_linux_score_server_verifies_a_run,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression for the steps' names")
    parser.add_argument("--keep", action="store_true", help="keep the saves and screenshots")
    arguments = parser.parse_args()
    steps = [step for step in STEPS if re.search(arguments.only, step.__name__)]
    if not steps:
        parser.error(f"--only: no step has {arguments.only!r} in its name")
    wine.prepare()
    with ExitStack() as stack:
        if arguments.keep:
            print(folder := tempfile.mkdtemp(prefix="Δαίδαλος ü "))
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="Δαίδαλος ü "))
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
        screen = stack.enter_context(running([*xvfb, "-noreset"], stderr=subprocess.DEVNULL))
        assert screen.stdout
        os.environ["DISPLAY"] = f":{int(screen.stdout.readline())}"
        game = PythonGame(wine.PYTHON, Path(folder), wine.VARIABLES)
        game.environment["ECS_GAME_HOME"] = f"Z:{folder}/home"
        smoke_test.run_steps(game, steps)


if __name__ == "__main__":
    main()
