"""The shell: the stack of scenes in the window, and the services that they share."""

from __future__ import annotations

import gc
import pkgutil
import signal
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import arcade
import pyglet
from PIL import Image

from ecs_game.core.app import App
from ecs_game.core.errors import InputError
from ecs_game.core.esper_link import drop_abandoned_contexts
from ecs_game.core.modes import Setup
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import Simulation
from ecs_game.frontend import crashes, runs
from ecs_game.frontend.audio import Audio
from ecs_game.frontend.capture import save_screenshot
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.input.bindings import Bindings
from ecs_game.frontend.input.controls import Controls
from ecs_game.frontend.input.router import InputRouter
from ecs_game.frontend.notices import Notices
from ecs_game.frontend.overlay import DebugOverlay, FrameTimes
from ecs_game.frontend.play import Play
from ecs_game.frontend.scene import Scene
from ecs_game.frontend.screens.launcher import Launcher
from ecs_game.frontend.screens.loading import Loading
from ecs_game.frontend.theme import Theme, faded
from ecs_game.frontend.window import Window
from ecs_game.net.leaderboard.client import ScoreClient
from ecs_game.storage.settings import Settings, settings_document

if TYPE_CHECKING:
    from ecs_game.frontend.watching import Watcher

_SMALLEST_CANVAS = (400, 240)
_USUAL_CANVAS_HEIGHT = 330
_FADE = 0.25  # seconds


class Shell:
    """Every scene and view has it as `shell`."""

    def __init__(self, app: App, window: Window, *, for_player: bool) -> None:
        self.app = app
        self.settings = Settings()
        self.audio = Audio(app.catalog)
        self._for_player = for_player
        self._window = window
        self._gpu = Gpu(window.ctx, app.catalog)
        self._notices = Notices()
        self._overlay = DebugOverlay()
        self._frame_times = FrameTimes()
        self._scenes: list[Scene] = []
        self._canvas = Canvas(self._gpu, *_SMALLEST_CANVAS, 0.0)
        self._record_to: Path | None = None
        self._watcher: Watcher | None = None
        self._leaderboard = ScoreClient()
        self._time = self._dark = 0.0
        self._scale = 1
        self._quitting = self._run_has_closed = False
        self._guarded = True
        if for_player:
            self._read_settings()
        self.controls = Controls(Bindings(app.catalog, self.settings))
        self._router = InputRouter(self)
        self._apply_settings()
        window.set_icon(pyglet.image.load(str(app.catalog.asset("daedalus:sprites/app_icon.png"))))
        window.shell = self

    # Scenes

    @property
    def scene(self) -> Scene:
        """The one on top."""
        return self._scenes[-1] if self._scenes else Scene(self)

    def push(self, scene: Scene) -> None:
        """Puts a scene on top."""
        self._scenes.append(scene)
        self._shown(fade=not scene.overlay)

    def close(self, scene: Scene) -> None:
        """Removes a scene and all above it. Beneath the last one is the launcher."""
        if scene in self._scenes:
            fade = not all(each.overlay for each in self._scenes[self._scenes.index(scene) :])
            self._remove_from(self._scenes.index(scene))
            if not self._scenes:
                self._scenes.append(Launcher(self))
            self._shown(fade=fade)

    def fade_in(self) -> None:
        """Starts from black, as a new scene does."""
        self._dark = 1.0

    def quit(self) -> None:
        """Closes every scene, which saves a run in progress, and ends the program."""
        self._quitting = True
        try:
            self._remove_from(0)
        finally:
            self._leaderboard.close()
            pyglet.app.exit()

    # Runs

    def start(self, setup: Setup, profile: str = "") -> None:
        """Begins a run. If that would replace a saved one, it asks first."""
        runs.start(self, setup, profile)

    def resume(self, mode: str, profile: str = "") -> None:
        """Continues a mode's saved run, or says why it cannot."""
        runs.resume(self, mode, profile)

    # Services

    @property
    def pointer(self) -> tuple[float, float]:
        """Where the mouse is on the canvas."""
        x, y = self.controls._pointer
        return x / self._scale, y / self._scale

    def notify(self, text: str) -> None:
        """Shows a message for a few seconds, whatever the scene."""
        self._notices.add(text)

    def _change_settings(self, change: Callable[[Settings], object]) -> None:
        change(self.settings)
        self._apply_settings()
        if self._for_player:
            try:
                settings_document().update(change)
            except InputError as error:
                self.notify(f"The options were not saved. {error}")

    def _read_settings(self) -> None:
        document = settings_document()
        try:
            self.settings = document.read()
        except InputError as error:
            self.notify(str(error))
        for notice in document.notices:
            self.notify(notice)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.controls._bindings = Bindings(self.app.catalog, settings)
        self._leaderboard.use(settings.score_server)
        master = settings.master_volume if self._for_player else 0.0
        self.audio.set_volumes(master, settings.music_volume, settings.effects_volume)
        if settings.full_screen != self._window.fullscreen:
            try:
                self._window.set_fullscreen(settings.full_screen)
            except Exception as error:  # whatever the driver raises, a window still works
                settings.full_screen = self._window.fullscreen
                self.notify(f"The screen mode could not be changed: {error}")

    # The program's side

    def _run(self, begin: Callable[[], object]) -> None:
        """Compiles the kernels behind a progress screen, calls `begin`, and runs until the end."""
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(
                stop, lambda number, frame: pyglet.clock.schedule_once(lambda _: self.quit(), 0)
            )
        self.push(Loading(self, begin))
        try:
            arcade.run()
        finally:
            self._destroy()

    def _use(self, app: App) -> None:
        """Takes up other mods, or the same app after its content was reloaded."""
        self.app = app
        self.audio._catalog = app.catalog
        self.audio.reload()
        self._gpu.load(app.catalog)
        self._apply_settings()

    def _destroy(self) -> None:
        self._window.shell = None
        self.audio.close()
        self._window.close()

    def _show_launcher(self) -> None:
        self._remove_from(0)
        self.push(Launcher(self))

    def _open(self, simulation: Simulation) -> None:
        self._show_launcher()
        if simulation.mode.lobby:
            self.push(pkgutil.resolve_name(simulation.mode.lobby)(self))
        else:
            runs.open_run(self, simulation)

    def _watch(self, replay: Replay) -> None:
        self.push(Play(self, replay.simulation, replay=replay))

    def _remove_from(self, index: int) -> None:
        while len(self._scenes) > index:
            self._run_has_closed |= isinstance(self._scenes[-1], Play)
            self._scenes.pop().on_close()

    def _shown(self, *, fade: bool) -> None:
        self._router.hotspots = []
        self.controls._release_all()
        if fade:
            self.fade_in()
        self.scene.on_show()

    def _on_hotkey(self, name: str) -> bool:
        bindings = self.controls._bindings
        if name in bindings.of("daedalus:overlay").keys:
            self._overlay.cycle()
        elif name in bindings.of("daedalus:screenshot").keys:
            save_screenshot(self)
        elif name in bindings.of("daedalus:full_screen").keys:
            wanted = not self.settings.full_screen
            self._change_settings(lambda settings: setattr(settings, "full_screen", wanted))
        else:
            return False
        return True

    def _guard(self, work: Callable[[], object]) -> None:
        """All that the window calls goes through here, so no error loses the player's run."""
        if not self._quitting:
            try:
                work()
            except Exception as error:
                if not self._guarded:
                    raise
                crashes.recover(self, error)

    def _update(self, seconds: float) -> None:
        if self._run_has_closed:  # left to itself, the calmed collector would keep it for hours
            self._run_has_closed = False
            gc.collect()
            drop_abandoned_contexts()
        self._frame_times.begin(seconds)
        self._time += seconds
        self._dark = max(0.0, self._dark - min(seconds, 0.05) / _FADE)
        self._router.update(seconds)
        if self._watcher and not isinstance(self.scene, Loading):
            self._watcher.update(seconds)
        for scene in self._scenes[:-1]:
            scene._update_beneath(seconds)
        self.scene.update(seconds)
        self._notices.update(seconds)
        self.audio.update(seconds)

    def _draw(self) -> None:
        started = perf_counter()
        width, height = (max(1, side) for side in self._window.get_framebuffer_size())
        largest = max(1, min(width // _SMALLEST_CANVAS[0], height // _SMALLEST_CANVAS[1]))
        usual = min(largest, max(2, round(height / _USUAL_CANVAS_HEIGHT)))
        self._scale = scale = largest if self.settings.large_text else usual
        self._window.ctx.viewport = (0, 0, width, height)
        self._window.clear(color=Theme.INK)
        self._gpu.batch.look_at(0, 0, width / scale, height / scale)

        self._canvas = canvas = Canvas(self._gpu, width // scale, height // scale, self._time)
        solid = [index for index, scene in enumerate(self._scenes) if not scene.overlay]
        if solid:
            self._scenes[solid[-1]].draw(canvas)
        if self.scene.overlay:
            canvas.dim()
            self.scene.draw(canvas)
        self._router.hotspots = canvas._hotspots
        canvas._flush()

        top = Canvas(self._gpu, canvas.width, canvas.height, self._time)
        if self._dark:
            top.rect(0, 0, top.width + 1, top.height + 1, faded(Theme.INK, self._dark))
        self._notices.draw(top)
        self._overlay.draw(top, self)
        if self.scene.cursor and self.controls.using_mouse:
            top.sprite(self.scene.cursor, *self.pointer)
        top._flush()
        self._frame_times.drawing += perf_counter() - started

    def _screenshot(self) -> Image.Image:
        self._draw()
        width, height = self._window.get_framebuffer_size()
        pixels = self._window.ctx.screen.read(viewport=(0, 0, width, height), components=4)
        image = Image.frombytes("RGBA", (width, height), pixels)
        return image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
