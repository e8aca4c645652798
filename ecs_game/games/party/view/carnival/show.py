"""What is on show of the Carnival."""

from copy import deepcopy

from ecs_game.api.view import Play
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import Carnival, Decision
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view.show import Show, Token


class CarnivalShow(Show):
    state: Carnival
    """A copy, as it was when what is being acted out happened."""
    _copied_at = -1

    def __init__(self, play: Play) -> None:
        self.gains: dict[int, int] = {}
        """Coins that are shown over a seat's pawn."""
        self.lit: list[int] = []
        """The squares that the choice in focus leads to."""
        self.standings = False
        """Whether their card is up."""
        super().__init__(play)

    @property
    def game(self) -> Carnival:
        return self._play.world.resource(Carnival)

    def _catch_up(self) -> None:
        world, game = self._play.world, self.game
        if self._copied_at != world.tick:
            self._copied_at, self.state = world.tick, deepcopy(game)
        choosing = game.waiting is Waiting.CHOICE and game.decision is Decision.DICE
        self.dice = [f"face_{value}" for value in game.dice] if choosing else []
        self.seat, self.tag = game.seat, str(game.steps_left or "")
        for seat, player in enumerate(game.players):
            self.tokens[seat] = Token(*layout_of(world).spots[player.square], step=player.square)
