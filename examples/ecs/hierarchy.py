"""Parents and children: a mast follows its ship, and sinks with it."""

from ecs_game.api import (
    App,
    ChildOf,
    Kinematic,
    Mode,
    Position,
    Setup,
    Simulation,
    Velocity,
    create_app,
)


def plugin(app: App) -> None:
    app.add_mode(Mode(id="fleet:voyage", title="Voyage", start=lambda world: None))


# The feature "spatial" moves what is Kinematic, and makes children follow.
app = create_app({"fleet": plugin}, features=["spatial"])
simulation = Simulation(app, Setup("fleet:voyage"))
world = simulation.world

ship = world.spawn(Position(0, 0), Velocity(60, 0), Kinematic())
mast = world.spawn(Position(0, -10), ChildOf(ship))
flag = world.spawn(Position(2, -20), ChildOf(mast))

for _ in range(60):
    simulation.step()
print("after a second, the flag is at", world.get(flag, Position))

world.despawn(ship)
world.flush()
print("left afloat:", len(world.query(Position)))

# Prints:
# after a second, the flag is at Position(x=62.0, y=-20.0)
# left afloat: 0
