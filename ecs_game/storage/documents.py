"""Versioned JSON files, such as the settings and the scores."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from ecs_game.content.encodings import decode_text
from ecs_game.core.errors import IncompatibleError, InputError
from ecs_game.storage.durable_file import DurableFile
from ecs_game.storage.writing import StorageError

T = TypeVar("T")

MAX_DOCUMENT_BYTES = 16 * 2**20  # bytes


class _Versioned(msgspec.Struct):
    version: int


class Document(Generic[T]):
    """A JSON file with a version, which holds a dataclass whose fields all have defaults.

    A file of an earlier version is read with the defaults for the fields that it lacks.
    """

    def __init__(self, path: Path, cls: type[T], version: int) -> None:
        self._file = DurableFile(path, MAX_DOCUMENT_BYTES)
        self._cls = cls
        self._version = version

    @property
    def notices(self) -> list[str]:
        """Messages for the player about the last read, such as that the file was damaged."""
        return self._file.notices

    def read(self) -> T:
        """Returns the contents, or the defaults if there is no file.

        Raises InputError if a later version wrote the file.
        """
        value = self._file.read(self._parse)
        return self._cls() if value is None else value

    def peek(self) -> T:
        """Like `read`, but returns the defaults on any error, and never moves a damaged file."""
        try:
            value = self._file.read(self._parse, repair=False)
        except InputError:
            value = None
        return self._cls() if value is None else value

    def update(self, change: Callable[[T], object]) -> T:
        """Reads the file, calls `change` on its contents, writes them and returns them.

        It holds a lock meanwhile, so two copies of the game lose nothing.
        """
        with self._file.locked():
            value = self.read()
            change(value)
            self._file.write(self._encode(value))
        return value

    def _encode(self, value: T) -> bytes:
        """What could not be read again, such as a NaN, would cost the whole file."""
        try:
            fields = {"version": self._version} | msgspec.to_builtins(value)
            data = msgspec.json.format(msgspec.json.encode(fields)) + b"\n"
            self._parse(data, "utf-8")
        except (InputError, UnicodeError) as error:
            raise StorageError(f"{self._file.path}: cannot hold this: {error}") from None
        return data

    def _parse(self, data: bytes, encoding: str | None = None) -> T:
        try:
            text = decode_text(data, encoding).text
            version = msgspec.json.decode(text, type=_Versioned).version
            if version > self._version:
                raise IncompatibleError(
                    f"it is of version {version}, and this game reads up to {self._version}; "
                    "update the game"
                )
            return msgspec.json.decode(text, type=self._cls)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(str(error)) from None
