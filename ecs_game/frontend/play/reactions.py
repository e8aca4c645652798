"""What the engine's events look and sound like. The sprites and sounds are named in content."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs_game.core.world import World
from ecs_game.features.ai.attacks import WindUpStarted
from ecs_game.features.appearance.sprites import Sprite, Voice
from ecs_game.features.bodies.movement import Body, Movement, Player
from ecs_game.features.combat.shooting import Arced, ShotEnded
from ecs_game.features.combat.weapons import WeaponType, WeaponUsed
from ecs_game.features.health.hits import Damaged, Died, Health
from ecs_game.features.spatial.position import Position
from ecs_game.frontend.graphics.sprite_kernels import SHOT_HEIGHT
from ecs_game.frontend.theme import Theme

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play
    from ecs_game.frontend.play.world_view import WorldView

_MAX_PER_FRAME = 6  # of each kind; a horde sends hundreds, and more would only be noise
_SILENT = Voice()


class Reactions:
    def __init__(self, play: Play, view: WorldView, crowded: Callable[[], bool]) -> None:
        self._crowded = crowded
        self._play, self._view, self._effects = play, view, view.effects
        self._shown: dict[type, int] = {}
        watch = play.simulation.watch
        watch(WeaponUsed, self._weapon_used)
        watch(WindUpStarted, self._wind_up)
        watch(ShotEnded, self._shot_ended)
        watch(Arced, self._arced)
        watch(Damaged, self._damaged)
        watch(Died, self._died)

    def new_frame(self) -> None:
        self._shown.clear()

    def _should_show(self, event: object, x: float, y: float) -> bool:
        if self._shown.get(type(event), 0) >= _MAX_PER_FRAME or not self._view.area.holds(x, y):
            return False
        self._shown[type(event)] = self._shown.get(type(event), 0) + 1
        return True

    def _weapon_used(self, world: World, used: WeaponUsed) -> None:
        weapon = world.catalog.get(WeaponType, used.weapon)
        self._view.sound(weapon.sound, used.x, used.y)
        if weapon.shake and self._view.area.holds(used.x, used.y):
            self._view.shake(weapon.shake)
        if weapon.swing and weapon.swing.sprite:
            angle = math.degrees(math.atan2(used.direction[1], used.direction[0]))
            self._effects.clip(weapon.swing.sprite, used.x, used.y - SHOT_HEIGHT, angle=angle)

    def _wind_up(self, world: World, started: WindUpStarted) -> None:
        at = world.require(started.entity, Position)
        self._view.sound(_voice(world, started.entity).wind_up, at.x, at.y, 0.6)

    def _shot_ended(self, world: World, ended: ShotEnded) -> None:
        weapon = world.catalog.all(WeaponType).get(ended.weapon)
        if weapon and (shot := weapon.shot) and self._should_show(ended, ended.x, ended.y):
            x, y = ended.x, ended.y - SHOT_HEIGHT
            self._view.sound(shot.sound, x, y)
            if shot.burst:
                self._effects.clip(shot.burst, x, y)
            if any(shot.glow):
                self._effects.particles(x, y, shot.glow, 6)
                self._effects.glow(x, y, 56, shot.glow)

    def _arced(self, world: World, arced: Arced) -> None:
        shot = world.catalog.get(WeaponType, arced.weapon).shot
        if shot and self._should_show(arced, *arced.points[0]):
            self._effects.bolt(tuple((x, y - SHOT_HEIGHT) for x, y in arced.points), shot.glow)

    def _damaged(self, world: World, hit: Damaged) -> None:
        at = world.get(hit.target, Position)
        is_player = world.get(hit.target, Player) is not None
        if at is None or not (is_player or self._should_show(hit, at.x, at.y)):
            return
        voice = _voice(world, hit.target)
        top = at.y - 8 - (world.get(hit.target, Body) or Body()).radius * 1.5
        if hit.amount > 0 and (is_player or not self._crowded()):
            colour = Theme.BAD if is_player else Theme.GOOD if hit.lingering else Theme.TEXT
            number = f"{'-' if is_player else ''}{max(1, round(hit.amount))}"
            self._effects.word(number, at.x + world.tick % 7 - 3, top, colour)
        self._view.sound(voice.hurt, at.x, at.y, 0.4 if hit.lingering else 1.0)
        if hit.lingering:
            return
        self._effects.particles(at.x, at.y - SHOT_HEIGHT, voice.blood, 6)
        if weapon := world.catalog.all(WeaponType).get(hit.weapon):
            self._view.sound(weapon.hit_sound, at.x, at.y)
        if is_player and self._view.subject in (0, hit.target):
            self._view.shake(2 + hit.amount / 10)
        elif hit.melee and world.get(hit.source, Player) is not None:
            self._view.shake(1.5)

    def _died(self, world: World, died: Died) -> None:
        at, sprite = world.get(died.entity, Position), world.get(died.entity, Sprite)
        remains = world.require(died.entity, Health).remains
        if at is None or not (remains or self._should_show(died, at.x, at.y)):
            return
        voice = _voice(world, died.entity)
        self._view.sound(voice.death, at.x, at.y)
        self._effects.particles(at.x, at.y - SHOT_HEIGHT, voice.blood, 12, 90)
        if sprite and sprite.name and not remains:
            sheet = self._play.shell.internals.gpu.sheets.get(sprite.name)
            movement = world.get(died.entity, Movement)
            flip = sheet.type.mirrors and movement is not None and movement.facing_x < 0
            if "death" in sheet.clips:
                self._effects.clip(sprite.name, at.x, at.y, "death", flip=flip, on_ground=True)


def _voice(world: World, entity: int) -> Voice:
    sprite = world.get(entity, Sprite)
    return world.catalog.all(Voice).get(sprite.name, _SILENT) if sprite else _SILENT
