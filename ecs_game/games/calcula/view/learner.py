"""Screens about one learner: the choice of topics, and the report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ecs_game.api import InputError
from ecs_game.api.teaching import all_topics
from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Choice,
    Dialog,
    Item,
    MenuScene,
    Nav,
    Shell,
    Theme,
)
from ecs_game.games.calcula import profiles, reports

_SECURE = 75  # percent


def attempt(shell: Shell, work: Callable[[], object]) -> None:
    """Shows why, if the profiles cannot be read or written."""
    try:
        work()
    except InputError as error:
        shell.push(Dialog(shell, "That did not work", text=str(error), width=300))


@contextmanager
def reporting_errors(shell: Shell) -> Iterator[None]:
    """Like `attempt`, with a notice that does not stop the game."""
    try:
        yield
    except InputError as error:
        shell.notify(f"The profile cannot be used. {error}")


def check_profiles(shell: Shell) -> None:
    """Says so, if the profiles were damaged or are of a later version."""
    with reporting_errors(shell):
        for notice in profiles.check():
            shell.notify(notice)


def topics_screen(shell: Shell, name: str) -> Dialog:
    known = all_topics(shell.app.catalog)
    chosen = set(profiles.peek(name).topics) & set(known) or set(known)

    def keep() -> None:
        topics = [id for id in known if id in chosen and len(chosen) < len(known)]
        attempt(shell, lambda: profiles.change(name, lambda each: setattr(each, "topics", topics)))

    def switch(id: str, on: bool) -> None:
        (chosen.add if on else chosen.discard)(id)
        keep()

    def set_all(ids: list[str]) -> None:
        chosen.clear()
        chosen.update(ids)
        keep()

    items: list[Item] = [
        Button("Done", lambda: dialog.close()),
        Button("Turn all on", partial(set_all, list(known))),
        Button("Turn all off", partial(set_all, [])),
        *(
            Choice(
                topic.title, (False, True), partial(chosen.__contains__, id), partial(switch, id)
            )
            for id, topic in known.items()
        ),
    ]
    text = "With all topics on, or none, the questions follow your school year."
    dialog: Dialog = Dialog(shell, "Topics", items, text=text, width=260)
    return dialog


class Report(MenuScene):
    """Accuracy by topic, weakest first, a page at a time."""

    overlay = True

    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__(shell)
        self._name = name
        self._rows = reports.report(shell.app.catalog, profiles.peek(name))
        self._page, self._pages = 0, 1

    def items(self) -> list[Item]:
        return [
            Button("Export as CSV", lambda: self._export([self._name])),
            Button("Export everyone as CSV", lambda: self._export(None)),
            Button("Back", lambda: self.shell.close(self)),
        ]

    def on_nav(self, nav: Nav) -> None:
        if nav in (Nav.LEFT, Nav.RIGHT):
            self._turn(1 if nav is Nav.RIGHT else -1)
        else:
            super().on_nav(nav)

    def draw(self, canvas: Canvas) -> None:
        fit = max(1, min(len(self._rows), (canvas.height - 108) // 13))
        self._pages = max(1, -(-len(self._rows) // fit))
        self._page %= self._pages
        width, height = 360, fit * 13 + 100
        left, top = (canvas.width - width) // 2, (canvas.height - height) // 2
        canvas.panel(left, top, width, height)
        title = f"Report: {self._name or profiles.GUEST}"
        canvas.text(title, left + 12, top + 9, Theme.ACCENT)
        if self._pages > 1:
            turner = f"← {self._page + 1} / {self._pages} →"
            canvas.text(turner, left + width - 12, top + 9, Theme.ACCENT, align="right")
            canvas.hotspot(Box(left + width - 70, top + 6, 64, 18), partial(self._turn, 1))
        asked = sum(record.asked for _, record in self._rows)
        right = sum(record.right for _, record in self._rows)
        total = f"{right} of {asked} right. The weakest topics come first."
        canvas.text(total if asked else "Nothing answered yet.", left + 12, top + 22, Theme.MUTED)
        for place, (topic, record) in enumerate(self._rows[self._page * fit :][:fit]):
            y = top + 38 + 13 * place
            colour = Theme.GOOD if record.percent >= _SECURE else Theme.BAD
            canvas.text(topic, left + 12, y, max_width=150)
            canvas.text(f"{record.right}/{record.asked}", left + 216, y, Theme.MUTED, align="right")
            canvas.bar(left + 222, y + 2, 92, 9, record.percent / 100, colour)
            canvas.text(f"{record.percent}%", left + width - 12, y, align="right")
        self.menu.draw(canvas, left + 12, top + height - 57, width - 24)

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages

    def _export(self, who: list[str] | None) -> None:
        def write() -> None:
            path = reports.export(self.shell.app.catalog, *(who or profiles.names()))
            self.shell.push(Dialog(self.shell, "Exported", text=str(path), width=340))

        attempt(self.shell, write)
