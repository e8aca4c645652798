"""How a pawn moves, and what the squares do to it."""

from ecs_game.api import Position, World
from ecs_game.games.party.content import SquareKind
from ecs_game.games.party.events import Caught, How, Landed, Moved
from ecs_game.games.party.state import Pawn, board_of, squares_of


def move_pawn(world: World, pawn: Pawn, step: int, how: How = "push") -> None:
    """Puts a pawn on a square of its path, or on the nearer end. The square does nothing to it."""
    squares = squares_of(world, pawn.path)
    step = max(0, min(len(squares) - 1, step))
    if step == pawn.step:
        return
    world.send(Moved(pawn.seat, pawn.step, step, how))
    pawn.step = step
    square = world.require(squares[step][0], Position)
    position = next(at for _, each, at in world.query(Pawn, Position) if each is pawn)
    position.x, position.y = square.x, square.y


def advance(world: World, pawn: Pawn, steps: int) -> None:
    """A whole move: the hops, any bounce, one warp at the most, and any digger."""
    ids = [square.kind for _, square in squares_of(world, pawn.path)]
    known = world.catalog.all(SquareKind)
    kinds = [known[id] for id in ids]
    last = len(kinds) - 1
    excess = pawn.step + steps - last
    move_pawn(world, pawn, pawn.step + steps, "hop")
    if excess > 0 and board_of(world).rules == "teleport":
        move_pawn(world, pawn, last - excess, "bounce")
        earlier = [step for step in _of_same_colour(kinds, pawn.step) if step < pawn.step]
        move_pawn(world, pawn, max(earlier, default=pawn.step), "warp_back")
    elif kinds[pawn.step].warps:
        here = pawn.step
        nearest = min(
            _of_same_colour(kinds, here), key=lambda step: (abs(step - here), -step), default=here
        )
        move_pawn(world, pawn, nearest, "warp")
    else:
        move_pawn(world, pawn, pawn.step + kinds[pawn.step].push, "push")
    if turns := kinds[pawn.step].lose_turns:
        pawn.lost_turns = turns
        world.send(Caught(pawn.seat, turns))
    world.send(Landed(pawn.seat, ids[pawn.step]))


def _of_same_colour(kinds: list[SquareKind], here: int) -> list[int]:
    colour = kinds[here].colour
    return [
        step for step, kind in enumerate(kinds) if colour and kind.colour == colour and step != here
    ]
