"""Puts an app together, in stages: the order of the mods, then all code, then all content."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ecs_game.content.loading import load_content
from ecs_game.content.overrides import overridden
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.app import App, Plugin, run_plugin
from ecs_game.core.errors import InputError, ModError, UsageError, suggest
from ecs_game.core.load_log import Recipe
from ecs_game.core.own_game import bundle, own_game
from ecs_game.core.schedule import in_order
from ecs_game.features.interface.content import InputAction
from ecs_game.features.selection import FEATURES, add_features, with_needs
from ecs_game.mods import code
from ecs_game.mods.discovery import (
    GAMES,
    Installed,
    Mod,
    choices_warnings,
    enabled_ids,
    installed_mods,
    read_mod,
    remember_enabled,
    shipped_game,
)
from ecs_game.mods.order import dependents, load_order, with_requirements
from ecs_game.mods.packages import files_of, unpacked


def create_app(
    plugins: Mapping[str, Plugin] | None = None,
    *,
    games: Iterable[str] | None = None,
    mods: Iterable[Path | str] = (),
    features: Iterable[str] = FEATURES,
) -> App:
    """Returns an app with the engine's `features`, the `games`, the `mods` and then `plugins`.

    `plugins` are by namespace. `features` are names from `FEATURES`, and each brings those that
    it needs; with none, the app is a bare ECS, with `Position`, `Velocity` and `ChildOf` but no
    system. `games` are ids of the shipped games, which need every feature: by default all of
    them, or none if a feature is left out. `mods` are folders or zips, in any order; those that
    the player has turned on are not loaded. Raises InputError, with the cause, if a name is
    unknown or a mod does not load.
    """
    chosen = with_needs(features)
    left_out = [feature for feature in FEATURES if feature not in chosen]
    present = packaged.games if (packaged := bundle()) else GAMES
    games = (() if left_out else present) if games is None else tuple(games)
    if games and left_out:
        raise InputError(f"the games need every feature; pass games=(), or add {left_out[0]!r}")
    if absent := [id for id in games if id in GAMES and id not in present]:
        raise InputError(f"a packaged game has {absent[0]} only if its mod.toml requires it")
    paths = [Path(path) for path in mods]
    app = assemble(map(read_mod, paths), games, plugins, chosen)
    paths = [path.resolve() for path in paths]
    app.load_log.reassemble = lambda more: create_app(
        plugins, games=games, mods=[*paths, *more], features=chosen
    )
    return app


def players_app(
    given: Iterable[Path] = (),
    *,
    only: Collection[str] | None = None,
    on_fault: Callable[[str], object] | None = None,
    try_out: Callable[[App], object] = lambda app: None,
) -> App:
    """The app with the mods that the player has turned on (or `only` those), and the `given`.

    With `on_fault`, a mod of the player's that does not load is reported there and left out.
    A game that `run` has opened has its own app instead, and none of the player's mods.
    """
    given = tuple(given)
    if game := own_game():
        reassemble = game.app.load_log.reassemble
        own: App = reassemble(given) if reassemble else game.app
        own.load_log.given_mods = given
        return own
    if on_fault:
        for notice in choices_warnings():
            on_fault(notice)
    extra = [read_mod(path) for path in given]
    enabled = {id for id in enabled_ids() if only is None or id in only}
    enabled -= {mod.id for mod in extra}
    found = installed_mods() if enabled else Installed()
    installed = found.mods
    while True:
        try:
            for name, fault in found.faults.items():
                if (id := re.split(r"\W", name.lower())[0]) in enabled - installed.keys():
                    raise ModError(id, fault)
            app = assemble([*extra, *(installed[id] for id in enabled if id in installed)])
            try_out(app)
        except ModError as error:
            if error.mod not in enabled:
                raise
            if on_fault is None:
                hint = f"`ecs-game mod disable {error.mod}` turns it off"
                raise InputError(f"{error} ({hint})") from error
            on_fault(f"A mod was left out. {error}")
            enabled.remove(error.mod)
        else:
            app.load_log.given_mods = given
            return app


def switch_mod(
    id: str,
    on: bool,
    given: Iterable[Path] = (),
    try_out: Callable[[App], object] = lambda app: None,
) -> App | None:
    """Turns a mod on with all that it needs, or off with all that need it, for good.

    A mod is turned on only if it loads and passes `try_out`, and then the new app is returned.
    """
    installed, before = installed_mods().mods, set(enabled_ids())
    if id in GAMES:
        raise InputError(
            f"{id} is a game that comes with Daedalus, and is always on; "
            "a program leaves it out with create_app(games=...)"
        )
    if id not in installed and (on or id not in before):
        raise InputError(f"no mod {id!r} is installed{suggest(id, installed)}")
    if not on:
        remember_enabled([], off={id, *dependents(id, installed)})
        return None
    wanted = before | with_requirements([id], installed)
    chosen = {each: installed[each] for each in wanted if each in installed}
    app = assemble((chosen | {mod.id: mod for mod in map(read_mod, given)}).values())
    app.load_log.given_mods = tuple(given)
    try_out(app)
    remember_enabled(chosen.values(), off=())
    return app


def assemble(
    mods: Iterable[Mod],
    games: Iterable[str] = GAMES,
    plugins: Mapping[str, Plugin] | None = None,
    features: Iterable[str] = FEATURES,
) -> App:
    games, features = tuple(games), tuple(features)
    ordered = load_order([*map(shipped_game, games), *mods])
    added = [mod for mod in ordered if not mod.shipped]
    folders, files = {mod: mod.path for mod in ordered}, {}
    for mod in added:
        with _blaming(mod):
            folders[mod] = mod.path if mod.path.is_dir() else unpacked(mod.path)
            files[mod] = files_of(folders[mod])
    code.forget_edited(files)

    app = App()
    app.mods = tuple((mod.id, mod.manifest.version) for mod in added)
    packages = {mod.id: mod.module.removesuffix(".plugin") for mod in added if mod.module}
    app.load_log.recipe = Recipe(
        games, features, dict(plugins or {}), {mod.id: folders[mod] for mod in added}, packages
    )
    run_plugin(app, "daedalus", partial(_engine, features))
    for mod in ordered:
        app.load_log.titles[mod.id] = mod.manifest.title
        app.load_log.apis[mod.id] = mod.manifest.api
        app.load_log.dependencies[mod.id] = {
            other.id for other in mod.manifest.related("requires", "optional")
        }
        with _blaming(mod):
            run_plugin(app, mod.id, _plugin_of(mod, folders[mod]))
    for namespace, plugin in (plugins or {}).items():
        run_plugin(app, namespace, plugin)
    load_content(app)
    for mod in added:
        with _blaming(mod):
            _check_names(app, mod.id)
    app.registry.give_modes_their_actions()
    app.registry.override_content = partial(overridden, app)
    return app


def _engine(features: Iterable[str], app: App) -> None:
    add_features(app, features)
    app.add_assets(shipped_folder("resources/engine"))


def _plugin_of(mod: Mod, folder: Path) -> Plugin:
    def plugin(app: App) -> None:
        app.add_assets(folder)
        if mod.module:
            code.import_plugin(mod, folder)(app)

    return plugin


def _check_names(app: App, id: str) -> None:
    """Now that everything is there: a misspelt mode would leave a system silently unused."""
    for mode in app.load_log.modes_named.get(id, ()):
        app.mode(mode)
    for action in app.registry.actions:
        if action.startswith(f"{id}:"):
            app.catalog.get(InputAction, action)
    try:
        in_order(app.registry)
    except UsageError as error:
        if any(word.startswith(f"{id}:") for word in str(error).split()):
            raise InputError(str(error)) from None


@contextmanager
def _blaming(mod: Mod) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if mod.shipped:
            raise
        raise ModError(mod.id, code.describe(error)) from error
