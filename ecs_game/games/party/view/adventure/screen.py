"""The Adventure's cards, plates and choice of path."""

from ecs_game.api.view import Canvas, Nav, Theme, key_names
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.stages import last_round
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure, Waiting, board_of
from ecs_game.games.party.view import desk, widgets
from ecs_game.games.party.view.adventure import cards
from ecs_game.games.party.view.adventure.board import AdventureBoard
from ecs_game.games.party.view.adventure.paths import PathAsking
from ecs_game.games.party.view.screen import TurnScreen
from ecs_game.games.party.view.wording import counted, ordinal


class AdventureScreen(TurnScreen):
    _asking: PathAsking
    _board: AdventureBoard

    @property
    def _game(self) -> Adventure:
        return self._play.world.resource(Adventure)

    def draw(self, canvas: Canvas) -> None:
        self._board.lit_path = self._asking.path if self._asking.awaited is Waiting.PATH else None
        super().draw(canvas)

    def _covered(self) -> int:
        return (
            desk.BAR_HEIGHT if board_of(self._play.world).rules == "teleport" else desk.DESK_HEIGHT
        )

    def _draw_card(self, canvas: Canvas, prompt: str) -> None:
        if self._game.waiting is Waiting.INTRO:
            cards.draw_instructions(canvas, self._play.world, prompt)
        else:
            cards.draw_standings(canvas, self._play.world, prompt, self._asking.seconds)

    def _draw_plates(self, canvas: Canvas) -> None:
        game, world = self._game, self._play.world
        plates = [(seats_of(world)[n], self._status(n)) for n in game.order]
        boxes = widgets.draw_plates(canvas, plates, self._seat)
        points = {each.seat: each.points for each in standings(game.results[: game.stage])}
        if len(game.boards) > 1:
            for seat, box in zip(game.order, boxes, strict=True):
                widgets.draw_tab(canvas, box, f"{points[seat]} pts")
        if (last := last_round(world)) and not self._show.busy:
            left = counted(max(1, last - game.round + 1), "round")
            canvas.text(f"{left} left", canvas.width / 2, 46, Theme.BRIGHT, align="centre")

    def _draw_choices(self, canvas: Canvas) -> bool:
        play, asking = self._play, self._asking
        if asking.awaited is not Waiting.PATH:
            return False
        board, key = board_of(play.world), key_names(play.shell.controls, Nav.CONFIRM)
        desk.draw_paths(canvas, self._seat, board, asking.path, key, asking.point_at, asking.pick)
        play.reserve(desk.room(canvas, desk.PATHS_HEIGHT))
        return True

    def _status(self, seat: int) -> str:
        token = self._show.tokens[seat]
        if token.place:
            return f"{ordinal(token.place)} place"
        if token.lost_turns:
            return f"Stuck: {counted(token.lost_turns, 'turn')}"
        if self._game.round == 0:
            return "At the start"
        left = board_of(self._play.world).paths[token.path].steps - token.step
        return "Finished" if token.home else f"{left} to go"
