"""Kinds of file that a player can give to a mode, such as a word list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Entry = tuple[str | int, ...]


@dataclass(frozen=True, kw_only=True)
class FileContents:
    """What was understood of a file: the text for the run, and a table to show a person."""

    text: str
    """What goes into `Setup.extras`."""
    columns: tuple[str, ...]
    """The names of the values in each entry."""
    entries: Sequence[Entry]
    encoding: str | None = None
    """Of a text file; None for a binary one."""
    warnings: Sequence[str] = ()
    """Everything that was left out, merged or guessed, in whole sentences."""


@dataclass(frozen=True, kw_only=True)
class FileType:
    """A kind of file for `Mode.files`, which the window can list and preview before it is used.

    Calling it with a path returns the `text` of the file's contents.
    """

    title: str
    """Such as "Word list"."""
    read: Callable[[Path, str | None], FileContents]
    """Takes a path, and an encoding or None to detect it. Raises InputError with the cause."""
    suffixes: tuple[str, ...]
    """Of the files that the window lists, such as ".csv"."""
    encode: Callable[[Sequence[Entry]], str] | None = None
    """Makes the text from entries. With it, one that no font can show does not cost the rest."""

    def __call__(self, path: Path) -> str:
        return self.read(path, None).text
