"""A room's fight: its waves, its elites, its challenge, and its end."""

from ecs_game.api import (
    AI,
    Damaged,
    Health,
    Kind,
    Minion,
    Outcome,
    Position,
    Projectile,
    Scaling,
    Spawned,
    Spawner,
    World,
    spawn,
    to_ticks,
)
from ecs_game.games.theseus.areas import Hazard
from ecs_game.games.theseus.boons.effects import GoldFound, trigger
from ecs_game.games.theseus.bosses import Boss, BossWoke
from ecs_game.games.theseus.coop import is_wiped_out, party_strength, revive_all, standing
from ecs_game.games.theseus.descent.layout import MIDDLE_LINE, Layout
from ecs_game.games.theseus.descent.rooms import lay_out_wares
from ecs_game.games.theseus.descent.rules import Foe, RoomType
from ecs_game.games.theseus.descent.state import (
    Descent,
    RoomCleared,
    hardship,
    hardships,
    region_of,
    room_of,
    rules_of,
)
from ecs_game.games.theseus.descent.traps import disarm_traps
from ecs_game.games.theseus.endless import spawn_spots
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.rules import Difficulty
from ecs_game.games.theseus.tally import end_run
from ecs_game.games.theseus.traits import EliteType, promote

JUDGE_EVERY = 0.1  # seconds

_FIRST_WAVE_AFTER = 0.8  # seconds
_STRAGGLERS = 1  # with no more left than this, the next wave comes
_KINDS_IN_A_WAVE = 3
_BOSS_LINE = MIDDLE_LINE - 8  # px
_MIN_ELITE_COST = 2.0


def judge_room(world: World) -> None:
    descent = world.resource(Descent)
    if world.outcome != Outcome.RUNNING:
        return
    if is_wiped_out(world):
        _end(world, Outcome.LOST)
    elif descent.phase == "fight" and standing(world):
        room, since = room_of(world), world.tick - descent.entered_at
        descent.failed |= room.challenge == "time" and since > to_ticks(room.seconds)
        if len(world.rows(Spawner)) or since < to_ticks(_FIRST_WAVE_AFTER):
            return
        if room.boss and descent.wave and not world.query(Boss):
            for _, _, health in world.query(AI, Health):
                health.current = 0
        left = len(world.rows(AI))
        if descent.wave < room.waves and left <= _STRAGGLERS:
            _call_wave(world, descent, room)
        elif not left:
            _clear(world, descent, room)


def _end(world: World, outcome: Outcome) -> None:
    world.resource(Descent).ended_at = world.tick
    end_run(world, outcome)


def _call_wave(world: World, descent: Descent, room: RoomType) -> None:
    region, rules, random = region_of(world), rules_of(world), world.random("theseus:waves")
    descent.wave += 1
    _scale_enemies(world, is_boss=room.boss)
    warning = max(1, to_ticks(rules.warning))
    if room.boss:
        middle = world.resource(Layout).middle
        spawn(world, "theseus:spawn_mark", middle, _BOSS_LINE, Spawner(region.boss, 2 * warning))
        return
    first, last = region.budget
    budget = first + (last - first) * descent.step / max(1, len(rules.steps) - 1)
    budget *= room.strength * hardship(world, "budget")
    chance = region.elite_chance + sum(each.elite_chance for each in hardships(world))
    descent.elites_due += room.elites + (random.random() < chance)
    for foe, count in _roll_wave(world, descent, budget).items():
        for spot in spawn_spots(world, foe.entity, count):
            spawn(world, "theseus:spawn_mark", *spot, Spawner(foe.entity, warning))


def _scale_enemies(world: World, *, is_boss: bool) -> None:
    """A boss's own numbers are those of its region already."""
    region = region_of(world)
    difficulty = rules_of(world).difficulties.get(world.setup.difficulty, Difficulty())
    health = difficulty.health * hardship(world, "health") * party_strength(world)
    damage = difficulty.damage * hardship(world, "damage")
    if not is_boss:
        health, damage = health * region.health, damage * region.damage
    speed = difficulty.speed * hardship(world, "speed")
    world.set_resource(Scaling(health, damage, speed, alert=True))


def _roll_wave(world: World, descent: Descent, budget: float) -> dict[Foe, int]:
    """A few kinds share the budget. One that is new in this room is always among them."""
    random, every = world.random("theseus:waves"), region_of(world).foes
    foes = [foe for foe in every if foe.after <= descent.step] or list(every)
    foes = [foes[index] for index in random.permutation(len(foes))]
    foes.sort(key=lambda foe: not (foe.after and foe.after == descent.step))
    foes = foes[:_KINDS_IN_A_WAVE]
    counts = {foes[0]: 1}
    budget -= foes[0].cost
    while fitting := [foe for foe in foes if foe.cost <= budget and counts.get(foe, 0) < foe.most]:
        foe = min(fitting, key=lambda each: counts.get(each, 0) * each.cost)
        counts[foe] = counts.get(foe, 0) + 1
        budget -= foe.cost
    return counts


def greet_enemy(world: World, spawned: Spawned) -> None:
    descent, entity = world.resource(Descent), spawned.entity
    if world.get(entity, Boss):
        world.send(BossWoke(entity))
    elif descent.elites_due and world.get(entity, Minion) is None:
        costs = {foe.entity: foe.cost for foe in region_of(world).foes}
        elites = list(world.catalog.all(EliteType))
        if elites and costs.get(spawned.kind, 0) >= _MIN_ELITE_COST:
            descent.elites_due -= 1
            descent.note("elites")
            promote(world, entity, elites[world.random("theseus:waves").integers(len(elites))])


def note_damage(world: World, damaged: Damaged) -> None:
    if world.get(damaged.target, Hero) and damaged.amount > 0:
        descent, kind = world.resource(Descent), world.get(damaged.source, Kind)
        descent.killer = kind.id if kind else damaged.weapon or descent.killer
        descent.failed |= descent.phase == "fight" and room_of(world).challenge == "unhurt"


def _clear(world: World, descent: Descent, room: RoomType) -> None:
    rules = rules_of(world)
    world.despawn_batch(world.entities[world.rows(Hazard)])
    world.table(Projectile).clear()
    disarm_traps(world)
    revive_all(world)
    descent.note("bosses" if room.boss else "rooms")
    if room.challenge and not descent.failed:
        descent.note("challenges")
    world.send(RoomCleared(descent.room, descent.depth))
    if descent.region + 1 >= len(rules.regions) and descent.step + 1 >= len(rules.steps):
        descent.phase = "free"
        for _, _, health in world.query(Hero, Health):
            health.shielded = True
        _end(world, Outcome.WON)
        return
    descent.phase = "reward"
    prizes = [room.prize] if room.prize and not descent.failed else []
    lay_out_wares(world, [descent.reward, *prizes], room, descent.god)
    heroes = world.query(Hero, Position)
    for hero, _, _ in heroes:
        trigger(world, hero, "respite")
    world.send(GoldFound(rules.gold_per_room, heroes[0][2].x, heroes[0][2].y))
