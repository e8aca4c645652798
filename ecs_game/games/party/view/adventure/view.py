"""The view of the Adventure."""

from ecs_game.api import Command
from ecs_game.api.view import Play
from ecs_game.games.party.bots import BoardBot
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure
from ecs_game.games.party.view.adventure.acts import AdventureActs
from ecs_game.games.party.view.adventure.board import AdventureBoard
from ecs_game.games.party.view.adventure.paths import PathAsking
from ecs_game.games.party.view.adventure.screen import AdventureScreen
from ecs_game.games.party.view.adventure.show import AdventureShow
from ecs_game.games.party.view.board_game import BoardGameView
from ecs_game.games.party.view.podium import Ranking
from ecs_game.games.party.view.wording import counted


class AdventureView(BoardGameView):
    def __init__(self, play: Play) -> None:
        show = AdventureShow(play)
        asking, board = PathAsking(play, show), AdventureBoard(play.shell, show)
        AdventureActs(play, show)
        super().__init__(play, show, asking, board, AdventureScreen(play, show, asking, board))

    def _bots_command(self, seat: int) -> Command:
        return BoardBot(seat)(self.world)

    def _ranking(self) -> Ranking:
        return [
            (seats_of(self.world)[each.seat], place, counted(each.points, "point"))
            for place, each in enumerate(standings(self.world.resource(Adventure).results), 1)
        ]
