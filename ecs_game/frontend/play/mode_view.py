"""The window's half of a mode."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ecs_game.core.commands import Command
from ecs_game.core.modes import Outcome
from ecs_game.core.world import World
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.input.state import Device
from ecs_game.frontend.ui.menu import Item

if TYPE_CHECKING:
    from ecs_game.frontend.input.controls import Controls
    from ecs_game.frontend.play.play_scene import Play
    from ecs_game.frontend.scenes.shell import Shell

_TITLES = {Outcome.WON: "Victory", Outcome.LOST: "Defeat"}


@dataclass(frozen=True)
class Summary:
    """What the screen after a run shows."""

    title: str
    rows: Sequence[tuple[str, str]] = ()
    """Labels and values; ten fit."""


class ModeView:
    """Draws a run and turns input into commands. It only reads the world.

    Name a subclass in `Mode.view`. The engine brings the clock, the pause menu, saving, the
    scores and replays.
    """

    def __init__(self, play: Play) -> None:
        self.play: Play = play
        self.shell: Shell = play.shell
        self.controls: Controls = play.shell.controls

    @property
    def world(self) -> World:
        """The run's world. Do not keep it: a replay may put another in its place."""
        return self.play.world

    def commands(self) -> Sequence[Command] | None:
        """Returns a command for each seat for the next tick, or None to wait for input."""
        return ()

    def update(self, seconds: float) -> None:
        """Called each frame that is not paused, after its ticks."""

    def draw(self, canvas: Canvas) -> None:
        """Draws the run. Called each frame."""

    def on_nav(self, nav: Nav) -> None:
        """Called with menu input. The pause key comes here only if `takes_back` is true."""

    def on_text(self, text: str) -> None:
        """Called with text that the player typed."""

    @property
    def holding(self) -> bool:
        """Whether to hold back ticks and the summary, as for a cutscene or an animation."""
        return False

    @property
    def run_is_over(self) -> bool:
        """Whether the run has ended. Its scores are then entered, and its save is deleted."""
        return self.world.outcome != Outcome.RUNNING

    @property
    def takes_back(self) -> bool:
        """Whether Esc goes to `on_nav` as BACK, instead of pausing."""
        return False

    @property
    def typing(self) -> bool:
        """Whether letters and the space bar are text, and not menu input."""
        return False

    @property
    def cursor(self) -> str:
        """The sprite id of the mouse pointer; "" hides it."""
        return "daedalus:pointer"

    def device_of_seat(self, seat: int) -> Device | None:
        """Returns whose input a seat's overlays take, or None if a bot plays it.

        Seats with different devices answer side by side, and those that share one take turns.
        """
        return "any"

    def pause_items(self) -> Sequence[Item]:
        """Returns extra items for the pause menu."""
        return ()

    def summary(self) -> Summary:
        """Returns what the screen after the run shows: by default, the outcome and the stats."""
        stats = self.play.simulation.stats().items()
        rows = [
            (name.replace("_", " ").capitalize(), str(value))
            for name, value in stats
            if isinstance(value, int | float | str)
        ]
        return Summary(_TITLES.get(self.world.outcome, "The end"), rows)
