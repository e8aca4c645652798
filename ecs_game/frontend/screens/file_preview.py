"""Shows what was understood of a player's file, before it is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_game.content.encodings import CODE_PAGES
from ecs_game.content.file_types import Entry, FileContents, FileType
from ecs_game.core.errors import InputError
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.font import LINE_HEIGHT
from ecs_game.frontend.scenes.dialog import draw_titled_panel
from ecs_game.frontend.scenes.menu_scene import MenuScene
from ecs_game.frontend.scenes.missing_fonts import describe_missing, missing_letters
from ecs_game.frontend.theme import Rgba, Theme
from ecs_game.frontend.ui.menu import Button, Choice, Item

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_ENCODINGS = {None: "Detected", "utf-8": "Unicode (UTF-8)"} | {
    name: f"{script} ({name})" for name, script in CODE_PAGES.items()
}
_MAX_WIDTH, _MENU_WIDTH = 560, 260  # px
_WORD_WIDTH, _VALUE_WIDTH = 170, 76  # px, of a column
_MAX_VALUES = 2  # shown beside the first of an entry
_MAX_LINES_AN_ENTRY = 4
_ROW_HEIGHT = LINE_HEIGHT + 1


class FilePreview(MenuScene):
    """Its warnings or why it is refused, and then its entries, a page at a time."""

    overlay = True

    def __init__(
        self,
        shell: Shell,
        file_type: FileType,
        path: Path,
        on_use: Callable[[FileContents], object],
        encoding: str | None = None,
    ) -> None:
        super().__init__(shell)
        self.contents: FileContents | None = None
        """None if the file is refused."""
        self._type, self._path, self._on_use = file_type, path, on_use
        self._encoding, self._refusal = encoding, ""
        self._page, self._pages = 0, 1
        self._longest: list[str] = []
        self._read(encoding)
        self._is_unicode = bool(self.contents and not encoding and _is_unicode(self.contents))

    def items(self) -> list[Item]:
        shell, pages = self.shell, range(self._pages)
        page = Choice("Page", pages, lambda: self._page, self._turn, self._page_number)
        encodings = list(dict.fromkeys([*_ENCODINGS, self._encoding]))
        encoding = Choice("Encoding", encodings, lambda: self._encoding, self._read, _title_of)
        return [
            Button("Use this file", self._use, enabled=self.contents is not None),
            replace(page, enabled=self._pages > 1),
            *([] if self._is_unicode else [encoding]),
            Button("Back", lambda: shell.close(self)),
        ]

    def draw(self, canvas: Canvas) -> None:
        width, height = min(_MAX_WIDTH, canvas.width - 28), min(canvas.height - 58, 280)
        left, top = draw_titled_panel(canvas, self._path.name, width, height)
        lines = (height - self.menu.height - 4) // _ROW_HEIGHT
        notes = [(line, tint) for text, tint in self._notes() for line in canvas.wrap(text, width)]
        entries = self.contents.entries if self.contents else ()
        across, text_width, tall = self._table_layout(canvas, width)

        # The entries begin on the last page of the notes, as far as there is room.
        note_pages, rest = divmod(len(notes), lines)
        first, later = (lines - rest) // tall * across, lines // tall * across
        pages = note_pages + bool(rest or entries) + -(-max(0, len(entries) - first) // later)
        if pages != self._pages:
            self._pages, self._page = pages, min(self._page, pages - 1)
            self.on_show()

        shown = notes[self._page * lines :][:lines]
        for number, (line, tint) in enumerate(shown):
            canvas.text(line, left, top + number * _ROW_HEIGHT, tint)
        end = max(0, first + (self._page - note_pages) * later) if self._page >= note_pages else 0
        for number, entry in enumerate(entries[max(0, end - later) : end]):
            row, column = divmod(number, across)
            x, y = left + column * (width // across), top + (len(shown) + row * tall) * _ROW_HEIGHT
            _draw_entry(canvas, entry, x, y, text_width, tall)
        menu_left = left + (width - _MENU_WIDTH) // 2
        self.menu.draw(canvas, menu_left, top + height - self.menu.height, _MENU_WIDTH)

    def _notes(self) -> list[tuple[str, Rgba]]:
        if (contents := self.contents) is None:
            return [("This file cannot be used.", Theme.BAD), (self._refusal, Theme.TEXT)]
        count = f"{len(contents.entries):,} {'entry' if len(contents.entries) == 1 else 'entries'}"
        source = f", read from {contents.encoding} text" if contents.encoding else ""
        summary = f"{self._type.title} of {count}{source}."
        return [(summary, Theme.GOOD), *((each, Theme.ACCENT) for each in contents.warnings)]

    def _table_layout(self, canvas: Canvas, width: int) -> tuple[int, int, int]:
        """Entries side by side, the width of the first value, and the lines that it takes."""
        values = min(_MAX_VALUES, len(self.contents.columns) - 1) if self.contents else 0
        across = 1 if values else width // _WORD_WIDTH
        text_width = width // across - values * _VALUE_WIDTH - 4
        lines = max((len(canvas.wrap(text, text_width)) for text in self._longest), default=1)
        return across, text_width, min(lines, _MAX_LINES_AN_ENTRY)

    def _read(self, encoding: str | None) -> None:
        self._encoding, self._page = encoding, 0
        try:
            contents = self._type.read(self._path, encoding)
            self.contents = _without_unreadable(self.shell, self._type, contents)
        except InputError as error:
            self.contents, self._refusal = (
                None,
                str(error).replace(str(self._path), self._path.name),
            )
        texts = (str(entry[0]) for entry in (self.contents.entries if self.contents else ()))
        self._longest = sorted(texts, key=len)[-5:]
        self.menu.items = self.items() if self.menu.items else []

    def _turn(self, page: int) -> None:
        self._page = page

    def _page_number(self, page: int) -> str:
        return f"{page + 1:,} of {self._pages:,}"

    def _use(self) -> None:
        if self.contents:
            self._on_use(self.contents)  # first, so that the scene beneath comes back up to date
            self.shell.close(self)


def _is_unicode(contents: FileContents) -> bool:
    return contents.encoding is None or contents.encoding.startswith("utf")


def _title_of(encoding: str | None) -> str:
    return _ENCODINGS.get(encoding) or str(encoding)


def _draw_entry(canvas: Canvas, entry: Entry, x: int, y: int, width: int, tall: int) -> None:
    lines: Sequence[str] = canvas.wrap(str(entry[0]), width)
    for number, line in enumerate([*lines[: tall - 1], " ".join(lines[tall - 1 :])]):
        canvas.text(line, x, y + number * _ROW_HEIGHT, max_width=width)
    for number, value in enumerate(entry[1 : 1 + _MAX_VALUES]):
        colour = Theme.MUTED if number else Theme.BRIGHT
        text = canvas.shorten(str(value), _VALUE_WIDTH - 4)
        canvas.text(text, x + width + 4 + number * _VALUE_WIDTH, y, colour)


def _without_unreadable(shell: Shell, file_type: FileType, contents: FileContents) -> FileContents:
    """Leaves out the entries that no font can show. Raises InputError if that leaves none."""
    if not (missing := missing_letters(shell, contents.text)):
        return contents
    cause, letters = describe_missing(missing), set(missing)
    kept = [entry for entry in contents.entries if letters.isdisjoint("".join(map(str, entry)))]
    if not kept or file_type.encode is None:
        raise InputError("\n".join([cause, *contents.warnings]))
    left_out = f"{cause} Left out for now: {len(contents.entries) - len(kept):,} of the entries."
    warnings = [left_out, *contents.warnings]
    return replace(contents, text=file_type.encode(kept), entries=kept, warnings=warnings)
