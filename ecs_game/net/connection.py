"""One socket of the server.

It drives websockets' sans-I/O protocol directly. With no task or queue in between, a message costs
less, and every byte can be counted against its limit before it is parsed.
"""

from __future__ import annotations

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ecs_game.net.hub import Peer, log
from ecs_game.net.rate_limits import TokenBucket

if TYPE_CHECKING:
    from ecs_game.net.server import Server

HANDSHAKE_TIMEOUT = 5.0
_CLOSE_TIMEOUT = 1.0
_READ_SIZE = 4096  # bytes, so that no client holds the loop for long
_KERNEL_BUFFER = 16384  # bytes; more would only hide a client that has stopped reading

_SILENT_LOGGER = logging.Logger("websockets", logging.CRITICAL)  # the hub logs what matters


class Connection(asyncio.BufferedProtocol):
    def __init__(self, server: Server) -> None:
        self._server, self._hub, self._metrics = server, server.hub, server.metrics
        limits = self._hub.limits
        self._protocol = ServerProtocol(max_size=limits.message_bytes, logger=_SILENT_LOGGER)
        self._buffer = memoryview(bytearray(_READ_SIZE))
        rate = limits.bytes_per_second
        self._bytes = TokenBucket(rate, 4 * rate + limits.message_bytes, self._hub.clock())
        self._fragments = self._unread = b""
        self._peer: Peer | None = None
        self._closing = False

    # The hub's side

    @property
    def backlog(self) -> int:
        return self._transport.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._metrics.packets_out += 1
            self._protocol.send_binary(data)
            self._flush()

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self._schedule_abort()

    # asyncio's side

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(HANDSHAKE_TIMEOUT, self.abort)
        self._origin = (transport.get_extra_info("peername") or ("",))[0]
        raw = transport.get_extra_info("socket")
        with suppress(OSError):  # macOS refuses this once the other end has hung up
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        if not self._server.limiter.accept_socket(self, self._origin):
            self._metrics.turned_away += 1
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._server.limiter.closed(self)
        if self._peer:
            self._hub.disconnect(self._peer)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._metrics.bytes_in += nbytes
        if not self._bytes.spend(nbytes, self._hub.clock()):
            self._transport.pause_reading()
            self._drop("flood", "the game sent more than the server's limit of bytes a second")
            return
        data, tick_loop = bytes(self._buffer[:nbytes]), self._server.tick_loop
        if self._unread:  # TLS and Windows may deliver what they had already read
            self._unread += data
        elif self._peer and self._peer.seat and not tick_loop.has_time_for_input():
            self._unread = data
            self._transport.pause_reading()
            tick_loop.defer(self._catch_up)
        else:
            self._read(data)

    def abort(self) -> None:
        self._transport.abort()

    def _catch_up(self) -> None:
        data, self._unread = self._unread, b""
        try:
            self._read(data)
        except Exception:  # as the event loop would: it ends one connection, and not the ticks
            log.exception("a message from %s could not be handled", self._origin)
            self.abort()
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _read(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif (
                isinstance(event, Request) and not self._protocol.eof_sent
            ):  # malformed data followed it
                self._on_request(event)
        self._flush()
        if self._protocol.parser_exc:  # websockets has told the client what was wrong
            self._drop("broken", "the game sent a message that was too large or malformed")

    def _on_frame(self, frame: Frame) -> None:
        if self._peer is None or frame.opcode is Opcode.CLOSE:
            return
        if frame.opcode in (Opcode.PING, Opcode.PONG):
            if not self._peer.messages.spend(1, self._hub.clock()):
                self._hub.note_offence(self._peer, "too many messages")
            return
        self._fragments += frame.data  # websockets bounds the whole of a message in pieces
        if frame.fin:
            data, self._fragments = self._fragments, b""
            self._metrics.packets_in += 1
            self._hub.receive(self._peer, data)

    def _on_request(self, request: Request) -> None:
        protocol, limiter = self._protocol, self._server.limiter
        if "Upgrade" not in request.headers:
            protocol.send_response(protocol.reject(*self._server.page(request.path)))
            return
        address = limiter.client_address(self._origin, request.headers.get_all("X-Forwarded-For"))
        if refusal := limiter.admit(self, address):
            self._metrics.turned_away += 1
            protocol.send_response(protocol.reject(HTTPStatus.TOO_MANY_REQUESTS, refusal))
            return
        protocol.send_response(protocol.accept(request))
        if protocol.state is State.OPEN:
            self._deadline.cancel()
            self._peer = self._hub.connect(self, address)

    def _drop(self, cause: str, reason: str) -> None:
        if self._peer:
            self._hub.drop(self._peer, cause, reason)
        self._schedule_abort()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._metrics.bytes_out += len(data)
                self._transport.write(data)
            else:
                self._schedule_abort()
                self._transport.close()

    def _schedule_abort(self) -> None:
        """Gives the last messages a moment to be sent."""
        if not self._closing:
            self._closing = True
            self._deadline.cancel()
            self._deadline = asyncio.get_running_loop().call_later(_CLOSE_TIMEOUT, self.abort)
