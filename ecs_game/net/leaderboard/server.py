"""Starts and stops the score server."""

import logging
import signal
import socket
from pathlib import Path

import uvicorn

from ecs_game.core.app import App
from ecs_game.core.errors import InputError
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.page import Page
from ecs_game.net.leaderboard.routes import web_app
from ecs_game.net.leaderboard.schema import lock_database
from ecs_game.net.leaderboard.service import ScoreService
from ecs_game.net.operating_system import raise_file_limit

_MAX_CONNECTIONS = 4096
_SHUTDOWN_TIMEOUT = 5  # seconds that they get to finish in, at a stop


def serve(app: App, host: str, port: int, path: Path, limits: Limits) -> None:
    """Returns after SIGINT or SIGTERM. Raises InputError if it cannot start."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    raise_file_limit(2 * _MAX_CONNECTIONS)  # those past the limit are told so, and need one too
    with _listen(host, port) as listener, lock_database(path):
        page = Page(app)
        service = ScoreService(ScoreDatabase(path, page.scorings, limits), limits)
        server = uvicorn.Server(
            uvicorn.Config(
                web_app(service, page),
                ws="none",
                lifespan="on",
                log_config=None,
                log_level="warning",
                server_header=False,
                backlog=_MAX_CONNECTIONS,
                limit_concurrency=_MAX_CONNECTIONS,
                timeout_graceful_shutdown=_SHUTDOWN_TIMEOUT,
            )
        )
        # Having stopped, uvicorn raises the signal again, for the handler that it found.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        shown = f"[{host}]" if ":" in host else host
        print(f"Serving {path} at http://{shown}:{listener.getsockname()[1]}", flush=True)
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_MAX_CONNECTIONS)
    except (OSError, TypeError) as error:
        raise InputError(f"--host {host} --port {port}: cannot listen there: {error}") from None
    # Connections inherit it. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
