"""The speeches between the regions, and the last picture of a game."""

from collections import deque
from collections.abc import Sequence

from ecs_game.api import Outcome, World
from ecs_game.api.view import Box, Canvas, Theme, faded
from ecs_game.games.calcula.rules import Line
from ecs_game.games.calcula.state import Figure, Quest, region_of
from ecs_game.games.calcula.view.scenery import (
    draw_scenery,
    draw_standing,
    portrait_of,
)

_SUMMARY_WIDTH = 284  # px
_BOW = (
    ("shopkeeper", -120),
    ("count_zero", 112),
    ("owl", 40),
    ("wizard", -40),
)  # px from the middle


class Story:
    """What waits to be read. It is true while there is any."""

    def __init__(self) -> None:
        self._lines: deque[Line] = deque()
        self._read: list[Line] = []
        self._bowing = False

    def __bool__(self) -> bool:
        return bool(self._lines) or self._bowing

    @property
    def line(self) -> Line | None:
        return self._lines[0] if self._lines else None

    def add(self, lines: Sequence[Line], *, then_bow: bool = False) -> None:
        if not self._lines:
            self._read.clear()
        self._lines.extend(lines)
        self._bowing |= then_bow

    def go_on(self) -> None:
        if self._lines:
            self._read.append(self._lines.popleft())
        else:
            self._bowing = False

    def skip(self) -> None:
        self._lines.clear()
        self._bowing = False

    def draw(self, canvas: Canvas, world: World, area: Box) -> None:
        """The hero, and whoever speaks or is being answered."""
        zoom, floor = draw_scenery(canvas, region_of(world).backdrop, area)
        hero, enlarged = portrait_of(world, world.resource(Quest).hero)
        speakers = (line.portrait for line in (self._lines[0], *reversed(self._read)))
        other = next((portrait for portrait in speakers if portrait != hero), None)
        middle = canvas.width // 2
        draw_standing(canvas, hero, middle - (56 * zoom if other else 0), floor, zoom, enlarged)
        if other:
            draw_standing(canvas, other, middle + 56 * zoom, floor, zoom, flip=True)
        title = region_of(world).title
        heading = title[:1].upper() + title[1:]
        if world.outcome == Outcome.WON:
            heading = "The numbers come home"
        canvas.rect(0, area.y + 4, canvas.width + 1, 26, faded(Theme.INK, 0.5))
        canvas.text(heading, middle, area.y + 4, Theme.BRIGHT, align="centre", scale=2)


def draw_end(canvas: Canvas, world: World, area: Box) -> None:
    """After a win the cast takes a bow. After a loss the winner stands beside the summary."""
    won = world.outcome == Outcome.WON
    backdrop = "calcula:meadow_backdrop" if won else region_of(world).backdrop
    zoom, floor = draw_scenery(canvas, backdrop, area)
    if not won:
        edge = min(50 * zoom, (canvas.width - _SUMMARY_WIDTH) // 4 + 8)
        draw_standing(canvas, "calcula:owl_portrait", edge, floor, 1 + (edge > 80))
        if world.get(other := world.resource(Quest).other, Figure):
            sprite, enlarged = portrait_of(world, other)
            x = canvas.width - edge
            draw_standing(canvas, sprite, x, floor, 1 + (edge > 80), enlarged, flip=True)
    for name, offset in _BOW if won else ():
        x = canvas.width // 2 + offset * zoom
        draw_standing(canvas, f"calcula:{name}_portrait", x, floor, zoom, flip=offset > 0)
