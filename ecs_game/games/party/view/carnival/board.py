"""Draws the Carnival's squares, the way round, the traps and the trophy."""

import math

from ecs_game.api import World
from ecs_game.api.view import Box, Canvas, Theme, draw_edge_pointer, faded
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import board_of, item_of, kind_of
from ecs_game.games.party.content import Point
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.board import BoardPainter, Routes
from ecs_game.games.party.view.carnival.show import CarnivalShow

_ARROW = (110, 74, 62)


class CarnivalBoardPainter(BoardPainter):
    _show: CarnivalShow

    def _ground(self, world: World) -> tuple[str, Routes]:
        board = board_of(world)
        picture = (self._show.state.flooded and board.flooded_picture) or board.picture
        return picture, [board.route_of(road) for road in board.roads]

    def _draw_squares(self, canvas: Canvas, world: World, left: int, top: int) -> None:
        show, game, layout = self._show, self._show.state, layout_of(world)
        spots = [(left + x, top + y) for x, y in layout.spots]
        for square in sorted(range(len(spots)), key=lambda each: spots[each][1]):
            kind, (x, y) = kind_of(world, game, square), spots[square]
            if game.flooded and square in layout.shore:
                canvas.sprite(kind.sprite, x, y, tint=(90, 150, 255, 70))
                continue
            if kind.figure:
                canvas.sprite(kind.figure, *_beside(spots[square], spots))
            canvas.sprite(kind.sprite, x, y)
            for way in layout.exits(game, square):
                _draw_chevron(canvas, spots[square], spots[way])
        for trap in game.traps:
            x, y = spots[trap.square]
            canvas.sprite(
                "party:halo", x, y, time=0, tint=seats_of(world)[trap.owner].character.colour
            )
            canvas.sprite(item_of(world, trap.item).sprite, x, y - 4)
        bob, (x, y) = 2 * math.sin(canvas.time * 4), spots[game.trophy]
        if not show.trail:
            canvas.disc(x, y - 12, 17 + canvas.time * 8 % 6, faded(Theme.BRIGHT, 0.7), thickness=2)
            canvas.sprite("party:trophy", x, y - 3 + bob)
        if not Box(0, 44, canvas.width, canvas.height - 96).holds(x, y):
            draw_edge_pointer(
                canvas, Box(8, 56, canvas.width - 16, canvas.height - 128), x, y, Theme.BRIGHT
            )
        for square in show.lit:
            canvas.sprite("party:halo", *spots[square], tint=Theme.TEXT)
            canvas.sprite("party:marker", spots[square][0], spots[square][1] - 9 + bob)


def _beside(square: Point, spots: list[Point]) -> Point:
    """The first place around a square where a figure hides no other."""
    places = [(square[0] + x, square[1] + y) for x, y in ((0, -7), (24, 8), (-24, 8), (0, 32))]
    others = [spot for spot in spots if spot != square]
    return max(places, key=lambda at: min(22, *(math.dist((at[0], at[1] - 11), o) for o in others)))


def _draw_chevron(canvas: Canvas, start: Point, end: Point) -> None:
    x, y, length = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + 1, math.dist(start, end) or 1
    dx, dy = 2.4 * (end[0] - start[0]) / length, 2.4 * (end[1] - start[1]) / length
    tips = [
        (x + dx, y + dy),
        (x - dx - 1.3 * dy, y - dy + 1.3 * dx),
        (x - dx + 1.3 * dy, y - dy - 1.3 * dx),
    ]
    canvas.polygon(tips, _ARROW)
