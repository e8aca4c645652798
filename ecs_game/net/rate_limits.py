"""Rate limiting, for the game server and the score server."""

import ipaddress
from collections import OrderedDict

MAX_ADDRESSES = 50_000  # that a RateLimiter tracks


class TokenBucket:
    """Refills at `rate` tokens a second, up to `capacity`. It starts full unless given `tokens`."""

    def __init__(
        self, rate: float, capacity: float, now: float, tokens: float | None = None
    ) -> None:
        self._rate, self._capacity, self._updated_at = rate, capacity, now
        self._tokens = capacity if tokens is None else tokens

    def spend(self, amount: float, now: float) -> bool:
        """Takes that many tokens. If there are too few, takes none and returns False."""
        tokens = self._tokens + (now - self._updated_at) * self._rate
        if tokens > self._capacity:
            tokens = self._capacity
        is_enough = amount <= tokens
        self._tokens, self._updated_at = tokens - amount if is_enough else tokens, now
        return is_enough


class RateLimiter:
    """A token bucket for each address, which holds a minute's requests."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def allows(self, address: str, now: float) -> bool:
        """Counts one request. Returns False if the address is over its limit."""
        rate = self._per_minute
        bucket = self._buckets.pop(address, None) or TokenBucket(rate / 60, rate, now)
        self._buckets[address] = bucket  # last, so that the first is least recently used
        if len(self._buckets) > MAX_ADDRESSES:
            self._buckets.popitem(last=False)
        return bucket.spend(1, now)


def address_key(host: str) -> str:
    """Returns what a host is counted under. An IPv6 user has a whole /64, which counts as one."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
