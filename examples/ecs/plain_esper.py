"""Code written for esper runs as it is, on the same entities as any other system."""

import esper

from ecs_game.api import App, Mode, Position, Setup, Simulation, Velocity, World, create_app


class MovementProcessor(esper.Processor):
    def process(self, dt: float) -> None:
        for entity, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * dt
            if position.x >= 10:
                esper.dispatch_event("arrived", entity)
                esper.delete_entity(entity)


def announce(entity: int) -> None:
    print(f"entity {entity} has arrived")


def start(world: World) -> None:
    esper.create_entity(Position(), Velocity(60, 0))
    world.spawn(Position(), Velocity(120, 0))


def plugin(app: App) -> None:
    app.add_system(MovementProcessor())
    esper.set_handler("arrived", announce)
    app.add_mode(Mode(id="port:demo", title="From esper", start=start))


simulation = Simulation(create_app({"port": plugin}, features=()), Setup("port:demo"))
while simulation.world.query(Position):
    simulation.step()

# Prints:
# entity 2 has arrived
# entity 1 has arrived
