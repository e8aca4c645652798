"""Theseus online: the duel's rules for up to sixteen, aimed by mouse or stick."""

from functools import partial

from ecs_game.api import (
    App,
    Command,
    Died,
    Option,
    Phase,
    PhysicsSettings,
    World,
    can_use_weapon,
    use_weapon,
)
from ecs_game.api.online import OnlineMode, add_online_mode
from ecs_game.games.theseus import duel
from ecs_game.games.theseus.bots.duellist import DuelBot, SkilledDuelBot

_SEATS = 16


def _start(world: World) -> None:
    world.set_resource(PhysicsSettings(buckets=20 * _SEATS))
    duel.enter_arena(world)
    for seat in range(int(world.option("bots"))):
        _join(world, seat)


def _join(world: World, seat: int) -> int:
    return duel.add_duellist(world, seat, duel.safest_start(world, 0))


def _act(world: World, entity: int, command: Command) -> None:
    if "shoot" in command.actions and can_use_weapon(world, entity):
        use_weapon(world, entity, command.aim or duel.assisted_aim(world, entity))


def _standing(world: World, entity: int) -> tuple[int, int]:
    duellist = world.require(entity, duel.Duellist)
    return duellist.points, duellist.deaths


ONLINE = OnlineMode(
    id="theseus:online",
    title="Online",
    description="Duel over the network: one against one, or up to sixteen.",
    start=_start,
    join=_join,
    act=_act,
    standing=_standing,
    events=(duel.Scored, duel.Respawned),
    seats=_SEATS,
    actions=duel.DUEL_ACTIONS,
    options={"bots": Option(label="Bots in a run with no server", choices=range(2, _SEATS + 1))},
    bot=partial(DuelBot, points=True),
    skilled_bot=partial(SkilledDuelBot, points=True),
    stats=duel.duel_stats,
    view="ecs_game.games.theseus.view.online:ArenaView",
    capacity=1024,  # a server holds a world for each room
)


def add_online(app: App) -> None:
    add_online_mode(app, ONLINE)
    app.add_system(duel.judge_duel, Phase.FINISH, modes=ONLINE.id, name="judge_online")
    app.on(Died, duel.score_kill, modes=ONLINE.id)
