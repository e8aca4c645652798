"""A board as a graph of numbered squares: the junctions first, and then each road's."""

from collections import deque
from itertools import pairwise

from ecs_game.api import InputError, World
from ecs_game.games.party.carnival.content import CarnivalBoard
from ecs_game.games.party.carnival.state import Carnival, board_of
from ecs_game.games.party.content import Point
from ecs_game.games.party.routes import spaced_along


class Layout:
    def __init__(self, board: CarnivalBoard) -> None:
        self.spots: list[Point] = [junction.at for junction in board.junctions.values()]
        self.kinds = [junction.square for junction in board.junctions.values()]
        self.shore: dict[int, int] = {}
        """For each square that floods, the junction that its road starts from."""
        names, links = list(board.junctions), list[tuple[int, int]]()
        for road in board.roads:
            squares = range(len(self.spots), len(self.spots) + len(road.squares))
            self.spots += spaced_along(board.route_of(road), len(squares) + 2)[1:-1]
            self.kinds += road.squares
            links += pairwise([names.index(road.start), *squares, names.index(road.end)])
            self.shore |= dict.fromkeys(squares if road.tidal else (), names.index(road.start))
        self._ahead: list[list[int]] = [[] for _ in self.spots]
        self._behind: list[list[int]] = [[] for _ in self.spots]
        for square, after in links:
            self._ahead[square].append(after)
            self._behind[after].append(square)

    def exits(self, game: Carnival, square: int, *, backward: bool = False) -> list[int]:
        """The squares that are one step on, as the board is now."""
        ways = (self._behind if game.reversed != backward else self._ahead)[square]
        return [way for way in ways if way not in self.shore] if game.flooded else ways

    def distances(self, game: Carnival, square: int, *, backward: bool = False) -> dict[int, int]:
        """The fewest steps from a square to each other one; or, `backward`, from each to it."""
        found, waiting = {square: 0}, deque([square])
        while waiting:
            here = waiting.popleft()
            for way in self.exits(game, here, backward=backward):
                if way not in found:
                    found[way] = found[here] + 1
                    waiting.append(way)
        return found

    def ends(self, game: Carnival, square: int, steps: int) -> list[int]:
        """Where a move of so many steps can end."""
        reached = {square}
        for _ in range(steps):
            reached = {way for here in reached for way in self.exits(game, here)}
        return sorted(reached)


def layout_of(world: World) -> Layout:
    return world.cache(_lay_out)


def _lay_out(world: World) -> Layout:
    layout, game = Layout(board_of(world)), world.resource(Carnival)
    if game.squares and len(game.squares) != len(layout.kinds):
        raise InputError(f"the board {game.board} has other squares than when this game began")
    return layout
