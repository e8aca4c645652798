"""Hit-stop: the run freezes for a moment at a hit, so that the player feels it."""

from ecs_game.api import Damaged, Player, Position, World
from ecs_game.api.view import Play, WorldView

_HURT_SECONDS, _MELEE_SECONDS = 0.07, 0.035


def add_hit_stop(play: Play, stage: WorldView) -> None:
    def on_damage(world: World, hit: Damaged) -> None:
        at = world.get(hit.target, Position)
        if hit.lingering or at is None:
            return
        by_player = world.get(hit.source, Player) is not None
        if world.get(hit.target, Player) is not None and stage.subject in (0, hit.target):
            play.hold(_HURT_SECONDS)
        elif hit.melee and by_player and stage.area.holds(at.x, at.y):
            play.hold(_MELEE_SECONDS)

    play.simulation.watch(Damaged, on_damage)
