"""The commands for maps."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ecs_game.cli import options
from ecs_game.cli.output import print_json, print_table, progress

commands = Typer(help="Work with maps.", rich_markup_mode=None)


@commands.command()
def path(
    file: Annotated[Path, Argument(help="A Moving AI map.")],
    scen: Annotated[Path, Option(help="Its scenario file.")],
    json: options.Json = False,
) -> None:
    """Solve a Moving AI scenario with the game's pathfinder."""
    from ecs_game.content.movingai import read_grid, read_scenario
    from ecs_game.features.pathfinding import Pathfinder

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
