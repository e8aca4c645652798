"""The commands for mods."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, print_table, progress

commands = Typer(help="Make, check and choose mods.", rich_markup_mode=None, no_args_is_help=True)

_ModId = Annotated[str, Argument(metavar="ID", help="As in `mod list`.")]


@commands.command()
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    id: Annotated[str, Option(help="By default, it follows the folder's name.")] = "",
    json: options.Json = False,
) -> None:
    """Make a working mod, with a monster, a system and tests."""
    from ecs_game.mods.scaffold import TEMPLATE_MODE, new_mod

    id = new_mod(folder, id)
    if json:
        print_json({"id": id, "path": str(folder)})
        return
    shown = f'"{folder}"' if " " in str(folder) else folder
    print(f"Made the mod {id}. Its monster is in {folder / 'content.toml'}. Next:")
    print(f"  ecs-game play {TEMPLATE_MODE} --mod {shown} --watch")
    print(f"  ecs-game mod check {shown}")


@commands.command()
def check(
    path: Annotated[Path, Argument(metavar="DIR", help="A mod's folder or zip.")],
    ticks: Annotated[int, Option(min=2, help="How long to play each mode.")] = 600,
    mods: options.Mods = None,
    json: options.Json = False,
) -> None:
    """Validate a mod and play it with no window. This runs its code."""
    from ecs_game.mod_check import check_mod

    with progress("Playing", None) as begun:
        report = check_mod(path, mods or [], ticks, begun)
    if json:
        print_json(asdict(report) | {"ok": not report.failures})
    else:
        for label, lines in (("ok     ", report.passed), ("warning", report.warnings)):
            for line in lines:
                print(label, line)
    if report.failures:
        fail("\n".join(report.failures), CHECK_FAILED)
    if not json:
        print(f"{report.id} {report.version} passed.")


@commands.command("list")
def list_mods(mods: options.Mods = None, json: options.Json = False) -> None:
    """List the mods: those that are on, in the order of loading, and then the rest."""
    from ecs_game.core.errors import ModError
    from ecs_game.mods import discovery
    from ecs_game.mods.order import load_order
    from ecs_game.storage.folders import user_folder

    installed, enabled = discovery.installed_mods(), discovery.enabled_ids()
    given = {mod.id: mod for mod in map(discovery.read_mod, mods or ())}
    known = {id: discovery.shipped_game(id) for id in discovery.GAMES} | installed.mods | given
    on = [mod for id, mod in known.items() if mod.shipped or id in given or id in enabled]
    faults = [*discovery.choices_warnings(), *installed.faults.values()]
    faults += [f"{id}: is on, but no longer installed" for id in enabled if id not in known]
    try:
        on = load_order(on)
    except ModError as error:
        faults.append(str(error))
    rows: list[dict[str, Any]] = [
        {
            "id": mod.id,
            "version": mod.manifest.version,
            "enabled": mod in on,
            "code": bool(mod.module),
            "path": str(mod.path),
        }
        for mod in [*on, *(mod for mod in known.values() if mod not in on)]
    ]
    if json:
        print_json({"mods": rows, "faults": faults, "folder": str(user_folder("mods"))})
        return
    print_table(
        ("Mod", "Version", "State", "Holds", "From"),
        (
            (
                row["id"],
                row["version"],
                "on" if row["enabled"] else "off",
                "code" if row["code"] else "data",
                "the game" if known[row["id"]].shipped else row["path"],
            )
            for row in rows
        ),
    )
    for fault in faults:
        print(f"Fault: {fault}")
    print(f"Mods are installed in {user_folder('mods')}")


@commands.command()
def enable(id: _ModId, json: options.Json = False) -> None:
    """Turn on an installed mod, and those it needs. Their code is not sandboxed."""
    _switch(id, True, json)


@commands.command()
def disable(id: _ModId, json: options.Json = False) -> None:
    """Turn off a mod, and those that need it."""
    _switch(id, False, json)


@commands.command()
def explain(
    id: Annotated[str, Argument(metavar="ID", help="MOD:NAME, a name alone, or a mod.")],
    mods: options.Mods = None,
    json: options.Json = False,
) -> None:
    """Show who defined and changed a piece of content, a component, a system or a mode."""
    from ecs_game.mods import explaining

    histories = explaining.explain(options.load_app(mods), id)
    if json:
        print_json({"matches": [history.to_json() for history in histories]})
        return
    for history in histories:
        print(f"{history.kind} {history.id}")
        for action in history.actions:
            print(f"  {action.mod} {action.what}{f' in {action.file}' if action.file else ''}")
            for key, value in action.values.items():
                print(f"    {key} = {value}")


def _switch(id: str, on: bool, json: bool) -> None:
    from ecs_game.assembly import switch_mod
    from ecs_game.frontend.asset_check import check_mods_assets
    from ecs_game.mods.discovery import enabled_ids

    switch_mod(id, on, try_out=check_mods_assets)
    if json:
        print_json({"enabled": enabled_ids()})
    else:
        print(f"Mods that are on: {', '.join(enabled_ids()) or 'none'}")
