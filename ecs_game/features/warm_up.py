"""Compiles the engine's kernels, by playing a tiny fight that calls every one of them."""

import numpy as np

from ecs_game.core import maths
from ecs_game.core.app import App, run_plugin
from ecs_game.core.hierarchy import ChildOf
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.features.ai.behaviours import Behaviour
from ecs_game.features.ai.thinking import AI, Mood, Prey
from ecs_game.features.bodies.indexing import shared_index
from ecs_game.features.bodies.movement import Player
from ecs_game.features.combat.projectiles import Projectile, sweep
from ecs_game.features.combat.targeting import enemies_near
from ecs_game.features.health.hits import Health
from ecs_game.features.health.status import StatusType
from ecs_game.features.levels.level import Level, enter_level
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.navigation.flow_fields import flow_field
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.selection import add_features
from ecs_game.features.spatial.motion import Kinematic
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import Terrain


def warm_up() -> World:
    """Takes some seconds the first time on a machine, and a fraction of one afterwards."""
    app = App()
    run_plugin(app, "daedalus", _plugin)
    simulation = Simulation(app, Setup("daedalus:warm_up"))
    for _ in range(3):
        simulation.step()
    world = simulation.world
    terrain = world.resource(Terrain)
    terrain.is_open(8, 8)
    terrain.can_see(8, 8, 40, 40)
    terrain.nearest_open(8, 8)
    flow_field(world, 8, 8, radius=12).direction(40, 40)
    enemies_near(world, 8, 8, 100, team=1, index=shared_index(world))
    sweep(
        world.table(Projectile).columns(), terrain.cells, shared_index(world), world.columns(Health)
    )
    maths.hypot([3], [4])  # the games call these two on arrays
    maths.pow([2], [2])
    return world


def _plugin(app: App) -> None:
    add_features(app)
    app.catalog.data.entries[Behaviour]["daedalus:chase"] = Behaviour()
    app.catalog.data.entries[StatusType]["daedalus:sting"] = StatusType(
        seconds=1, damage=1, interval=0.01
    )
    app.add_mode(Mode(id="daedalus:warm_up", title="", start=_start, capacity=4))


def _start(world: World) -> None:
    world.set_resource(PhysicsSettings.for_crowd(2))
    enter_level(world, Level(ground=np.zeros((4, 4), np.uint8)))
    prey = world.spawn(Position(8, 8), Health(team=1), Prey(), Mana(), Player())
    world.spawn(Kinematic(), ChildOf(prey))
    world.spawn(Position(40, 40), AI("daedalus:chase", Mood.HUNTING))
    world.table(Projectile).add(x=40, y=40, speed_x=1, team=1, status="daedalus:sting")
