"""Going from room to room: building each one, its doors, and what it lays out."""

import numpy as np

from ecs_game.api import (
    TILE,
    Checkpoint,
    Hit,
    Projectile,
    World,
    cure,
    spawn,
)
from ecs_game.games.theseus.boons.content import God
from ecs_game.games.theseus.coop import gather_party
from ecs_game.games.theseus.descent.layout import (
    DOOR_LINE,
    ENTRANCE_LINE,
    MIDDLE_LINE,
    Layout,
    choose_layout,
    lay_floor,
)
from ecs_game.games.theseus.descent.rules import Reward, RoomType
from ecs_game.games.theseus.descent.state import (
    Descent,
    Door,
    RoomEntered,
    Ware,
    hardship,
    region_id,
    region_of,
    rules_of,
)
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.maps import START

_DOOR_SPACING, _WARE_SPACING = 5.0 * TILE, 3.5 * TILE


def go_through(world: World, door: Door) -> None:
    descent, rules = world.resource(Descent), rules_of(world)
    if door.room == rules.secret_room:
        descent.note("secrets")
    else:
        descent.depth += 1
        descent.step += 1
        if descent.step >= len(rules.steps):
            descent.region, descent.step = descent.region + 1, 0
    enter_room(world, door)


def enter_room(world: World, door: Door) -> None:
    descent, room = world.resource(Descent), world.catalog.get(RoomType, door.room)
    descent.room, descent.reward, descent.god = door.room, door.reward, door.god
    descent.entered_at, descent.wave, descent.failed = world.tick, 0, False
    descent.phase, descent.elites_due = "fight" if room.waves else "free", 0
    _empty_the_world(world)
    tags = room.pieces or region_of(world).pieces
    layout = choose_layout(world, region_id(world), tags, is_calm=not room.waves)
    world.set_resource(layout)
    for thing in lay_floor(world, layout):
        spawn(world, thing.kind, thing.x, thing.y)
    spawn(world, START, layout.middle, ENTRANCE_LINE)
    gather_party(world, layout.middle, ENTRANCE_LINE)
    _hang_doors(world, layout, room)
    if room.wares:
        stock = world.random("theseus:wares").permutation(len(room.wares))[: room.stock]
        lay_out_wares(world, [room.wares[index] for index in sorted(stock)], room)
    if room.keeper:
        spawn(world, room.keeper, layout.middle, MIDDLE_LINE - 2.5 * TILE)
    world.send(RoomEntered(door.room, descent.depth))
    world.send(Checkpoint())


def _empty_the_world(world: World) -> None:
    """Of all but the heroes and what they carry. They keep their ids, as an online room needs."""
    kept = [hero for hero, _ in world.query(Hero)]
    for entity in kept:  # it grows
        kept += world.children(entity)
        cure(world, entity)
    world.despawn_batch(np.setdiff1d(world.entities, kept))
    world.flush()
    world.table(Projectile).clear()
    world.table(Hit).clear()


def _hang_doors(world: World, layout: Layout, room: RoomType) -> None:
    descent, rules = world.resource(Descent), rules_of(world)
    random, step = world.random("theseus:doors"), descent.step + 1
    if step >= len(rules.steps) and descent.region + 1 >= len(rules.regions):
        return
    doors: list[Door] = []
    for id in rules.steps[step % len(rules.steps)]:
        doors.append(_door_to(world, id, doors))
    for place, door in enumerate(doors):
        x = layout.middle + (place - (len(doors) - 1) / 2) * _DOOR_SPACING
        spawn(world, "theseus:door", x, DOOR_LINE, door)
    if room.waves and not room.boss and random.random() < rules.secret_chance:
        side = 1 if random.random() < 0.5 else -1
        spawn(world, "theseus:cracked_wall", layout.middle + side * 2.2 * _DOOR_SPACING, DOOR_LINE)


def _door_to(world: World, room: str, others: list[Door]) -> Door:
    """It promises something that the doors beside it do not."""
    kind, random = world.catalog.get(RoomType, room), world.random("theseus:doors")
    if kind.boss or not kind.waves:
        return Door(room, rules_of(world).boss_reward if kind.boss else "")
    rewards = {id: each for id, each in world.catalog.all(Reward).items() if each.weight}
    taken = {door.reward for door in others if not door.god}
    ids = [id for id in rewards if id not in taken] or [rules_of(world).boss_reward]
    if world.resource(Descent).step < 0:  # a run begins with a boon
        ids = [id for id in rewards if rewards[id].boons] or ids
    bounds = np.cumsum([world.catalog.get(Reward, id).weight for id in ids])
    reward = ids[int(bounds.searchsorted(random.random() * bounds[-1]))]
    return Door(room, reward, _god_for(world, reward, [door.god for door in others]))


def _god_for(world: World, reward: str, taken: list[str]) -> str:
    kind = world.catalog.get(Reward, reward)
    gods = [id for id in world.catalog.all(God) if id not in taken]
    if kind.icon or not kind.boons or not gods:
        return ""
    return gods[world.random("theseus:doors").integers(len(gods))]


def lay_out_wares(world: World, rewards: list[str], room: RoomType, god: str = "") -> None:
    """In a row in the middle of the room. `god` is that of the first."""
    gods: list[str] = []
    for place, reward in enumerate(rewards):
        gods.append(god if god and not place else _god_for(world, reward, gods))
        price = world.catalog.get(Reward, reward).price * hardship(world, "prices") * room.sells
        ware = Ware(reward, gods[-1], round(price), exclusive=bool(room.wares) and not room.sells)
        x = world.resource(Layout).middle + (place - (len(rewards) - 1) / 2) * _WARE_SPACING
        spawn(world, "theseus:pedestal", x, MIDDLE_LINE, ware)
