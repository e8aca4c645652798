"""A piece of the HUD that a plugin adds to a mode."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.core.world import World
from ecs_game.frontend.graphics.canvas import Box, Canvas

if TYPE_CHECKING:
    from ecs_game.frontend.audio import Audio
    from ecs_game.frontend.input.controls import Controls
    from ecs_game.frontend.play.play_scene import Play
    from ecs_game.frontend.play.world_view import WorldView


class Widget:
    """A piece of the HUD. It only reads the world.

    Name a subclass in `App.add_widget`. One is made for each run, after the mode's view.
    """

    def __init__(self, play: Play) -> None:
        self.play: Play = play
        self.controls: Controls = play.shell.controls
        """Its `label` gives the key of an action."""
        self.audio: Audio = play.shell.audio

    @property
    def world(self) -> World:
        """The run's world. Do not keep it: a replay may put another in its place."""
        return self.play.world

    @property
    def camera(self) -> WorldView | None:
        """The mode's `WorldView`, with `to_screen` and `sound`; None if it draws without one."""
        return self.play.internals.world_view

    def size(self, canvas: Canvas) -> tuple[float, float]:
        """Returns the width and height that it needs in its slot. With (0, 0) it is hidden."""
        return 100, 12

    def update(self, seconds: float) -> None:
        """Called each frame that is not paused, after the mode's view."""

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Draws it in `box`: its place in its slot or, if it has no slot, the whole canvas."""
