"""What the bot of the Descent and the Horde does when it is not fighting, and what it chooses."""

import zlib

import numpy as np

from ecs_game.api import Health, Player, Position, PowerUp, World, would_collect
from ecs_game.games.theseus.boons.build import Build, offer_of
from ecs_game.games.theseus.boons.content import Boon
from ecs_game.games.theseus.descent.dealing import REACH, fixture_near
from ecs_game.games.theseus.descent.props import Prop
from ecs_game.games.theseus.descent.rules import Reward, RoomType
from ecs_game.games.theseus.descent.state import Descent, Door, Ware, rules_of
from ecs_game.games.theseus.experience import Gem
from ecs_game.games.theseus.hero import distance_between, hero_of

Errand = tuple[Position | None, str]
"""Where to go, and an action to take now."""

_DETOUR = 260.0  # px, for a power-up
_IN_FRONT = 12.0  # px from a door


def next_errand(world: World, hero: int) -> Errand:
    if world.in_mode("theseus:horde"):
        return _loot(world, hero), ""
    descent, here = world.resource(Descent), world.require(hero, Position)
    if descent.phase == "fight" or _follows_a_person(world, hero):
        return None, ""
    wares = [
        (_worth(world, hero, ware.reward, ware.god), entity)
        for entity, ware in world.query(Ware)
        if ware.price <= descent.gold
    ]
    worth, goal = max(wares, default=(0.0, 0))
    if worth <= 0 and descent.phase == "free":
        for _, prop, at in world.query(Prop, Position):
            if prop.pieces == "theseus:door" and _whim(world, descent.depth) < 0.5:  # it sees half
                is_there = distance_between(here, at) < REACH
                return Position(at.x, at.y + _IN_FRONT), "melee" if is_there else ""
        doors = [(_promise(world, hero, door), entity) for entity, door in world.query(Door)]
        _, goal = max(doors, default=(0.0, 0))
    if not goal:
        return None, ""
    at, is_door = world.require(goal, Position), world.get(goal, Door) is not None
    action = "interact" if fixture_near(world, hero) == goal else ""
    return Position(at.x, at.y + _IN_FRONT * is_door), action


def _follows_a_person(world: World, hero: int) -> bool:
    """In a window, a bot leaves the purse and the doors to people."""
    options = world.setup.options
    is_named_a_bot = options.get(f"player_{world.require(hero, Player).seat + 1}") == "bot"
    return is_named_a_bot and not {"keyboard", "gamepad"}.isdisjoint(options.values())


def _loot(world: World, hero: int) -> Position | None:
    here = world.require(hero, Position)
    for _, item, at in world.query(PowerUp, Position):
        if distance_between(here, at) < _DETOUR and would_collect(world, hero, item):
            return at
    gems = world.table(Gem).columns()
    if not len(gems):
        return None
    gaps = np.abs(gems["x"] - here.x) + np.abs(gems["y"] - here.y)
    return Position(*gems[["x", "y"]][gaps.argmin()].item())


def _whim(world: World, *about: object) -> float:
    """From 0 to 1, and fixed for a run, so that a bot's tastes differ from run to run."""
    return zlib.crc32(repr((world.setup.seed, *about)).encode()) * 7919 % 1000 / 1000


def _worth(world: World, hero: int, reward: str, god: str) -> float:
    if not reward:
        return 0.0
    kind, health = world.catalog.get(Reward, reward), world.require(hero, Health)
    hurt = 1 - health.current / health.maximum
    blood = 5 * min(kind.heal, hurt) * (hurt if kind.heal > 0 else 0.4 + 3 * hurt)
    stats = kind.gives.health / 30 + 5 * kind.gives.armour + 2 * kind.gives.melee
    boons = kind.boons * (0.8 + 0.6 * _whim(world, god)) + 0.7 * kind.rank_ups
    return boons + kind.gold / 130 + stats + blood


def _promise(world: World, hero: int, door: Door) -> float:
    room, descent = world.catalog.get(RoomType, door.room), world.resource(Descent)
    if door.room == rules_of(world).secret_room:
        return 10.0
    wares = [
        _worth(world, hero, id, "")
        for id in room.wares
        if not room.sells or world.catalog.get(Reward, id).price <= descent.gold
    ]
    prize = 0.3 * _worth(world, hero, room.prize, "") - 0.3 * room.elites
    own = _worth(world, hero, door.reward, door.god) + max(wares, default=0.0)
    return own + prize + 0.3 * _whim(world, descent.depth, door.room)


def choose_boon(world: World, seat: int) -> str:
    """What a pair has opened; or else by its taste in gods. In the Horde, weapons come first."""
    build = world.require(hero_of(world, seat), Build)

    def liking(id: str) -> float:
        boon = world.catalog.get(Boon, id)
        is_a_weapon = build.pool == "horde" and boon.on == "timer" and bool(boon.weapon)
        return 3 * bool(boon.needs) + 2 * is_a_weapon + _whim(world, boon.god) + _whim(world, id)

    return max(offer_of(world, seat), key=liking)
