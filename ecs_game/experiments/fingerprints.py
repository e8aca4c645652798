"""Digests of the files that decide how a run goes, to tell whether two installs are the same."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import ecs_game
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.app import App
from ecs_game.mods.packages import files_of

# Code, content and maps. Pictures and sounds change no run, and results may lie among them.
_RULES = frozenset((".py", ".toml", ".tmx", ".tsx", ".tmj", ".tsj", ".tx", ".tj", ".json", ".txt"))


@cache
def game_version() -> str:
    """The version number and a digest, since two commits may have one number."""
    package = Path(ecs_game.__file__).parent
    parts = [_digest(package, package.rglob("*.py"))]
    parts += [_digest(top, top.rglob("*")) for top in map(shipped_folder, ("resources", "maps"))]
    return f"{version('daedalus-ecs-game')}+{short_digest(' '.join(parts).encode())}"


def app_fingerprint(app: App, map_file: str | None) -> dict[str, str]:
    """A text for each part of an app, which differs if that part does."""
    parts = {"the game": game_version(), "the plugins": " ".join(app.registry.plugins)}
    for id, folder in app.load_log.recipe.mods.items():
        parts[f"the mod {id}"] = _digest(folder.resolve(), files_of(folder))
    if map_file:
        path = Path(map_file)
        parts["the map"] = short_digest(_unix_lines(path)) if path.is_file() else "none"
    return parts


def short_digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def _digest(folder: Path, files: Iterable[Path]) -> str:
    lines = sorted(
        f"{path.relative_to(folder).as_posix()} {short_digest(_unix_lines(path))}"
        for path in files
        if path.suffix.lower() in _RULES and path.is_file()
    )
    return short_digest("\n".join(lines).encode(errors="replace"))


def _unix_lines(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")
