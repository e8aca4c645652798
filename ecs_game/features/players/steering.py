"""Entities that walk as a seat's commands say."""

from functools import lru_cache

from ecs_game.core import maths
from ecs_game.core.commands import Command
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Movement, Player
from ecs_game.features.health.hits import Health

_IDLE = Command()


@only_with(Player)
def steer_players(world: World) -> None:
    commands = world.commands
    for entity, player, movement in world.query(Player, Movement):
        command = commands[player.seat] if player.seat < len(commands) else _IDLE
        steer(player, movement, world.get(entity, Health), command)


def steer(player: Player, movement: Movement, health: Health | None, command: Command) -> None:
    is_dead = health is not None and health.current <= 0
    x, y, facing = _heading(*(_IDLE if is_dead else command).stick)
    pace = player.sprint if "sprint" in command.actions else 1.0
    movement.x, movement.y = x * pace, y * pace
    if facing:
        movement.facing_x, movement.facing_y = facing


@lru_cache(maxsize=1024)
def _heading(across: int, down: int) -> tuple[float, float, tuple[float, float] | None]:
    x, y = Command((across, down)).move
    length = maths.hypot(x, y)
    return x, y, (x / length, y / length) if length else None
