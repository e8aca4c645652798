"""The client's end of a connection. The socket has a thread of its own, so no frame waits on it."""

import asyncio
import contextlib
import logging
import re
import ssl
import sys
import threading
import time
from collections import deque
from typing import Protocol
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ecs_game.core.errors import InputError
from ecs_game.net.operating_system import client_tls
from ecs_game.net.protocol import DEFAULT_PORT

_MAX_MESSAGE_BYTES = 2**18
_MAX_UNREAD = 600  # messages; beyond that the game has stalled, and had better rejoin
_CONNECT_TIMEOUT = 8.0
_HOST_AND_PORT = re.compile(r"(\[[^][@]+\]|[^][@:]+)(:[0-9]*)?")
_SILENT_LOGGER = logging.Logger("websockets", logging.CRITICAL)

# Before Python 3.13, time.monotonic moves in steps of 16 ms on Windows: too coarse for a ping.
arrival_clock = time.perf_counter


class Link(Protocol):
    inbox: deque[tuple[float, bytes]]
    """Messages, each with the time of its arrival."""
    failure: str | None
    """Why the connection is gone. It is set after the last message has arrived."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


def address_to_url(address: str) -> str:
    """From "host", "host:port", an IPv6 address, or a ws, wss, http or https URL."""
    text = address.strip()
    scheme, marked, rest = text.rpartition("://")
    schemes = {"": "ws", "ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
    if rest.count(":") > 1 and "[" not in rest:
        rest = f"[{rest}]"
    try:
        parts = urlsplit(f"{schemes[scheme.lower()]}://{rest}")
        is_plain = _HOST_AND_PORT.fullmatch(parts.netloc) and " " not in rest
        if not parts.hostname or not is_plain or parts.port == 0:
            raise ValueError
        parts.hostname.encode("idna")
    except (KeyError, ValueError):
        raise InputError(
            f"{text!r} is not an address; write HOST, HOST:PORT or wss://HOST"
        ) from None
    port = f":{DEFAULT_PORT}" if parts.port is None and not marked else ""
    return f"{parts.scheme}://{parts.netloc.rstrip(':')}{port}{parts.path}"


def open_socket(url: str) -> connect:
    return connect(
        url,
        ssl=client_tls() if url.startswith("wss:") else None,
        compression=None,
        proxy=None,
        open_timeout=_CONNECT_TIMEOUT,
        close_timeout=1,
        ping_interval=None,
        max_size=_MAX_MESSAGE_BYTES,
        logger=_SILENT_LOGGER,
    )


def describe_failure(error: Exception) -> str:
    match error:
        case InvalidStatus(response=response) if response.status_code == 429:
            return bytes(response.body)[:200].decode(errors="replace").strip()
        case ssl.SSLCertVerificationError():
            return f"its certificate cannot be trusted: {error.verify_message}"
        case ConnectionClosed():
            return "the connection was lost"
        case WebSocketException() | ssl.SSLError():
            return "that address is not a game server's"
        case _:
            return "no server answers there"


class SocketLink:
    def __init__(self, url: str) -> None:
        self.inbox: deque[tuple[float, bytes]] = deque()
        self.failure: str | None = None
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, args=(url,), daemon=True)
        # While a frame is drawn, each turn of the thread waits this long: 5 ms by default.
        sys.setswitchinterval(min(sys.getswitchinterval(), 0.001))
        self._thread.start()

    def send(self, data: bytes) -> None:
        self._post(data)

    def close(self) -> None:
        """Waits a moment for what was sent before, in case the program is about to end."""
        self._post(None)
        self._thread.join(0.02)

    def _post(self, data: bytes | None) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has ended, and `failure` says why
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    def _run(self, url: str) -> None:
        try:
            self._loop.run_until_complete(self._exchange(url))
            self.failure = "the connection was lost"
        except (OSError, ValueError, WebSocketException) as error:
            self.failure = describe_failure(error)
        finally:
            self._loop.close()

    async def _exchange(self, url: str) -> None:
        async with open_socket(url) as socket:
            writer = asyncio.create_task(self._write(socket))
            try:
                while len(self.inbox) < _MAX_UNREAD:
                    data = await socket.recv(decode=False)
                    self.inbox.append((arrival_clock(), data))
            finally:
                writer.cancel()
                await asyncio.gather(writer, return_exceptions=True)

    async def _write(self, socket: ClientConnection) -> None:
        while (data := await self._outbox.get()) is not None:
            await socket.send(data)
        await socket.close()
