"""Heroes who play together: their seats, reviving the fallen, and keeping them on one screen."""

from dataclasses import dataclass

from ecs_game.api import (
    Health,
    Movement,
    Option,
    Player,
    Position,
    Terrain,
    World,
    component,
    cure,
    play_clip,
    spots_around,
    to_ticks,
)
from ecs_game.games.theseus.hero import Hero, distance_between, spawn_hero, starts_of
from ecs_game.games.theseus.rules import MAIN, CoopRules

SEATS = 4
REVIVE_EVERY = 0.1  # seconds

_DEVICES = ("keyboard", "gamepad", "bot")
SEAT_OPTIONS = {
    "player_1": Option(label="Player 1", choices=_DEVICES, hint="The keyboard has the mouse too."),
    "player_2": Option(label="Player 2", choices=_DEVICES, hint="On the keyboard: the arrows."),
    "player_3": Option(label="Player 3", choices=("nobody", "gamepad", "bot")),
    "player_4": Option(label="Player 4", choices=("nobody", "gamepad", "bot")),
}

_APART = 16.0  # px between heroes who arrive together


@component("theseus:Fallen", requires=(Hero,), replicated=True)
@dataclass
class Fallen:
    revival: float = 0.0
    """From 0 to 1, while a friend stands by."""


@dataclass(frozen=True)
class Revived:
    entity: int


def seats_of(world: World) -> list[int]:
    """Those that are played from the start: one, unless the mode has `SEAT_OPTIONS`."""
    kinds = [world.setup.options.get(name, "nobody") for name in SEAT_OPTIONS]
    return [seat for seat, kind in enumerate(kinds) if kind != "nobody"] or [0]


def join_party(world: World, seat: int, kind: str) -> int:
    """Spawns a seat's hero beside the others, or else at the level's start."""
    others = [(at.x, at.y) for _, _, at in world.query(Hero, Position)]
    spot = spots_around(world, *others[0], SEATS, _APART)[seat % SEATS] if others else None
    hero = spawn_hero(world, kind, spot or starts_of(world)[0])
    world.require(hero, Player).seat = seat
    return hero


def gather_party(world: World, x: float, y: float) -> None:
    heroes = world.query(Hero)
    for place, (hero, _) in enumerate(heroes):
        aside = (place - (len(heroes) - 1) / 2) * _APART
        world.add(hero, Position(*world.resource(Terrain).nearest_open(x + aside, y)))


def standing(world: World) -> list[int]:
    return [hero for hero, _, health in world.query(Hero, Health) if not health.dead]


def fallen_friend(world: World, hero: int) -> Position | None:
    """Where another hero lies, if any does."""
    return next((at for other, _, at in world.query(Fallen, Position) if other != hero), None)


def is_wiped_out(world: World) -> bool:
    """An online room with no one in it yet is not."""
    heroes = world.query(Hero, Health)
    return bool(heroes) and all(health.dead for _, _, health in heroes)


def party_strength(world: World) -> float:
    """What enemies' health is multiplied by."""
    others = max(0, len(world.query(Hero)) - 1)
    return 1 + world.catalog.get(CoopRules, MAIN).health_each * others


def tend_the_fallen(world: World) -> None:
    rules, helpers = world.catalog.get(CoopRules, MAIN), standing(world)
    for hero, _, health, at in world.query(Hero, Health, Position) if helpers else ():
        if not health.dead:
            continue
        if world.get(hero, Fallen) is None:
            world.add(hero, Fallen())
        fallen = world.require(hero, Fallen)
        gap = min(distance_between(at, world.require(each, Position)) for each in helpers)
        step = REVIVE_EVERY / rules.revive_seconds
        fallen.revival = max(
            0.0, fallen.revival + (step if gap <= rules.revive_reach else -step / 2)
        )
        if fallen.revival >= 1:
            _revive(world, hero, rules)


def revive_all(world: World) -> None:
    for hero, _, health in world.query(Hero, Health):
        if health.dead:
            _revive(world, hero, world.catalog.get(CoopRules, MAIN))


def _revive(world: World, hero: int, rules: CoopRules) -> None:
    health = world.require(hero, Health)
    health.current, health.dead = max(1.0, health.maximum * rules.revive_health), False
    health.safe_until = world.tick + to_ticks(rules.safety)
    world.remove(hero, Fallen)
    cure(world, hero)
    play_clip(world, hero, "")
    world.send(Revived(hero))


def keep_together(world: World) -> None:
    """No hero walks further from another than one screen can show."""
    across, down = world.catalog.get(CoopRules, MAIN).leash
    heroes = world.query(Hero, Position, Movement)
    xs, ys = [at.x for _, _, at, _ in heroes], [at.y for _, _, at, _ in heroes]
    for _, _, at, movement in heroes:
        if (at.x - min(xs) if movement.x > 0 else max(xs) - at.x) >= across:
            movement.x = movement.dash_x = 0.0
        if (at.y - min(ys) if movement.y > 0 else max(ys) - at.y) >= down:
            movement.y = movement.dash_y = 0.0
