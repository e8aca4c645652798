"""The view of the Cup: its mini games, with the standings between them."""

from functools import partial

from ecs_game.api.view import Box, Canvas, ModeView, Nav, Play, Summary
from ecs_game.games.party.cup import Cup
from ecs_game.games.party.match import Match
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view import cards, widgets
from ecs_game.games.party.view.hosting import Host, MatchViews
from ecs_game.games.party.view.podium import Podium, Ranking, summary_of
from ecs_game.games.party.view.presses import PressGuard
from ecs_game.games.party.view.wording import press

_DELAY, _IN_REPLAY = 1.2, 3.0  # seconds


class CupView(Host):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._matches, self._standings = MatchViews(play), _Standings(play)

    def summary(self) -> Summary:
        return self._standings.summary()

    def _front(self) -> ModeView:
        return (not self._standings.holding and self._matches.current()) or self._standings


class _Standings(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._seen, self._age = 1, 0.0
        """The number of the last game before which they were shown."""
        self._guard = PressGuard(play.shell)
        self._podium: Podium | None = None

    @property
    def holding(self) -> bool:
        if self.run_is_over:
            return not (self._podium and self._podium.dismissed)
        return self._seen != self._number

    @property
    def _number(self) -> int:
        return len(self.world.resource(Match).played)

    def commands(self) -> None:
        return None

    def on_nav(self, nav: Nav) -> None:
        if nav is not Nav.CONFIRM:
            return
        if self._podium:
            self._podium.dismiss()
        elif self._guard.press() and self._age > _DELAY:
            self._seen, self._age = self._number, 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._guard.update(seconds)
        if self.run_is_over:
            self._podium = self._podium or Podium(self.play, self._ranking())
            self._podium.update(seconds)
        elif self.play.watching and self._age > _IN_REPLAY:
            self._seen, self._age = self._number, 0.0

    def draw(self, canvas: Canvas) -> None:
        everything = Box(0, 0, canvas.width, canvas.height)
        self.play.reserve(everything)
        if self._podium:
            self._podium.draw(canvas)
            return
        cup, games = self.world.resource(Cup), int(self.world.option("games"))
        cells = [
            (str(points), str(wins)) for points, wins in zip(cup.points, cup.wins, strict=True)
        ]
        rows = sorted(
            zip(seats_of(self.world), cup.places(), cells, strict=True), key=lambda r: r[1]
        )
        above = (
            f"Next: game {self._number} of {games}" if self._number <= games else "Next: a decider"
        )
        prompt = (
            f"{press(self.controls)} to go on"
            if self._age > _DELAY and not self.play.watching
            else ""
        )
        widgets.draw_sky(canvas, self.shell)
        cards.draw_table(canvas, above, "Standings", ("Points", "Won"), rows, prompt)
        canvas.hotspot(everything, partial(self.on_nav, Nav.CONFIRM))

    def summary(self) -> Summary:
        return summary_of(self._ranking(), self.run_is_over)

    def _ranking(self) -> Ranking:
        cup = self.world.resource(Cup)
        remarks = [
            f"{wins} won, {points} pts" for wins, points in zip(cup.wins, cup.points, strict=True)
        ]
        return sorted(
            zip(seats_of(self.world), cup.places(), remarks, strict=True), key=lambda r: r[1]
        )
