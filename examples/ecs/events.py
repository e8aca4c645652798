"""Events: one plugin says what happened, and another, which it does not know, reacts."""

from dataclasses import dataclass

from ecs_game.api import App, Mode, Setup, Simulation, World, component, create_app


@component("fireworks:Rocket")
@dataclass
class Rocket:
    colour: str
    fuse: int
    """Ticks."""


@dataclass(frozen=True)
class Exploded:
    rocket: int


def start(world: World) -> None:
    world.spawn(Rocket("red", fuse=3))
    world.spawn(Rocket("green", fuse=1))


def burn_fuses(world: World) -> None:
    for entity, rocket in world.query(Rocket):
        rocket.fuse -= 1
        if rocket.fuse == 0:
            world.send(Exploded(entity))
            world.despawn(entity)


def fireworks(app: App) -> None:
    app.add_component(Rocket)
    app.add_system(burn_fuses)
    app.add_mode(Mode(id="fireworks:show", title="Fireworks", start=start))


def cheer(world: World, event: Exploded) -> None:
    # A despawned entity keeps its components until the events about it are delivered.
    print(f"tick {world.tick}: ooh, {world.require(event.rocket, Rocket).colour}!")


def audience(app: App) -> None:
    app.on(Exploded, cheer)


app = create_app({"fireworks": fireworks, "audience": audience}, features=())
simulation = Simulation(app, Setup("fireworks:show"))
while simulation.world.query(Rocket):
    simulation.step()

# Prints:
# tick 0: ooh, green!
# tick 2: ooh, red!
