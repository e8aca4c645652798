"""The base of an online mode's view."""

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.online.play import OnlinePlay
from ecs_game.frontend.online.scoreboard import draw_scoreboard
from ecs_game.frontend.play.mode_view import ModeView
from ecs_game.frontend.play.play_scene import Play
from ecs_game.frontend.theme import Theme
from ecs_game.net.mode import online_mode, players_in
from ecs_game.net.protocol import Board, Stage, Standing

_MARGIN = 6
_SLOW = 150  # ms


class OnlineView(ModeView):
    """The base class for the view of an online mode. It also shows its replays.

    Its `commands` returns one command, for `seat`. On a client, an entity has its prototype's
    components, with the server's position, rotation and values of all that is `replicated`.
    """

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._client = play.client if isinstance(play, OnlinePlay) else None
        self.seat = play.mirror.seat if isinstance(play, OnlinePlay) else 0
        """The player's own."""

    @property
    def own_entity(self) -> int:
        """The entity that this seat plays, or 0. It is another in each match."""
        return next(
            (entity for entity, each in players_in(self.world) if each.seat == self.seat), 0
        )

    @property
    def board(self) -> Board:
        """The scores, and how the match stands."""
        if self._client:
            return self._client.board
        world = self.world
        standing = online_mode(self.shell.app, world.setup.mode).standing
        lines = [
            Standing(player.seat, f"Bot {player.seat + 1}", *standing(world, entity))
            for entity, player in players_in(world)
        ]
        return Board(Stage.PLAYING, 1, tuple(sorted(lines, key=lambda line: -line.points)))

    @property
    def code(self) -> str:
        """The room's code, with which others can join."""
        return self._client.joined.code if self._client and self._client.joined else ""

    def draw_connection(self, canvas: Canvas) -> None:
        """Draws the room's code and the ping, or a notice that the connection is lost."""
        client, y = self._client, canvas.height - 12 - _MARGIN
        if client is None:
            return
        self.play.reserve(Box(0, y, canvas.width, 12 + _MARGIN))
        canvas.text(f"Room {self.code}", _MARGIN, y, Theme.MUTED)
        if (left := client.seconds_to_rejoin) is not None:
            x, top = canvas.width // 2, canvas.height - 72
            canvas.panel(x - 110, top, 220, 44)
            canvas.text("Reconnecting...", x, top + 9, Theme.BAD, align="centre")
            canvas.text(f"Your seat is kept for {left:.0f} s", x, top + 22, align="centre")
        elif (ping := client.ping) is not None:
            colour = Theme.BAD if ping > _SLOW else Theme.MUTED
            canvas.text(
                f"Ping {max(1, ping):.0f} ms", canvas.width - _MARGIN, y, colour, align="right"
            )

    def draw_scoreboard(self, canvas: Canvas) -> None:
        """Dims the screen, and draws each player's points, deaths and ping."""
        canvas.dim(0.4)
        draw_scoreboard(canvas, "Scores", self.board, self.seat)
