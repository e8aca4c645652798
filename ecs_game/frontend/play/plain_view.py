"""The view of a mode that names none: its world, and walking."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.core.commands import Command
from ecs_game.features.bodies.movement import Player
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.play.mode_view import ModeView
from ecs_game.frontend.play.world_view import WorldView

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play


class PlainView(ModeView):
    """The view of a mode that names none: it draws the world, and follows the player.

    Each of the mode's actions is held while the `[action]` of that name is.
    """

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.stage: WorldView = WorldView(play)

    def commands(self) -> list[Command]:
        mode, controls = self.play.simulation.mode, self.controls
        namespace = mode.id.split(":")[0]
        bound = {name: f"{namespace}:{name}" for name in mode.actions}
        held = [
            name
            for name, id in bound.items()
            if id in controls.internals.bindings.actions and controls.held(id)
        ]
        move = controls.direction("daedalus:left", "daedalus:right", "daedalus:up", "daedalus:down")
        return [Command.of(move, self.stage.pointer, held)]

    def update(self, seconds: float) -> None:
        self.stage.subject = next((entity for entity, _ in self.world.query(Player)), 0)
        self.stage.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.stage.draw(canvas)
