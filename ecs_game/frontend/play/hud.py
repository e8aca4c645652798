"""Draws the widgets that plugins have added to a run's mode."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from ecs_game.core.hud import DrawWidget
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.play.named_classes import subclass_named
from ecs_game.frontend.play.widget import Widget
from ecs_game.frontend.ui.slots import Request, lay_out

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play


class Hud:
    def __init__(self, play: Play) -> None:
        self._play = play
        registry = play.world.internals.app.registry
        self._widgets: list[tuple[Widget | DrawWidget, str | None]] = [
            (self._made(kind.draw), kind.slot)
            for kind in registry.widgets
            if registry.applies(kind.modes, play.simulation.mode.id)
        ]

    def _made(self, draw: DrawWidget | str) -> Widget | DrawWidget:
        return subclass_named(draw, Widget)(self._play) if isinstance(draw, str) else draw

    def update(self, seconds: float) -> None:
        for widget, _ in self._widgets:
            if isinstance(widget, Widget):
                widget.update(seconds)

    def draw(self, canvas: Canvas, reserved: list[Box]) -> None:
        requests: dict[int, Request] = {}
        for place, (widget, slot) in enumerate(self._widgets):
            if slot and isinstance(widget, Widget):
                width, height = map(ceil, widget.size(canvas))
                if width > 0 and height > 0:
                    requests[place] = slot, width, height
        boxes = lay_out(canvas.width, canvas.height, tuple(reserved), tuple(requests.values()))
        placed = dict(zip(requests, boxes, strict=True))
        for place, (widget, slot) in enumerate(self._widgets):
            if not isinstance(widget, Widget):
                widget(canvas, self._play.world)
            elif box := placed.get(place) if slot else Box(0, 0, canvas.width, canvas.height):
                widget.draw(canvas, box)
