"""The question before something that could not be saved is lost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.scenes.pending_writes import FailedWrite
from ecs_game.frontend.ui.menu import Button

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell


def describe_failures(unsaved: Sequence[FailedWrite]) -> str:
    return f"{', '.join(dict.fromkeys(each.what for each in unsaved))}.\n{unsaved[0].cause}"


class UnsavedDialog(Dialog):
    """`verb` is what the player set out to do: "Leave" or "Quit"."""

    def __init__(
        self,
        shell: Shell,
        unsaved: Sequence[FailedWrite],
        verb: str,
        *,
        again: Callable[[], object],
        anyway: Callable[[], object],
    ) -> None:
        def try_again() -> None:
            self.close()
            again()

        items = [
            Button("Stay", self.close),
            Button("Try again", try_again),
            Button(f"{verb} anyway", anyway),
        ]
        text = f"If you {verb.lower()} now, you lose {describe_failures(unsaved)}"
        super().__init__(shell, "Not saved", items, text=text, width=340)
        self.verb = verb
        shell.internals.notices.clear()  # they say the same, and would cover the buttons
