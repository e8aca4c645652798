"""What a headless run knows of the HUD: the widgets that plugins add, and the names of slots."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecs_game.core.world import World

SLOTS = {
    "top_left": (0.0, 0.0),
    "top_right": (1.0, 0.0),
    "bottom_left": (0.0, 1.0),
    "bottom_right": (1.0, 1.0),
    "top": (0.5, 0.0),
    "bottom": (0.5, 1.0),
    "left": (0.0, 0.5),
    "right": (1.0, 0.5),
}
"""How far across and down the screen each one is, in the order that they get room."""

DrawWidget = Callable[[Any, "World"], None]


@dataclass(frozen=True)
class WidgetType:
    """The arguments of `App.add_widget`."""

    draw: DrawWidget | str
    slot: str | None
    modes: tuple[str, ...]
