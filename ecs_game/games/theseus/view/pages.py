"""A list with a page beside it, for boons, heroes, creatures and past runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecs_game.api import SpriteType
from ecs_game.api.view import Box, Button, Canvas, Menu, Nav, Rgba, Scene, Shell, Theme

_SIZE = (430, 236)  # px, at most
_PADDING = 10
_HEADING = 26


@dataclass(frozen=True)
class Page:
    label: str
    text: str
    title: str = ""
    """If it differs from the label."""
    value: str = ""
    note: str = ""
    """Fainter, under the text."""
    sprite: str = ""
    colour: Rgba = Theme.BRIGHT
    is_hidden: bool = False
    """Its sprite is only a silhouette."""
    action: Callable[[], object] = lambda: None


def items_of(pages: Sequence[Page]) -> list[Button]:
    return [Button(page.label, page.action, page.value or " ") for page in pages]


def draw_pages(
    canvas: Canvas, area: Box, shell: Shell, title: str, menu: Menu, pages: Sequence[Page]
) -> None:
    width, height = min(_SIZE[0], area.width - 4), min(_SIZE[1], area.height - 4)
    left, top = area.x + (area.width - width) // 2, area.y + (area.height - height) // 2
    canvas.panel(left, top, width, height)
    canvas.text(
        title, left + width // 2, top + 8, Theme.ACCENT, align="centre", max_width=width - 20
    )
    canvas.rect(left + _PADDING, top + _HEADING - 4, width - 2 * _PADDING, 1, Theme.RAISED)
    column, room = int(width * 0.46), height - _HEADING - 8
    menu.draw(canvas, left + 8, top + _HEADING, column - 8, room)
    if menu.focus < len(pages):
        box = Box(left + column + 8, top + _HEADING + 2, width - column - 8 - _PADDING, room - 2)
        _draw_page(canvas, box, shell, pages[menu.focus])


def _draw_page(canvas: Canvas, box: Box, shell: Shell, page: Page) -> None:
    middle, y = box.x + box.width // 2, box.y
    title = canvas.wrap(page.title or page.label, box.width)
    text, note = (canvas.wrap(each, box.width) if each else () for each in (page.text, page.note))
    spare = box.height - 12 * (len(title) + len(text) + len(note)) - 10
    if page.sprite:
        kind = shell.app.catalog.get(SpriteType, page.sprite)
        above = kind.anchor[1] if kind.anchor else kind.size[1] // 2
        scale = 2 if 2 * kind.size[1] <= min(spare, 100) else 1
        if kind.size[1] * scale <= spare:
            tint = Theme.INK if page.is_hidden else (255, 255, 255)
            canvas.sprite(page.sprite, middle, y + above * scale, scale=scale, tint=tint)
            y += kind.size[1] * scale + 2
    for lines, colour in ((title, page.colour), (text, Theme.TEXT), (note, Theme.MUTED)):
        for line in lines:
            if y + 12 <= box.y + box.height:
                canvas.text(line, middle, y, colour, align="centre")
            y += 12
        y += 4


class Book(Scene):
    overlay = True

    def __init__(self, shell: Shell, title: str, pages: Sequence[Page]) -> None:
        super().__init__(shell)
        self._title, self._pages = title, pages
        self.menu = Menu(shell, [*items_of(pages), Button("Back", lambda: shell.close(self), " ")])

    def on_nav(self, nav: Nav) -> None:
        if not self.menu.on_nav(nav):
            super().on_nav(nav)

    def draw(self, canvas: Canvas) -> None:
        whole = Box(0, 0, canvas.width, canvas.height)
        draw_pages(canvas, whole, self.shell, self._title, self.menu, self._pages)
