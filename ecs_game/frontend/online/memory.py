"""What the lobby remembers between visits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ecs_game.core.errors import InputError
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder

_TICKET_SECONDS = 3600  # seconds; a crash leaves no note of when the seat was lost


@dataclass
class Ticket:
    """The way back to a seat, should the game end without giving it up."""

    mode: str = ""
    address: str = ""
    code: str = ""
    token: str = ""
    issued: float = 0.0

    def may_hold(self, mode: str) -> bool:
        return self.mode == mode and time.time() - self.issued < _TICKET_SECONDS


@dataclass
class Remembered:
    name: str = ""
    address: str = ""
    size: int = 2
    ticket: Ticket | None = None


class Memory:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._document = Document(user_folder() / "online.json", Remembered, version=1)
        self.kept = Remembered()
        with self._reporting():
            self.kept = self._document.read()

    def set(self, field: str, value: object) -> None:
        setattr(self.kept, field, value)
        with self._reporting():
            self._document.update(lambda kept: setattr(kept, field, value))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._shell.notify(str(error))
        else:
            for notice in self._document.notices:
                self._shell.notify(notice)
