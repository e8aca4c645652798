"""The game server's limits."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass

from ecs_game.core.errors import InputError, suggest

_MAX_VALUE = 10**9


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Each can be set with `serve --limit NAME=VALUE`."""

    rooms: int = 64
    connections: int = 512
    connections_per_address: int = 32
    arrivals_per_minute: int = 120
    """New connections from one address. It also bounds the guessing of codes."""
    rooms_per_address: int = 16
    """Open rooms that were started from one address."""
    message_bytes: int = 2048
    messages_per_second: int = 60
    bytes_per_second: int = 8192
    backlog_bytes: int = 65536
    """Waiting to be sent to one client."""
    offences: int = 20
    """A client with so many is dropped. One is forgiven each second."""
    silence_seconds: int = 10
    rejoin_seconds: int = 30
    load_percent: int = 80
    """A newcomer who would keep the server busy for more of its time than this is refused."""

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Limits":
        names = [field.name for field in dataclasses.fields(cls)]
        values = {}
        for setting in settings:
            name, _, value = (part.strip() for part in setting.lower().partition("="))
            name = name.replace("-", "_")
            if name not in names:
                raise InputError(f"--limit: there is no limit {name!r}{suggest(name, names)}")
            if not (value.isdecimal() and len(value) <= 10 and 1 <= int(value) <= _MAX_VALUE):
                raise InputError(f"--limit: write {name}=N, with N from 1 to {_MAX_VALUE}")
            values[name] = int(value)
        return cls(**values)
