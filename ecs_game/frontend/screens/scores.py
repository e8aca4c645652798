"""The tables of best scores: this computer's, and beside it the server's."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from ecs_game.core.own_game import is_offered
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.dialog import PADDING, Dialog, draw_titled_panel
from ecs_game.frontend.screens.leaderboard import show_client_notices
from ecs_game.frontend.screens.score_columns import HEADING, LINE, Column, draw_legend
from ecs_game.frontend.screens.score_lines import (
    connection_status,
    has_online_table,
    local_lines,
    online_lines,
    read_local_tables,
)
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.menu import ROW_HEIGHT, Button, Choice, CustomLayoutMenu
from ecs_game.net.leaderboard import presenting
from ecs_game.net.leaderboard.protocol import TableId
from ecs_game.storage.scores import PLACES, ScoreEntry

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_REFRESH_SECONDS = 10.0  # seconds
_WIDTH, _WIDTH_FOR_TWO, _GAP, _FOOTER = 372, 580, 8, 24  # px


def scores_screen(shell: Shell, mode: str = "", difficulty: str = "", table: str = "") -> Dialog:
    """Returns the screen of the best scores, local and online, opened at a mode's table."""
    titles = {id: name for id, name in presenting.scored_modes(shell.app).items() if is_offered(id)}
    if not titles:
        return Dialog(shell, "Scores", text="No game here keeps scores.")
    mode = mode if mode in titles else next(iter(titles))
    return _Scores(shell, titles, TableId(mode, difficulty or shell.settings.difficulty, table))


class _Scores(Dialog):
    """One menu runs through the choices, the local lines, the online lines and Back."""

    def __init__(self, shell: Shell, titles: dict[str, str], table: TableId) -> None:
        super().__init__(shell, "Scores")
        self.menu: CustomLayoutMenu = CustomLayoutMenu(shell, self.menu.items)
        self._titles, self._table = titles, table
        self._client = shell.internals.leaderboard
        self._local, self._online = Column("This computer"), Column("Online")
        self._columns = [self._local]
        self._in_front = self._local
        self._entries: dict[str, list[ScoreEntry]] | None = None
        self._further_online: list[str] = []
        self._changes_seen = self._client.changes
        self._since_asking = 0.0

    def on_show(self) -> None:
        self._open(self._table)

    def on_nav(self, nav: Nav) -> None:
        if nav in (Nav.LEFT, Nav.RIGHT):
            for column, other in zip(self._columns, self._columns[::-1], strict=True):
                if column.holds(self.menu.focus):
                    row = min(self.menu.focus - column.start, len(other.lines) - 1)
                    self.menu.focus_on(other.start + row)
                    return
        super().on_nav(nav)

    def update(self, seconds: float) -> None:
        show_client_notices(self.shell)
        self._since_asking += seconds
        if self._since_asking > _REFRESH_SECONDS:
            self._fetch_online()
        if self._changes_seen != self._client.changes:
            self.refresh()

    def refresh(self) -> None:
        """The focus stays with what it was on, however many lines have come or gone."""
        self._changes_seen, focus = self._client.changes, self.menu.focus
        on_back = focus > 0 and focus == len(self.menu.items) - 1
        was_in = [(each, focus - each.start) for each in self._columns if each.holds(focus)]
        shell, table = self.shell, self._table
        self._columns = [self._local, *([self._online] if has_online_table(shell, table) else [])]
        self._local.lines = local_lines(shell, table, self._entries)
        self._online.lines = online_lines(shell, table)
        self.menu.items = list(self._choices())
        for column in self._columns:
            column.start = len(self.menu.items)
            self.menu.items += column.lines
        self.menu.items.append(Button("Back", self.close))
        for column, row in was_in:
            focus = column.start + min(row, len(column.lines) - 1)
        last = len(self.menu.items) - 1
        self.menu.focus = last if on_back else min(focus, last)

    def _open(self, table: TableId) -> None:
        mode = self.shell.app.modes[table.mode]
        table = table._replace(difficulty=mode.difficulty_or_default(table.difficulty))
        if table[:2] != self._table[:2]:
            table, self._further_online = table._replace(table=""), []
        if table != self._table:
            self._local.first = self._online.first = 0
        self._table = table
        self._entries = read_local_tables(self.shell, table)
        self._fetch_online()
        self.refresh()

    def _fetch_online(self) -> None:
        self._since_asking = 0.0
        if has_online_table(self.shell, self._table):
            self._client.fetch(self._table)

    def _choices(self) -> list[Choice]:
        def choice(label: str, field: str, values: list[str], **more: Any) -> Choice:
            def choose(value: str) -> None:
                self._open(self._table._replace(**{field: value}))

            return Choice(label, values, lambda: getattr(self._table, field), choose, **more)

        if copy := self._client.copy_of(self._table):
            self._further_online = copy.standings.tables
        further = {*(self._entries or ()), *self._further_online, self._table.table} - {""}
        tables = ["", *sorted(further, reverse=True)]  # so the latest day comes first
        return [
            choice("Game", "mode", list(self._titles), show=self._titles.__getitem__),
            choice(
                "Difficulty",
                "difficulty",
                list(self.shell.app.modes[self._table.mode].difficulties),
            ),
            *([choice("Table", "table", tables, show=presenting.table_title)] if further else []),
        ]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        widest = canvas.width - 2 * PADDING - 4
        side_by_side = len(self._columns) == 2 and widest >= _WIDTH_FOR_TWO
        width = _WIDTH_FOR_TWO if side_by_side else min(_WIDTH, widest)
        above = self._local.start * ROW_HEIGHT + HEADING
        below = 4 + ROW_HEIGHT + 2 + _FOOTER
        room = canvas.height - (42 if canvas.height < 300 else 56)
        # Room is kept for three choices, so that the first stays under the mouse.
        height = min(room, 3 * ROW_HEIGHT + HEADING + PLACES * LINE + below)
        left, top = draw_titled_panel(canvas, self.title, width, height)
        inset = (width - min(width, _WIDTH)) // 2
        for index in range(self._local.start):
            box = Box(left + inset, top + index * ROW_HEIGHT, width - 2 * inset, ROW_HEIGHT)
            self.menu.draw_item(canvas, index, box, centred=False)
        tables = Box(left, top + above, width, height - above - below)
        if side_by_side:
            self._draw_both(canvas, tables)
        else:
            self._draw_one(canvas, tables)
        back = Box(left + inset, top + height - below + 4, width - 2 * inset, ROW_HEIGHT)
        self.menu.draw_item(canvas, len(self.menu.items) - 1, back, centred=True)
        self._draw_footer(canvas, Box(left, top + height - _FOOTER, width, _FOOTER))

    def _draw_both(self, canvas: Canvas, box: Box) -> None:
        width = (box.width - _GAP) // 2
        for place, column in enumerate(self._columns):
            x = box.x + place * (width + _GAP)
            canvas.text(column.title, x + 10, box.y - 14, Theme.ACCENT)
            column.draw(canvas, self.menu, Box(x, box.y, width, box.height))
        draw_legend(canvas, box.x + box.width - 6, box.y - 14)

    def _draw_one(self, canvas: Canvas, box: Box) -> None:
        """The titles are tabs, and the table that last had the focus is in front."""
        for column in self._columns:
            if column.holds(self.menu.focus):
                self._in_front = column
        in_front = self._in_front if self._in_front in self._columns else self._local
        x = box.x
        for column in self._columns:
            tab = Box(x, box.y - 15, canvas.measure(column.title) + 20, 15)
            if column is in_front:
                canvas.rect(*tab, (*Theme.INK, 140))
                canvas.rect(tab.x, tab.y, tab.width, 1, Theme.ACCENT)
            colour = Theme.ACCENT if column is in_front else Theme.MUTED
            canvas.text(column.title, x + 10, tab.y + 2, colour)
            canvas.hotspot(tab, partial(self.menu.focus_on, column.start))
            x += tab.width
        if in_front is self._online:
            draw_legend(canvas, box.x + box.width - 6, box.y - 13)
        in_front.draw(canvas, self.menu, box)

    def _draw_footer(self, canvas: Canvas, box: Box) -> None:
        """The state of the link, with the hint of the line in focus over it."""
        troubled = self._online in self._columns and self._client.trouble
        words = connection_status(self.shell, self._table)
        if canvas.measure(words) > box.width:
            words = words.replace(". ", ".\n", 1)
        state = canvas.wrap(words, box.width)
        hint = [canvas.shorten(self.menu.hint, box.width)] if self.menu.hint else []
        if troubled and len(state) > 1:
            hint = []
        for number, line in enumerate([*hint, *state][: int(box.height // 12)]):
            colour = Theme.BRIGHT if troubled else Theme.FAINT
            colour = Theme.MUTED if number < len(hint) else colour
            canvas.text(line, box.x + box.width // 2, box.y + 12 * number, colour, align="centre")
