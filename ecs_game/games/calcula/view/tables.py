"""A teacher's table in the window. It scrolls both ways, and its first column stays."""

from collections.abc import Callable
from functools import partial

from ecs_game.api.view import (
    Box,
    Canvas,
    Nav,
    Scene,
    Shell,
    Theme,
    draw_key_hints,
    faded,
    key_names,
)
from ecs_game.games.calcula.learning.tables import Table

_TONES = {"good": (31, 77, 58), "fair": (110, 74, 62), "poor": (140, 33, 57)}
_PITCH, _MARGIN = 13, 12  # px
_MEASURED_ROWS = 300
_MOVES = {Nav.UP: (-1, 0), Nav.DOWN: (1, 0), Nav.LEFT: (0, -1), Nav.RIGHT: (0, 1)}


class TableScreen(Scene):
    def __init__(
        self, shell: Shell, table: Table, on_row: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(shell)
        self._table, self._on_row = table, on_row
        self._row = self._column = self._top = 0
        self._left = 1
        self._widths: tuple[int, list[int]] = (0, [])  # for a canvas's width

    def on_nav(self, nav: Nav) -> None:
        if nav in _MOVES:
            self._point_at(self._row + _MOVES[nav][0], self._column + _MOVES[nav][1])
        elif nav is Nav.CONFIRM:
            self._open()
        else:
            super().on_nav(nav)

    def _point_at(self, row: int, column: int) -> None:
        self._row = max(0, min(row, len(self._table.rows) - 1))
        self._column = max(0, min(column, len(self._table.headings) - 1))

    def _open(self) -> None:
        if self._on_row and self._table.rows:
            self._on_row(self._row)

    def _measure(self, canvas: Canvas, room: int) -> list[int]:
        if self._widths[0] != room:
            rows = self._table.rows[:_MEASURED_ROWS]
            widths = [
                8 + max(map(canvas.measure, {heading, *(row[n].text for row in rows)}))
                for n, heading in enumerate(self._table.headings)
            ]
            most = room // 3 if len(widths) > 6 else room - sum(sorted(widths)[:-1])
            self._widths = room, [min(width, max(most, 80)) for width in widths]
        return self._widths[1]

    def draw(self, canvas: Canvas) -> None:
        table, room = self._table, canvas.width - 2 * _MARGIN
        widths, fit = self._measure(canvas, room), (canvas.height - 96) // _PITCH
        canvas.rect(0, 0, canvas.width + 1, canvas.height + 1, Theme.INK)
        canvas.panel(0, 0, canvas.width, canvas.height)
        canvas.text(canvas.shorten(table.title, room - 130), _MARGIN, 9, Theme.ACCENT)
        self._top = min(max(self._top, self._row - fit + 1), self._row)
        self._left = max(1, min(self._left, self._column))
        while (
            self._left < self._column
            and widths[0] + sum(widths[self._left : self._column + 1]) > room
        ):
            self._left += 1
        x, shown = _MARGIN, 0
        for column in (0, *range(self._left, len(widths))) if table.rows else ():
            if x + widths[column] > _MARGIN + room:
                break
            self._draw_column(canvas, column, x, widths[column], fit)
            x, shown = x + widths[column], shown + 1
        self._draw_pagers(canvas, fit, shown - 1)
        self._draw_footer(canvas, room)

    def _draw_column(self, canvas: Canvas, column: int, x: int, width: int, fit: int) -> None:
        heading = canvas.shorten(self._table.headings[column], width - 4)
        canvas.text(heading, x + 2, 25, Theme.BRIGHT if column == self._column else Theme.MUTED)
        for row in range(self._top, min(self._top + fit, len(self._table.rows))):
            cell = self._table.rows[row][column]
            box = Box(x, 39 + (row - self._top) * _PITCH, width - 1, _PITCH - 1)
            plain = faded(Theme.RAISED, 1.0 if row == self._row else 0.45)
            canvas.rect(*box, _TONES.get(cell.tone, plain))
            if (row, column) == (self._row, self._column):
                canvas.outline(box.x - 1, box.y - 1, width + 1, _PITCH + 1, Theme.ACCENT)
            canvas.text(canvas.shorten(cell.text, width - 5), x + 3, box.y - 1, outline=False)
            canvas.hotspot(box, self._open, partial(self._point_at, row, column))

    def _draw_pagers(self, canvas: Canvas, rows: int, columns: int) -> None:
        """For the mouse."""
        table, x = self._table, canvas.width - _MARGIN - 118
        pagers = (
            ("←", self._left > 1, self._row, self._left - max(1, columns)),
            (
                "→",
                table.rows and self._left + columns < len(table.headings),
                self._row,
                self._left + 2 * columns - 1,
            ),
            ("↑", self._top > 0, self._top - rows, self._column),
            ("↓", self._top + rows < len(table.rows), self._top + 2 * rows - 1, self._column),
        )
        for place, (arrow, has_more, row, column) in enumerate(pagers):
            if has_more:
                canvas.text(arrow, x + 20 * place + 9, 9, Theme.BRIGHT, align="centre")
                canvas.hotspot(Box(x + 20 * place, 7, 18, 16), partial(self._point_at, row, column))
        canvas.text("Back", canvas.width - _MARGIN, 9, Theme.BRIGHT, align="right")
        canvas.hotspot(Box(x + 84, 7, 36, 16), lambda: self.shell.close(self))

    def _draw_footer(self, canvas: Canvas, room: int) -> None:
        table, controls, words = self._table, self.shell.controls, "There is nothing here yet."
        if table.rows:
            about = (table.notes and table.notes[self._column]) or table.headings[self._column]
            words = f"{about}: {table.rows[self._row][self._column].text or 'none'}"
        lines = canvas.wrap(words, room)
        for number, line in enumerate((lines[0], canvas.shorten(" ".join(lines[1:]), room))):
            canvas.text(line, _MARGIN, canvas.height - 52 + 12 * number)
        keys = {key_names(controls, Nav.CONFIRM): "open"} if self._on_row else {}
        draw_key_hints(
            canvas, keys | {key_names(controls, Nav.BACK): "back"}, _MARGIN, canvas.height - 23
        )
