"""Short-lived decoration: particles, one-off animations, floating words and flashes of light.

They draw on a random generator of their own, so they can never disturb the simulation.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.quads import FIELDS, Quads
from ecs_game.frontend.theme import Rgba, Theme, faded

_MAX_PARTICLES = 900
_X, _Y, _SPEED_X, _SPEED_Y, _LIFE, _SIZE, _GRAVITY, _RED = range(8)
_DRAG = 4.0  # per second
_GLOW_SECONDS, _BOLT_SECONDS = 0.25, 0.2


@dataclass
class _Clip:
    sprite: str
    clip: str
    x: float
    y: float
    angle: float
    flip: bool
    born: float
    ends: float


@dataclass
class _Word:
    text: str
    x: float
    y: float
    colour: Rgba
    born: float
    ends: float


class Effects:
    """Short-lived visual effects, at positions in the world.

    Each kind has a limit, past which the oldest are dropped.
    """

    def __init__(self, pictures: Pictures) -> None:
        """Engine only."""
        self._pictures = pictures
        self.density = 1.0
        """Engine only. The share of particles that is shown."""
        self._random = np.random.default_rng(0)
        self._now = 0.0
        self._particles = np.zeros((0, 10))
        self._bursts: list[tuple[float, ...]] = []
        self._ground_clips: deque[_Clip] = deque(maxlen=40)
        self._air_clips: deque[_Clip] = deque(maxlen=40)
        self._words: deque[_Word] = deque(maxlen=200)
        self._bolts: deque[tuple[float, tuple[tuple[float, float], ...], Rgba]] = deque(maxlen=40)
        self._glows: deque[tuple[float, ...]] = deque(maxlen=24)

    def particles(
        self,
        x: float,
        y: float,
        colour: Rgba,
        count: int = 8,
        speed: float = 70,
        gravity: float = 120,
    ) -> None:
        """Emits a burst of particles. Speed is in px/s, and gravity in px/s²."""
        if len(self._bursts) < _MAX_PARTICLES:
            self._bursts += [(x, y, speed, speed, 0, 0, gravity, *colour[:3])] * round(
                count * self.density
            )

    def clip(
        self,
        sprite: str,
        x: float,
        y: float,
        clip: str = "idle",
        *,
        angle: float = 0,
        flip: bool = False,
        on_ground: bool = False,
    ) -> None:
        """Plays a sprite's clip once: in the air and unlit, or on the ground beneath creatures."""
        ends = self._now + self._pictures.sheets.get(sprite).clip(clip).seconds
        clips = self._ground_clips if on_ground else self._air_clips
        clips.append(_Clip(sprite, clip, x, y, angle, flip, self._now, ends))

    def word(
        self, text: str, x: float, y: float, colour: Rgba = Theme.TEXT, seconds: float = 0.6
    ) -> None:
        """Shows text that floats up and fades."""
        self._words.append(_Word(text, x, y, colour, self._now, self._now + seconds))

    def bolt(self, points: tuple[tuple[float, float], ...], colour: Rgba) -> None:
        """Shows a bolt of lightning through some points."""
        self._bolts.append((self._now, points, colour))

    def glow(self, x: float, y: float, radius: float, colour: Rgba) -> None:
        """Shows a flash of light."""
        self._glows.append((self._now, x, y, radius, *(part / 255 for part in colour[:3])))

    def update(self, seconds: float) -> None:
        """Engine only."""
        self._now += seconds
        specks = self._particles
        if self._bursts:
            fresh, self._bursts = np.array(self._bursts), []
            heading = self._random.uniform(0, math.tau, len(fresh))
            force, life = self._random.uniform(0.3, 1, (2, len(fresh)))
            fresh[:, _SPEED_X] *= np.cos(heading) * force
            fresh[:, _SPEED_Y] *= np.sin(heading) * force
            fresh[:, _LIFE], fresh[:, _SIZE] = life * 0.6, np.where(force < 0.65, 2, 1)
            specks = np.concatenate((specks, fresh))[-_MAX_PARTICLES:]
        specks[:, :_SPEED_X] += specks[:, _SPEED_X:_LIFE] * seconds
        specks[:, _SPEED_X:_LIFE] *= math.exp(-_DRAG * seconds)
        specks[:, _SPEED_Y] += specks[:, _GRAVITY] * seconds
        specks[:, _LIFE] -= seconds
        self._particles = specks[specks[:, _LIFE] > 0]

    def lights(self) -> NDArray[np.float64]:
        """Engine only."""
        glows = np.array(self._glows).reshape(-1, 7)
        strength = 1 - (self._now - glows[:, :1]) / _GLOW_SECONDS
        glows[:, 4:] *= strength
        return glows[strength[:, 0] > 0, 1:]

    def draw_clips(self, canvas: Canvas, *, on_ground: bool) -> None:
        """Engine only."""
        for each in self._ground_clips if on_ground else self._air_clips:
            if self._now < each.ends:
                age = self._now - each.born
                canvas.sprite(
                    each.sprite,
                    each.x,
                    each.y,
                    each.clip,
                    time=age,
                    flip=each.flip,
                    angle=each.angle,
                )

    def draw_in_air(self, canvas: Canvas) -> None:
        """Engine only."""
        specks = self._particles
        rows = np.zeros((len(specks), FIELDS), np.float32)
        rows[:, 3:5] = specks[:, _SIZE : _SIZE + 1]
        rows[:, :2] = specks[:, :_SPEED_X].round() + rows[:, 3:5] / 2
        rows[:, 5], rows[:, 6:9] = self._pictures.sheets.white.texture, specks[:, _RED:]
        rows[:, 9] = (specks[:, _LIFE] * 2000).clip(0, 255)
        self._pictures.draw(Quads.of(rows))
        self.draw_clips(canvas, on_ground=False)
        for born, points, colour in self._bolts:
            if self._now - born < _BOLT_SECONDS:
                self._draw_bolt(canvas, points, colour)
        for word in self._words:
            if self._now < word.ends:
                rise = 14 * (1 - math.exp(-6 * (self._now - word.born)))
                colour = faded(word.colour, (word.ends - self._now) * 6)
                canvas.text(word.text, word.x, word.y - rise - 12, colour, align="centre")

    def _draw_bolt(
        self, canvas: Canvas, points: tuple[tuple[float, float], ...], colour: Rgba
    ) -> None:
        for start, end in pairwise(points):
            kinks = np.linspace(start, end, 5)
            kinks[1:-1] += self._random.uniform(-4, 4, (3, 2))
            for (x, y), (to_x, to_y) in pairwise(kinks.tolist()):
                canvas.line(x, y, to_x, to_y, faded(colour, 0.6), 3)
                canvas.line(x, y, to_x, to_y, Theme.TEXT)
