"""Loads one of Tiled's files, in XML or JSON, as the checked types of `schema`."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ecs_game.content.files import check_file_name, read_text
from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.xml_format import parse_xml
from ecs_game.core.errors import InputError

Document = TypeVar("Document", schema.Map, schema.Tileset, schema.Template)

_MAX_PATH_LENGTH = 4096
_roots: ContextVar[Sequence[Path]] = ContextVar("roots", default=())


@contextmanager
def confined_to(folders: Sequence[Path]) -> Iterator[None]:
    """While it lasts, links may lead only into these folders. With none, anywhere."""
    token = _roots.set(folders)
    try:
        yield
    finally:
        _roots.reset(token)


def load(path: Path, shape: type[Document], budget: Budget) -> Document:
    """Reads a map, tile set or template. The content decides the format, not the file's name."""
    text = read_text(path, limits.TEXT.most).lstrip()
    kind = shape.__name__.lower()
    with within(path):
        budget.spend(limits.FILES)
        budget.spend(limits.TEXT, len(text))
        try:
            fields = _parse(text, kind, budget)
            if (found := fields.get("type", kind)) != kind:
                raise InputError(f"is not a Tiled {kind}: it holds a {quoted(found)}")
            return schema.convert(fields, shape)
        except RecursionError:
            raise limits.NESTING.error() from None


def linked_path(folder: Path, link: str) -> Path:
    """Where a path written in a file of `folder` leads."""
    link = link.replace("\\", "/")
    # On Windows, merely looking at //host/share sends that host the user's login.
    if link.startswith(("//", "/??/")) or "://" in link:
        raise InputError(f"{quoted(link)} is a network address; only local files are read")
    if "\0" in link or len(link) > _MAX_PATH_LENGTH:
        raise InputError(f"{quoted(link)} is not a valid file name")
    check_file_name(link)
    path, roots = Path(os.path.normpath(folder / link)), _roots.get()
    if roots and not any(map(Path(os.path.realpath(path)).is_relative_to, roots)):
        raise InputError(f"{quoted(link)} leaves the mod; copy that file into it")
    return path


def _parse(text: str, kind: str, budget: Budget) -> dict[str, Any]:
    # Counting marks gives an upper bound before the parser takes any memory.
    if text.startswith("<"):
        budget.spend(limits.ELEMENTS, text.count("<"))
        budget.spend(limits.ATTRIBUTES, text.count("="))
        return parse_xml(text, budget)
    if text.startswith("{"):
        budget.spend(limits.ELEMENTS, text.count("{") + text.count("["))
        return _parse_json(text.encode())
    raise InputError(f"is not a Tiled {kind}: it is {'neither XML nor JSON' if text else 'empty'}")


def _parse_json(data: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(data, type=dict[str, Any])
    except msgspec.DecodeError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        if offset := re.search(r" \(byte (\d+)\)$", cause):
            line = data.count(b"\n", 0, int(offset[1])) + 1
            cause = f"{cause[: offset.start()]}: line {line}"
        raise InputError(f"is not valid JSON: {cause}") from None
