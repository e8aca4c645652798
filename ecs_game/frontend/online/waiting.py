"""Waiting for the network, and saying what went wrong."""

from collections.abc import Callable

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.menu import Button
from ecs_game.frontend.screens.dialog import Dialog
from ecs_game.frontend.shell import Shell


def tell(shell: Shell, title: str, reason: str) -> None:
    shell.audio.play("daedalus:ui_error")
    sentence = f"{reason[:1].upper()}{reason[1:].rstrip('.')}."
    shell.push(Dialog(shell, title, text=sentence, width=300))


class Waiting(Dialog):
    """Asks `check` each frame. When that gives what comes next, it closes and does it."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        check: Callable[[], Callable[[], object] | None],
        cancel: Callable[[], object],
    ) -> None:
        super().__init__(shell, title, [Button("Cancel", self.close)], text=text)
        self._words, self._check = text, check
        self._cancel: Callable[[], object] | None = cancel

    def update(self, seconds: float) -> None:
        if proceed := self._check():
            self._cancel = None
            self.close()
            proceed()

    def draw(self, canvas: Canvas) -> None:
        self.text = f"{self._words}\n{'.' * (1 + int(canvas.time * 3) % 3)}"
        super().draw(canvas)

    def on_close(self) -> None:
        if self._cancel:
            self._cancel()
