"""The F3 overlay. Each press shows more: figures, collision shapes, the flow field."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.navigation.flow_fields import flow_field
from ecs_game.features.physics.walls import outline
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import TILE, Terrain
from ecs_game.frontend.debug.inspector import Inspector
from ecs_game.frontend.debug.shapes import draw_rigid_bodies
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.play.play_scene import current_play
from ecs_game.frontend.theme import Theme, faded

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_HIDDEN, _FIGURES, _SHAPES, _FLOW = range(4)
_SMOOTHING = 0.05
_WIDTH = 196


class DebugOverlay:
    def __init__(self) -> None:
        self._level = _HIDDEN
        self._averages: dict[str, float] = {}
        self._inspector = Inspector()

    def cycle(self) -> None:
        self._level = (self._level + 1) % 4
        self._averages.clear()

    def draw(self, canvas: Canvas, shell: Shell) -> None:
        if self._level == _HIDDEN:
            return
        names = ("frame", "simulation", "preparation", "drawing")
        frame, *parts = map(self._average_ms, names, shell.internals.frame_times.last)
        lines = [
            f"{frame:.1f} ms a frame, {1000 / max(frame, 0.1):.0f} a second",
            "sim {:.1f}  prepare {:.1f}  draw {:.1f} ms".format(*parts),
        ]
        systems: list[tuple[str, float]] = []
        if play := current_play(shell):
            world = play.world
            entities, bodies = np.count_nonzero(world.entities), len(world.rows(Body))
            lines.append(
                f"{entities} entities, {bodies} bodies, {len(world.table(Projectile))} shots"
            )
            systems = [
                (name, self._average_ms(name, seconds))
                for name, seconds in play.simulation.timings.items()
            ]
            if view := play.internals.world_view:
                self._inspector.draw(canvas, world, view, _WIDTH + 2, shell.controls.using_mouse)
        # If they do not all fit, the quickest are left out.
        room = (canvas.height - 52) // 10 - len(lines)
        slowest = sorted(systems, key=lambda system: -system[1])[:room]
        systems = [system for system in systems if system in slowest]
        canvas.rect(2, 40, _WIDTH, 10 * (len(lines) + len(systems)) + 8, faded(Theme.INK, 0.8))
        for number, line in enumerate(lines):
            canvas.text(line, 6, 42 + 10 * number, Theme.BRIGHT)
        for number, (name, ms) in enumerate(systems, len(lines)):
            top = 44 + 10 * number
            canvas.rect(
                6, top + 2, (_WIDTH - 8) * ms / max(slowest[0][1], 0.5), 9, faded(Theme.MANA, 0.7)
            )
            canvas.text(name.removeprefix("daedalus:"), 6, top, max_width=_WIDTH - 40)
            canvas.text(f"{ms:.2f}", _WIDTH - 2, top, align="right")

    def draw_in_world(self, canvas: Canvas, world: World, area: Box, subject: int) -> None:
        if self._level >= _SHAPES:
            _draw_shapes(canvas, world, area)
            draw_rigid_bodies(canvas, world, area)
        if self._level >= _FLOW:
            _draw_flow(canvas, world, area, subject)

    def _average_ms(self, name: str, seconds: float) -> float:
        average = self._averages.get(name, seconds)
        self._averages[name] = average + (seconds - average) * _SMOOTHING
        return self._averages[name] * 1000


def _draw_shapes(canvas: Canvas, world: World, area: Box) -> None:
    for start, end in outline(world.resource(Terrain).cells):
        canvas.line(*start, *end, Theme.GOOD)
    rows = world.rows(Body)
    for (x, y), radius in zip(
        world.columns(Position)[rows].tolist(),
        world.columns(Body)["radius"][rows].tolist(),
        strict=True,
    ):
        if area.holds(x, y):
            canvas.disc(x, y, radius, Theme.GOOD, thickness=1)
    for x, y, radius in world.table(Projectile).columns()[["x", "y", "radius"]].tolist():
        if area.holds(x, y):
            canvas.disc(x, y, radius, Theme.BAD, thickness=1)


def _draw_flow(canvas: Canvas, world: World, area: Box, subject: int) -> None:
    if goal := world.get(subject, Position):
        field = flow_field(world, goal.x, goal.y)
        for x, y in field.reachable_points().tolist():
            if area.holds(x, y):
                dx, dy = field.direction(x, y)
                canvas.rect(x - 1, y - 1, 2, 2, Theme.BRIGHT)
                canvas.line(
                    x, y, x + dx * TILE * 0.45, y + dy * TILE * 0.45, faded(Theme.BRIGHT, 0.7)
                )
