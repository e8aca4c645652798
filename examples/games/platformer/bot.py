"""A bot that looks ahead with rays, and plays with the same commands as a person."""

from ecs_game.api import Command, World, point_query, ray_cast

from .rules import Lift, Trigger, hero_of


def play(world: World) -> Command:
    hero, legs, at = hero_of(world)

    def has_floor(ahead: float) -> bool:
        hit = ray_cast(world, at.x + ahead, at.y - 12, at.x + ahead, at.y + 26, ignore=hero)
        return hit is not None and (ahead < 20 or not world.get(hit.entity, Lift))  # it may move on

    if not legs.on_ground:
        return Command.of((1, 0), actions=["jump"])
    wall = ray_cast(world, at.x, at.y, at.x + 14, at.y, ignore=hero)
    is_blocked = wall is not None and wall.normal[0] < -0.9
    ahead = [world.get(each, Trigger) for each in point_query(world, at.x + 22, at.y + 5)]
    if is_blocked and world.get(legs.ground, Lift):
        return Command()
    if is_blocked or Trigger("thorns") in ahead or (not has_floor(3) and has_floor(62)):
        return Command.of((1, 0), actions=[] if legs.jump else ["jump"])
    return Command.of((1 if has_floor(12) or has_floor(72) else 0, 0))
