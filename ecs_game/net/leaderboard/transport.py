"""One HTTP exchange with a score server, bounded in time and size. It blocks.

It is made with `http.client`, which follows no redirect and uses no proxy, so that nothing can
go to any address but the one that the player set.
"""

import socket
import ssl
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection, responses
from threading import Event, Timer
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec

from ecs_game.net.leaderboard.protocol import Refusal
from ecs_game.net.operating_system import client_tls

T = TypeVar("T")

_MAX_RESPONSE_BYTES = 2**18  # bytes
_MIN_UPLOAD_RATE = 20_000  # bytes a second
_NOT_HTTP = "The score server's answer is not HTTP"
_TIMED_OUT = "The score server timed out"


class UnavailableError(Exception):
    """The server is absent, slow, busy or broken. The message is a sentence for the player."""


class RefusedError(Exception):
    """The server refused the request, and sending it again would not help."""


class TooLargeError(RefusedError):
    """The server, or a proxy in front of it, takes no request of this size."""


def exchange(address: str, path: str, answer: type[T], timeout: float, body: bytes = b"") -> T:
    """A GET or, with a body, a POST. It has `timeout` seconds, and more for a large body."""
    status, data = _request(address, path, body, timeout + len(body) / _MIN_UPLOAD_RATE)
    if status == 413:
        raise TooLargeError("it is too large")
    try:
        if status in (200, 201):
            return msgspec.json.decode(data, type=answer)
        if status == 422:
            reason = msgspec.json.decode(data, type=Refusal).reason[:200]
            raise RefusedError("".join(filter(str.isprintable, reason)))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise UnavailableError("The score server's answer is not the JSON expected") from None
    raise UnavailableError(
        f"The score server answered {status} {responses.get(status, '')}".strip()
    )


def _request(address: str, path: str, body: bytes, seconds: float) -> tuple[int, bytes]:
    parts = urlsplit(address)
    kind = (
        partial(HTTPSConnection, context=client_tls())
        if parts.scheme == "https"
        else HTTPConnection
    )
    expired = Event()

    # A socket's timeout starts again with every byte, so a trickle would never end.
    def expire(sock: socket.socket) -> None:
        expired.set()
        with suppress(OSError):
            socket.socket.shutdown(sock, socket.SHUT_RDWR)

    try:
        with closing(kind(parts.netloc, timeout=seconds)) as connection:
            connection.connect()
            deadline = Timer(seconds, expire, [connection.sock])
            deadline.daemon = True
            deadline.start()
            try:
                headers = {"Content-Type": "application/json"} if body else {}
                # A refusal may come, and the connection be closed, before the whole body has gone.
                with suppress(ConnectionError):
                    connection.request(
                        "POST" if body else "GET", parts.path + path, body or None, headers
                    )
                with connection.getresponse() as response:
                    status, data = response.status, response.read(_MAX_RESPONSE_BYTES)
            finally:
                deadline.cancel()
    except ssl.SSLCertVerificationError:
        raise UnavailableError("The score server's certificate is not trusted") from None
    except (OSError, HTTPException, ValueError) as error:
        if expired.is_set() or isinstance(error, TimeoutError):
            raise UnavailableError(_TIMED_OUT) from None
        absent = isinstance(error, OSError)
        raise UnavailableError(
            "The score server cannot be reached" if absent else _NOT_HTTP
        ) from None
    if expired.is_set():
        raise UnavailableError(_TIMED_OUT)
    return status, data
