"""One table of the scores screen: how its lines are drawn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.screens.score_lines import ScoreLine
from ecs_game.frontend.theme import Rgba, Theme, faded
from ecs_game.frontend.ui.menu import CustomLayoutMenu, draw_focus

LINE = 14  # px
HEADING = 18  # px

_TICK = ((0, 3), (1, 4), (2, 5), (3, 4), (4, 3), (5, 2), (6, 1))
_MARK_WIDTH = 12


class Column:
    """Its lines are items `start` onwards of the screen's one menu."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.lines: Sequence[ScoreLine] = []
        self.start = 0
        self.first = 0
        """The line that it is scrolled to."""

    def holds(self, index: int) -> bool:
        return 0 <= index - self.start < len(self.lines)

    def draw(self, canvas: Canvas, menu: CustomLayoutMenu, box: Box) -> None:
        canvas.rect(*box, faded(Theme.INK, 0.55))
        shown = min(len(self.lines), int(box.height // LINE))
        if self.holds(menu.focus):
            focus = menu.focus - self.start
            self.first = max(min(self.first, focus), focus - shown + 1)
        self.first = min(self.first, len(self.lines) - shown)
        width = box.width
        if shown < len(self.lines):
            width -= 6
            self._draw_scroll_bar(canvas, menu, box, shown)
        for row, line in enumerate(self.lines[self.first : self.first + shown]):
            index = self.start + self.first + row
            line_box = Box(box.x, box.y + row * LINE, width, LINE)
            if not line.place:
                line_box = line_box._replace(y=box.y + (box.height - LINE) // 2)
            if row and line.place == 1:  # the unverified scores begin
                canvas.rect(box.x + 4, line_box.y, width - 8, 1, Theme.EDGE)
            if index == menu.focus:
                draw_focus(canvas, line_box)
            canvas.hotspot(line_box, partial(menu.activate, index), partial(menu.focus_on, index))
            _draw_line(canvas, line, line_box, index == menu.focus)

    def _draw_scroll_bar(
        self, canvas: Canvas, menu: CustomLayoutMenu, box: Box, shown: int
    ) -> None:
        x, step = box.x + box.width - 6, box.height / len(self.lines)
        canvas.rect(x + 3, box.y, 2, box.height, Theme.RAISED)
        canvas.rect(x + 3, box.y + step * self.first, 2, step * shown, Theme.MUTED)
        for row in range(len(self.lines)):
            jump = partial(menu.focus_on, self.start + row)
            canvas.hotspot(Box(x, box.y + step * row, 8, step), jump)


def draw_legend(canvas: Canvas, right: float, y: float) -> None:
    for words, verified in (("unverified", False), ("verified", True)):
        right -= canvas.text(words, right, y, Theme.MUTED, align="right") + _MARK_WIDTH - 1
        _draw_mark(canvas, right, y, verified)
        right -= 10


def _draw_line(canvas: Canvas, line: ScoreLine, box: Box, focused: bool) -> None:
    top, right = box.y + 1, box.x + box.width - 5
    if not line.place:
        canvas.text(line.label, box.x + box.width / 2, top, Theme.MUTED, align="centre")
        return
    if line.verified is not None:
        right -= _MARK_WIDTH
        _draw_mark(canvas, right + 5, top, line.verified)
    colour: Rgba = Theme.MUTED if line.verified is False else Theme.TEXT
    colour = Theme.BRIGHT if focused else colour
    canvas.text(f"{line.place}.", box.x + 24, top, Theme.FAINT, align="right")
    # Both may be a stranger's, and of any width. The hint has the name in full.
    taken = canvas.text(
        canvas.shorten(line.value, box.width / 2), right, top, colour, align="right"
    )
    canvas.text(canvas.shorten(line.name, right - taken - box.x - 36), box.x + 29, top, colour)


def _draw_mark(canvas: Canvas, x: float, y: float, verified: bool) -> None:
    if verified:
        for across, down in _TICK:
            canvas.rect(x + across, y + 2 + down, 1, 2, Theme.GOOD)
    else:
        canvas.text("?", x + 1, y, Theme.FAINT)
