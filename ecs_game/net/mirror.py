"""The client's world. It is never stepped: it shows what the server says, and what is predicted."""

import math
import struct
from typing import Any

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.clock import TICK, to_ticks
from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.names import name_code
from ecs_game.core.snapshot import take_snapshot
from ecs_game.core.world import World
from ecs_game.features.ai.attacks import WindUpStarted
from ecs_game.features.ai.behaviours import Behaviour
from ecs_game.features.ai.thinking import AI, Mood
from ecs_game.features.appearance.sprites import play_clip
from ecs_game.features.bodies.movement import Body, Condition, Movement, Player
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.combat.shooting import fire_shots
from ecs_game.features.combat.weapons import WeaponType, WeaponUsed
from ecs_game.features.health.hits import Damaged, Health
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import stamp_tiles
from ecs_game.net import replication
from ecs_game.net.client import MALFORMED_REPLY, Client
from ecs_game.net.mode import OnlineMode, empty_arena
from ecs_game.net.prediction import TELEPORT, Prediction
from ecs_game.net.protocol import Joined
from ecs_game.net.replica import Replica
from ecs_game.net.replication import STEPS_PER_PIXEL, STEPS_PER_RADIAN, IdTables, Own
from ecs_game.net.timeline import Frame, Timeline

_ATTACK_SECONDS = 0.25
_MAX_ACTORS = 2000
_MAX_DRIFT = 15  # ticks between this world's clock and the server's


class _ProtocolError(Exception):
    pass


class Mirror:
    def __init__(self, app: App, mode: OnlineMode, client: Client, joined: Joined) -> None:
        self.client = client
        self.simulation = empty_arena(app, mode, joined.seed, joined.options)
        self.seat = joined.seat
        self.prediction: Prediction | None = None
        self.timeline = Timeline()
        self._mode, self._id_tables = mode, IdTables(app, mode)
        self._arena = take_snapshot(self.world)
        self._tick_offset = 0  # from the room's ticks to its world's
        self._start_afresh()

    @property
    def world(self) -> World:
        return self.simulation.world

    @property
    def overlays(self) -> list[str]:
        """Those that the server has open for this seat."""
        return self._replica.overlays

    def step(self, command: Command) -> None:
        """One tick of this side's clock."""
        self.client.poll()
        if self.client.failure:
            return
        try:
            own = self._receive()
            if self.timeline:
                self._show(command, own)
        except _ProtocolError:
            self.client.fail(MALFORMED_REPLY)
        except (InputError, UsageError) as error:  # such as a body that cannot be predicted
            self.reject("world", error)
        self.world.flush()
        self.world.tick += 1

    def reject(self, what: str, error: Exception) -> None:
        """Ends the match over something from the server that this side cannot work with."""
        self.client.fail(f"the server's {what} does not fit this game: {error}")

    def _start_afresh(self) -> None:
        self.simulation.jump_to(self._arena)
        self.prediction, self._replica = None, Replica(self.world, self._id_tables.replicated)
        # The rules are the server's to run. Only predicted shots are made here.
        handlers = self.world.internals.events.handlers
        handlers.clear()
        handlers[WeaponUsed] = [fire_shots]
        for event, watcher in self.simulation.watchers:
            handlers.setdefault(event, []).append(watcher)

    def _receive(self) -> Own | None:
        own = None
        try:
            while self.client.snapshots:
                snapshot = self.client.snapshots.popleft()
                self.timeline.add(snapshot)
                own = Own.unpack(snapshot.own) if snapshot.own else None
        except (ValueError, struct.error):
            raise _ProtocolError from None
        return own

    def _show(self, command: Command, own: Own | None) -> None:
        client, seen = self.client, round(self.timeline.now)
        before, after, events = self.timeline.advance()
        try:
            self._apply_changes(before, after)
        except (ValueError, TypeError, LookupError, OverflowError, InputError, UsageError):
            raise _ProtocolError from None
        if self.prediction and own:
            self.prediction.correct(own, self.timeline.newest.done)
        self._move_actors(before, after)
        number = client.give(command, seen) if client.is_seated else 0
        if self.prediction and number:
            self.prediction.step(number, command)
        elif self.prediction:
            self.prediction.forget_commands()
        self._place_shots(before)
        for packed in events:
            self._dispatch_event(packed)

    def _apply_changes(self, before: Frame, after: Frame) -> None:
        waiting, now = self.timeline.changes, self.timeline.now
        while waiting and waiting[0][0] <= before.tick:
            tick, changes = waiting.popleft()
            if changes.world_tick is not None:
                self._start_afresh()
                self._tick_offset = changes.world_tick - tick
                self.world.tick = max(0, round(now) + self._tick_offset)
            self._replica.apply(changes)
        world, ticks = self.world, max(1, after.tick - before.tick)
        coming = waiting[0][1] if waiting and waiting[0][0] == after.tick else None
        self._replica.glide(coming, (now - before.tick) / ticks, ticks)
        if abs(round(now) + self._tick_offset - world.tick) > _MAX_DRIFT:
            world.tick = max(0, round(now) + self._tick_offset)
        if self._mode.on_client:
            self._mode.on_client(world)
        stamp_tiles(world)
        self._count_down_wind_ups()
        own = next((entity for entity, each in world.query(Player) if each.seat == self.seat), 0)
        if own != (self.prediction.entity if self.prediction else 0):
            self.prediction = Prediction(world, self._mode, own) if own else None
        if len(before.cast) > _MAX_ACTORS or not all(
            world.get(self._replica.local(each), Body) for each in before.cast
        ):
            raise _ProtocolError

    def _move_actors(self, before: Frame, after: Frame) -> None:
        world = self.world
        share = (self.timeline.now - before.tick) / max(1, after.tick - before.tick)
        later = dict(zip(after.cast, after.actors.tolist(), strict=True))
        for member, actor in zip(before.cast, before.actors.tolist(), strict=True):
            entity, (x, y, facing, health_byte, flags) = self._replica.local(member), actor
            is_own = self.prediction is not None and self.prediction.entity == entity
            if health := world.get(entity, Health):
                if not is_own:
                    health.current = health.maximum * health_byte / 255
                self._show_condition(entity, health, flags)
            if is_own:
                continue
            to_x, to_y, *_ = later.get(member, actor)
            if math.hypot(to_x - x, to_y - y) < TELEPORT * STEPS_PER_PIXEL:
                x, y = x + (to_x - x) * share, y + (to_y - y) * share
            position = world.require(entity, Position)
            position.x, position.y = x / STEPS_PER_PIXEL, y / STEPS_PER_PIXEL
            if movement := world.get(entity, Movement):
                angle, moving = facing / STEPS_PER_RADIAN, bool(flags & replication.MOVING)
                movement.facing_x, movement.facing_y = math.cos(angle), math.sin(angle)
                movement.x, movement.y = math.cos(angle) * moving, math.sin(angle) * moving

    def _show_condition(self, entity: int, health: Health, flags: int) -> None:
        if health.dead != (health.current <= 0):
            health.dead = not health.dead
            play_clip(self.world, entity, "death" if health.dead else "")
        health.safe_until = self.world.tick + 2 if flags & replication.SAFE else 0

    def _place_shots(self, frame: Frame) -> None:
        world, weapons = self.world, self._id_tables.weapons
        table = world.table(Projectile)
        table.clear()
        flown = (self.timeline.now - frame.tick) * TICK
        for number in np.unique(frame.shots["weapon"]).tolist():
            if number < len(weapons) and (
                shot := world.catalog.get(WeaponType, weapons[number]).shot
            ):
                shots = frame.shots[frame.shots["weapon"] == number]
                speeds = np.exp(1j * shots["heading"] / STEPS_PER_RADIAN) * shot.speed
                table.add(
                    len(shots),
                    x=shots["x"] / STEPS_PER_PIXEL + speeds.real * flown,
                    y=shots["y"] / STEPS_PER_PIXEL + speeds.imag * flown,
                    speed_x=speeds.real,
                    speed_y=speeds.imag,
                    weapon=name_code(weapons[number]),
                    sprite=shot.sprite,
                )
        if self.prediction and len(predicted := self.prediction.fly_shots(frame.done)):
            table.add(len(predicted))[:] = predicted

    def _dispatch_event(self, packed: list[Any]) -> None:
        """Passes one of the server's events to the views that watch for it."""
        world, absent = self.world, []
        by_number = self._replica.entities

        def local(field: str, entity: int) -> int:
            if entity not in by_number and field in ("entity", "target"):
                absent.append(entity)
            return by_number.get(entity, 0)

        try:
            event = self._id_tables.unpack_event(packed, local)
            if absent or not self._apply_event(world, event):
                return
        except (ValueError, TypeError, LookupError, OverflowError):
            raise _ProtocolError from None
        try:
            for cls, watcher in self.simulation.watchers:
                if cls is type(event):
                    watcher(world, event)
        except (InputError, UsageError) as error:  # such as the death of what has no health
            self.reject(type(event).__name__, error)

    def _apply_event(self, world: World, event: object) -> bool:
        """False if the views have seen it already."""
        if isinstance(event, WeaponUsed):
            if self.prediction and event.entity == self.prediction.entity:
                return False
            clip = world.catalog.get(WeaponType, event.weapon).clip
            play_clip(world, event.entity, clip, _ATTACK_SECONDS)
        elif isinstance(event, Damaged) and (health := world.get(event.target, Health)):
            health.hurt_at = world.tick
        elif isinstance(event, WindUpStarted) and (mind := world.get(event.entity, AI)):
            attacks = world.catalog.get(Behaviour, mind.behaviour).attacks
            fits = [(each.weapon, abs(each.wind_up - event.seconds) < 0.05) for each in attacks]
            if (event.weapon, True) in fits:
                mind.mood, mind.attack = Mood.WINDING_UP, fits.index((event.weapon, True))
                mind.timer, (mind.aim_x, mind.aim_y) = to_ticks(event.seconds), event.aim
        return True

    def _count_down_wind_ups(self) -> None:
        """For the telegraphs. The rest of a creature's mind is not sent."""
        for _, mind, condition in self.world.query(AI, Condition):
            if mind.mood == Mood.WINDING_UP:
                mind.timer -= 1
                if mind.timer <= 0 or condition.disabled:
                    mind.mood = Mood.RECOVERING
