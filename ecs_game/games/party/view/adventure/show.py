"""What is on show of the Adventure."""

from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Adventure, Pawn
from ecs_game.games.party.view.adventure.board import spots_of
from ecs_game.games.party.view.show import Show, Token


class AdventureShow(Show):
    @property
    def game(self) -> Adventure:
        return self._play.world.resource(Adventure)

    @property
    def only_bots_left(self) -> bool:
        players = zip(seats_of(self._play.world), self.tokens, strict=True)
        places = [token.place for seat, token in players if seat.human]
        return bool(places) and all(places)

    def _catch_up(self) -> None:
        world = self._play.world
        game = world.resource(Adventure)
        self.seat, self.dice, self.tag = game.seat, [], ""
        for _, pawn in world.query(Pawn):
            x, y = spots_of(world, pawn.path)[pawn.step]
            place = game.ranking.index(pawn.seat) + 1 if pawn.seat in game.ranking else 0
            token = Token(x, y, pawn.path, pawn.step, pawn.lost_turns, place, pawn.home)
            token.clip = "cheer" if pawn.home else "sad" if pawn.lost_turns else "idle"
            self.tokens[pawn.seat] = token
