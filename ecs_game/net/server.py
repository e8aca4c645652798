"""The game server: sockets and a 60 Hz clock around a `Hub`."""

import asyncio
import contextlib
import gc
import signal
import ssl
from collections.abc import Callable, Iterable
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs

from ecs_game.core.app import App
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.errors import InputError
from ecs_game.features.warm_up import warm_up
from ecs_game.mods.warming import warm_mods
from ecs_game.net import discovery
from ecs_game.net.connection import HANDSHAKE_TIMEOUT, Connection
from ecs_game.net.connection_limiter import ConnectionLimiter
from ecs_game.net.hub import Hub, log
from ecs_game.net.limits import Limits
from ecs_game.net.metrics import DEFAULT_WINDOW, Metrics
from ecs_game.net.operating_system import on_stdin_closed, raise_file_limit
from ecs_game.net.rate_limits import TokenBucket
from ecs_game.net.tick_loop import Machine, TickLoop

_SCRAPE_RATE = 10  # a second; the figures are worked out in the loop that steps the rooms
# Finished matches' worlds are cycles. Left to Python, hundreds would be freed in one long pause.
_GC_INTERVAL = 10 * TICK_RATE


class Server:
    def __init__(
        self, app: App, limits: Limits, proxies: Iterable[str] = (), machine: Machine | None = None
    ) -> None:
        self._app, machine = app, machine or Machine()
        self.hub = Hub(app, limits, machine.clock)
        self.limiter: ConnectionLimiter[Connection] = ConnectionLimiter(
            limits, proxies, self.hub.clock
        )
        self.metrics = Metrics()
        self.tick_loop = TickLoop(self.hub, self.metrics, machine)
        self._scrapes = TokenBucket(_SCRAPE_RATE, 3 * _SCRAPE_RATE, self.hub.clock())
        self._stopping = False

    def stop(self) -> None:
        """Safe to call from a signal handler or another thread."""
        self._stopping = True

    def stop_on_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, frame: self.stop())

    def stop_on_stdin_closed(self) -> None:
        on_stdin_closed(self.stop)

    async def run(
        self,
        host: str,
        port: int,
        on_ready: Callable[[int], object],
        *,
        tls: ssl.SSLContext | None = None,
        name: str | None = None,
    ) -> None:
        """Serves until `stop`. With a name, it answers searches on the local network."""
        raise_file_limit(self.hub.limits.connections)
        try:
            listener = await asyncio.get_running_loop().create_server(
                lambda: Connection(self),
                host,
                port,
                backlog=512,
                ssl=tls,
                ssl_handshake_timeout=HANDSHAKE_TIMEOUT if tls else None,
            )
        except (OSError, UnicodeError) as error:
            raise InputError(f"cannot listen on {host} port {port}: {error}") from None
        port = listener.sockets[0].getsockname()[1]
        with contextlib.closing(listener), contextlib.ExitStack() as stack:
            warm_up()
            warm_mods(self._app)
            self.hub.warm_up()
            gc.freeze()  # or a full collection would walk all of Numba in the middle of a match
            beacon = None
            if name is not None:
                beacon = discovery.Beacon(host, port, name, secure=tls is not None)
                stack.callback(beacon.close)
            log.info("listening on %s port %d", host, port)
            on_ready(port)
            await self.run_ticks(beacon)
        self.hub.stop()
        for _ in range(30):
            await asyncio.sleep(0.05 if self.limiter.sockets else 0)
        for connection in list(self.limiter.sockets):
            connection.abort()
        await asyncio.sleep(0)
        log.info("stopped")

    def page(self, target: str) -> tuple[HTTPStatus, str]:
        path, _, query = target.partition("?")
        if path.endswith("/health"):
            return HTTPStatus.OK, "ok\n"
        if path.endswith("/metrics"):
            if not self._scrapes.spend(1, self.hub.clock()):
                return HTTPStatus.TOO_MANY_REQUESTS, "Too many requests.\n"
            ticks = parse_qs(query).get("ticks", [""])[0][:9]
            window = int(ticks) if ticks.isdecimal() else DEFAULT_WINDOW
            return HTTPStatus.OK, self.metrics.render(self.hub, window)
        return HTTPStatus.NOT_FOUND, "This is a game server. Give its address to the game.\n"

    async def run_ticks(self, beacon: discovery.Beacon | None = None) -> None:
        """Steps the rooms at 60 Hz until `stop`."""

        def after_tick() -> None:
            if self.metrics.ticks % _GC_INTERVAL == 0:
                gc.collect()
            if beacon:
                beacon.answer(lambda: self.hub.players)

        await self.tick_loop.run(lambda: self._stopping, after_tick)


def load_certificate(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise InputError("--key needs --certificate")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        files = f"{certificate} and {key}" if key else certificate
        raise InputError(f"--certificate: no PEM certificate and key in {files}: {error}") from None
    return context
