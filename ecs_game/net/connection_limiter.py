"""The limits on connections, in total and from each address."""

import ipaddress
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from ecs_game.core.errors import InputError
from ecs_game.net.limits import Limits
from ecs_game.net.rate_limits import RateLimiter, address_key

C = TypeVar("C")

_SPARE_SOCKETS = 8  # beyond a limit, so that a refusal can be explained and health be checked


class ConnectionLimiter(Generic[C]):
    """Sockets are counted as they open, and clients once their handshake has said who they are."""

    def __init__(self, limits: Limits, proxies: Iterable[str], clock: Callable[[], float]) -> None:
        self.sockets: dict[C, str] = {}
        self._limits, self._clock = limits, clock
        try:
            self._proxies = {str(ipaddress.ip_address(proxy)) for proxy in proxies}
        except ValueError as error:
            raise InputError(f"--proxy: {error}") from None
        self._clients: dict[C, str] = {}
        self._arrivals = RateLimiter(limits.arrivals_per_minute)

    def accept_socket(self, connection: C, origin: str) -> bool:
        limits, address = self._limits, address_key(origin)
        if len(self.sockets) >= limits.connections + _SPARE_SOCKETS:
            return False
        held = Counter(self.sockets.values())[address]
        if origin not in self._proxies and held >= limits.connections_per_address + _SPARE_SOCKETS:
            return False
        self.sockets[connection] = address
        return True

    def client_address(self, origin: str, forwarded: Sequence[str]) -> str:
        """Trusts X-Forwarded-For only from a named proxy, and only the entry that it added."""
        if origin in self._proxies and forwarded:
            return address_key(forwarded[-1].rpartition(",")[2].strip())
        return address_key(origin)

    def admit(self, connection: C, address: str) -> str | None:
        """Counts a client whose handshake has arrived, or returns the reason for refusing it."""
        limits = self._limits
        if len(self._clients) >= limits.connections:
            return f"the server is at its limit of {limits.connections} connections"
        if Counter(self._clients.values())[address] >= limits.connections_per_address:
            return f"your address is at its limit of {limits.connections_per_address} connections"
        if not self._arrivals.allows(address, self._clock()):
            return "your address has connected too often; wait a minute"
        self._clients[connection] = address
        return None

    def closed(self, connection: C) -> None:
        self.sockets.pop(connection, None)
        self._clients.pop(connection, None)
