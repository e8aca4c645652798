"""Theseus online: the duel's rules for up to sixteen, aimed by mouse or stick."""

from dataclasses import replace
from functools import partial

from ecs_game.api import (
    App,
    Command,
    ContentEditor,
    Died,
    Option,
    Phase,
    PhysicsSettings,
    PowerUp,
    World,
    after_content,
    can_use_weapon,
    drop_loot,
    flow_field,
    kinds_with,
    to_ticks,
    use_weapon,
)
from ecs_game.api.online import OnlineMode, add_online_mode
from ecs_game.games.theseus import duel
from ecs_game.games.theseus.bots.duellist import DuelBot, SkilledDuelBot
from ecs_game.games.theseus.hero import HERO, Hero, PickedUp, choose_spell, learn_spell, starts_of
from ecs_game.games.theseus.online.coop import DESCENT_ONLINE, ENDLESS_ONLINE
from ecs_game.games.theseus.rules import MAIN, DuelRules
from ecs_game.games.theseus.spells import spell_actions

_SEATS = 16


def _start(world: World) -> None:
    world.set_resource(PhysicsSettings(buckets=20 * _SEATS))
    rules = world.catalog.get(DuelRules, MAIN)
    duel.enter_arena(world, rules.arenas.get(world.option("arena"), rules.map))
    for seat in range(int(world.option("bots"))):
        _join(world, seat)


def _join(world: World, seat: int) -> int:
    entity = duel.add_duellist(world, seat, duel.safest_start(world, 0))
    if world.option("spells") == "all":
        for spell in kinds_with(world.catalog, Hero).get(HERO, Hero()).spells:
            learn_spell(world, entity, spell)
    return entity


def _drop_pickups(world: World) -> None:
    rules = world.catalog.get(DuelRules, MAIN)
    is_due = (world.tick + 1) % max(1, to_ticks(rules.pickup_every)) == 0
    if is_due and world.option("pickups") == "on" and len(world.rows(PowerUp)) < rules.most_pickups:
        floor = flow_field(world, *starts_of(world)[0]).reachable_points()
        if len(floor):
            x, y = floor[world.random("theseus:pickups").choice(len(floor))].tolist()
            drop_loot(world, "theseus:chest", x, y, picks=1)


def _offer_every_arena(editor: ContentEditor) -> None:
    names = tuple(dict.fromkeys(("ring", *editor.catalog.get(DuelRules, MAIN).arenas)))
    for mode in editor.modes(ONLINE.id).values():
        if option := mode.options.get("arena"):
            options = {**mode.options, "arena": replace(option, choices=names)}
            editor.replace_mode(replace(mode, options=options))


def _act(world: World, entity: int, command: Command) -> None:
    choose_spell(world, entity, command)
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
    events=(duel.Scored, duel.Respawned, PickedUp),
    seats=_SEATS,
    actions=(*duel.DUEL_ACTIONS, *spell_actions()),
    options={
        "bots": Option(label="Bots in a run with no server", choices=range(2, _SEATS + 1)),
        "arena": Option(label="Arena", choices=("ring",)),  # and those of `DuelRules.arenas`
        "spells": Option(label="Spells", choices=("fireball", "all")),
        "pickups": Option(
            label="Pickups", choices=("off", "on"), hint="Power-ups fall in the arena."
        ),
    },
    room_options=("arena", "spells", "pickups"),
    bot=partial(DuelBot, points=True),
    skilled_bot=partial(SkilledDuelBot, points=True),
    stats=duel.duel_stats,
    view="ecs_game.games.theseus.view.online:FreeForAllView",
    capacity=1024,  # a server holds a world for each room
)


def add_online(app: App) -> None:
    for mode in (ONLINE, DESCENT_ONLINE, ENDLESS_ONLINE):
        add_online_mode(app, mode)
    after_content(app, _offer_every_arena)
    app.add_system(_drop_pickups, Phase.FINISH, modes=ONLINE.id, name="drop_pickups")
    app.add_system(duel.judge_duel, Phase.FINISH, modes=ONLINE.id, name="judge_online")
    app.on(Died, duel.score_kill, modes=ONLINE.id)
