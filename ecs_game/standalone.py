"""`run`: opens an app as a game of its own."""

import re
import sys
from pathlib import Path

from ecs_game.content.images import read_image
from ecs_game.core.app import App
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.own_game import OwnGame, bundle, playing
from ecs_game.features.interface.content import Game, game_table
from ecs_game.mods.discovery import GAMES
from ecs_game.mods.packages import unportable

MAX_TITLE_LENGTH = 60
MAX_ICON_SIDE = 4096  # px

_WINDOW_FEATURES = {"game": "interface", "music": "audio"}  # by a section that each adds
_SIZES = range(400, 7681), range(240, 4321)  # px; the menus need the least


def run(
    app: App,
    *,
    title: str = "",
    icon: Path | str | None = None,
    version: str = "",
    size: tuple[int, int] | None = None,
    folder: str = "",
) -> None:
    """Opens an app as a game of its own, and returns when the player quits.

    It has its own window, user folder and title screen, which offers the app's modes. None of the
    shipped games is offered, and no mod that the player has installed is loaded.

    `title` and `icon` default to those of the plugin's `[game]` table, which also sets the look of
    the title screen, and `version` to the mod's. `icon` is the path of a picture, or an asset id.
    `size` is the window's at the start. `folder` names the user folder, and defaults to the title;
    $ECS_GAME_HOME overrides it.

    If the program's first argument is a command, such as `serve`, `simulate` or `--help`, it does
    that for this game instead, and exits. Other arguments are left to the program.

    Raises UsageError if the app has no mode to play or an argument is impossible, and InputError
    if the icon cannot be read. Exits with a message if the window cannot be opened.
    """
    game = describe_game(app, title=title, icon=icon, version=version, size=size, folder=folder)

    from ecs_game.cli.own_game import main  # here, since it leads to Typer and Arcade

    with playing(game):
        main(game, sys.argv[1:])


def describe_game(
    app: App,
    *,
    title: str = "",
    icon: Path | str | None = None,
    version: str = "",
    size: tuple[int, int] | None = None,
    folder: str = "",
) -> OwnGame:
    """Checks the arguments of `run`, and fills in the defaults."""
    if not isinstance(app, App):
        raise UsageError("run takes an app; make one with create_app(games=(), mods=[folder])")
    for section, feature in _WINDOW_FEATURES.items():
        if section not in app.catalog.data.sections:
            raise UsageError(f'a window needs more features; add "{feature}" in create_app')
    namespace, packaged = _namespace_of(app), bundle()
    table = game_table(app, namespace)
    title = (packaged and packaged.title) or title or table.title
    if fault := title_fault(title):
        raise UsageError(f"title= {fault}")
    if folder and folder != file_name_for(folder):
        raise UsageError(f"folder= must be a plain name, such as {file_name_for(folder)!r}")
    if size is not None and not (len(size) == 2 and all(map(range.__contains__, _SIZES, size))):
        raise UsageError(f"size= must be a width and height from 400x240 to 7680x4320, not {size}")
    return OwnGame(
        app=app,
        namespace=namespace,
        title=title,
        version=str(version) or dict(app.mods).get(namespace, ""),
        icon=_find_icon(app, namespace, icon or table.icon),
        size=size and (int(size[0]), int(size[1])),
        folder=folder or file_name_for(title),
        hidden=frozenset(GAMES).intersection(app.load_log.dependencies),
    )


def title_fault(title: str) -> str:
    """Why this cannot be a game's title; "" if it can."""
    if isinstance(title, str) and re.fullmatch(r"[^\x00-\x1f\ud800-\udfff]+", title.strip()):
        return "" if len(title) <= MAX_TITLE_LENGTH else f"is over {MAX_TITLE_LENGTH} characters"
    return "must be one line of text"


def file_name_for(title: str) -> str:
    """The nearest name that a file can have on every system."""
    name = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split()).strip(". ") or "Game"
    return f"_{name}" if unportable([name]) else name  # Windows keeps "Con" and "Aux"


def _namespace_of(app: App) -> str:
    """Of those with modes: the mod that was packaged, or else the first with a `[game]` table."""
    shipped = set(GAMES).intersection(app.load_log.dependencies)
    owners = [mode.id.partition(":")[0] for mode in app.modes.values() if not mode.benchmark]
    owners = [owner for owner in owners if owner not in shipped]
    if not owners:
        raise UsageError("the app has no mode of its own to play; call app.add_mode in a plugin")
    if (packaged := bundle()) and packaged.id in owners:
        return packaged.id
    described = {id.partition(":")[0] for id in app.catalog.all(Game)}
    return next((owner for owner in owners if owner in described), owners[0])


def _find_icon(app: App, namespace: str, icon: Path | str) -> Path | None:
    """A relative path is tried in the game's folders first, so that it starts from anywhere."""
    if not icon:
        return None
    if isinstance(icon, str) and re.match(r"[a-z][a-z0-9_]+:", icon):
        path = app.catalog.asset(icon)
    else:
        script = getattr(sys.modules.get("__main__"), "__file__", ".")
        folders = [*app.catalog.data.folders.get(namespace, ()), Path(script).parent]
        path = next((each / icon for each in folders if (each / icon).is_file()), Path(icon))
    try:
        read_image(path, MAX_ICON_SIDE)
    except InputError as error:
        raise InputError(f"icon: {error}") from None
    return path.resolve()
