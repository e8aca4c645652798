"""Finds the view of the mini game that a Carnival or a Cup has come to."""

import pkgutil
from collections.abc import Sequence

from ecs_game.api import Command, UsageError
from ecs_game.api.view import Canvas, Device, Item, ModeView, Nav, Play
from ecs_game.games.party.match import Match
from ecs_game.games.party.view.match import MatchView


class MatchViews:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._views: dict[str, MatchView] = {}
        """One for each game, since a view watches the run's events for good."""
        self._number = 0

    def current(self) -> MatchView | None:
        play, match = self._play, self._play.world.resource(Match)
        if not match.length:
            return None
        if match.game not in self._views:
            view = pkgutil.resolve_name(play.shell.app.mode(match.game).view or "")
            if not issubclass(view, MatchView):
                raise UsageError(f"the view of {match.game} must be a MiniGameView")
            self._views[match.game] = view(play)
        if self._number != len(match.played):
            self._number = len(match.played)
            self._views[match.game].reset()
            play.shell.fade_in()
        return self._views[match.game]


class Host(ModeView):
    """A view that hands the window to one of several others."""

    def _front(self) -> ModeView:
        raise NotImplementedError

    @property
    def holding(self) -> bool:
        return self._front().holding

    @property
    def typing(self) -> bool:
        return self._front().typing

    def commands(self) -> Sequence[Command] | None:
        return self._front().commands()

    def device_of_seat(self, seat: int) -> Device | None:
        return self._front().device_of_seat(seat)

    def on_nav(self, nav: Nav) -> None:
        self._front().on_nav(nav)

    def on_text(self, text: str) -> None:
        self._front().on_text(text)

    def pause_items(self) -> Sequence[Item]:
        return self._front().pause_items()

    def update(self, seconds: float) -> None:
        self._front().update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self._front().draw(canvas)
