"""Predicts one player's movement on a client."""

import copy

from ecs_game.core.commands import Command
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body, Condition, Movement, Player
from ecs_game.features.health.hits import Health
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.physics.stepping import push_bodies, read_bodies, step_physics
from ecs_game.features.players.steering import steer_players
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.features.tiles.terrain import Terrain


class MovementPredictor:
    """Reruns one player's movement on its own, against the walls alone.

    It runs the very systems that the simulation does, in a world that holds nothing else.
    """

    def __init__(self, world: World, entity: int) -> None:
        self._world = World(world.internals.app, world.setup, 1, world.catalog)
        self._entity = self._world.spawn()
        self.reset(world, entity)

    def reset(self, world: World, entity: int) -> None:
        """Starts again from where the entity is in the world."""
        self._world.set_resource(world.resource(Terrain))
        self._world.set_resource(world.resource(PhysicsSettings))
        # A new entity, so that its body is placed afresh instead of being pushed there.
        self._world.despawn(self._entity)
        self._world.flush()
        copied = (Position, Velocity, Body, Movement, Condition, Health, Player)
        self._entity = self._world.spawn(
            *(copy.copy(part) for part in world.components(entity) if type(part) in copied)
        )
        self._world.require(self._entity, Player).seat = 0

    @property
    def velocity(self) -> tuple[float, float]:
        """After the latest `step`, in px/s."""
        velocity = self._world.require(self._entity, Velocity)
        return velocity.x, velocity.y

    def step(self, command: Command, dash: tuple[float, float] = (0.0, 0.0)) -> tuple[float, float]:
        """Runs one tick, and returns where the player then is. `dash` is as `act` left it."""
        movement = self._world.require(self._entity, Movement)
        movement.dash_x, movement.dash_y = dash
        self._world.commands = (command,)
        for system in (steer_players, push_bodies, step_physics, read_bodies):
            system(self._world)
        position = self._world.require(self._entity, Position)
        return position.x, position.y
