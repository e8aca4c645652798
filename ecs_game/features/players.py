"""Entities that walk as a seat's commands say."""

import copy
import math

from ecs_game.core.commands import Command
from ecs_game.core.world import World
from ecs_game.features.health import Condition, Health
from ecs_game.features.movement import Body, Movement, Player, Position, Velocity
from ecs_game.features.physics import PhysicsSettings, push_bodies, read_bodies, step_physics
from ecs_game.features.terrain import Terrain

_IDLE = Command()


def steer_players(world: World) -> None:
    commands = world.commands
    for entity, player, movement in world.query(Player, Movement):
        command = commands[player.seat] if player.seat < len(commands) else _IDLE
        steer(player, movement, world.get(entity, Health), command)


def steer(player: Player, movement: Movement, health: Health | None, command: Command) -> None:
    x, y = (0.0, 0.0) if health and health.current <= 0 else command.move
    pace = player.sprint if "sprint" in command.actions else 1.0
    movement.x, movement.y = x * pace, y * pace
    if length := math.hypot(x, y):
        movement.facing_x, movement.facing_y = x / length, y / length


class MovementPredictor:
    """Reruns one player's movement on its own, against the walls alone.

    It runs the very systems that the simulation does, in a world that holds nothing else.
    """

    def __init__(self, world: World, entity: int) -> None:
        self._world = World(world._app, world.setup, capacity=1)
        self._entity = self._world.spawn()
        self.reset(world, entity)

    def reset(self, world: World, entity: int) -> None:
        """Starts again from where the entity is in the world."""
        self._world.set_resource(world.resource(Terrain))
        self._world.set_resource(world.resource(PhysicsSettings))
        # A new entity, so that its body is placed afresh instead of being pushed there.
        self._world.despawn(self._entity)
        self._world._settle()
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

    def step(self, command: Command) -> tuple[float, float]:
        """Runs one tick, and returns where the player then is."""
        self._world.commands = (command,)
        for system in (steer_players, push_bodies, step_physics, read_bodies):
            system(self._world)
        position = self._world.require(self._entity, Position)
        return position.x, position.y
