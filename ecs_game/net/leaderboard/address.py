"""The address of a score server, as a player types it."""

import ipaddress
import re
from urllib.parse import urlsplit

from ecs_game.core.errors import InputError
from ecs_game.net.leaderboard.protocol import DEFAULT_PORT

MAX_ADDRESS_LENGTH = 200


def full_address(typed: str) -> str:
    """With its scheme and port filled in. A public name is taken to be behind a TLS proxy.

    >>> full_address("192.168.1.5"), full_address("Scores.example.org/")
    ('http://192.168.1.5:8460', 'https://scores.example.org')
    """
    typed = typed.strip()
    try:
        if len(typed) > MAX_ADDRESS_LENGTH:
            raise ValueError
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if (
            parts.scheme not in ("", "http", "https")
            or not re.fullmatch(r"[\w.-]+|[0-9a-f:.]+", host)
            or not re.fullmatch(r"[\w./~%-]*", parts.path, re.ASCII)
            or "@" in parts.netloc
            or port == 0
        ):
            raise ValueError
    except ValueError:
        raise InputError(
            f"{typed[:60]!r} is not a server's address. "
            f"Write it like 192.168.1.5:{DEFAULT_PORT} or https://scores.example.org"
        ) from None
    scheme = parts.scheme
    if not scheme:
        port = port or (DEFAULT_PORT if _is_local_network(host) else None)
        scheme = "https" if port in (None, 443) else "http"
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}{f':{port}' if port else ''}{parts.path.rstrip('/')}"


def _is_local_network(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan"))
    return True
