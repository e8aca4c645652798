"""Ariadne's thread: it unwinds along the way to the boss, or afterwards to the stairs."""

import math
from itertools import pairwise

from ecs_game.api import Position, World, flow_field
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.props import Exit

_SECONDS = 6.0
_LENGTH = 48  # cells
_UNWINDING = 60  # cells a second
_SLACK = 12.0  # px; asking for a wider body's way keeps the thread off the walls


class Thread:
    def __init__(self) -> None:
        self._age = _SECONDS

    def unwind(self) -> None:
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Canvas, world: World, x: float, y: float) -> None:
        if self._age >= _SECONDS:
            return
        points = [(x, y), *way_on(world, x, y)[1 : 1 + int(self._age * _UNWINDING)]]
        for _ in range(2):  # cutting each corner twice rounds it
            cut = [_toward(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
            points = [points[0], *cut, points[-1]]
        opacity = min(1.0, _SECONDS - self._age)
        for start, end in pairwise(points):
            canvas.line(*start, *end, faded(Theme.HEALTH, opacity), 3)
        for index, (start, end) in enumerate(pairwise(points)):
            running = (index - self._age * 36) % 16 < 3  # a gleam that shows which way it leads
            canvas.line(
                *start, *end, faded(Theme.BRIGHT if running else Theme.BAD, opacity), 1 + running
            )


def way_on(world: World, x: float, y: float) -> list[tuple[float, float]]:
    goals = [at for _, _, at in (*world.query(Boss, Position), *world.query(Exit, Position))]
    for goal in goals[:1]:
        for radius in (_SLACK, 0.0):
            field = flow_field(world, goal.x, goal.y, radius)
            if math.isfinite(field.distance(x, y)):
                return field.path(x, y, _LENGTH)
    return []


def _toward(a: tuple[float, float], b: tuple[float, float], share: float) -> tuple[float, float]:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
