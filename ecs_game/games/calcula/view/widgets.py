"""Buttons, backdrops and sparks, which several screens share."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecs_game.api import Sprite, World
from ecs_game.api.view import Box, Canvas, Rgba, Theme, faded
from ecs_game.games.calcula.state import Figure

_BACKDROP = (320, 170)  # px
_FOOTING = 12  # px from a backdrop's bottom to the feet of those who stand in it


@dataclass(frozen=True)
class Offer:
    """Something that can be picked on this screen, and the command that it stands for."""

    label: str
    command: str
    icon: str = ""
    detail: str = ""
    price: int | None = None


@dataclass(frozen=True)
class Offers:
    """The screen's offers, which of them has the focus, and what the mouse does to one."""

    all: Sequence[Offer]
    focus: int
    pick: Callable[[Offer], object]
    hover: Callable[[int], object]

    def frame(self, canvas: Canvas, index: int, box: Box) -> Rgba:
        """Draws a button's face, and returns the colour for its words."""
        focused = index == self.focus
        canvas.rect(*box, Theme.INK)
        canvas.rect(box.x + 1, box.y + 1, box.width - 2, box.height - 2, Theme.RAISED)
        canvas.rect(box.x + 1, box.y + 1, box.width - 2, 1, Theme.EDGE)
        if focused:
            canvas.rect(*box, faded(Theme.ACCENT, 0.2))
            canvas.outline(*box, Theme.ACCENT)
        canvas.hotspot(box, lambda: self.pick(self.all[index]), lambda: self.hover(index))
        return Theme.BRIGHT if focused else Theme.TEXT

    def button(self, canvas: Canvas, index: int, box: Box) -> None:
        colour = self.frame(canvas, index, box)
        x, y = box.x + box.width // 2, box.y + (box.height - 13) // 2
        canvas.text(self.all[index].label, x, y, colour, align="centre", outline=False)

    def row(self, canvas: Canvas, middle: float, y: float, height: int = 18) -> None:
        """All of them, side by side."""
        widths = [canvas.measure(offer.label) + 16 for offer in self.all]
        x = middle - (sum(widths) + 4 * len(widths) - 4) // 2
        for index, width in enumerate(widths):
            self.button(canvas, index, Box(x, y, width, height))
            x += width + 4


def draw_scenery(canvas: Canvas, backdrop: str, area: Box) -> tuple[int, float]:
    """Fills an area. Returns the zoom of the picture, and the y that characters stand on."""
    zoom = max(1, min(int(area.height) // 110, int(area.width) // 310))
    zoom_behind = max(zoom, math.ceil(area.height / _BACKDROP[1]))
    width, height = (side * zoom_behind for side in _BACKDROP)
    bottom = area.y + area.height
    for x in range((canvas.width - width) // 2 % width - width, canvas.width, width):
        canvas.sprite(backdrop, x, bottom - height, scale=zoom_behind)
    return zoom, bottom - _FOOTING * zoom_behind


def draw_shadow(canvas: Canvas, x: float, y: float, width: float, zoom: int = 1) -> None:
    for row, share in enumerate((0.7, 1, 1, 0.7)):
        wide = round(width * share / 2) * 2 * zoom
        canvas.rect(x - wide / 2, y + (row - 2) * zoom, wide, zoom, faded(Theme.INK, 0.3))


def portrait_of(world: World, entity: int) -> tuple[str, int]:
    """A sprite, and how much to enlarge it: a mod's monster may have only its map sprite."""
    portrait = world.require(entity, Figure).portrait
    return (portrait, 1) if portrait else (world.require(entity, Sprite).name, 3)


class Sparks:
    """Bits and signs that fly from a point and fall. They are for the eye alone."""

    _LIFE = 0.9  # seconds

    def __init__(self) -> None:
        self._random = random.Random(0)
        self._bits: list[tuple[float, float, float, float, float, Rgba, str]] = []

    def burst(
        self, canvas: Canvas, x: float, y: float, colours: Sequence[Rgba], count: int
    ) -> None:
        for index in range(count):
            angle, speed = self._random.uniform(0, math.tau), self._random.uniform(40, 170)
            dx, dy = math.cos(angle) * speed, math.sin(angle) * speed - 60
            sign = self._random.choice("+−×") if index % 4 == 0 else ""
            self._bits.append((canvas.time, x, y, dx, dy, self._random.choice(colours), sign))

    def draw(self, canvas: Canvas) -> None:
        self._bits = [bit for bit in self._bits if canvas.time - bit[0] < self._LIFE]
        for born, from_x, from_y, dx, dy, colour, sign in self._bits:
            age = canvas.time - born
            x, y = from_x + dx * age, from_y + dy * age + 150 * age * age
            tint = faded(colour, 3 * (1 - age / self._LIFE))
            if not sign:
                canvas.rect(x, y, 3, 3, tint)
            elif sign == "×":
                canvas.line(x - 3, y - 3, x + 3, y + 3, tint, 2)
                canvas.line(x - 3, y + 3, x + 3, y - 3, tint, 2)
            else:
                canvas.rect(x - 4, y - 1, 8, 2, tint)
                canvas.rect(x - 1, y - 4, 2, 8 * (sign != "−"), tint)
