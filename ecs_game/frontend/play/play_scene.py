"""The scene that a run is played or watched in."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from time import perf_counter

from msgspec import structs

from ecs_game.core.commands import Command
from ecs_game.core.modes import Controller
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.play.hud import Hud
from ecs_game.frontend.play.mode_view import ModeView
from ecs_game.frontend.play.overlay_host import OverlayHost
from ecs_game.frontend.play.plain_view import PlainView
from ecs_game.frontend.play.saving import RunSaver
from ecs_game.frontend.play.timestep import FixedTimestep
from ecs_game.frontend.play.unsaved_dialog import UnsavedDialog
from ecs_game.frontend.play.world_view import WorldView
from ecs_game.frontend.scenes.pending_writes import FailedWrite
from ecs_game.frontend.scenes.scene import Scene, SceneHooks
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.theme import Theme

_LINGER = 1.4  # seconds between the end of a run and its summary
_REPLAY_SPEEDS = (0.25, 0.5, 1, 2, 4)


@dataclass(frozen=True)
class RunScreens:
    """The screens that a run opens. They lie above this group, so they are handed in."""

    pause_menu: Callable[[Play], Scene]
    results: Callable[[Play], Scene]


@dataclass
class PlayInternals:
    screens: RunScreens
    saver: RunSaver
    bots: Sequence[Controller] | None
    overlays: OverlayHost
    timestep: FixedTimestep = field(default_factory=FixedTimestep)
    before_tick: list[Callable[[], None]] = field(default_factory=list)
    world_view: WorldView | None = None


def current_play(shell: Shell) -> Play | None:
    """The uppermost run on the stack: a replay can be watched over the results of another."""
    scenes = reversed(shell.internals.stack.scenes)
    return next((scene for scene in scenes if isinstance(scene, Play)), None)


def _pause_button(canvas: Canvas) -> Box:
    return Box(canvas.width - 15, 2, 13, 13)


class Play(Scene, SceneHooks):
    """The scene that runs a simulation in the window. A view has it as `play`."""

    def __init__(
        self,
        shell: Shell,
        simulation: Simulation,
        screens: RunScreens,
        *,
        profile: str = "",
        replay: Replay | None = None,
        bots: Sequence[Controller] | None = None,
        saves: bool = True,
    ) -> None:
        """Engine only."""
        super().__init__(shell)
        self.simulation: Simulation = simulation
        self.profile: str = profile
        """Whose save it is, as given to `Shell.start`."""
        self.watching: bool = replay is not None or bots is not None
        """Whether the commands come from a recording or bots, and not from the view."""
        self.speed: float = 1.0
        """Multiplies the rate of ticks."""
        saver = RunSaver(shell, simulation, profile, read_only=self.watching, saves=saves)
        self._overlays = OverlayHost(self, replaying=replay is not None)
        self.internals: PlayInternals = PlayInternals(screens, saver, bots, self._overlays)
        """Engine only."""
        self._replay, self._saver = replay, saver
        self._lingered = 0.0
        self._reserved: list[Box] = []
        self._updated_at: int | None = None  # a tick
        view = simulation.mode.view
        self.view: ModeView = (pkgutil.resolve_name(view) if view else PlainView)(self)
        self._hud = Hud(self)
        saver.lock()

    @property
    def world(self) -> World:
        """The run's present state."""
        return self.simulation.world

    @property
    def saves(self) -> bool:
        """Whether leaving saves the run. It does not in practice, or in a mode with no saves."""
        return self._saver.slot is not None

    @property
    def paused(self) -> bool:
        """Whether a menu is over the run, or an overlay has paused it."""
        return self.shell.scene is not self or self._overlays.pausing

    @property
    def between(self) -> float:
        """The interpolation factor, from 0 at the previous tick's state to 1 at the present one."""
        return (
            1.0
            if self.internals.bots is not None or self.view.holding or self._overlays.showing_pause
            else self.internals.timestep.between
        )

    def hold(self, seconds: float) -> None:
        """Stops the ticks for some seconds, as for hit-stop. The picture goes on."""
        self.internals.timestep.hold(seconds)

    def pause(self) -> None:
        """Opens the pause menu."""
        if self.shell.scene is self and self._saver.scores is None:
            self.shell.audio.play("daedalus:pause")
            self.shell.push(self.internals.screens.pause_menu(self))

    def reserve(self, box: Box) -> None:
        """Keeps the widgets in HUD slots out of a part of the canvas, for this frame.

        A view calls it in `draw`, for each piece of its own HUD.
        """
        if box[2] > 0 and box[3] > 0:
            self._reserved.append(Box(*box))

    def open_overlay(self, id: str, seat: int = 0) -> None:
        """Opens an overlay as its action's key does. Raises UsageError if it has no action."""
        self._overlays.open(id, seat)

    def save(self) -> bool:
        """Saves now if the mode has saves. If that fails it tells the player, and returns False."""
        if failure := self._saver.save():
            self.shell.notify(str(failure))
        return failure is None

    def leave(self) -> None:
        """Saves the run and closes it. If it cannot be saved, the player is asked first."""

        def close() -> None:
            self._saver.saves_on_close = False
            self.shell.close(self)

        if failure := self.save_on_leaving():
            self.shell.push(
                UnsavedDialog(self.shell, [failure], "Leave", again=self.leave, anyway=close)
            )
        else:
            close()

    @property
    def typing(self) -> bool:
        return (self._overlays.on_keyboard or self.view).typing

    @property
    def cursor(self) -> str:
        return super().cursor if self.watching or self._overlays.on_keyboard else self.view.cursor

    def on_nav(self, nav: Nav) -> None:
        if not self.watching:
            if not self._overlays.on_nav(nav):
                self.view.on_nav(nav)
        elif nav in (Nav.LEFT, Nav.RIGHT):
            faster = [speed for speed in _REPLAY_SPEEDS if speed > self.speed]
            slower = [speed for speed in _REPLAY_SPEEDS if speed < self.speed]
            self.speed = next(iter(faster if nav is Nav.RIGHT else slower[::-1]), self.speed)

    def on_text(self, text: str) -> None:
        if not self.watching and not self._overlays.on_text(text):
            self.view.on_text(text)

    def on_close(self) -> None:
        try:
            if self._saver.saves_on_close and (failure := self.save_on_leaving()):
                self.shell.notify(str(failure))
        finally:
            self._saver.unlock()

    def update(self, seconds: float) -> None:
        self._overlays.update(seconds)
        if not self.watching and (pace := self.shell.settings.game_speed) < 1:
            seconds *= pace
            if self.simulation.recorder and not self.view.run_is_over:
                self.simulation.recorder.tape.slowed = True
        started = perf_counter()
        for _ in range(self.internals.timestep.ticks_due(seconds * self.speed)):
            if not self.run_tick():
                break
        self.shell.internals.frame_times.simulation += perf_counter() - started
        self._saver.save_if_due()
        self.update_view(min(seconds, 0.1) * (self.speed if self._replay else 1))
        if self._replay.finished if self._replay else self.view.run_is_over:
            self._saver.finish()
            self._lingered += 0 if self.view.holding else seconds
            if self._lingered >= _LINGER and self.shell.scene is self:
                self.shell.push(self.internals.screens.results(self))

    def draw(self, canvas: Canvas) -> None:
        self._overlays.refresh()
        self._reserved.clear()
        with self._overlays.hiding_input():
            self.view.draw(canvas)
            if self.view.cursor == super().cursor or self.watching:
                self.reserve(_pause_button(canvas))
            if self._replay:
                self.reserve(Box(canvas.width - 106, canvas.height - 16, 106, 16))
            if not self.view.holding:
                self._hud.draw(canvas, self._reserved)
        self._overlays.draw(canvas)
        if self._replay:
            done = self.world.tick / max(1, self._replay.recording.ticks)
            canvas.rect(0, canvas.height - 2, canvas.width * done, 3, Theme.ACCENT)
            label = f"Replay  ← {self.speed:g}× →"
            canvas.text(label, canvas.width - 6, canvas.height - 16, Theme.ACCENT, align="right")
        if self.shell.controls.using_mouse and self.cursor == super().cursor:
            self._draw_pause_button(canvas)

    def _draw_pause_button(self, canvas: Canvas) -> None:
        """So that a game that is played with the mouse alone can be left with it too."""
        box = _pause_button(canvas)
        canvas.rect(*box, (*Theme.INK, 170))
        for offset in (3, 8):
            canvas.rect(box.x + offset, box.y + 3, 2, 7, Theme.MUTED)
        canvas.hotspot(box, self.pause)

    def run_tick(self) -> bool:
        """Engine only. Returns False if the view or the replay has no tick to run."""
        if self.view.holding or (self._replay and self._replay.finished):
            return False
        commands: Sequence[Command] | None = ()
        if self.internals.bots is not None:
            commands = [bot(self.world) for bot in self.internals.bots]
        elif self._replay is None:
            commands = self.next_commands()
        self.shell.controls.internals.tapped.clear()
        if commands is None:
            return False
        for prepare in self.internals.before_tick:
            prepare()
        if self._replay:
            self._replay.step()
        else:
            self.simulation.step(*commands)
        if not self.watching and self.view.run_is_over:
            self._saver.finish()
        return True

    def next_commands(self) -> Sequence[Command] | None:
        """Engine only. The view's commands, with what mods add; or None if no tick is to run."""
        commands = None
        self._overlays.refresh()
        if not self._overlays.showing_pause:
            with self._overlays.hiding_input():
                commands = self._with_mods_actions(self.view.commands())
        return self._overlays.with_answers(commands)

    def update_view(self, seconds: float) -> None:
        """Engine only. Under an overlay that pauses, the view only catches up with a new tick."""
        if self._updated_at != self.world.tick or not self._overlays.pausing:
            self._updated_at = self.world.tick
            with self._overlays.hiding_input():
                self.view.update(seconds)
                self._hud.update(seconds)
        self._overlays.refresh()

    def _with_mods_actions(self, commands: Sequence[Command] | None) -> Sequence[Command] | None:
        """The view knows nothing of the actions that mods have added to its mode."""
        added, controls = self.world.internals.app.registry.actions, self.shell.controls
        held = {id for id in self.simulation.mode.actions if id in added and controls.held(id)}
        if commands is None or not held or self.typing:
            return commands
        first, *others = commands or [Command()]
        return [structs.replace(first, actions=tuple(sorted(held.union(first.actions)))), *others]

    def save_on_leaving(self) -> FailedWrite | None:
        """Engine only. Writes the save or the scores, and the recording. Returns a failed save."""
        if self.view.run_is_over:
            self._saver.finish()
        failure = self._saver.save()
        self._saver.save_recording()
        return failure

    def on_raw_press(self, name: str, pad: int | None) -> bool:
        """Engine only."""
        self._overlays.note_press(name, pad)
        return False

    def on_press(self) -> bool:
        """Engine only."""
        controls = self.shell.controls
        if not controls.tapped("daedalus:pause"):
            return self._overlays.on_press()
        takes_back = self._overlays.takes_back(otherwise=self.view.takes_back)
        escaping = (
            ("ESCAPE", None) in controls.internals.tapped and takes_back and not self.watching
        )
        controls.internals.tapped.clear()
        if not escaping:
            self.pause()
        return not escaping

    def on_focus_lost(self) -> None:
        """Engine only."""
        self.pause()
