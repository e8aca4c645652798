"""Messages that show for a while at the foot of the screen."""

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.theme import Theme

_MIN_SECONDS = 2.5  # seconds
_READING_SPEED = 18  # characters a second
_MAX_WAITING = 8


class Notices:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._shown_for = 0.0

    def add(self, text: str) -> None:
        if text and text not in self.waiting:
            self.waiting.append(text)
            del self.waiting[1:-_MAX_WAITING]  # the one on show stays, and so do the latest

    def withdraw(self, text: str) -> None:
        if self.waiting[:1] == [text]:
            self._shown_for = 0.0
        self.waiting = [each for each in self.waiting if each != text]

    def clear(self) -> None:
        self.waiting.clear()
        self._shown_for = 0.0

    def update(self, seconds: float) -> None:
        if self.waiting:
            self._shown_for += min(seconds, 0.1)
            if self._shown_for > _MIN_SECONDS + len(self.waiting[0][:400]) / _READING_SPEED:
                self._shown_for = 0.0
                del self.waiting[0]

    def draw(self, canvas: Canvas) -> None:
        if self.waiting:
            text = self.waiting[0][:400]
            width = min(canvas.width - 40, canvas.measure(text))
            height = 12 * len(canvas.wrap(text, width)) + 16
            left, top = (canvas.width - width) // 2, canvas.height - height - 6
            canvas.panel(left - 12, top, width + 24, height)
            canvas.paragraph(text, left, top + 8, width, Theme.BRIGHT, align="centre")
