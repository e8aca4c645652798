"""Doing work only for the entities that gained, lost or changed a component."""

from dataclasses import dataclass

from ecs_game.api import App, Mode, Setup, Simulation, World, component, create_app


@component("garden:Plant", columns=True)
@dataclass
class Plant:
    height: int = 0


def report(world: World) -> None:
    added, changed, removed = world.added(Plant), world.changed(Plant), world.removed(Plant)
    print(f"tick {world.tick}: added {added}, changed {changed}, removed {removed}")


def plugin(app: App) -> None:
    app.add_component(Plant)
    app.add_system(report)
    app.add_mode(Mode(id="garden:bed", title="Garden", start=lambda world: None))


simulation = Simulation(create_app({"garden": plugin}, features=()), Setup("garden:bed"))
world = simulation.world

fig, olive, vine = world.spawn_batch(3, Plant())
simulation.step()
simulation.step()

world.require(fig, Plant).height += 1
world.columns(Plant)["height"][world.row_of(vine)] += 1
world.despawn(olive)
simulation.step()

# Prints:
# tick 0: added [1 2 3], changed [1 2 3], removed []
# tick 1: added [], changed [], removed []
# tick 2: added [], changed [1 3], removed [2]
