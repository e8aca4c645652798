"""Flocking: each bird in turn steers by those that it sees, in a world with joined edges."""

import math
from dataclasses import dataclass

import numpy as np

from ecs_game.api import (
    App,
    Columns,
    Mode,
    Position,
    Rows,
    SpatialIndex,
    Velocity,
    World,
    component,
    kernel,
    list_rows_near,
    shortest_offset,
    spatial_index,
)

BIRDS, SIDE = 400, 150.0


@component("flocking:Bird", columns=True, requires=(Velocity,))
@dataclass
class Bird:
    speed: float = 1.0
    vision: float = 15.0
    separation: float = 1.0
    cohere: float = 0.03
    separate: float = 0.015
    match: float = 0.05


def start(world: World) -> None:
    rows, random = world.rows_of(world.spawn_batch(BIRDS, Bird())), world.random("flocking:start")
    at, heading = world.columns(Position), world.columns(Velocity)
    at["x"][rows], at["y"][rows] = random.random((2, BIRDS)) * SIDE
    x, y = random.random((2, BIRDS)) * 2 - 1
    heading["x"][rows], heading["y"][rows] = (x, y) / np.sqrt(x * x + y * y)


@kernel
def steer(index: SpatialIndex, order: Rows, birds: Columns, at: Columns, heading: Columns) -> None:
    near = np.empty(len(order), np.intp)
    for row in order:
        bird, x, y = birds[row], at[row].x, at[row].y
        seen, turn_x, turn_y = 0, 0.0, 0.0
        # Those that have had their turn are up to a step from where the index has them.
        for other in near[: list_rows_near(index, x, y, bird.vision + bird.speed, near)]:
            dx, dy = shortest_offset(index, at[other].x - x, at[other].y - y)
            squared = dx * dx + dy * dy
            if other != row and squared <= bird.vision * bird.vision:
                pull = bird.cohere - bird.separate * (squared < bird.separation * bird.separation)
                turn_x += pull * dx + bird.match * heading[other].x
                turn_y += pull * dy + bird.match * heading[other].y
                seen += 1
        dx, dy = heading[row].x + turn_x / max(seen, 1), heading[row].y + turn_y / max(seen, 1)
        length = math.sqrt(dx * dx + dy * dy)
        heading[row].x, heading[row].y = dx / length, dy / length
        at[row].x = (x + heading[row].x * bird.speed) % SIDE
        at[row].y = (y + heading[row].y * bird.speed) % SIDE


def fly(world: World) -> None:
    order = world.random("flocking:order").permutation(world.rows(Bird))
    index = spatial_index(world, Bird, wrap=(SIDE, SIDE))
    steer(index, order, world.columns(Bird), world.columns(Position), world.columns(Velocity))


def stats(world: World) -> dict[str, float]:
    """Alignment is the length of the mean heading: 1 if all fly the same way."""
    heading = world.columns(Velocity)[world.rows(Bird)]
    x, y = (math.fsum(heading[axis]) / len(heading) for axis in "xy")
    return {"alignment": math.sqrt(x * x + y * y)}


def plugin(app: App) -> None:
    app.add_component(Bird)
    app.add_system(fly, modes="flocking:model")
    view = f"{__package__}.view:FlockView"
    app.add_mode(Mode(id="flocking:model", title="Flocking", start=start, stats=stats, view=view))
