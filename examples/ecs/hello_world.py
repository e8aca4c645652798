"""Entities, components and a system: the least that runs."""

from dataclasses import dataclass

from ecs_game.api import App, Mode, Setup, Simulation, World, component, create_app


@component("hello:Name")
@dataclass
class Name:
    text: str


def start(world: World) -> None:
    world.spawn(Name("Ariadne"))
    world.spawn(Name("Icarus"))


def greet(world: World) -> None:
    for entity, name in world.query(Name):
        print(f"tick {world.tick}: hello, {name.text} (entity {entity})")


def plugin(app: App) -> None:
    app.add_component(Name)
    app.add_system(greet)
    app.add_mode(Mode(id="hello:world", title="Hello", start=start))


app = create_app({"hello": plugin}, features=())
simulation = Simulation(app, Setup("hello:world"))
simulation.step()
simulation.step()

# Prints:
# tick 0: hello, Ariadne (entity 1)
# tick 0: hello, Icarus (entity 2)
# tick 1: hello, Ariadne (entity 1)
# tick 1: hello, Icarus (entity 2)
