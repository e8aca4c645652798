"""A run whose world mirrors a server's. It cannot pause: menus open over it, and it goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError, UsageError
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.online.scoreboard import MatchMenu
from ecs_game.frontend.online.waiting import tell
from ecs_game.frontend.play.play_scene import Play
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.screens.run_screens import RUN_SCREENS
from ecs_game.net.mirror import Mirror
from ecs_game.net.protocol import Stage

_LINGER = 1.4  # seconds between the end of a match and its result


class OnlinePlay(Play):
    def __init__(self, shell: Shell, mirror: Mirror, forget_seat: Callable[[], object]) -> None:
        self.mirror, self.client = mirror, mirror.client
        self._forget_seat = forget_seat
        self._over_for = 0.0
        super().__init__(shell, mirror.simulation, RUN_SCREENS)
        self.internals.overlays.follow_server(mirror.seat, lambda: mirror.overlays)

    def hold(self, seconds: float) -> None:
        """The server would not wait."""

    def pause(self) -> None:
        if self.shell.scene is self:
            self.shell.audio.play("daedalus:pause")
            self.shell.push(MatchMenu(self))

    def on_close(self) -> None:
        self.client.leave()
        self._forget_seat()

    def update(self, seconds: float) -> None:
        with self._distrusting_server():
            if self.shell.scene is self:
                self.internals.overlays.update(seconds)
            for _ in range(self.internals.timestep.ticks_due(seconds)):
                self.run_tick()
            self.update_view(min(seconds, 0.1))
        if self.client.failure:
            self.shell.close(self)
            tell(self.shell, "Disconnected", self.client.failure)
            return
        was_over_for = self._over_for
        self._over_for = was_over_for + seconds if self.client.board.stage is Stage.OVER else 0.0
        if was_over_for < _LINGER <= self._over_for and self.shell.scene is self:
            self.shell.push(MatchMenu(self))

    def draw(self, canvas: Canvas) -> None:
        if self.mirror.timeline:  # before the first snapshot the arena is empty
            with self._distrusting_server():
                super().draw(canvas)

    @contextmanager
    def _distrusting_server(self) -> Iterator[None]:
        """A view counts on what the rules keep true, such as that a player has health."""
        try:
            yield
        except (InputError, UsageError) as error:
            self.mirror.reject("world", error)

    def run_tick(self) -> bool:
        commands = None
        if self.shell.scene is self:
            commands = self.next_commands()
            self.shell.controls.internals.tapped.clear()
        for prepare in self.internals.before_tick:
            prepare()
        self.mirror.step(commands[0] if commands else Command())
        return True

    def update_beneath(self, seconds: float) -> None:
        self.update(seconds)

    def on_focus_lost(self) -> None:
        pass
