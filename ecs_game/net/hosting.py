"""A server in a process of its own, for the Host button and the load test."""

import contextlib
import json
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from ecs_game.core.errors import InputError
from ecs_game.core.processes import own_command, own_environment


class ServerProcess:
    """It ends with this process, however that ends."""

    def __init__(self, arguments: Sequence[str], log: Path) -> None:
        self.port: int | None = None
        """Set once it is ready."""
        self._log = log
        command = own_command("serve", "--json", "--stop-with-input", *arguments)
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("wb") as errors:
                self._process = subprocess.Popen(
                    command,
                    env=own_environment(),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                )
        except OSError as error:
            raise InputError(f"the server could not be started: {error}") from None
        self._watcher = threading.Thread(
            target=self._watch, args=(self._process.stdout,), daemon=True
        )
        self._watcher.start()

    @property
    def failure(self) -> str | None:
        """The last line of its log if it has ended, and otherwise None."""
        if self._process.poll() is None:
            return None
        with contextlib.suppress(OSError, IndexError):
            last = self._log.read_text("utf-8", errors="replace").splitlines()[-1]
            return last.removeprefix("ecs-game: ")
        return "the server stopped"

    def stop(self, *, wait: bool = False) -> None:
        if self._process.stdin:
            self._process.stdin.close()
        if wait:
            self._watcher.join(10)
            self._process.kill()

    def _watch(self, output: IO[bytes]) -> None:
        with output:
            for line in output:  # a mod may print too
                with contextlib.suppress(ValueError, LookupError, TypeError):
                    self.port = self.port or int(json.loads(line)["port"])
        self._process.wait()
