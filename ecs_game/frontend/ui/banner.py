"""An announcement over the game."""

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.theme import Theme, faded

_FADE_IN, _FADE_OUT = 0.2, 0.4  # seconds


class Banner:
    """A title that fades in and out across the upper middle of the screen."""

    def __init__(self) -> None:
        self._title = self._subtitle = ""
        self._age = self._seconds = 0.0

    def show(self, title: str, subtitle: str = "", seconds: float = 2.2) -> None:
        """Shows a title, in place of any that is showing."""
        self._title, self._subtitle, self._seconds, self._age = title, subtitle, seconds, 0.0

    def update(self, seconds: float) -> None:
        """Advances the banner's timer. Call it each frame."""
        self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        """Draws the banner, unless its time is up."""
        opacity = min(1.0, self._age / _FADE_IN, (self._seconds - self._age) / _FADE_OUT)
        if opacity <= 0:
            return
        # High enough to leave the hero clear; on a narrow canvas, beneath what the corners hold.
        middle, top = canvas.width / 2, 48 if canvas.width >= 560 else 78
        height = 44 if self._subtitle else 32
        widest = max(canvas.measure(self._title, 2), canvas.measure(self._subtitle))
        half = min(middle, widest / 2 + 24)
        for reach in (half, half + 10, half + 20, half + 30):  # it thins out toward its ends
            canvas.rect(middle - reach, top, 2 * reach, height, faded(Theme.INK, 0.25 * opacity))
        for edge in (top, top + height):
            canvas.rect(middle - half, edge, 2 * half, 1, faded(Theme.ACCENT, 0.8 * opacity))
        room = canvas.width - 12
        for text, y, colour, scale in (
            (self._title, top + 4, Theme.BRIGHT, 2),
            (self._subtitle, top + 29, Theme.TEXT, 1),
        ):
            tint = faded(colour, opacity)
            canvas.text(text, middle, y, tint, align="centre", scale=scale, max_width=room)
