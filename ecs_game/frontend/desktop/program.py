"""The program in the window: it joins the shell to runs, screens and tools, and runs the frames."""

import gc
import pkgutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import arcade
import pyglet
from PIL import Image

from ecs_game.content.icons import icon_of, square
from ecs_game.core.app import App
from ecs_game.core.modes import Setup
from ecs_game.core.own_game import own_game, product_name
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import Simulation
from ecs_game.features.interface.content import game_table
from ecs_game.frontend.debug import crashes
from ecs_game.frontend.debug.hot_reload import HotReloader
from ecs_game.frontend.debug.overlay import DebugOverlay
from ecs_game.frontend.desktop import frame, hotkeys, signals
from ecs_game.frontend.desktop.window import Window
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.play.play_scene import Play
from ecs_game.frontend.play.runs import Runs
from ecs_game.frontend.play.unsaved_dialog import UnsavedDialog, describe_failures
from ecs_game.frontend.scenes.scene import Scene, hooks_of
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.screens.file_picker import on_file_drop, review_files
from ecs_game.frontend.screens.launcher import Launcher
from ecs_game.frontend.screens.loading import Loading
from ecs_game.frontend.screens.run_screens import RUN_SCREENS
from ecs_game.frontend.screens.title import TitleScreen
from ecs_game.frontend.screens.title_art import use_accent


class Program:
    """It is the shell's `Director`."""

    def __init__(self, app: App, window: Window, *, for_player: bool) -> None:
        self.window = window
        self.shell: Shell = Shell(
            app, window, Gpu(window.ctx, app.catalog), self, for_player=for_player
        )
        self.runs = Runs(self.shell, RUN_SCREENS)
        self.overlay = DebugOverlay()
        self.hot_reloader: HotReloader | None = None
        self.catches_errors = True
        """Whether an unexpected error leads to a crash report, rather than being raised."""
        self.exiting = False
        self._plays: list[Play] = []
        self.shell.internals.world_overlays.append(self.overlay.draw_in_world)
        self.shell.internals.router.hotkeys = {
            "daedalus:overlay": self.overlay.cycle,
            "daedalus:screenshot": lambda: hotkeys.save_screenshot(self),
            "daedalus:full_screen": lambda: hotkeys.toggle_full_screen(self.shell),
        }
        game = own_game()
        use_accent(game_table(app, game.namespace) if game else None)
        window.set_caption(product_name())
        window.set_icon(*_icons(icon_of(app)))
        window.program = self

    def run(self, begin: Callable[[], object]) -> None:
        """Compiles the kernels behind a progress screen, calls `begin`, and runs until the end."""
        signals.on_termination(self.exit)
        self.shell.push(Loading(self.shell, begin))
        try:
            arcade.run()
        except BaseException:  # from pyglet or a driver, outside `guard`
            self.exit()
            raise
        finally:
            self.window.program = None
            self.shell.audio.close()
            self.window.close()

    # Moving between scenes

    def home_scene(self) -> Scene:
        if (game := own_game()) is None:
            return Launcher(self.shell)
        if name := game_table(self.shell.app, game.namespace).title_screen:
            scene: Scene = pkgutil.resolve_name(name)(self.shell)
            return scene
        return TitleScreen(self.shell, game)

    def show_launcher(self) -> None:
        self.shell.internals.stack.go_home()

    def open(self, simulation: Simulation) -> None:
        """Shows a new run over the launcher or, if its mode has a lobby, that."""
        self.show_launcher()
        if lobby := simulation.mode.lobby:
            self.shell.push(pkgutil.resolve_name(lobby)(self.shell, simulation.mode.id))
        else:
            self.runs.open(simulation)

    def open_with_files(
        self, simulation: Simulation, paths: Mapping[str, Path], encoding: str | None
    ) -> None:
        """Like `open`, but first shows any warning about the files that the run was given."""

        def start(setup: Setup) -> None:
            is_same = setup == simulation.world.setup
            self.open(simulation if is_same else Simulation(self.shell.app, setup, record=True))

        self.show_launcher()
        review_files(self.shell, simulation.world.setup, paths, encoding, start)

    def drop_files(self, paths: list[Path]) -> None:
        if not isinstance(self.shell.scene, Loading):
            on_file_drop(self.shell, paths)

    def start_run(self, setup: Setup, profile: str) -> None:
        self.runs.start(setup, profile)

    def resume_run(self, mode: str, profile: str) -> None:
        self.runs.resume(mode, profile)

    def watch_replay(self, replay: Replay) -> None:
        self.runs.watch(replay)

    # Ending

    def quit(self) -> None:
        """Exits, but asks first if anything would be lost."""
        scene = self.shell.scene
        asked_already = isinstance(scene, UnsavedDialog) and scene.verb == "Quit"
        if not asked_already and (lost := self.runs.save_all(closing_anyway=self.exiting)):
            hooks_of(scene).on_focus_lost()
            self.shell.push(
                UnsavedDialog(self.shell, lost, "Quit", again=self.quit, anyway=self.exit)
            )
        else:
            self.exit()

    def exit(self) -> None:
        """Saves what it can and asks nothing, since a signal may have no one behind it."""
        if self.exiting:
            return
        self.exiting = True
        try:
            lost = self.runs.save_all(closing_anyway=True)
            self.shell.internals.stack.remove_from(0)
            if lost:
                with suppress(OSError):
                    print(f"Not saved: {describe_failures(lost)}", file=sys.stderr)
        finally:
            self.shell.internals.leaderboard.close()
            pyglet.app.exit()

    # Frames

    def guard(self, work: Callable[[], object]) -> None:
        """All that the window calls goes through here, so no error loses the player's run."""
        if not self.exiting:
            try:
                work()
            except Exception as error:
                if not self.catches_errors:
                    raise
                crashes.recover(self.shell, error)
            except BaseException:  # such as a mod's `sys.exit`, which may be in mid-tick
                crashes.save_last_good_state(self.shell)
                raise

    def update(self, seconds: float) -> None:
        shell, internals = self.shell, self.shell.internals
        self._collect_closed_runs()
        internals.frame_times.begin(seconds)
        internals.time += seconds
        internals.stack.update_fade(seconds)
        internals.router.update(seconds)
        if self.hot_reloader and not isinstance(shell.scene, Loading):
            self.hot_reloader.update(seconds)
        internals.stack.update(seconds)
        if not isinstance(shell.scene, Play):  # a run is never held up by a slow disk
            internals.pending_writes.update(seconds)
            shell.controls.internals.tapped.clear()
        internals.notices.update(seconds)
        shell.audio.update(seconds)

    def draw(self) -> None:
        frame.draw_frame(self)

    def screenshot(self) -> Image.Image:
        return frame.picture_of_frame(self)

    def _collect_closed_runs(self) -> None:
        """Left to itself, the garbage collector would keep a closed run for hours."""
        plays = [scene for scene in self.shell.internals.stack.scenes if isinstance(scene, Play)]
        any_closed = any(play not in plays for play in self._plays)
        self._plays = plays
        if any_closed:
            gc.collect()


def _icons(picture: Image.Image) -> list[pyglet.image.ImageData]:
    """In several sizes, of which the system picks one. pyglet is slow to reorder the channels."""
    return [
        pyglet.image.ImageData(
            side, side, "BGRA", square(picture, side).tobytes("raw", "BGRA"), -4 * side
        )
        for side in (16, 32, 64, 128)
    ]
