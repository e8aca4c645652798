"""The part of the F3 overlay that shows one entity's components."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

import numpy as np

from ecs_game.core.declarations import declaration_of
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import Kind
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.theme import Theme, faded

if TYPE_CHECKING:
    from ecs_game.frontend.play.world_view import WorldView

_REACH = 12.0  # px beyond a body's edge
_ABOVE_FEET = 4.0  # px: a sprite stands above its position
_LINE = 10
_TOP = 40
_MAX_WIDTH = 250
_MAX_VALUE_LENGTH = 40


class Inspector:
    """Keeps to the entity that was last under the cursor, since most of them move."""

    def __init__(self) -> None:
        self.entity = 0

    def draw(self, canvas: Canvas, world: World, view: WorldView, left: int, mouse: bool) -> None:
        """In the room to the right of `left`. Without a mouse it shows the camera's subject."""
        self.entity = (entity_at(world, *view.pointer) if mouse else 0) or self.entity
        if not world.exists(self.entity):
            self.entity = view.subject
        if not world.exists(self.entity):
            return
        if world.get(self.entity, Position):
            x, y = view.to_screen(*view.position_of(self.entity))
            canvas.outline(x - 10, y - 14, 20, 20, Theme.BRIGHT)
        width = min(_MAX_WIDTH, canvas.width - left - 4)
        left = canvas.width - width - 2
        lines = [(heading(world, self.entity), "")]
        for name, fields in describe(world, self.entity):
            first, *rest = canvas.wrap(f"{name} {fields}", width - 14)
            lines += [(name, first.removeprefix(name).strip()), *(("", line) for line in rest)]
        room = (canvas.height - _TOP - 10) // _LINE
        if len(lines) > room:
            lines[room - 1 :] = [("", f"and {len(lines) - room + 1} more lines")]
        canvas.rect(left, _TOP, width, _LINE * len(lines) + 8, faded(Theme.INK, 0.85))
        for number, (name, fields) in enumerate(lines):
            y, colour = _TOP + 2 + _LINE * number, Theme.ACCENT if number else Theme.BRIGHT
            taken = canvas.text(name, left + 4, y, colour, max_width=width - 8)
            canvas.text(fields, left + 9 + taken, y)


def entity_at(world: World, x: float, y: float) -> int:
    rows = world.rows(Position)
    if not len(rows):
        return 0
    positions = world.columns(Position)[rows]
    gaps = np.hypot(positions["x"] - x, positions["y"] - _ABOVE_FEET - y)
    gaps -= world.columns(Body)["radius"][rows]
    nearest = gaps.argmin()
    return int(world.entities[rows[nearest]]) if gaps[nearest] <= _REACH else 0


def heading(world: World, entity: int) -> str:
    kind = world.get(entity, Kind)
    return f"{kind.id if kind else 'Entity'} #{entity}"


def describe(world: World, entity: int) -> list[tuple[str, str]]:
    """Mods' components come first. Of the engine's, fields at their default are left out."""
    ranked = []
    for part in world.components(entity):
        namespace, name = declaration_of(type(part), "component").id.split(":")
        shown = (
            f"{field.name}={_shown(value)}"
            for field in dataclasses.fields(part)
            for value in [getattr(part, field.name)]
            if namespace != "daedalus" or value != field.default
        )
        if not isinstance(part, Kind):
            rank = (namespace not in dict(world.internals.app.mods)) + (namespace == "daedalus")
            ranked.append((rank, name, " ".join(shown)))
    return [(name, fields) for _, name, fields in sorted(ranked)]


def _shown(value: Any) -> str:
    text = f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
    text = " ".join(text.split())
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{text[:_MAX_VALUE_LENGTH]}..."
