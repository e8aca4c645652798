"""The services behind a `Shell`, which the engine's scenes share and mods do not see."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ecs_game.content.file_types import FileType
from ecs_game.core.app import App
from ecs_game.core.modes import Setup
from ecs_game.core.replay import Replay
from ecs_game.core.world import World
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.graphics.frame_times import FrameTimes
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.input.layout import Layout
from ecs_game.frontend.scenes.pending_writes import PendingWrites
from ecs_game.frontend.scenes.preferences import Preferences
from ecs_game.frontend.scenes.router import InputRouter
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.scenes.stack import SceneStack
from ecs_game.frontend.ui.notices import Notices
from ecs_game.net.leaderboard.client import ScoreClient

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

MIN_CANVAS_SIZE = (400, 240)

WorldOverlay = Callable[[Canvas, World, Box, int], None]
"""Draws over a world, given the area in view and the entity that the camera follows."""


class Surface(Protocol):
    """What scenes need of the window."""

    layout: Layout

    @property
    def pixels(self) -> tuple[int, int]: ...

    @property
    def fullscreen(self) -> bool: ...

    def set_fullscreen(self, fullscreen: bool, /) -> None: ...


class Director(Protocol):
    """Makes the moves between scenes that involve runs and screens, which lie above this group."""

    def home_scene(self) -> Scene: ...

    def start_run(self, setup: Setup, profile: str) -> None: ...

    def resume_run(self, mode: str, profile: str) -> None: ...

    def watch_replay(self, replay: Replay) -> None: ...

    def quit(self) -> None: ...


class ShellInternals:
    def __init__(
        self, shell: Shell, window: Surface, gpu: Gpu, director: Director, *, for_player: bool
    ) -> None:
        self.window, self.gpu, self.director = window, gpu, director
        self.stack = SceneStack(shell)
        self.router = InputRouter(shell)
        self.notices = Notices()
        self.pending_writes = PendingWrites(self.notices)
        self.preferences = Preferences(shell, for_player=for_player)
        self.leaderboard = ScoreClient()
        self.frame_times = FrameTimes()
        self.world_overlays: list[WorldOverlay] = []
        self.chosen_files: dict[FileType, tuple[Path, str]] = {}
        """What the player has picked for new runs, with its text as it was previewed."""
        self.canvas = Canvas(gpu, *MIN_CANVAS_SIZE, 0.0)
        """The scenes' canvas of the last frame."""
        self.scale: float = 1
        """How many px of the screen cover one of the canvas."""
        self.time = 0.0
        """Seconds since the window opened."""
        self._shell = shell

    def set_app(self, app: App) -> None:
        """Switches to an app with other mods, or to the same one after its content was reloaded."""
        self._shell.app = app
        self._shell.audio.reload(app.catalog)
        self.gpu.load(app.catalog)
        self.preferences.apply()
