"""Asks for a path, besides what every board game asks."""

from ecs_game.api import Command
from ecs_game.api.view import Nav
from ecs_game.games.party.state import Waiting, board_of
from ecs_game.games.party.turns import PATHS
from ecs_game.games.party.view.asking import Asking


class PathAsking(Asking):
    path: int | None = None
    """The one that is pointed at. None is at first, since the choice is for good."""

    def on_nav(self, nav: Nav) -> None:
        if self.awaited is not Waiting.PATH or nav not in (Nav.LEFT, Nav.RIGHT):
            super().on_nav(nav)
            return
        paths = len(board_of(self._play.world).paths)
        start = paths // 2 if self.path is None else self.path
        self.point_at((start + (1 if nav is Nav.RIGHT else -1)) % paths)

    def point_at(self, path: int) -> None:
        if path != self.path:
            self.path = path
            self._play.shell.audio.play("daedalus:ui_move")

    def pick(self, path: int) -> None:
        self._pending = Command.of(actions=[PATHS[path]])

    def _choose(self, deliberate: bool) -> None:
        if self.awaited is Waiting.PATH and self.path is not None:
            self.pick(self.path)

    def _begin(self) -> None:
        super()._begin()
        self.path = None
        self._play.shell.audio.play_music(board_of(self._play.world).music)
