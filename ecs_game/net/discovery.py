"""Finding servers on the local network: one UDP broadcast when the player asks, and the answers.

With $ECS_GAME_LOOPBACK set, searching and hosting stay on this machine.
"""

import contextlib
import ipaddress
import os
import socket
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

import psutil
from msgspec import Meta, Struct, msgpack

from ecs_game.core.errors import InputError
from ecs_game.net.protocol import DECODE_ERRORS, DEFAULT_PORT

LOOPBACK = "127.0.0.1"

# Padded, so that an answer is never longer than its question and cannot amplify an attack.
_QUERY = b"daedalus search 1".ljust(256)
_MAX_NAME_LENGTH = 40
_MAX_DATAGRAMS = 8  # datagrams read in one tick or frame
_MAX_FOUND = 50


class _Answer(Struct):
    version: int
    instance: Annotated[bytes, Meta(max_length=8)]
    name: Annotated[str, Meta(max_length=_MAX_NAME_LENGTH)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    secure: bool
    players: Annotated[int, Meta(ge=0, le=100_000)]


@dataclass(frozen=True)
class Found:
    name: str
    address: str
    players: int


def stays_on_loopback() -> bool:
    return os.environ.get("ECS_GAME_LOOPBACK", "") not in ("", "0")


def own_addresses() -> list[str]:
    """This machine's addresses on its local networks."""
    return [str(interface.ip) for interface in _interfaces()] or [LOOPBACK]


def _interfaces() -> list[ipaddress.IPv4Interface]:
    if stays_on_loopback():
        return []
    interfaces = [
        ipaddress.IPv4Interface(f"{entry.address}/{entry.netmask}")
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET and entry.netmask
    ]
    nearby = [
        interface for interface in interfaces if interface.is_private and not interface.is_loopback
    ]
    # Windows gives a link-local address to every card that is not connected.
    return sorted(nearby, key=lambda interface: interface.is_link_local)


def _search_port() -> int:
    text = os.environ.get("ECS_GAME_SEARCH_PORT") or str(DEFAULT_PORT)
    if not (text.isdecimal() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise InputError(f"ECS_GAME_SEARCH_PORT must be from 1 to 65535, not {text!r}")
    return int(text)


def _open_socket(host: str, port: int, option: int) -> socket.socket:
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        opened.setsockopt(socket.SOL_SOCKET, option, 1)
        if sys.platform == "darwin" and option == socket.SO_REUSEADDR:  # there it is not enough
            opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        opened.setblocking(False)
        opened.bind((LOOPBACK if stays_on_loopback() else host, port))
    except OSError as error:
        opened.close()
        raise InputError(f"cannot use UDP port {port} for the local network: {error}") from None
    return opened


def _datagrams(source: socket.socket) -> Iterator[tuple[bytes, tuple[str, int]]]:
    for _ in range(_MAX_DATAGRAMS):
        try:
            yield source.recvfrom(2 * len(_QUERY))
        except BlockingIOError:
            return
        except OSError:  # Windows reports here that an earlier datagram was not delivered
            continue


class Beacon:
    """A server's side. One that listens on loopback alone is found only from this machine."""

    def __init__(self, host: str, port: int, name: str, *, secure: bool) -> None:
        local = host in ("localhost", "::1") or host.startswith("127.")
        self._socket = _open_socket(LOOPBACK if local else "", _search_port(), socket.SO_REUSEADDR)
        self._answer = _Answer(1, os.urandom(8), name[:_MAX_NAME_LENGTH], port, secure, 0)

    def answer(self, players: Callable[[], int]) -> None:
        for data, sender in _datagrams(self._socket):
            if data == _QUERY and ipaddress.ip_address(sender[0]).is_private:
                self._answer.players = players()
                with contextlib.suppress(OSError):
                    self._socket.sendto(msgpack.encode(self._answer), sender)

    def close(self) -> None:
        self._socket.close()


class Search:
    """A player's side. It never blocks."""

    def __init__(self) -> None:
        self._port = _search_port()
        self._socket = _open_socket("", 0, socket.SO_BROADCAST)
        self._found: dict[bytes, Found] = {}

    def ask(self) -> None:
        networks = [str(interface.network.broadcast_address) for interface in _interfaces()]
        for target in (*networks, LOOPBACK):
            with contextlib.suppress(OSError):  # a card that is down
                self._socket.sendto(_QUERY, (target, self._port))

    def forget(self) -> None:
        self._found.clear()

    def found(self) -> list[Found]:
        for data, (host, _) in _datagrams(self._socket):
            with contextlib.suppress(*DECODE_ERRORS):
                answer = msgpack.decode(data, type=_Answer)
                address = f"{'wss://' * answer.secure}{host}:{answer.port}"
                if len(self._found) < _MAX_FOUND:
                    found = Found(
                        "".join(filter(str.isprintable, answer.name)), address, answer.players
                    )
                    self._found.setdefault(answer.instance, found)
        return list(self._found.values())

    def close(self) -> None:
        self._socket.close()
