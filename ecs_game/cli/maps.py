"""The commands for maps."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, print_table, progress
from ecs_game.core.errors import InputError, suggest

if TYPE_CHECKING:
    from ecs_game.core.app import App

commands = Typer(help="Work with maps.", rich_markup_mode=None, no_args_is_help=True)

MapFile = Annotated[Path, Argument(help="A Tiled map, in TMX or JSON.")]
Game = Annotated[
    str | None,
    Option(help="The game or mod that the map is for. By default, the first with a map kit."),
]

_MAX_RENDERED_PIXELS = 16_384**2  # 1 GiB


@commands.command()
def new(
    file: Annotated[Path, Argument(help="The map to make, such as maps/cave.tmx.")],
    game: Game = None,
    mods: options.Mods = None,
    json: options.Json = False,
) -> None:
    """Start a map: a copy of a game's own, with a Tiled project and the tile sets beside it."""
    from ecs_game.content.tiled_kit import PROJECT, kit_files, map_kits
    from ecs_game.mods.scaffold import write_files

    if file.suffix.lower() != ".tmx":
        raise InputError(f"{file}: the name must end in .tmx")
    if file.exists():
        raise InputError(f"{file}: exists already, and was left as it is")
    app = options.load_app(mods)
    game, kits = _game(app, game), map_kits(app.catalog)
    if game not in kits:
        raise InputError(f"--game: {game} has no [map_kit.NAME] table{suggest(game, kits)}")
    missing = {path: data for path, data in kit_files(app, game, file).items() if not path.exists()}
    write_files(missing)
    if json:
        print_json({"files": [str(path) for path in missing]})
    else:
        print(f"Made {file}. In Tiled, open {file.parent / PROJECT} and then the map.")


@commands.command()
def check(
    file: MapFile, game: Game = None, mods: options.Mods = None, json: options.Json = False
) -> None:
    """Load a map, name what it leaves out, and warn of what would keep it from being played."""
    from ecs_game.content.tiled import ID_MASK, read_tiled_map

    tiled = read_tiled_map(file)  # first, so that a refusal does not wait for the engine

    from ecs_game.content.map_check import check_map
    from ecs_game.core.modes import Setup
    from ecs_game.core.world import World

    app = options.load_app(mods)
    report = check_map(World(app, Setup(""), 1), tiled, _game(app, game))
    counts = [(layer.name, int((layer.cells & ID_MASK != 0).sum())) for layer in tiled.layers]
    if json:
        print_json(
            {
                "width": tiled.width,
                "height": tiled.height,
                "layers": [{"name": name, "tiles": tiles} for name, tiles in counts],
                "walls": {"cells": report.blocked_cells, "sources": report.wall_sources},
                "warnings": report.warnings,
            }
        )
        return
    print(f"{file}: {tiled.width}x{tiled.height} cells, {len(tiled.objects)} objects")
    print_table(("Layer", "Tiles"), counts)
    sources = ", ".join(report.wall_sources)
    print(f"Walls: {report.blocked_cells:,} cells, from {sources}" if sources else "No walls.")
    print("\n".join(f"Warning: {warning}" for warning in report.warnings) or "No warnings.")


@commands.command()
def render(
    file: MapFile,
    out: Annotated[Path, Option(help="The PNG file to write.")],
    hidden: Annotated[
        list[str] | None,
        Option("--hide-layer", metavar="NAME", help="A layer or group to leave out; repeatable."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Draw a whole map at its own tile size, with the game's renderer, unlit."""
    from ecs_game.content.tiled import read_tiled_map

    options.check_writable(out, "--out")
    tiled = read_tiled_map(file)
    if out.resolve() in {file.resolve(), *(tile.image.resolve() for tile in tiled.tiles.values())}:
        raise InputError(f"--out: {out} is part of the map, and was left as it is")

    from ecs_game.assembly import create_app
    from ecs_game.content.map_scenery import export_area, scenery_of
    from ecs_game.frontend.desktop.display import DisplayError, open_program

    left, top, width, height = export_area(tiled)
    if width * height > _MAX_RENDERED_PIXELS:
        raise InputError(
            f"{file}: its picture would be {width:,}x{height:,} px; "
            f"the limit is {_MAX_RENDERED_PIXELS:,} pixels"
        )
    names = {name.casefold() for each in tiled.all_layers for name in (each.name, *each.groups)}
    warnings = [
        f"--hide-layer: there is no layer {name!r}{suggest(name, names)}"
        for name in hidden or ()
        if name.casefold() not in names
    ]
    app = create_app(games=())
    try:
        gpu = open_program(app, (480, 480), for_player=False).shell.internals.gpu
    except DisplayError as error:
        fail(str(error), CHECK_FAILED)

    from ecs_game.frontend.desktop.capture import save_png
    from ecs_game.frontend.graphics.canvas import Box
    from ecs_game.frontend.graphics.scenery import render_scenery

    scenery = scenery_of(app.catalog, tiled, hidden=hidden or ())
    picture, problems = render_scenery(gpu, scenery, Box(left, top, width, height))
    save_png(picture, out)
    warnings += [*problems, *tiled.warnings]
    if json:
        print_json({"file": str(out), "width": width, "height": height, "warnings": warnings})
        return
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Drew {out}: {width}x{height} px.")


@commands.command()
def path(
    file: Annotated[Path, Argument(help="A Moving AI map.")],
    scen: Annotated[Path, Option(help="Its scenario file.")],
    json: options.Json = False,
) -> None:
    """Solve a Moving AI scenario with the game's pathfinder."""
    from ecs_game.content.movingai import read_grid, read_scenario
    from ecs_game.features.navigation.pathfinding import Pathfinder

    blocked = read_grid(file)
    routes = read_scenario(scen, blocked.shape[1], blocked.shape[0])
    pathfinder = Pathfinder(~blocked)
    lengths = []
    with progress("Finding paths", len(routes)) as report:
        for route in routes:
            lengths.append(pathfinder.length(route.start, route.goal))
            report(len(lengths))
    if json:
        print_json({"lengths": lengths})
        return
    print_table(
        ("Start", "Goal", "Length", "In the file"),
        (
            (route.start, route.goal, "no path" if length is None else length, route.optimal)
            for route, length in zip(routes, lengths, strict=True)
        ),
    )


def _game(app: App, given: str | None) -> str:
    """Returns the namespace in which an object's type is looked up."""
    from ecs_game.content.tiled_kit import map_kits

    if given is None:
        return next(iter(map_kits(app.catalog)), app.registry.plugins[-1])
    if given not in app.registry.plugins:
        raise InputError(
            f"--game: there is no game {given!r}{suggest(given, app.registry.plugins)}"
        )
    return given
