"""Writes that failed, as on a full disk. They are held in memory and tried again."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from ecs_game.core.errors import InputError
from ecs_game.frontend.ui.notices import Notices

_RETRY_EVERY = 10.0  # seconds


@dataclass
class FailedWrite:
    what: str
    """Such as "the options"."""
    cause: str
    write: Callable[[], object]

    def __str__(self) -> str:
        return f"Not saved: {self.what}. {self.cause}"


class PendingWrites:
    def __init__(self, notices: Notices) -> None:
        self.failed: dict[Hashable, FailedWrite] = {}
        self._notices = notices
        self._waited = 0.0

    def write(self, key: Hashable, what: str, write: Callable[[], object]) -> bool:
        """Now or, after telling the player, later. It replaces a waiting write of the same key."""
        try:
            write()
        except InputError as error:
            self.failed[key] = FailedWrite(what, str(error), write)
            self._notices.add(str(self.failed[key]))
            return False
        self.forget(key)
        return True

    def forget(self, key: Hashable) -> None:
        if failure := self.failed.pop(key, None):
            self._notices.withdraw(str(failure))

    def update(self, seconds: float) -> None:
        self._waited = self._waited + seconds if self.failed else 0.0
        if self._waited > _RETRY_EVERY:
            self.retry()

    def retry(self) -> None:
        self._waited = 0.0
        for key, each in list(self.failed.items()):
            try:
                each.write()
            except InputError as error:
                each.cause = str(error)
            else:
                self.forget(key)
                self._notices.add(f"Saved after all: {each.what}.")
