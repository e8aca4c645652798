"""The view of Disappearing Squares, which keeps its own clock and places."""

import math

from ecs_game.api import TICK
from ecs_game.api.view import Canvas, Play
from ecs_game.games.party.content import MiniGame, Point
from ecs_game.games.party.match import Match
from ecs_game.games.party.modes import SQUARES
from ecs_game.games.party.squares import Arena, Beat, points_of, waves_of
from ecs_game.games.party.view.floor import FloorPainter
from ecs_game.games.party.view.match import MatchView
from ecs_game.games.party.view.wording import ordinal


class SquaresView(MatchView):
    _HAS_BUTTON = False

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._floor = FloorPainter(play)
        self._beat = self._arena.beat

    @property
    def _arena(self) -> Arena:
        return self.world.resource(Arena)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._floor.update(seconds)
        arena = self._arena
        if not self.play.watching:
            out = self._humans and all(arena.places[seat] for seat in self._humans)
            self.play.speed = 3 if out and not self._over else 1
        if self._beat is not arena.beat and arena.beat is Beat.WARNING:
            self.shell.audio.play("party:crack")
        self._beat = arena.beat

    @property
    def _game(self) -> str:
        return SQUARES.id

    @property
    def _entry(self) -> MiniGame:
        """By its own id, since a mod may point the table at another mode."""
        return self.world.catalog.get(MiniGame, SQUARES.id)

    def _places(self) -> list[int]:
        return super()._places() if self.world.resource(Match).places else self._arena.places

    def _countdown(self) -> int:
        own = self._arena.ticks_left if self._arena.beat is Beat.COUNTDOWN else 0
        return max(super()._countdown(), math.ceil(own * TICK))

    def _played_for(self) -> float:
        return self._arena.survived * TICK

    def _place_of(self, seat: int) -> Point | None:
        return self._floor.place_of(seat)

    def _draw_scene(self, canvas: Canvas) -> None:
        self._floor.draw(canvas)

    def _status(self, seat: int) -> str:
        place = self._arena.places[seat]
        return {0: "Still in", 1: "Winner!"}.get(place) or f"Out: {ordinal(place)}"

    def _remark(self, seat: int) -> str:
        survival = f"{self._arena.survival[seat] * TICK:.1f} s"
        return survival if self._hosted else f"{points_of(self.world)[seat]} pts, {survival}"

    def _news(self) -> str:
        arena = self._arena
        news = f"Wave {max(1, arena.wave)} of {waves_of(self.world)}"
        if arena.beat is Beat.SHRINKING:
            news = "The last square is shrinking!"
        elif arena.beat is Beat.WARNING:
            news += ": get off the cracks!"
        if self.play.speed > 1 and not self.play.watching:
            news = "Only bots are left: fast forward →→"
        return f"{news}   {self._played_for():.0f} s"
