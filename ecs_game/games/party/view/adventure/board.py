"""Draws the Adventure's squares."""

import math

from ecs_game.api import World
from ecs_game.api.view import Canvas, Theme
from ecs_game.games.party.content import Point, SquareKind
from ecs_game.games.party.routes import spaced_along
from ecs_game.games.party.state import board_of, squares_of
from ecs_game.games.party.view.board import BoardPainter, Routes


def spots_of(world: World, path: int) -> tuple[Point, ...]:
    """From the board and not the entities, so that a saved game keeps to a road that has moved."""
    return spaced_along(board_of(world).paths[path].route, len(squares_of(world, path)))


class AdventureBoard(BoardPainter):
    lit_path: int | None = None

    def _ground(self, world: World) -> tuple[str, Routes]:
        board = board_of(world)
        return board.picture, [path.route for path in board.paths]

    def _draw_squares(self, canvas: Canvas, world: World, left: int, top: int) -> None:
        paths = board_of(world).paths
        squares = [
            (square, world.catalog.get(SquareKind, square.kind), left + x, top + y)
            for path in range(len(paths))
            for (_, square), (x, y) in zip(
                squares_of(world, path), spots_of(world, path), strict=True
            )
        ]
        for square, kind, x, y in sorted(squares, key=lambda each: each[3]):
            canvas.sprite(kind.sprite, x, y)
            if square.path == self.lit_path and 0 < square.step < paths[square.path].steps:
                bob = 2 * math.sin(canvas.time * 7 - square.step)
                canvas.sprite("party:arrow", x, y - 9 + bob, tint=Theme.BRIGHT)
        for _, kind, x, y in squares:
            if kind.figure:
                canvas.sprite(kind.figure, x, y - 8)
