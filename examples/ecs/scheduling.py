"""When systems run: phases, `after`, timers and run conditions. The state is a resource."""

from dataclasses import dataclass

from ecs_game.api import App, Mode, Outcome, Phase, Setup, Simulation, World, create_app, resource


@resource("forge:Furnace")
@dataclass
class Furnace:
    heat: int = 0
    ingots: int = 0


def stoke(world: World) -> None:
    world.resource(Furnace).heat += 400


def is_hot(world: World) -> bool:
    return world.resource(Furnace).heat >= 1000


def smelt(world: World) -> None:
    furnace = world.resource(Furnace)
    furnace.heat -= 1000
    furnace.ingots += 1
    print(f"ingot {furnace.ingots} in tick {world.tick}")


def finish(world: World) -> None:
    if world.resource(Furnace).ingots == 2:
        world.outcome = Outcome.WON


def plugin(app: App) -> None:
    app.add_resource(Furnace)
    app.add_system(finish, Phase.FINISH)
    app.add_system(smelt, after="stoke", run_if=is_hot)
    app.add_system(stoke, every=0.5)
    app.add_mode(Mode(id="forge:shift", title="Forge", start=lambda world: None))


simulation = Simulation(create_app({"forge": plugin}, features=()), Setup("forge:shift"))
while simulation.world.outcome == Outcome.RUNNING:
    simulation.step()
print(*simulation.timings)

# Prints:
# ingot 1 in tick 89
# ingot 2 in tick 149
# forge:stoke forge:smelt forge:finish
