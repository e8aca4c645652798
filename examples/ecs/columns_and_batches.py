"""100,000 raindrops with no Python loop: batches make and remove them, and NumPy moves them."""

from dataclasses import dataclass

import numpy as np

from ecs_game.api import TICK, App, Mode, Setup, Simulation, World, component, create_app

DROPS = 100_000
GRAVITY = 9.8  # m/s²


@component("rain:Drop", columns=True)
@dataclass
class Drop:
    height: float = 0.0
    velocity: tuple[float, float] = (2.0, 0.0)


def start(world: World) -> None:
    drops = world.spawn_batch(DROPS, Drop())
    world.columns(Drop)["height"][world.rows_of(drops)] = np.linspace(0, 10, DROPS)


def fall(world: World) -> None:
    rows, drops = world.rows(Drop), world.columns(Drop)
    drops["velocity"][rows, 1] += GRAVITY * TICK
    drops["height"][rows] -= drops["velocity"][rows, 1] * TICK
    landed = rows[drops["height"][rows] <= 0]
    world.despawn_batch(world.entities[landed])


def plugin(app: App) -> None:
    app.add_component(Drop)
    app.add_system(fall)
    app.add_mode(Mode(id="rain:shower", title="Rain", start=start, capacity=DROPS))


simulation = Simulation(create_app({"rain": plugin}, features=()), Setup("rain:shower"))
for _ in range(3):
    for _ in range(30):
        simulation.step()
    print(f"{simulation.world.tick * TICK} s: {len(simulation.world.rows(Drop)):,} in the air")

# Prints:
# 0.5 s: 87,341 in the air
# 1.0 s: 50,183 in the air
# 1.5 s: 0 in the air
