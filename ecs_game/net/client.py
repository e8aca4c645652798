"""A player's session with a server. It reconnects when the connection is lost."""

import statistics
from collections import deque
from collections.abc import Callable

from ecs_game.core.commands import Command
from ecs_game.net import protocol
from ecs_game.net.link import Link, arrival_clock
from ecs_game.net.protocol import Board, Enter, Hello, Joined, ListRooms, Snapshot, encode

MALFORMED_REPLY = "the server sent a malformed message"

_PING_INTERVAL = 0.5  # seconds
_LIST_INTERVAL = 2.0
_RETRY_INTERVAL = 1.0
_TIMEOUT = 5.0  # seconds of silence before a connection counts as lost
_JOIN_TIMEOUT = 10.0
_CLOCK_STEPS = 10_000  # a second, in a `Ping`


class Client:
    """Call `poll` every frame. It never blocks, and never raises for what a server does."""

    def __init__(
        self,
        open_link: Callable[[], Link],
        hello: Hello,
        request: Enter | ListRooms,
        clock: Callable[[], float] = arrival_clock,
    ) -> None:
        self.joined: Joined | None = None
        self.board = Board()
        self.rooms: tuple[protocol.Listing, ...] | None = None
        self.snapshots: deque[Snapshot] = deque()
        """For the mirror to take."""
        self.failure: str | None = None
        """Why the session has ended; None while it lasts."""
        self.commands_sent = 0
        self._open_link, self._hello, self._request, self._clock = open_link, hello, request, clock
        self._round_trips: deque[float] = deque(maxlen=5)
        self._unsent: list[Command] = []
        self._lost_at: float | None = None
        self._link: Link | None = None
        self._connected_at = self._received_at = self._listed_at = self._pinged_at = 0.0
        self._answered = False
        self._connect()

    @property
    def ping(self) -> float | None:
        """The median of the latest round trips, in ms."""
        return statistics.median(self._round_trips) if self._round_trips else None

    @property
    def seconds_to_rejoin(self) -> float | None:
        """While the connection is lost, for how much longer the seat is kept."""
        if self._lost_at is None or self.joined is None:
            return None
        return max(0.0, self._lost_at + self.joined.rejoin_seconds - self._clock())

    @property
    def is_seated(self) -> bool:
        return self.joined is not None and self._lost_at is None and self.failure is None

    def poll(self) -> None:
        if self.failure is None and self._link:
            self._receive(self._link)
        if self.failure is not None:
            return
        now = self._clock()
        if self.seconds_to_rejoin == 0:
            self.fail("the connection was lost, and did not come back")
        elif self._link is None:
            if now - self._connected_at >= _RETRY_INTERVAL:
                self._connect()
        elif self.rooms is not None and now - self._listed_at >= _LIST_INTERVAL:
            self._listed_at = now
            self._send(ListRooms())
        elif self._answered and now - self._pinged_at >= _PING_INTERVAL:
            self._pinged_at = now
            shown = min(9999, max(1, round(self.ping))) if self.ping is not None else 0
            self._send(protocol.Ping(int(now * _CLOCK_STEPS) % 2**32, shown))

    def give(self, command: Command, seen: int) -> int:
        """Sends this tick's command, and returns its number."""
        self.commands_sent += 1
        self._unsent.append(command)
        if len(self._unsent) >= protocol.TICKS_PER_PACKET:
            first = self.commands_sent - len(self._unsent) + 1
            self._send(protocol.Input(first, seen, tuple(self._unsent)))
            self._unsent.clear()
        return self.commands_sent

    def ask_for_rematch(self) -> None:
        self._send(protocol.Rematch())

    def leave(self) -> None:
        """Gives up the seat."""
        self._send(protocol.Leave())
        self.fail("you left")

    def fail(self, reason: str) -> None:
        self.failure = self.failure or reason
        self._disconnect()

    def _connect(self) -> None:
        self._link, self._answered = self._open_link(), False
        self._connected_at = self._received_at = self._listed_at = self._clock()
        self._pinged_at = self._connected_at - _PING_INTERVAL
        self._unsent.clear()
        joined = self.joined
        self._send(self._hello)
        self._send(
            Enter("code", joined.size, joined.code, joined.token) if joined else self._request
        )

    def _send(self, message: Hello | protocol.Request) -> None:
        if self._link:
            self._link.send(encode(message))

    def _disconnect(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def _receive(self, link: Link) -> None:
        failure = link.failure  # first, since the last messages come before it
        while link.inbox and self._link is link:
            self._received_at, data = link.inbox.popleft()
            self._answered = True
            try:
                self._handle_reply(protocol.decode_reply(data))
            except protocol.DECODE_ERRORS:
                self.fail(MALFORMED_REPLY)
        timeout = _TIMEOUT if self.joined else _JOIN_TIMEOUT
        if self._link is link and (failure or self._clock() - self._received_at > timeout):
            self._connection_lost(failure or "the server does not answer")

    def _connection_lost(self, reason: str) -> None:
        if self.joined is None:
            self.fail(reason)
            return
        self._disconnect()
        if self._lost_at is None:
            self._lost_at = self._clock()

    def _handle_reply(self, reply: protocol.Reply) -> None:
        match reply:
            case Snapshot() if self.joined:
                self.snapshots.append(reply)
            case Board():
                self.board = reply
            case protocol.Pong(sent):
                steps = (int(self._received_at * _CLOCK_STEPS) - sent) % 2**32
                self._round_trips.append(steps * 1000 / _CLOCK_STEPS)
            case Joined():
                self.joined, self._lost_at = reply, None
            case protocol.Rooms(rooms):
                self.rooms = rooms
            case protocol.Refused(reason, may_rejoin):
                (self._connection_lost if may_rejoin else self.fail)(reason)
