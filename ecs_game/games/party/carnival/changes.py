"""How a board changes during play: the trophy moves, and the tide, wind or volcano has its turn."""

from ecs_game.api import World
from ecs_game.games.party.carnival.content import rules_of
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import Carnival, board_of, kind_of, report


def move_trophy(world: World, game: Carnival) -> None:
    """To a dry, free and plain square, some way ahead of whoever's turn it is."""
    layout, (nearest, furthest) = layout_of(world), rules_of(world).trophy_distance
    steps = layout.distances(game, game.player.square)
    taken = {game.trophy, *(player.square for player in game.players)}

    def misfit(square: int) -> tuple[bool, bool, int]:
        off = max(0, nearest - steps[square], steps[square] - furthest)
        return square in taken, bool(kind_of(world, game, square).figure), off

    dry = sorted(set(steps) - set(layout.shore))
    least = min(map(misfit, dry))
    fitting = [square for square in dry if misfit(square) == least]
    game.trophy = fitting[world.random("party:trophy").integers(len(fitting))]


def change_board(world: World, game: Carnival) -> None:
    """At the start of a round."""
    board = board_of(world)
    if game.round > 1 and (game.round - 1) % board.every == 0 and board.mechanic in _MECHANICS:
        _MECHANICS[board.mechanic](world, game)


def turn_wind(world: World, game: Carnival) -> None:
    game.reversed = not game.reversed
    report(world, "wind", game.seat)


def _turn_tide(world: World, game: Carnival) -> None:
    game.flooded, shore = not game.flooded, layout_of(world).shore
    game.traps = [trap for trap in game.traps if trap.square not in shore]
    report(world, "high_tide" if game.flooded else "low_tide", game.seat)
    for seat, player in enumerate(game.players):
        if player.square in shore:
            player.square = shore[player.square]
            report(world, "washed", seat)


def _erupt(world: World, game: Carnival) -> None:
    """The last lava cools into gems, the gems before are gone, and new lava falls."""
    rules, usual = rules_of(world), layout_of(world).kinds
    game.squares = [
        rules.cooled_lava if now == rules.lava else kind
        for now, kind in zip(game.squares, usual, strict=True)
    ]
    plain = [
        square
        for square, kind in enumerate(usual)
        if game.squares[square] == kind and kind_of(world, game, square).effect == "coins"
    ]
    for square in world.random("party:lava").permutation(plain)[: rules.lava_squares]:
        game.squares[square] = rules.lava
    report(world, "eruption", game.seat)


_MECHANICS = {"tide": _turn_tide, "wind": turn_wind, "eruption": _erupt}
