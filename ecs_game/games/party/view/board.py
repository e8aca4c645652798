"""Draws the board and what stands on it, and keeps the pawn in play in view."""

import math
from itertools import pairwise

from ecs_game.api import World
from ecs_game.api.view import Canvas, Shell, Theme, faded
from ecs_game.games.party.content import Point
from ecs_game.games.party.routes import spaced_along
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.show import Show, Token
from ecs_game.games.party.view.widgets import PLATES_HEIGHT, draw_sea

Routes = list[tuple[Point, ...]]

_PICTURE = (640, 360)
_MAGIC = (214, 143, 219)
# Where pawns stand when they share a square.
_TOKEN_OFFSETS = (
    [(0, 0)],
    [(-7, 0), (7, 1)],
    [(0, -4), (-10, 3), (10, 3)],
    [(-5, -5), (13, -4), (-13, 4), (5, 5)],
)


class BoardPainter:
    def __init__(self, shell: Shell, show: Show) -> None:
        self._shell, self._show = shell, show
        self._corner = self._goal = (0.0, 0.0)
        """Where the picture's top left lies on the canvas, and where it is heading."""
        self._room: tuple[int, int] | None = None
        """The width and height that the desk leaves free."""
        self._framed: object = None

    def update(self, seconds: float) -> None:
        self._aim()
        share = 1 - math.exp(-7 * seconds)
        (x, y), (to_x, to_y) = self._corner, self._goal
        self._corner = x + (to_x - x) * share, y + (to_y - y) * share

    def draw(self, canvas: Canvas, world: World, covered: int) -> Point:
        """`covered` px at the bottom are hidden. Returns where the pawn in play was drawn."""
        picture, routes = self._ground(world)
        if self._framed != (routes, canvas.width, canvas.height):
            self._framed = routes, canvas.width, canvas.height
            self._room = canvas.width, canvas.height - covered
            self._goal = (canvas.width - _PICTURE[0]) / 2, (canvas.height - _PICTURE[1]) / 2
            self._aim()
            self._corner = self._goal
        left, top = map(round, self._corner)
        draw_sea(canvas, self._shell, left, top)
        if picture:
            canvas.sprite(picture, left, top)
        else:
            _draw_plain_island(canvas, routes, left, top)
        self._draw_squares(canvas, world, left, top)
        self._draw_trail(canvas, left, top)
        return self._draw_pawns(canvas, world, left, top)

    def _ground(self, world: World) -> tuple[str, Routes]:
        """The board's picture, if it has one, and the lines of its roads."""
        raise NotImplementedError

    def _draw_squares(self, canvas: Canvas, world: World, left: int, top: int) -> None:
        raise NotImplementedError

    def _aim(self) -> None:
        """The camera moves only when the pawn nears an edge."""
        if self._room is None:
            return
        token, (width, bottom), (x, y) = self._show.tokens[self._show.seat], self._room, self._goal
        at_x, at_y = self._show.looking_at or (token.x, token.y)
        if width < _PICTURE[0]:
            x = _within(x, 170 - at_x, width - 170 - at_x)
            x = _within(x, width - _PICTURE[0], 0)
        self._goal = x, _within(y, PLATES_HEIGHT + 54 - at_y, bottom - 20 - at_y)

    def _draw_trail(self, canvas: Canvas, left: int, top: int) -> None:
        if not self._show.trail:
            return
        (x, y), (to_x, to_y), done = self._show.trail

        def arc(share: float) -> Point:
            rise = 150 * share * (1 - share)
            return left + x + (to_x - x) * share, top + y + (to_y - y) * share - rise

        for end in (0, 1):
            canvas.disc(*arc(end), 13 + canvas.time * 12 % 5, _MAGIC, thickness=2)
        for dot in range(1, 16):
            canvas.disc(*arc(dot / 16), 3, Theme.INK)
            canvas.disc(*arc(dot / 16), 2, Theme.TEXT if dot / 16 < done else _MAGIC)
        if 0 < done < 1:
            for radius, colour in ((9, faded(_MAGIC, 0.6)), (6, _MAGIC), (4, Theme.TEXT)):
                canvas.disc(*arc(done), radius, colour)

    def _draw_pawns(self, canvas: Canvas, world: World, left: int, top: int) -> Point:
        show, seats = self._show, seats_of(world)
        spots = [_spot(token, show.tokens) for token in show.tokens]
        if show.tokens[show.seat].size == 1:
            x, y = spots[show.seat]
            canvas.sprite("party:halo", left + x, top + y + 1, tint=Theme.BRIGHT)
        for seat in sorted(range(len(seats)), key=lambda each: (each == show.seat, spots[each][1])):
            token, x, y = show.tokens[seat], left + spots[seat][0], top + spots[seat][1]
            if token.size < 0.1:
                continue
            canvas.sprite("party:shadow", x, y + 1)
            sprite, time = seats[seat].character.sprite, canvas.time + seat * 0.4
            if token.lost_turns:  # in up to the neck
                canvas.sprite("party:hole", x, y + 1)
                canvas.sprite(sprite, x, y + 2 - token.lift, "head")
            else:
                spin, high = 720 * (1 - token.size), y + 1 - token.lift
                canvas.sprite(sprite, x, high, token.clip, time=time, scale=token.size, angle=spin)
            if token.place == 1:
                canvas.sprite("party:crown", x, y - 21 - token.lift)
        return left + spots[show.seat][0], top + spots[show.seat][1]


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))


def _spot(token: Token, tokens: list[Token]) -> Point:
    sharing = [each for each in tokens if math.dist((each.x, each.y), (token.x, token.y)) < 0.5]
    place = next(index for index, each in enumerate(sharing) if each is token)
    across, down = _TOKEN_OFFSETS[len(sharing) - 1][place]
    return token.x + across, token.y + down


def _draw_plain_island(canvas: Canvas, routes: Routes, left: int, top: int) -> None:
    """For a mod's board that brings no picture."""
    layers = ((36, 9, (110, 74, 62)), (36, 0, (98, 173, 72)), (7, 0, (224, 195, 140)))
    for radius, down, colour in layers:
        for route in routes:
            line = [(left + x, top + y + down) for x, y in spaced_along(route, 80)]
            for start, end in pairwise(line):
                canvas.line(*start, *end, colour, 2 * radius)
            for spot in line:
                canvas.disc(*spot, radius, colour)
