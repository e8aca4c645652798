"""A compiled loop that asks the spatial index for neighbours: a fire spreads through a forest."""

from dataclasses import dataclass

import numpy as np

from ecs_game.api import (
    App,
    Columns,
    Mode,
    Position,
    Rows,
    Setup,
    Simulation,
    SpatialIndex,
    World,
    component,
    create_app,
    kernel,
    rows_near,
    spatial_index,
)

SIDE, SPACING, REACH = 100, 10.0, 12.0  # trees, px, px


@component("forest:Tree", columns=True, requires=(Position,))
@dataclass
class Tree:
    burning: bool = False


def start(world: World) -> None:
    rows = world.rows_of(world.spawn_batch(SIDE * SIDE, Tree()))
    positions = world.columns(Position)
    positions["y"][rows], positions["x"][rows] = np.indices((SIDE, SIDE)).reshape(2, -1) * SPACING
    world.require(spatial_index(world, Tree).nearest(0, 0), Tree).burning = True


@kernel
def ignite(index: SpatialIndex, burning: Rows, positions: Columns, trees: Columns) -> None:
    for row in burning:
        for other in rows_near(index, positions[row].x, positions[row].y, REACH):
            trees[other].burning = True


def spread(world: World) -> None:
    # The edges are joined, so the fire in the corner spreads in all four directions.
    index = spatial_index(world, Tree, wrap=(SIDE * SPACING, SIDE * SPACING))
    trees = world.columns(Tree)
    ignite(index, np.flatnonzero(trees["burning"]), world.columns(Position), trees)


def plugin(app: App) -> None:
    app.add_component(Tree)
    app.add_system(spread)
    app.add_mode(Mode(id="forest:fire", title="Forest fire", start=start))


simulation = Simulation(create_app({"forest": plugin}, features=()), Setup("forest:fire"))
for _ in range(3):
    simulation.step()
    print(simulation.world.columns(Tree)["burning"].sum(), "burning")

# Prints:
# 5 burning
# 13 burning
# 25 burning
