"""Choosing entities: by what they have, by what they lack, and with a part that may be missing."""

from dataclasses import dataclass

from ecs_game.api import App, Mode, Position, Setup, Simulation, World, component, create_app


@component("race:Runner", requires=(Position,))
@dataclass
class Runner:
    name: str


@component("race:Wings")
@dataclass
class Wings:
    bonus: float = 2.0


@component("race:Asleep")
class Asleep:
    """A marker: having it is all that it says."""


def start(world: World) -> None:
    world.spawn(Runner("tortoise"))
    world.spawn(Runner("hare"), Asleep())
    world.spawn(Runner("Hermes"), Wings())


def advance(world: World) -> None:
    for _, position, wings in world.query(Position, without=(Asleep,), optional=(Wings,)):
        position.x += 1 + (wings.bonus if wings else 0)


def plugin(app: App) -> None:
    app.add_component(Runner, Wings, Asleep)
    app.add_system(advance)
    app.add_mode(Mode(id="race:heat", title="Race", start=start))


simulation = Simulation(create_app({"race": plugin}, features=()), Setup("race:heat"))
for _ in range(10):
    simulation.step()
for _, runner, position in simulation.world.query(Runner, Position):
    print(runner.name, position.x)

# Prints:
# tortoise 10.0
# hare 0.0
# Hermes 30.0
