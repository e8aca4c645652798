"""Choosing a score server, and putting the state of the link to it in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.frontend.scenes.dialog import Dialog, Prompt
from ecs_game.frontend.ui.menu import Button
from ecs_game.net.leaderboard.address import MAX_ADDRESS_LENGTH, full_address
from ecs_game.net.leaderboard.presenting import scored_modes
from ecs_game.net.leaderboard.protocol import TableId

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_ADDRESS_KEYS = "abcdefghijklmnopqrstuvwxyz0123456789.-:/_[]"


def show_client_notices(shell: Shell) -> None:
    """The screens about scores call this, so that no message interrupts a run."""
    notices = shell.internals.leaderboard.notices
    while notices:
        shell.notify(notices.popleft())


def describe_unsent(shell: Shell) -> str:
    count = shell.internals.leaderboard.unsent
    return f"{count} {'score waits' if count == 1 else 'scores wait'} to be sent." if count else ""


class ServerOptions(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Leaderboard", self._buttons, width=300, back="Back")
        # Any table will do, to see whether a score server answers there.
        mode = shell.app.modes.get(next(iter(scored_modes(shell.app)), ""))
        self._probe = TableId(mode.id, mode.default_difficulty) if mode else TableId("", "")
        shell.internals.leaderboard.fetch(self._probe)
        self.update(0.0)

    def update(self, seconds: float) -> None:
        show_client_notices(self.shell)
        client = self.shell.internals.leaderboard
        if not client.address:
            self.text = (
                "No server is set, so no score leaves this computer.\n"
                "A server gets each score, with your name and a recording."
            )
            return
        state = "Connected." if client.is_fresh(self._probe) else "Connecting…"
        state = f"{client.trouble}." if client.trouble else state
        self.text = f"{client.address}\n{state} {describe_unsent(self.shell)}".strip()

    def _buttons(self) -> list[Button]:
        if not self.shell.settings.score_server:
            return [Button("Set a server", self._ask)]
        return [
            Button("Change the server", self._ask),
            Button("Turn off", lambda: self._use("")),
        ]

    def _ask(self, text: str = "", question: str = "") -> None:
        self.shell.push(
            Prompt(
                self.shell,
                "Server address",
                self._use,
                question=question or "Such as 192.168.1.5 or scores.example.org",
                text=text or self.shell.settings.score_server,
                longest=MAX_ADDRESS_LENGTH,
                keys=_ADDRESS_KEYS,
            )
        )

    def _use(self, typed: str) -> None:
        try:
            address = full_address(typed) if typed.strip() else ""
        except InputError as error:
            self._ask(typed, str(error))
            return
        self.shell.internals.preferences.set("score_server", address)
        self.shell.internals.leaderboard.fetch(self._probe)
        self.menu.focus = 0
        self.refresh()
