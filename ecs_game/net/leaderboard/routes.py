"""The score server's HTTP API."""

import sqlite3
from time import monotonic

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ecs_game.core.errors import InputError
from ecs_game.net.leaderboard import parsing
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import BusyError, UploadBudget
from ecs_game.net.leaderboard.page import CONTENT_POLICY, Page
from ecs_game.net.leaderboard.protocol import Refusal
from ecs_game.net.leaderboard.service import ScoreService, log
from ecs_game.net.rate_limits import RateLimiter, address_key
from ecs_game.storage.scores import PLACES

_PLACES_ON_THE_PAGE = 50
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def web_app(service: ScoreService, page: Page) -> Starlette:
    rate, uploads, modes = RateLimiter(service.limits.rate), UploadBudget(), page.modes

    def admit(request: Request) -> str:
        sender = address_key(request.client.host if request.client else "")
        if not rate.allows(sender, monotonic()):
            raise BusyError(f"an address may make {service.limits.rate} requests a minute")
        return sender

    async def health(request: Request) -> Response:
        admit(request)
        return _json({"status": "ok"} | await service.query(ScoreDatabase.counts))

    async def get_scores(request: Request) -> Response:
        admit(request)
        table = parsing.table_asked_for(request, modes)
        limit = parsing.limit_asked_for(request, PLACES)
        return _json(await service.query(lambda database: database.standings(table, limit)))

    async def post_score(request: Request) -> Response:
        sender = admit(request)
        with uploads.reserve(sender, parsing.announced_size(request)):
            body = await parsing.read_body(request, service.limits.upload_seconds)
            receipt, is_new = await service.add(parsing.parse_submission(body, modes), sender)
        return _json(receipt, 201 if is_new else 200)

    async def get_run(request: Request) -> Response:
        admit(request)
        receipt = await service.query(lambda database: database.receipt(request.path_params["id"]))
        if receipt is None:
            raise HTTPException(404, "there is no such run_id")
        return _json(receipt)

    async def show_page(request: Request) -> Response:
        admit(request)
        table = parsing.table_asked_for(request, modes, default_mode=next(iter(modes)))
        limit = parsing.limit_asked_for(request, _PLACES_ON_THE_PAGE)
        standings = await service.query(lambda database: database.standings(table, limit))
        return HTMLResponse(page.render(table, standings), headers=_HEADERS)

    return Starlette(
        routes=[
            Route("/", show_page),
            Route("/health", health),
            Route("/v1/scores", get_scores),
            Route("/v1/scores", post_score, methods=["POST"]),
            Route("/v1/runs/{id:path}", get_run),
        ],
        exception_handlers=dict.fromkeys(
            (HTTPException, InputError, BusyError, sqlite3.Error), _refuse
        ),
        lifespan=lambda app: service.running(),
    )


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json(Refusal(error.detail), error.status_code, **error.headers or {})
    if isinstance(error, InputError):
        return _json(Refusal(str(error)), 422)
    if isinstance(error, BusyError):
        return _json(Refusal(str(error)), 429, **{"Retry-After": "30"})
    log.error("the database failed: %s", error)
    return _json(Refusal(f"the database cannot be used just now: {error}"), 503)


def _json(value: object, status: int = 200, /, **headers: str) -> Response:
    return Response(msgspec.json.encode(value), status, _HEADERS | headers, "application/json")
