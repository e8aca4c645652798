"""Reads and checks what a stranger asks of the score server."""

import asyncio
import json
import re
from collections.abc import Collection

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from ecs_game.core.errors import InputError, suggest
from ecs_game.core.modes import DIFFICULTIES
from ecs_game.net.leaderboard.protocol import (
    LARGEST_RECORDING,
    LARGEST_REQUEST,
    LONGEST_TABLE_NAME,
    MOST_PLACES,
    Submission,
    TableId,
    check_plain,
    checked_name,
)

_TOO_LARGE = f"the request is too large: a recording may have {LARGEST_RECORDING >> 20} MiB"


def announced_size(request: Request) -> int:
    """A body that is sent in chunks could be of any size."""
    chunked = "transfer-encoding" in request.headers
    size = LARGEST_REQUEST if chunked else int(request.headers.get("content-length", 0))
    if size > LARGEST_REQUEST:
        raise HTTPException(413, _TOO_LARGE)
    return size


async def read_body(request: Request, seconds: float) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_REQUEST:
                    raise HTTPException(413, _TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        reason = f"the body did not arrive within {seconds:g} s"
        raise HTTPException(408, reason, {"Connection": "close"}) from None
    return bytes(body)


def parse_submission(body: bytes, modes: Collection[str]) -> Submission:
    try:
        claim = msgspec.json.decode(body.decode(json.detect_encoding(body)), type=Submission)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"the body must be a JSON object: {error}") from None
    if len(claim.replay or b"") > LARGEST_RECORDING:
        raise HTTPException(413, _TOO_LARGE)
    check_plain("run_id", claim.run_id or "")
    table = _checked_table(claim.table_id, modes)
    return msgspec.structs.replace(claim, name=checked_name(claim.name), **table._asdict())


def table_asked_for(request: Request, modes: Collection[str], default_mode: str = "") -> TableId:
    asked = request.query_params.get
    mode = asked("mode", default_mode)
    return _checked_table(TableId(mode, asked("difficulty", "easy"), asked("table", "")), modes)


def limit_asked_for(request: Request, default: int) -> int:
    limit = request.query_params.get("limit", str(default))
    if not re.fullmatch(r"[0-9]{1,18}", limit) or int(limit) < 1:
        raise InputError("limit: it must be a whole number from 1 up")
    return min(int(limit), MOST_PLACES)


def _checked_table(table: TableId, modes: Collection[str]) -> TableId:
    mode, difficulty = table.mode.strip().lower()[:100], table.difficulty.strip().lower()[:100]
    if mode not in modes:
        raise InputError(f"mode: {mode!r} has no scores here{suggest(mode, modes)}")
    if difficulty not in DIFFICULTIES:
        raise InputError(
            f"difficulty: there is no {difficulty!r}{suggest(difficulty, DIFFICULTIES)}"
        )
    if len(table.table) > LONGEST_TABLE_NAME:
        raise InputError(f"table: it may have {LONGEST_TABLE_NAME} characters")
    check_plain("table", table.table)
    return TableId(mode, difficulty, table.table)
