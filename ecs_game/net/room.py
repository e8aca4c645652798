"""One room: a simulation, its players, and the course of their matches."""

import dataclasses
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import replace

from ecs_game.core.app import App
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.modes import Outcome
from ecs_game.core.overlays import overlay_types
from ecs_game.core.simulation import Simulation, new_seed
from ecs_game.core.snapshot import take_snapshot
from ecs_game.core.world import World
from ecs_game.features.health.hits import Health
from ecs_game.net.broadcast import Broadcast
from ecs_game.net.inputs import IDLE, CommandQueue
from ecs_game.net.mode import OnlineMode, empty_arena, join
from ecs_game.net.protocol import (
    MAX_NAME_LENGTH,
    TICKS_PER_PACKET,
    Board,
    Listing,
    RoomOptions,
    Stage,
    Standing,
    encode,
)
from ecs_game.net.replication import IdTables
from ecs_game.net.rewind import MAX_REWIND, History

_MAX_SNAPSHOT_BACKLOG = (
    2048  # bytes waiting, beyond which a snapshot would only be stale when it arrived
)
_BOARD_INTERVAL = 6  # ticks
_PING_INTERVAL = 3 * TICK_RATE
_SHIELD_DELAY = 2.0  # seconds that an absent player can still be hurt, so that leaving is no escape
_REMATCH_TIMEOUT = 10 * TICK_RATE  # after which half of the players are enough for a rematch


class Transport(Protocol):
    """The server's end of a connection."""

    @property
    def backlog(self) -> int:
        """Bytes that the client has not taken yet."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class Member:
    """A player's place in a room. It outlasts their connection."""

    seat: int
    name: str
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    entity: int = 0
    transport: Transport | None = None
    left_at: float = 0.0
    ready: bool = False
    ping: int = 0
    shown_ping: int = 0
    commands: CommandQueue = field(default_factory=CommandQueue)
    board_sent: object = None


class Room:
    def __init__(
        self,
        app: App,
        mode: OnlineMode,
        id_tables: IdTables,
        clock: Callable[[], float],
        *,
        code: str,
        size: int,
        public: bool,
        creator: str,
        options: RoomOptions,
    ) -> None:
        self.options = options
        self.mode, self.code, self.size, self.public = mode, code, size, public
        self.actions = frozenset(mode.actions)
        self._quorum = min(mode.min_players, size)
        self.creator = creator
        """The address that it was started from."""
        self.seed = new_seed()
        self.members: dict[int, Member] = {}
        self.stage = Stage.WAITING
        self.match = 0
        self.tick = 0
        """Unlike the world's, it runs on from one match to the next."""
        self._app, self._id_tables, self._clock = app, id_tables, clock
        self._board = Board()
        self._result: dict[int, tuple[int, int]] = {}
        self._winner: Member | None = None
        self._outcome = Outcome.RUNNING
        self._ended_at = self._pending_ticks = 0
        # Each match starts from a copy, since reading the map again would hold up every room.
        self._arena = take_snapshot(empty_arena(app, mode, self.seed, options).world)
        self._new_world()
        self.overlays = frozenset(overlay_types(self.world))

    @property
    def world(self) -> World:
        return self._simulation.world

    @property
    def is_full(self) -> bool:
        return len(self.members) >= self.size

    @property
    def wants_players(self) -> bool:
        """Whether a newcomer would find a game, and not people who have wandered off."""
        over = self.stage is Stage.OVER
        active = (
            member.transport and (member.ready or not over) for member in self.members.values()
        )
        return not self.is_full and any(active)

    def listing(self) -> Listing:
        host = next(iter(self.members.values())).name
        return Listing(self.code, host, len(self.members), self.size, self.options)

    def admit(self, name: str) -> Member:
        seat = min(set(range(self.size)) - set(self.members))
        names = {member.name for member in self.members.values()}
        variants = (f"{name[: MAX_NAME_LENGTH - 3]} {number}" for number in range(2, 99))
        unique = name if name not in names else next(each for each in variants if each not in names)
        member = self.members[seat] = Member(seat, unique, ready=self.stage is Stage.OVER)
        self._result.pop(seat, None)
        member.entity = join(self.mode, self.world, seat)
        return member

    def connect(self, member: Member, transport: Transport) -> None:
        member.transport, member.commands = transport, CommandQueue()
        member.board_sent = None
        self._broadcast.forget(member)
        self._shield(member, False)

    def disconnect(self, member: Member) -> None:
        member.transport, member.commands, member.left_at = None, CommandQueue(), self._clock()

    def remove(self, member: Member) -> None:
        del self.members[member.seat]
        self._broadcast.forget(member)
        self.world.despawn(member.entity)

    def advance(self) -> None:
        """Call at 60 Hz. A tick that no one would hear of yet waits for the next snapshot's.

        No packet leaves later for it, and the second tick finds the world in the processor's cache.
        """
        self._pending_ticks += 1
        if (self.tick + self._pending_ticks + self.seed) % TICKS_PER_PACKET == 0:
            for _ in range(self._pending_ticks):
                self.step()
            self._pending_ticks = 0

    def step(self) -> None:
        commands = [IDLE] * self.mode.seats
        lags = self.world.cache(History).lags
        for seat, member in self.members.items():
            commands[seat] = member.commands.take()
            lags[seat] = min(MAX_REWIND, self.tick - member.commands.seen)
        self._simulation.step(*commands)
        self.tick += 1
        if self.tick % _BOARD_INTERVAL == 0:
            self._update_board()
        if (self.tick + self.seed) % TICKS_PER_PACKET == 0:  # by the seed, so that rooms take turns
            self._send_snapshots()

    def _new_world(self) -> None:
        self._simulation = Simulation.from_snapshot(self._app, self._arena)
        if self.match > 1:  # the arena is the same, but a rematch has its own luck
            self.world.setup = dataclasses.replace(self.world.setup, seed=self.seed + self.match)
            self.world.internals.streams.clear()
        self._broadcast = Broadcast(self._simulation, self.mode, self._id_tables)
        for seat, member in self.members.items():
            member.entity, member.ready = join(self.mode, self.world, seat), False
        self.world.flush()

    def _update_board(self) -> None:
        self._advance_stage()
        for member in self.members.values():
            if member.transport is None and self._clock() - member.left_at > _SHIELD_DELAY:
                self._shield(member, True)
            if self.tick % _PING_INTERVAL == 0 or not member.shown_ping:
                member.shown_ping = member.ping
        standings = sorted(
            map(self._standing, self.members.values()), key=lambda line: (-line.points, line.deaths)
        )
        outcome = self._outcome if self.stage is Stage.OVER else Outcome.RUNNING
        board = Board(self.stage, self.match, tuple(standings), outcome=outcome)
        if self.stage is Stage.OVER and (winner := self._winner):
            seat = winner.seat if self.members.get(winner.seat) is winner else -1
            board = replace(board, winner=winner.name, winner_seat=seat)
        if board != self._board:
            self._board = board

    def _advance_stage(self) -> None:
        if self.stage is Stage.PLAYING and self.world.outcome != Outcome.RUNNING:
            self._result = {seat: self._score(member) for seat, member in self.members.items()}
            best = max(self.members.values(), key=lambda each: self._result[each.seat][0])
            self._winner = None if self.mode.cooperative else best
            self._outcome = Outcome(self.world.outcome)
            self.stage, self._ended_at = Stage.OVER, self.tick
        elif self.stage is Stage.PLAYING and len(self.members) < self._quorum:
            self.stage = Stage.WAITING
        elif self.stage is not Stage.PLAYING and self._wants_a_match():
            self.stage = Stage.PLAYING if len(self.members) >= self._quorum else Stage.WAITING
            self.match += self.stage is Stage.PLAYING
            self._new_world()
        elif self.stage is Stage.WAITING and self.world.outcome != Outcome.RUNNING:
            self._new_world()

    def _wants_a_match(self) -> bool:
        votes = [member.ready for member in self.members.values() if member.transport]
        if self.stage is Stage.WAITING:
            return len(votes) >= self._quorum
        waited = self.tick - self._ended_at >= _REMATCH_TIMEOUT
        return any(votes) and (all(votes) or (waited and sum(votes) >= max(2, len(votes) / 2)))

    def _score(self, member: Member) -> tuple[int, int]:
        if self.stage is Stage.OVER or not self.world.exists(member.entity):
            return self._result.get(member.seat, (0, 0))
        return self.mode.standing(self.world, member.entity)

    def _standing(self, member: Member) -> Standing:
        points, deaths = self._score(member)
        present = member.transport is not None
        return Standing(
            member.seat, member.name, points, deaths, member.shown_ping, present, member.ready
        )

    def _shield(self, member: Member, shielded: bool) -> None:
        if health := self.world.get(member.entity, Health):
            health.shielded = shielded

    def _send_snapshots(self) -> None:
        broadcast, members = self._broadcast, list(self.members.values())
        states = broadcast.prepare([member.entity for member in members])
        for member, own in zip(members, states, strict=True):
            if member.transport is None or member.transport.backlog > _MAX_SNAPSHOT_BACKLOG:
                continue
            if member.board_sent is not self._board:
                member.board_sent = self._board
                member.transport.send(encode(self._board))
            seat, done = member.seat, member.commands.done
            snapshot = broadcast.snapshot(member, seat, member.entity, self.tick, done, own)
            member.transport.send(encode(snapshot))
        broadcast.finish()
