"""Reads and checks what a stranger asks of the score server."""

import asyncio
import re
from collections.abc import Mapping

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from ecs_game.content.encodings import decode_text
from ecs_game.core.errors import InputError, suggest
from ecs_game.core.modes import Mode
from ecs_game.net.leaderboard.protocol import (
    MAX_PLACES,
    MAX_RECORDING_BYTES,
    MAX_REQUEST_BYTES,
    MAX_TABLE_NAME_LENGTH,
    Submission,
    TableId,
    check_plain,
    checked_name,
)

_TOO_LARGE = f"the request is too large: a recording may have {MAX_RECORDING_BYTES >> 20} MiB"


def announced_size(request: Request) -> int:
    """A body that is sent in chunks could be of any size."""
    chunked = "transfer-encoding" in request.headers
    size = MAX_REQUEST_BYTES if chunked else int(request.headers.get("content-length", 0))
    if size > MAX_REQUEST_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    return size


async def read_body(request: Request, seconds: float) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_REQUEST_BYTES:
                    raise HTTPException(413, _TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        reason = f"the body did not arrive within {seconds:g} s"
        raise HTTPException(408, reason, {"Connection": "close"}) from None
    return bytes(body)


def parse_submission(body: bytes, modes: Mapping[str, Mode]) -> Submission:
    try:
        claim = msgspec.json.decode(decode_text(body).text, type=Submission)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
    except (msgspec.DecodeError, InputError, RecursionError) as error:
        raise HTTPException(400, f"the body must be a JSON object: {error}") from None
    if len(claim.replay or b"") > MAX_RECORDING_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    check_plain("run_id", claim.run_id or "")
    table = _checked_table(claim.table_id, modes)
    return msgspec.structs.replace(claim, name=checked_name(claim.name), **table._asdict())


def table_asked_for(request: Request, modes: Mapping[str, Mode], default_mode: str = "") -> TableId:
    asked = request.query_params.get
    mode = _checked_mode(asked("mode", default_mode), modes)
    table = TableId(mode.id, asked("difficulty", mode.default_difficulty), asked("table", ""))
    return _checked_table(table, modes)


def limit_asked_for(request: Request, default: int) -> int:
    limit = request.query_params.get("limit", str(default))
    if not re.fullmatch(r"[0-9]{1,18}", limit) or int(limit) < 1:
        raise InputError("limit: it must be a whole number from 1 up")
    return min(int(limit), MAX_PLACES)


def _checked_mode(name: str, modes: Mapping[str, Mode]) -> Mode:
    id = name.strip().lower()[:100]
    if id not in modes:
        raise InputError(f"mode: {id!r} has no scores here{suggest(id, modes)}")
    return modes[id]


def _checked_table(table: TableId, modes: Mapping[str, Mode]) -> TableId:
    mode, difficulty = _checked_mode(table.mode, modes), table.difficulty.strip().lower()[:100]
    if difficulty not in mode.difficulties:
        hint = suggest(difficulty, mode.difficulties)
        raise InputError(f"difficulty: there is no {difficulty!r}{hint}")
    if len(table.table) > MAX_TABLE_NAME_LENGTH:
        raise InputError(f"table: it may have {MAX_TABLE_NAME_LENGTH} characters")
    check_plain("table", table.table)
    return TableId(mode.id, difficulty, table.table)
