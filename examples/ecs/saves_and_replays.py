"""A run is a function of its setup and commands, so it can be saved, cloned and replayed."""

from ecs_game.api import (
    App,
    Command,
    Mode,
    Position,
    Replay,
    Setup,
    Simulation,
    World,
    create_app,
)


def start(world: World) -> None:
    world.spawn(Position())


def stagger(world: World) -> None:
    """Input comes only from the commands, and chance only from a named stream."""
    wanted, _ = world.commands[0].move
    for _, position in world.query(Position):
        position.x += wanted + world.random("walk:wobble").uniform(-1, 1)


def plugin(app: App) -> None:
    app.add_system(stagger)
    app.add_mode(Mode(id="walk:home", title="Walk home", start=start))


def walk(simulation: Simulation, direction: float) -> str:
    for _ in range(120):
        simulation.step(Command.of(move=(direction, 0)))
    return simulation.state_hash()


app = create_app({"walk": plugin}, features=())
original = Simulation(app, Setup("walk:home", seed=7), record=True)
walk(original, 1)

loaded, clone = Simulation.load(app, original.save()), original.clone()
end = walk(original, 1)
print("the loaded save ends alike:", walk(loaded, 1) == end)
print("a clone that turns back ends alike:", walk(clone, -1) == end)

replay = Replay(app, original.recording())
while not replay.finished:
    replay.step()
print("the replay ends alike:", replay.simulation.state_hash() == end)

# Prints:
# the loaded save ends alike: True
# a clone that turns back ends alike: False
# the replay ends alike: True
