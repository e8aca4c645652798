"""Waiting for the network, and saying what went wrong."""

from collections.abc import Callable

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.scenes.dialog import Dialog, draw_titled_panel
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.theme import Theme, faded
from ecs_game.frontend.ui.menu import Button

_WIDTH = 240
_PIPS = 7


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
        self._check = check
        self._cancel: Callable[[], object] | None = cancel

    def update(self, seconds: float) -> None:
        if proceed := self._check():
            self._cancel = None
            self.close()
            proceed()

    def draw(self, canvas: Canvas) -> None:
        left, top = draw_titled_panel(canvas, self.title, _WIDTH, 28 + self.menu.height)
        middle = left + _WIDTH // 2
        canvas.text(self.text, middle, top, align="centre", max_width=_WIDTH)
        for pip in range(_PIPS):
            glow = 1 - (canvas.time * 1.2 - pip / _PIPS) % 1
            x = middle + 8 * pip - 4 * _PIPS + 2
            canvas.rect(x, top + 17, 4, 4, faded(Theme.ACCENT, 0.15 + glow**2))
        self.menu.draw(canvas, left, top + 28, _WIDTH)

    def on_close(self) -> None:
        if self._cancel:
            self._cancel()
