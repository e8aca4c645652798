"""The server without its sockets: handshakes, checks of clients' messages, and the rooms."""

import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import msgpack

from ecs_game.core.app import App
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.errors import InputError
from ecs_game.net import protocol
from ecs_game.net.admission import Admission
from ecs_game.net.limits import Limits
from ecs_game.net.mode import OnlineMode, checked_options, online_modes
from ecs_game.net.protocol import Enter, Hello, Input, Refused, Stage, encode
from ecs_game.net.rate_limits import TokenBucket
from ecs_game.net.replication import IdTables
from ecs_game.net.room import Member, Room, Transport

log = logging.getLogger("ecs_game.serve")

_CLOCK_ERROR = 1.05  # how much faster than the server's an honest client's clock may run
_MAX_LISTED = 100
_ROOM_FAILED = "the room failed; the server's log says why"
_OVERLOADED = "the server is too busy for another player; try again later"


class Peer:
    """A connected client."""

    def __init__(self, transport: Transport, address: str, limits: Limits, now: float) -> None:
        self.transport, self.address = transport, address
        self.name = ""
        self.mode: OnlineMode | None = None
        self.seat: tuple[Room, Member] | None = None
        self.is_queued = False
        """Whether it has asked for a seat, and has no answer yet."""
        self.received_at = self.drained_at = now
        # Messages that congestion held up arrive at once, so a bucket holds the longest delay's.
        burst_seconds, rate = limits.silence_seconds + 1, limits.messages_per_second
        self.messages = TokenBucket(rate, rate * burst_seconds, now, tokens=2 * rate)
        self.commands = TokenBucket(
            TICK_RATE * _CLOCK_ERROR, TICK_RATE * burst_seconds, now, tokens=TICK_RATE
        )
        self.offence_budget = TokenBucket(1, limits.offences - 1, now)


class Hub:
    def __init__(
        self, app: App, limits: Limits, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.limits, self.clock = limits, clock
        self.modes = online_modes(app)
        self.rooms: dict[str, Room] = {}
        self.peers: set[Peer] = set()
        self.offences: Counter[str] = Counter()
        self.drops: Counter[str] = Counter()
        self.admission: Admission[tuple[Peer, OnlineMode, Enter]] = Admission(
            limits.load_percent / 100, clock
        )
        self._app = app
        self._own_hello = protocol.hello_from(app, "", "")
        self._id_tables = {id: IdTables(app, mode) for id, mode in self.modes.items()}
        self._ticks = 0

    @property
    def players(self) -> int:
        return sum(peer.seat is not None for peer in self.peers)

    def connect(self, transport: Transport, address: str) -> Peer:
        peer = Peer(transport, address, self.limits, self.clock())
        self.peers.add(peer)
        return peer

    def disconnect(self, peer: Peer) -> None:
        """The connection is gone. Its seat is kept for a while."""
        self.peers.discard(peer)
        if peer.seat:
            (room, member), peer.seat = peer.seat, None
            room.disconnect(member)
            log.info("%r lost the connection to room %s", member.name, room.code)

    def drop(self, peer: Peer, cause: str, reason: str, *, may_rejoin: bool = False) -> None:
        """`cause` is a word for the metrics, and `reason` is for the player."""
        if peer in self.peers:
            self.drops[cause] += 1
            log.info("dropped %r at %s: %r", peer.name, peer.address, reason)
            peer.transport.send(encode(Refused(reason[:1000], may_rejoin)))
            if not may_rejoin:
                self._unseat(peer)
            self.disconnect(peer)
            peer.transport.close()

    def note_offence(self, peer: Peer, offence: str) -> None:
        self.offences[offence] += 1
        if not peer.offence_budget.spend(1, self.clock()):
            self.drop(peer, "offences", f"the game sent too many invalid messages ({offence})")

    def receive(self, peer: Peer, data: bytes) -> None:
        if peer not in self.peers:
            return
        now = self.clock()
        if not peer.messages.spend(1, now):
            self.note_offence(peer, "too many messages")
            return
        try:
            if peer.mode is None:
                self._handshake(peer, data)
            elif type(request := protocol.decode_request(data)) is Input and peer.seat:
                self._handle_input(peer, *peer.seat, request, now)
            else:
                self._handle_request(peer, peer.mode, request)
            peer.received_at = now
        except protocol.DECODE_ERRORS:
            self.note_offence(peer, "unreadable")
        except InputError as error:
            self.drop(peer, "refused", str(error))

    def tick(self) -> Iterator[None]:
        """Steps every room. It yields after each, so that the caller can attend to sockets."""
        self._ticks += 1
        if self._ticks % (TICK_RATE // 4) == 0:
            self._check_timeouts()
        self._seat_newcomers()
        for room in list(self.rooms.values()):
            try:
                if room.members:
                    room.advance()
            except Exception:  # a fault in a mod ends one room, and not the server
                log.exception("room %s failed", room.code)
                self._close_room(room)
            yield

    def stop(self) -> None:
        for peer in list(self.peers):
            self.drop(peer, "stopping", "the server was stopped")

    def warm_up(self) -> None:
        """Compiles the kernels that rooms need, before any client connects."""
        for mode in self.modes.values():
            room = self._new_room(mode, Enter("private"), "")
            room.admit("one")
            for _ in range(2 * protocol.TICKS_PER_PACKET):
                room.step()
            del self.rooms[room.code]

    def _handshake(self, peer: Peer, data: bytes) -> None:
        version, ours = msgpack.decode(data, type=protocol.AnyHello).version, self._own_hello
        if version != ours.version:
            older = "game" if version < ours.version else "server"
            raise InputError(
                f"the server speaks protocol {ours.version} and the game {version}; "
                f"update the {older}"
            )
        hello = msgpack.decode(data, type=Hello)
        if hello.mods != ours.mods:
            here, there = (", ".join(mods) or "none" for mods in (ours.mods, hello.mods))
            raise InputError(f"the mods differ: the server has {here}, and the game has {there}")
        if hello.mode not in self.modes:
            raise InputError(f"the server does not have the mode {hello.mode}")
        if hello.content != ours.content:
            raise InputError("the server's weapons or creatures differ; use the same release")
        peer.name, peer.mode = protocol.clean_name(hello.name), self.modes[hello.mode]

    def _handle_request(self, peer: Peer, mode: OnlineMode, request: protocol.Request) -> None:
        match request, peer.seat:
            case protocol.Ping(sent, last_ms), seat:
                peer.transport.send(encode(protocol.Pong(sent)))
                if seat:
                    seat[1].ping = last_ms
            case protocol.Rematch(), (room, member):
                member.ready = room.stage is Stage.OVER
            case protocol.Leave(), _:
                self._unseat(peer)
                self.disconnect(peer)
                peer.transport.close()
            case protocol.ListRooms(), None:
                listings = [room.listing() for room in self._public_rooms(mode)[:_MAX_LISTED]]
                peer.transport.send(encode(protocol.Rooms(tuple(listings))))
            case Enter(), None if not peer.is_queued:
                if request.token:  # their seat was kept, and their match is running
                    self._enter(peer, mode, request)
                else:
                    peer.is_queued = True
                    self.admission.add((peer, mode, request))
                    self._seat_newcomers()
            case _:
                self.note_offence(peer, "out of turn")

    def _handle_input(
        self, peer: Peer, room: Room, member: Member, message: Input, now: float
    ) -> None:
        for command in message.commands:
            is_unasked = command.answer and command.answer[0] not in room.overlays
            if command.text or is_unasked or not room.actions.issuperset(command.actions):
                self.note_offence(peer, "impossible command")
                return
        if message.seen > room.tick:
            self.note_offence(peer, "impossible command")
        elif not peer.commands.spend(len(message.commands), now):
            self.note_offence(peer, "too many commands")
        elif not member.commands.add(message):
            self.note_offence(peer, "repeated commands")

    def _public_rooms(self, mode: OnlineMode) -> list[Room]:
        """Those with space first, and of them the fullest."""
        rooms = [room for room in self.rooms.values() if room.public and room.mode is mode]
        return sorted(rooms, key=lambda room: (room.is_full, -len(room.members)))

    def _seat_newcomers(self) -> None:
        for (peer, mode, request), granted in self.admission.decisions(lambda: self.players):
            peer.is_queued = False
            try:
                if not granted:
                    self.drop(peer, "overloaded", _OVERLOADED)
                elif peer in self.peers:
                    self._enter(peer, mode, request)
            except InputError as error:
                self.drop(peer, "refused", str(error))
            except Exception:  # a fault in a mod's `start`
                log.exception("a room could not be made")
                self.drop(peer, "fault", _ROOM_FAILED)

    def _enter(self, peer: Peer, mode: OnlineMode, request: Enter) -> None:
        room = self._room_for(peer, mode, request)
        if request.token:
            member = self._rejoin(room, request.token)
        elif room.is_full:
            raise InputError(f"the room {room.code} is full")
        else:
            member = self._admit(room, peer.name)
        room.connect(member, peer.transport)
        peer.seat = room, member
        grace = self.limits.rejoin_seconds
        joined = protocol.Joined(
            room.code, member.token, member.seat, room.size, room.seed, grace, room.options
        )
        peer.transport.send(encode(joined))
        log.info("%r at %s entered room %s", member.name, peer.address, room.code)

    def _admit(self, room: Room, name: str) -> Member:
        try:
            return room.admit(name)
        except Exception:  # a fault in a mod's `join`, which may have left the world half changed
            log.exception("room %s failed", room.code)
            self._close_room(room)
            raise InputError(_ROOM_FAILED) from None

    def _room_for(self, peer: Peer, mode: OnlineMode, request: Enter) -> Room:
        if request.way == "code" or request.token:
            code = protocol.clean_code(request.code)
            if code not in self.rooms or self.rooms[code].mode is not mode:
                raise InputError(f"there is no room with the code {code}")
            return self.rooms[code]
        if request.size > mode.seats:
            raise InputError(f"a room holds at most {mode.seats} players")
        options = checked_options(mode, request.options)
        for room in self._public_rooms(mode) if request.way == "quick" else ():
            if (room.size, room.options) == (request.size, options) and room.wants_players:
                return room
        if len(self.rooms) >= self.limits.rooms:
            raise InputError(f"the server is at its limit of {self.limits.rooms} rooms")
        created = sum(room.creator == peer.address for room in self.rooms.values())
        if created >= self.limits.rooms_per_address:
            raise InputError(f"your address is at its limit of {created} rooms")
        return self._new_room(mode, request, peer.address)

    def _new_room(self, mode: OnlineMode, request: Enter, creator: str) -> Room:
        code = ""
        while not code or code in self.rooms:
            letters = (secrets.choice(protocol.CODE_LETTERS) for _ in range(protocol.CODE_LENGTH))
            code = "".join(letters)
        room = self.rooms[code] = Room(
            self._app,
            mode,
            self._id_tables[mode.id],
            self.clock,
            code=code,
            size=request.size,
            public=request.way != "private",
            creator=creator,
            options=checked_options(mode, request.options),
        )
        return room

    def _rejoin(self, room: Room, token: str) -> Member:
        for member in room.members.values():
            if secrets.compare_digest(member.token.encode(), token.encode()):
                # The player may notice a dead connection before the server does.
                for old in [peer for peer in self.peers if peer.seat == (room, member)]:
                    old.seat = None
                    self.drop(old, "replaced", "you joined again from somewhere else")
                return member
        raise InputError(f"your seat was kept for {self.limits.rejoin_seconds} s, and is gone")

    def _unseat(self, peer: Peer) -> None:
        if peer.seat:
            (room, member), peer.seat = peer.seat, None
            self._remove(room, member)

    def _remove(self, room: Room, member: Member) -> None:
        room.remove(member)
        log.info("%r left room %s", member.name, room.code)
        if not room.members:
            self.rooms.pop(room.code, None)

    def _close_room(self, room: Room) -> None:
        for peer in [peer for peer in self.peers if peer.seat and peer.seat[0] is room]:
            self.drop(peer, "fault", _ROOM_FAILED)
        self.rooms.pop(room.code, None)

    def _check_timeouts(self) -> None:
        now, limits = self.clock(), self.limits
        for peer in list(self.peers):
            backlog = peer.transport.backlog
            if not backlog:
                peer.drained_at = now
            if backlog > limits.backlog_bytes or now - peer.drained_at > limits.silence_seconds:
                self.drop(
                    peer, "not reading", "the game is not reading its messages", may_rejoin=True
                )
            elif now - peer.received_at > limits.silence_seconds:
                self.drop(peer, "silent", "the game sent nothing for too long", may_rejoin=True)
        for room in list(self.rooms.values()):
            for member in list(room.members.values()):
                if member.transport is None and now - member.left_at > limits.rejoin_seconds:
                    self._remove(room, member)
