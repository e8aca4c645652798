"""What a hero does with "interact": takes a reward, buys, bargains, or goes through a door."""

from ecs_game.api import Checkpoint, Health, Outcome, Player, Position, World, play_clip
from ecs_game.games.theseus.boons.build import ANY, RANK_UP, Build, add_stats, heal, offer_boons
from ecs_game.games.theseus.boons.effects import GoldFound
from ecs_game.games.theseus.descent.heroes import Undecided
from ecs_game.games.theseus.descent.rooms import go_through
from ecs_game.games.theseus.descent.rules import Reward
from ecs_game.games.theseus.descent.state import (
    Descent,
    Door,
    Ware,
    WareTaken,
    hardship,
    rules_of,
)
from ecs_game.games.theseus.hero import Hero, distance_between

REACH = 26.0  # px


def fixture_near(world: World, hero: int) -> int:
    """The nearest door or ware in reach, or 0."""
    here = world.require(hero, Position)
    fixtures = (*world.query(Ware, Position), *world.query(Door, Position))
    distance, nearest = min(
        ((distance_between(here, at), entity) for entity, _, at in fixtures), default=(0.0, 0)
    )
    return nearest if distance <= REACH else 0


def is_anyone_choosing(world: World) -> bool:
    """One who has lost the connection is shielded, and is not waited for."""
    return any(
        (build.offer or world.get(hero, Undecided)) and not health.shielded
        for hero, build, health in world.query(Build, Health)
    )


def use_fixtures(world: World) -> None:
    for entity, hero, player in world.query(Hero, Player):
        was_held, hero.interacting = (
            hero.interacting,
            "interact" in world.commands[player.seat].actions,
        )
        if not hero.interacting or was_held or world.require(entity, Health).dead:
            continue
        fixture, descent = fixture_near(world, entity), world.resource(Descent)
        if not world.exists(fixture) or world.outcome != Outcome.RUNNING:
            continue
        if ware := world.get(fixture, Ware):
            if ware.price <= descent.gold:
                _take(world, entity, fixture, ware)
        elif descent.phase == "free" and not is_anyone_choosing(world):
            go_through(world, world.require(fixture, Door))
            return


def _take(world: World, taker: int, entity: int, ware: Ware) -> None:
    """Every hero of a party gets it, and pays its price in blood."""
    descent, reward = world.resource(Descent), world.catalog.get(Reward, ware.reward)
    descent.gold -= ware.price
    descent.note("spent", ware.price)
    if reward.heal < 0 or reward.gives.health < 0 or reward.gives.armour < 0:
        descent.note("bargains")
    for hero, _ in world.query(Build):
        _reward(world, hero, reward, ware.god or ANY)
    if reward.gold:
        at = world.require(entity, Position)
        world.send(GoldFound(reward.gold, at.x, at.y))
    for other, _ in world.query(Ware):
        if other == entity or ware.exclusive:
            world.despawn(other)
    if not any(world.exists(other) for other, _ in world.query(Ware)):
        descent.phase = "free"
    world.send(WareTaken(taker, ware.reward))
    world.send(Checkpoint())


def _reward(world: World, hero: int, reward: Reward, god: str) -> None:
    add_stats(world, hero, reward.gives)
    health, build = world.require(hero, Health), world.require(hero, Build)
    if reward.heal < 0:
        health.current = max(1.0, health.current + reward.heal * health.maximum)
    else:
        heal(world, hero, reward.heal * health.maximum * hardship(world, "healing"))
    for source in [god] * reward.boons + [RANK_UP] * reward.rank_ups:
        forced = [id for id in rules_of(world).forced if id not in build.boons]
        if forced and source != RANK_UP and not build.offer:
            build.offer = (forced[0],)
        else:
            offer_boons(world, hero, source)


def bank_gold(world: World, found: GoldFound) -> None:
    world.resource(Descent).gold += found.amount


def open_doors(world: World) -> None:
    if world.resource(Descent).phase == "free":
        for entity, _ in world.query(Door):
            play_clip(world, entity, "open", restart=False)
