"""Compiles the engine's kernels, by playing a tiny fight that calls every one of them."""

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.features.ai import AI, Mood, Prey
from ecs_game.features.behaviours import Behaviour
from ecs_game.features.flow_fields import flow_field
from ecs_game.features.health import Health
from ecs_game.features.levels import Level, enter_level
from ecs_game.features.mana import Mana
from ecs_game.features.movement import Position
from ecs_game.features.physics import PhysicsSettings
from ecs_game.features.plugin import plugin as features
from ecs_game.features.projectiles import Projectile
from ecs_game.features.status import StatusType
from ecs_game.features.targeting import enemies_near
from ecs_game.features.terrain import Terrain


def warm_up() -> World:
    """Takes some seconds the first time on a machine, and a fraction of one afterwards."""
    app = App()
    app._add_plugin("daedalus", _plugin)
    simulation = Simulation(app, Setup("daedalus:warm_up"))
    for _ in range(3):
        simulation.step()
    world = simulation.world
    terrain = world.resource(Terrain)
    terrain.is_open(8, 8)
    terrain.can_see(8, 8, 40, 40)
    terrain.nearest_open(8, 8)
    flow_field(world, 8, 8).direction(40, 40)
    enemies_near(world, 8, 8, 100, team=1)
    return world


def _plugin(app: App) -> None:
    features(app)
    app.catalog._entries[Behaviour]["daedalus:chase"] = Behaviour()
    app.catalog._entries[StatusType]["daedalus:sting"] = StatusType(seconds=1)
    app.add_mode(Mode(id="daedalus:warm_up", title="", start=_start, capacity=4))


def _start(world: World) -> None:
    world.set_resource(PhysicsSettings.for_crowd(2))
    enter_level(world, Level(ground=np.zeros((4, 4), np.uint8)))
    world.spawn(Position(8, 8), Health(team=1), Prey(), Mana())
    world.spawn(Position(40, 40), AI("daedalus:chase", Mood.HUNTING))
    world.table(Projectile).add(x=40, y=40, speed_x=1, team=1, status="daedalus:sting")
