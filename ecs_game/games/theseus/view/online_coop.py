"""The Descent and Endless online: their own views, with the room's news on top."""

from ecs_game.api.online import Stage
from ecs_game.api.online_view import OnlineView
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.theseus.view.arenas import EndlessView
from ecs_game.games.theseus.view.descent import DescentView
from ecs_game.games.theseus.view.solo import SoloView


class _InARoom(SoloView, OnlineView):
    footer = 12

    def names(self) -> dict[int, str]:
        return {
            line.seat: line.name + " (away)" * (not line.present) for line in self.board.standings
        }

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.draw_connection(canvas)
        if self.board.stage is Stage.WAITING and not self.play.paused:
            text = f"Waiting for a friend. The code is {self.code}"
            width = canvas.measure(text) + 10
            canvas.rect((canvas.width - width) // 2, 33, width, 14, faded(Theme.INK, 0.8))
            canvas.text(text, canvas.width // 2, 34, Theme.BRIGHT, align="centre")


class OnlineDescentView(DescentView, _InARoom):
    pass


class OnlineEndlessView(EndlessView, _InARoom):
    def rest(self) -> int:
        """The server does not send the count."""
        return 0
