"""The view of the Carnival: the board, or the mini game that has come up."""

from ecs_game.api import Command, make_players
from ecs_game.api.view import ModeView, Play, Summary
from ecs_game.games.party.carnival.state import Carnival, board_of
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view.board_game import BoardGameView
from ecs_game.games.party.view.carnival.acts import CarnivalActs
from ecs_game.games.party.view.carnival.board import CarnivalBoardPainter
from ecs_game.games.party.view.carnival.choosing import Choosing
from ecs_game.games.party.view.carnival.screen import CarnivalScreen
from ecs_game.games.party.view.carnival.show import CarnivalShow
from ecs_game.games.party.view.hosting import Host, MatchViews
from ecs_game.games.party.view.podium import Ranking
from ecs_game.games.party.view.wording import counted

_LOOKING, _PICKED = 1.1, 1.1  # seconds for which a bot's choices show, and then its pick


class CarnivalView(Host):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._matches, self._board = MatchViews(play), _BoardView(play)

    def summary(self) -> Summary:
        return self._board.summary()

    def _front(self) -> ModeView:
        return (not self._board.holding and self._matches.current()) or self._board


class _BoardView(BoardGameView):
    _asking: Choosing

    def __init__(self, play: Play) -> None:
        show = CarnivalShow(play)
        asking, board = Choosing(play, show), CarnivalBoardPainter(play.shell, show)
        CarnivalActs(play, show)
        self._bots = make_players(play.simulation.mode)
        self._decided: tuple[int, Command] | None = None
        super().__init__(play, show, asking, board, CarnivalScreen(play, show, asking, board))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.run_is_over:
            self.shell.audio.play_music(board_of(self.world).music)

    def _bots_command(self, seat: int) -> Command | None:
        """It takes its time over a choice, so that the others can follow."""
        game, asking = self.world.resource(Carnival), self._asking
        if game.waiting is not Waiting.CHOICE or len(game.choices) == 1:
            return self._bots[seat](self.world)
        if not asking.open or asking.seconds < _LOOKING:
            return None
        if not self._decided or self._decided[0] != game.decisions:
            self._decided = game.decisions, self._bots[seat](self.world)
            asking.show_choice(self._decided[1].text)
        return self._decided[1] if asking.seconds > _LOOKING + _PICKED else None

    def _ranking(self) -> Ranking:
        game, rows = self.world.resource(Carnival), []
        for place, seat in enumerate(game.ranking(), 1):
            player = game.players[seat]
            trophies = f"{player.trophies} {'trophy' if player.trophies == 1 else 'trophies'}"
            rows.append(
                (seats_of(self.world)[seat], place, f"{trophies}, {counted(player.coins, 'coin')}")
            )
        return rows
