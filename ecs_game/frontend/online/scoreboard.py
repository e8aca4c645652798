"""The scoreboard, and the menu that opens over a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecs_game.core.modes import Outcome
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.dialog import Dialog, draw_titled_panel
from ecs_game.frontend.scenes.scene import SceneHooks
from ecs_game.frontend.screens.help import help_screen
from ecs_game.frontend.screens.options import options_screen
from ecs_game.frontend.theme import Theme, faded
from ecs_game.frontend.ui.menu import Button, Item
from ecs_game.net.mode import online_mode
from ecs_game.net.protocol import Board, Stage, Standing

if TYPE_CHECKING:
    from ecs_game.frontend.online.play import OnlinePlay

_LINE = 12  # px
_LINES_A_COLUMN = 8
_GUTTER = 8
_MENU_WIDTH = 180
_TOGETHER = {Outcome.WON: "You won together", Outcome.LOST: "You lost together"}


def draw_scoreboard(canvas: Canvas, title: str, board: Board, seat: int, extra: int = 0) -> Box:
    """In a panel, with `extra` px to spare beneath it. Returns that space."""
    lines = board.standings
    columns = 1 if len(lines) <= _LINES_A_COLUMN else 2
    rows = -(-len(lines) // columns)
    width = min(canvas.width - 28, 260 if columns == 1 else 480)
    height = _LINE * (rows + 1) + 4
    left, top = draw_titled_panel(canvas, title, width, height + extra)
    across = (width - _GUTTER * (columns - 1)) / columns
    for column in range(columns):
        box = Box(left + column * (across + _GUTTER), top, across, height)
        _draw_column(canvas, box, lines[column * rows : (column + 1) * rows], seat)
    return Box(left, top + height, width, extra)


def _draw_column(canvas: Canvas, box: Box, lines: Sequence[Standing], seat: int) -> None:
    step = 44 if box.width > 220 else 27
    edges = [box.x + box.width - 3 - step * place for place in (2, 1, 0)]
    headings = ("Points", "Deaths", "Ping") if step > 27 else ("Pts", "Died", "Ping")
    for heading, edge in zip(headings, edges, strict=True):
        canvas.text(heading, edge, box.y, Theme.MUTED, align="right")
    for number, line in enumerate(lines, 1):
        y = box.y + _LINE * number + 1
        colour = Theme.BRIGHT if line.seat == seat else Theme.TEXT if line.present else Theme.FAINT
        if line.seat == seat:
            canvas.rect(box.x, y, box.width, _LINE, faded(Theme.ACCENT, 0.12))
            canvas.rect(box.x, y, 2, _LINE, Theme.ACCENT)
        canvas.text(line.name, box.x + 5, y, colour, max_width=edges[0] - box.x - 18)
        state = "away" if not line.present else "ready" if line.ready else line.ping or "-"
        for value, edge in zip((line.points, line.deaths, state), edges, strict=True):
            canvas.text(str(value), edge, y, colour, align="right")


class MatchMenu(Dialog, SceneHooks):
    """During a match it stands in for the pause menu; after one it offers a rematch."""

    def __init__(self, play: OnlinePlay) -> None:
        self._play, self._client = play, play.client
        self._board = play.client.board
        super().__init__(play.shell, "", self._choices)

    def update(self, seconds: float) -> None:
        before, self._board = self._board, self._client.board
        if before.stage is Stage.OVER and self._board.stage is not Stage.OVER:
            self.close()
        elif before is not self._board:
            self.refresh()
            if before.stage is not self._board.stage:
                self.menu.focus = 0

    def draw(self, canvas: Canvas) -> None:
        title, note = self._words()
        seat = self._play.mirror.seat
        space = draw_scoreboard(canvas, title, self._board, seat, _LINE + 4 + self.menu.height)
        middle = space.x + space.width / 2
        canvas.text(note, middle, space.y + 1, Theme.MUTED, align="centre")
        self.menu.draw(canvas, middle - _MENU_WIDTH / 2, space.y + _LINE + 4, _MENU_WIDTH)

    def _words(self) -> tuple[str, str]:
        board, joined = self._board, self._client.joined
        if board.stage is not Stage.OVER:
            playing, mode = board.stage is Stage.PLAYING, self._play.simulation.mode
            others = (
                "more players" if online_mode(self.shell.app, mode.id).cooperative else "a rival"
            )
            note = "The match goes on." if playing else f"Waiting for {others}."
            return f"Room {joined.code if joined else ''}", note
        ready = sum(line.ready for line in board.standings)
        title = "You win" if board.winner_seat == self._play.mirror.seat else f"{board.winner} wins"
        if not board.winner:
            title = _TOGETHER.get(board.outcome, "The end")
        return title, f"{ready} of {len(board.standings)} ready for a rematch."

    def _choices(self) -> list[Item]:
        play, shell = self._play, self._play.shell
        leave = Button("Leave the room", lambda: shell.close(play))
        if self._board.stage is Stage.OVER:
            seat = play.mirror.seat
            asked = any(line.ready and line.seat == seat for line in self._board.standings)
            label = "Waiting for the others" if asked else "Rematch"
            return [Button(label, self._client.ask_for_rematch, enabled=not asked), leave]
        game = play.simulation.mode.id.split(":")[0]
        return [
            Button("Resume", self.close),
            Button("Options", lambda: shell.push(options_screen(shell))),
            Button("Help", lambda: shell.push(help_screen(shell, game))),
            leave,
        ]

    def on_nav(self, nav: Nav) -> None:
        if nav is not Nav.BACK or self._board.stage is not Stage.OVER:
            super().on_nav(nav)

    def on_press(self) -> bool:
        resumes = self._board.stage is not Stage.OVER and self.shell.controls.tapped(
            "daedalus:pause"
        )
        if resumes:
            self.close()
        return resumes
