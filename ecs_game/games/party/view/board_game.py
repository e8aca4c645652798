"""What the views of both board games do. Players share all devices, and take turns."""

from collections.abc import Sequence

from ecs_game.api import Command
from ecs_game.api.view import Box, Canvas, Choice, Device, Item, ModeView, Nav, Play, Summary
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.asking import CARDS, Asking
from ecs_game.games.party.view.board import BoardPainter
from ecs_game.games.party.view.podium import Podium, Ranking, summary_of
from ecs_game.games.party.view.screen import TurnScreen
from ecs_game.games.party.view.show import Show

_CARD_IN_REPLAY = 3.0  # seconds
_HURRIED, _FAST_FORWARD = 4, 14  # times the usual pace


class BoardGameView(ModeView):
    def __init__(
        self, play: Play, show: Show, asking: Asking, board: BoardPainter, screen: TurnScreen
    ) -> None:
        super().__init__(play)
        self._show, self._asking, self._board, self._screen = show, asking, board, screen
        self._podium: Podium | None = None
        self._bot_pace = 1
        self.update(0)

    @property
    def holding(self) -> bool:
        if self.run_is_over:
            return not (self._podium and self._podium.dismissed)
        reading = self.play.watching and self._show.game.waiting in CARDS
        return self._show.busy or (reading and self._asking.seconds < _CARD_IN_REPLAY)

    @property
    def typing(self) -> bool:
        return self._asking.box is not None

    def commands(self) -> Sequence[Command] | None:
        seat, command = self._show.game.seat, self._asking.take_command()
        if self._asking.awaited is None and not self.run_is_over:
            command = self._bots_command(seat)
        if command is None:
            return None
        return [command if each == seat else Command() for each in range(SEATS)]

    def device_of_seat(self, seat: int) -> Device | None:
        return "any" if seats_of(self.world)[seat].human else None

    def on_nav(self, nav: Nav) -> None:
        if not self._podium:
            self._asking.on_nav(nav)
        elif nav is Nav.CONFIRM:
            self._podium.dismiss()

    def on_text(self, text: str) -> None:
        self._asking.on_text(text)

    def pause_items(self) -> Sequence[Item]:
        names = {1: "Normal", 2: "Fast", _HURRIED: "Fastest"}
        return [
            Choice(
                "Bots' turns",
                list(names),
                lambda: self._bot_pace,
                lambda pace: setattr(self, "_bot_pace", pace),
                show=names.__getitem__,
            )
        ]

    def update(self, seconds: float) -> None:
        pace = self._pace()
        self._show.update(seconds * pace)
        self._board.update(seconds * min(2, pace))
        if self._podium:
            self._podium.update(seconds)
        elif self.run_is_over and not self._show.busy:
            self._podium = Podium(self.play, self._ranking())
        else:
            self._asking.update(seconds if self._asking.awaited else seconds * pace)

    def draw(self, canvas: Canvas) -> None:
        (self._podium or self._screen).draw(canvas)
        if self._podium:
            self.play.reserve(Box(0, 0, canvas.width, canvas.height))

    def summary(self) -> Summary:
        return summary_of(self._ranking(), self.run_is_over)

    def _pace(self) -> int:
        if self.play.watching or seats_of(self.world)[self._show.seat].human:
            return 1
        if self._show.only_bots_left:
            return _FAST_FORWARD
        return _HURRIED if self.controls.held("party:hurry") else self._bot_pace

    def _bots_command(self, seat: int) -> Command | None:
        raise NotImplementedError

    def _ranking(self) -> Ranking:
        raise NotImplementedError
