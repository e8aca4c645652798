"""Weapons that shoot: firing, flight, and what happens where a shot ends."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_code, name_of
from ecs_game.core.world import World
from ecs_game.features.bodies.indexing import shared_index
from ecs_game.features.bodies.movement import Body
from ecs_game.features.combat.projectiles import Projectile, describe_hits, sweep, sweep_among
from ecs_game.features.combat.summoning import room_for_minions, spawn_minion
from ecs_game.features.combat.targeting import enemies_near, team_of
from ecs_game.features.combat.weapons import Shot, Weapon, WeaponType, WeaponUsed
from ecs_game.features.health.hits import Health, Hit
from ecs_game.features.spatial.index import SpatialIndex
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn
from ecs_game.features.tiles.terrain import Terrain

_MAX_VOLLEY = 20_000  # the most that content can ask for; a save can hold any number
_FEW_ROWS = 512  # below this, an index made within the kernel costs less than the shared one


@dataclass(frozen=True)
class ShotEnded:
    """An event: a projectile hit something or ran out of range."""

    weapon: str
    x: float
    y: float


@dataclass(frozen=True)
class Arced:
    """An event: a hit chained from one target to others, through these points."""

    weapon: str
    points: tuple[tuple[float, float], ...]


def fire_shots(world: World, used: WeaponUsed) -> None:
    weapon_type = world.catalog.get(WeaponType, used.weapon)
    shot = weapon_type.shot
    if shot is None:
        return
    weapon = world.get(used.entity, Weapon) or Weapon()
    count = max(0, min(shot.count + weapon.extra_shots, _MAX_VOLLEY))
    gap = min(math.radians(shot.spread), math.tau / max(count, 1))
    heading = maths.atan2(used.direction[1], used.direction[0])
    angles = [heading + (index - (count - 1) / 2) * gap for index in range(count)]
    riders = [spawn(world, shot.entity, used.x, used.y) for _ in angles] if shot.entity else 0
    world.table(Projectile).add(
        count,
        x=used.x,
        y=used.y,
        speed_x=[maths.cos(angle) * shot.speed for angle in angles],
        speed_y=[maths.sin(angle) * shot.speed for angle in angles],
        range=min(shot.range, used.distance) if shot.lands_on_aim else shot.range,
        radius=shot.radius,
        damage=weapon_type.damage * (1 + weapon.ranged_bonus) * used.power,
        knockback=weapon_type.knockback,
        potency=used.power,
        team=team_of(world, used.entity),
        source=used.entity,
        pierce=shot.pierce + weapon.extra_pierce,
        rider=riders,
        weapon=used.weapon,
        status=weapon_type.status,
        sprite=shot.sprite,
    )


def move_projectiles(world: World) -> None:
    table = world.table(Projectile)
    if not len(table):
        return
    shots = table.columns()
    has_riders = world.cache(_any_weapon_has_riders) and shots["rider"].any()
    if has_riders:
        riders = shots["rider"].tolist()
        table.remove(np.array([rider != 0 and not world.exists(rider) for rider in riders]))
        shots = table.columns()
    cells, healths, index = world.resource(Terrain).cells, world.columns(Health), None
    if len(healths) < _FEW_ROWS:
        targets = world.rows(Health, Position), world.entities, world.columns(Position)
        swept = sweep_among(shots, cells, *targets, world.columns(Body), healths)
    else:
        swept = sweep(shots, cells, index := shared_index(world), healths)
    struck, ended, hits, endings = swept
    if hits:
        describe_hits(shots, struck, world.table(Hit).add(hits))
    if has_riders:
        _carry_riders(world, shots, ended)
    if endings:
        _end_shots(world, shots, struck, ended.nonzero()[0], index)
        table.remove(ended)


def _any_weapon_has_riders(world: World) -> bool:
    return any(
        weapon.shot and weapon.shot.entity for weapon in world.catalog.all(WeaponType).values()
    )


def _weapons_with_aftermath(world: World) -> dict[int, tuple[WeaponType, Shot]]:
    return {
        name_code(id): (weapon, weapon.shot)
        for id, weapon in world.catalog.all(WeaponType).items()
        if weapon.shot and (weapon.shot.jumps or weapon.shot.spawns)
    }


def _end_shots(
    world: World,
    shots: Columns,
    struck: NDArray[np.int32],
    indexes: Rows,
    targets: SpatialIndex | None,
) -> None:
    weapons = shots["weapon"][indexes]
    codes = weapons.tolist()
    for code, (weapon, shot_type) in world.cache(_weapons_with_aftermath).items():
        for index in indexes[weapons == code].tolist() if code in codes else ():
            shot = shots[index]
            if shot_type.jumps and struck[index] >= 0:
                _jump_on(world, shot, shot_type, targets)
            source = int(shot["source"])
            if (
                shot_type.spawns
                and world.exists(source)
                and room_for_minions(world, source, weapon)
            ):
                spot = world.resource(Terrain).nearest_open(shot["x"], shot["y"])
                spawn_minion(world, source, shot_type.spawns, *spot)
    if world.wants(ShotEnded):
        xs, ys = shots["x"][indexes].tolist(), shots["y"][indexes].tolist()
        for code, x, y in zip(codes, xs, ys, strict=True):
            world.send(ShotEnded(name_of(code), x, y))


def _jump_on(world: World, shot: Any, shot_type: Shot, targets: SpatialIndex | None) -> None:
    chain = [int(shot["last_hit"])]
    position = world.require(chain[0], Position)
    points = [(position.x, position.y)]
    for _ in range(shot_type.jumps):
        near = enemies_near(world, *points[-1], shot_type.jump_range, int(shot["team"]), targets)
        target = next((enemy for enemy in near if enemy not in chain), None)
        if target is None:
            break
        position = world.require(target, Position)
        chain.append(target)
        points.append((position.x, position.y))
    if jumped := chain[1:]:
        world.table(Hit).add(
            len(jumped),
            target=jumped,
            row=[world.row_of(target) for target in jumped],
            amount=shot["damage"],
            **{name: shot[name] for name in ("source", "weapon", "status", "potency")},
        )
        world.send(Arced(name_of(int(shot["weapon"])), tuple(points)))


def _carry_riders(world: World, shots: Columns, ended: NDArray[np.bool_]) -> None:
    for index in shots["rider"].nonzero()[0].tolist():
        rider, x, y = shots[["rider", "x", "y"]][index].item()
        position = world.require(rider, Position)
        position.x, position.y = x, y
        if ended[index]:
            world.despawn(rider)
