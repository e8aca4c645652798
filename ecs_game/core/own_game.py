"""Which game this process is, when it is a game maker's own and not Daedalus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecs_game.core.app import App


@dataclass(frozen=True, kw_only=True)
class OwnGame:
    """What `run` was given, with the defaults filled in."""

    app: App
    namespace: str
    """The plugin whose `[game]` table gives the title screen its look."""
    title: str
    version: str
    icon: Path | None
    size: tuple[int, int] | None
    folder: str
    """The name of its user folder."""
    hidden: frozenset[str]
    """The shipped games that are loaded. Their content can be used, but no menu offers them."""


@dataclass(frozen=True, kw_only=True)
class Bundle:
    """What a packaged game knows of itself before its main.py runs."""

    id: str
    games: tuple[str, ...]
    """The shipped games that it requires. It has no others."""
    title: str = ""
    """Takes the place of the one given to `run`."""
    folder: str = ""
    """The name of its user folder until `run` is called, and of its cache."""


_game: OwnGame | None = None
_bundle: Bundle | None = None


def own_game() -> OwnGame | None:
    """Returns the game that `run` has opened, or None in Daedalus itself."""
    return _game


@contextmanager
def playing(game: OwnGame) -> Iterator[None]:
    """Makes this the process's game for a while."""
    global _game
    before, _game = _game, game
    try:
        yield
    finally:
        _game = before


def bundle() -> Bundle | None:
    """Returns what `ecs-game package` has fixed, or None outside a packaged game."""
    return _bundle


def set_bundle(new: Bundle) -> None:
    global _bundle
    _bundle = new


def product_name() -> str:
    """What the player calls this program."""
    return _game.title if _game else "Daedalus"


def added_mods(mods: Iterable[tuple[str, str]]) -> list[str]:
    """Of these ids and versions, the ids of the mods that are not part of the game itself."""
    own = dict(_game.app.mods) if _game else {}
    return [id for id, _ in mods if id not in own]


def is_offered(id: str) -> bool:
    """Whether menus show the mode, action or game with this id or namespace."""
    return _game is None or id.partition(":")[0] not in _game.hidden
