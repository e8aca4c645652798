"""Particles on the interface's canvas, for games that draw no `WorldView`."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.theme import Rgba, Theme, faded
from ecs_game.frontend.ui.host import WidgetHost

_FESTIVE = (Theme.BAD, Theme.BRIGHT, Theme.GOOD, Theme.TEXT, Theme.MANA)
_SHARE_SHOWN = {"low": 0.0, "medium": 0.5, "high": 1.0}
_LIFE = 0.9  # seconds, of a bit from a burst
_GRAVITY = 300  # px/s²
_RAIN = 90  # pieces


class _Bit(NamedTuple):
    born: float
    x: float
    y: float
    speed_x: float
    speed_y: float
    colour: Rgba


class Confetti:
    """Confetti in bursts or as a steady rain. The option Detail sets how much."""

    def __init__(self, shell: WidgetHost) -> None:
        self._shell = shell
        self._random = random.Random(0)
        self._bits: list[_Bit] = []
        self._time = 0.0
        self._raining_since: float | None = None

    def burst(
        self, x: float, y: float, count: int = 40, colours: Sequence[Rgba] = _FESTIVE
    ) -> None:
        """Throws confetti from a point of the canvas."""
        for _ in range(self._thinned(count)):
            angle, speed = self._random.uniform(0, math.tau), self._random.uniform(40, 170)
            across, down = math.cos(angle) * speed, math.sin(angle) * speed - 60
            self._bits.append(_Bit(self._time, x, y, across, down, self._random.choice(colours)))

    def rain(self) -> None:
        """Starts confetti falling over the whole canvas."""
        if self._raining_since is None:
            self._raining_since = self._time

    def update(self, seconds: float) -> None:
        """Moves the confetti. Call it each frame."""
        self._time += seconds
        self._bits = [bit for bit in self._bits if self._time - bit.born < _LIFE]

    def draw(self, canvas: Canvas) -> None:
        """Draws the confetti."""
        for index, bit in enumerate(self._bits):
            age = self._time - bit.born
            x, y = bit.x + bit.speed_x * age, bit.y + (bit.speed_y + _GRAVITY / 2 * age) * age
            tint = faded(bit.colour, 3 * (1 - age / _LIFE))
            if index % 4:
                canvas.rect(x, y, 3, 3, tint)
            else:
                canvas.rect(x - 4, y - 1, 8, 2, tint)
                canvas.rect(x - 1, y - 4, 2, 8, tint)
        if self._raining_since is not None:
            self._draw_rain(canvas, self._time - self._raining_since)

    def _draw_rain(self, canvas: Canvas, seconds: float) -> None:
        for piece in range(self._thinned(_RAIN)):
            fallen = seconds * (38 + piece % 7 * 7) - piece * 53 % canvas.height
            if fallen > 0:
                x = piece * 0.618 % 1 * canvas.width + 7 * math.sin(seconds * 2 + piece)
                height = 1 + 3 * abs(math.sin(seconds * 6 + piece))
                canvas.rect(x, fallen % canvas.height, 3, height, _FESTIVE[piece % len(_FESTIVE)])

    def _thinned(self, count: int) -> int:
        return round(count * _SHARE_SHOWN[self._shell.settings.detail])
