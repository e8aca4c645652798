"""A projectile behaviour, a damage modifier, an input action and a widget."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ecs_game.api import (
    TICK,
    App,
    Hit,
    Movement,
    Phase,
    Player,
    Position,
    Positive,
    Projectile,
    WeaponId,
    World,
    can_use_weapon,
    enemies_near,
    maths,
    name_code,
    statuses,
    table,
    use_weapon,
)

if TYPE_CHECKING:  # only for the type: a headless run must not load the window's half
    from ecs_game.api.view import Canvas

WISP = "seeker:wisp"
HEXED_DAMAGE = 1.5
MODES = ("theseus:story", "theseus:endless", "theseus:horde")


@dataclass(frozen=True, kw_only=True)
class Homing:
    """A `[homing.NAME]` table: the shots of a weapon turn toward an enemy."""

    weapon: WeaponId
    turn: Positive = 180.0
    """Degrees a second."""
    sight: Positive = 200.0


@table("seeker:Lock", extends=Projectile)
@dataclass
class Lock:
    """One more column for every shot: the entity that it is after."""

    target: int = 0


def cast_seekers(world: World) -> None:
    for hero, player, at, movement in world.query(Player, Position, Movement):
        if "seeker:cast" in world.commands[player.seat].actions:
            use_weapon(world, hero, (at.x + movement.facing_x, at.y + movement.facing_y), WISP)


def steer_shots(world: World) -> None:
    shots, locks = world.table(Projectile).columns(), world.table(Projectile).columns(Lock)
    for homing in world.catalog.all(Homing).values():
        for index in (shots["weapon"] == name_code(homing.weapon)).nonzero()[0]:
            shot, lock = shots[index], locks[index]
            if not world.exists(lock["target"]):
                near = enemies_near(world, shot["x"], shot["y"], homing.sight, shot["team"])
                lock["target"] = near[0] if near else 0
            if goal := world.get(lock["target"], Position):
                heading = maths.atan2(shot["speed_y"], shot["speed_x"])
                wanted = maths.atan2(goal.y - shot["y"], goal.x - shot["x"])
                most = math.radians(homing.turn) * TICK
                heading += max(-most, min(most, math.remainder(wanted - heading, math.tau)))
                speed = maths.hypot(shot["speed_x"], shot["speed_y"])
                shot["speed_x"] = speed * maths.cos(heading)
                shot["speed_y"] = speed * maths.sin(heading)


def hurt_the_hexed(world: World) -> None:
    for hit in world.table(Hit).columns():
        if "seeker:hex" in statuses(world, hit["target"]):
            hit["amount"] *= HEXED_DAMAGE


def draw_readiness(canvas: Canvas, world: World) -> None:
    for hero, _ in world.query(Player):
        ready = can_use_weapon(world, hero, WISP)
        canvas.sprite("seeker:wisp", 12, 44, tint=(255, 255, 255) if ready else (110, 110, 110))
        canvas.text("Seeker" if ready else "Seeker...", 22, 38)


def plugin(app: App) -> None:
    app.add_content_type("homing", Homing)
    app.add_table(Lock)
    app.add_action("cast", modes=MODES)
    app.add_system(cast_seekers, Phase.INPUT, modes=MODES)
    app.add_system(steer_shots, before="daedalus:move_projectiles")
    app.add_system(hurt_the_hexed, Phase.RESOLVE, before="daedalus:apply_damage")
    app.add_widget(draw_readiness, modes=MODES)
