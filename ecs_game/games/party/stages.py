"""From turn to turn, round to round and stage to stage."""

import math

from ecs_game.api import Checkpoint, Outcome, Position, World
from ecs_game.games.party.content import SEATS, Board, rules_of
from ecs_game.games.party.events import CameHome, Placed, PlayOffBegan
from ecs_game.games.party.quiz import CONFIRM
from ecs_game.games.party.routes import spaced_along
from ecs_game.games.party.seats import check_setup
from ecs_game.games.party.state import (
    Adventure,
    Pawn,
    Square,
    StageResult,
    Tie,
    Waiting,
    board_of,
    pawn_of,
)
from ecs_game.games.party.turns import begin_turn


def start_adventure(world: World) -> None:
    """The extra "boards" holds ids, separated by spaces, to play instead of the usual three."""
    _start(world, world.setup.extras.get("boards", "").split() or list(rules_of(world).stages))


def start_practice(world: World) -> None:
    _start(world, [f"party:{world.option('stage')}_practice"])


def run_stage(world: World) -> None:
    game = world.resource(Adventure)
    if game.waiting is Waiting.TURN_OVER:
        _close_turn(world, game)
        _next_turn(world, game)
    elif game.waiting is Waiting.INTRO and _confirmed(world):
        _next_turn(world, game)
    elif game.waiting is not Waiting.STANDINGS or not _confirmed(world):
        return
    elif game.stage + 1 == len(game.boards):
        world.outcome = Outcome.FINISHED
        return
    else:
        game.stage += 1
        _set_up_stage(world, game)
    world.send(Checkpoint())


def last_round(world: World) -> int | None:
    """The round that the stage ends with at the latest, once someone has finished."""
    turns = [pawn.turns for _, pawn in world.query(Pawn) if pawn.home]
    return min(turns) + rules_of(world).closing_rounds if turns else None


def _confirmed(world: World) -> bool:
    return any(CONFIRM in command.actions for command in world.commands)


def _start(world: World, boards: list[str]) -> None:
    check_setup(world)
    for id in boards:
        world.catalog.get(Board, id)
    world.set_resource(Adventure(boards=boards))
    _set_up_stage(world, world.resource(Adventure))


def _set_up_stage(world: World, game: Adventure) -> None:
    for entity, _ in (*world.query(Square), *world.query(Pawn)):
        world.despawn(entity)
    board = board_of(world)
    for number, path in enumerate(board.paths):
        spots = spaced_along(path.route, len(path.squares))
        for step, (kind, spot) in enumerate(zip(path.squares, spots, strict=True)):
            world.spawn(Square(number, step, kind), Position(*spot))
    for seat in range(SEATS):
        world.spawn(Pawn(seat), Position(*board.paths[0].route[0]))
    game.order = world.random("party:order").permutation(SEATS).tolist()
    game.to_play = list(game.order) if len(board.paths) > 1 else []
    game.round, game.ranking, game.seat, game.waiting = 0, [], game.order[0], Waiting.INTRO


def _close_turn(world: World, game: Adventure) -> None:
    if game.ties or game.round == 0:
        return
    pawn = pawn_of(world, game.seat)
    pawn.turns += 1
    if pawn.step == board_of(world).paths[pawn.path].steps:
        pawn.home = True
        world.send(CameHome(pawn.seat))


def _next_turn(world: World, game: Adventure) -> None:
    if not game.to_play:
        _close_round(world, game)
    if game.to_play:
        begin_turn(world, game.to_play.pop(0))
    else:
        _close_stage(world, game)


def _close_round(world: World, game: Adventure) -> None:
    """Settles what places it can, and lines up a play-off or the next round if one is needed."""
    by_questions = board_of(world).rules == "math"
    if game.ties:
        game.ties[:1] = _split(game.ties[0])
    elif home := [s for s in game.order if pawn_of(world, s).home and s not in game.ranking]:
        game.ties = [Tie(home, rules_of(world).sudden_death_questions if by_questions else 0)]
    while game.ties and len(game.ties[0].seats) == 1:
        game.ranking += game.ties.pop(0).seats
        world.send(Placed(game.ranking[-1], len(game.ranking)))
    if game.ties:
        tie = game.ties[0]
        game.to_play = list(tie.seats)
        world.send(PlayOffBegan(tuple(tie.seats), len(game.ranking) + 1, tie.questions_left > 0))
    elif len(game.ranking) < SEATS - 1 and game.round < (last_round(world) or math.inf):
        game.round += 1
        game.to_play = [seat for seat in game.order if seat not in game.ranking]


def _split(tie: Tie) -> list[Tie]:
    """Higher marks go first; equal marks are tied still."""
    return [
        Tie(
            [seat for seat, mark in zip(tie.seats, tie.marks, strict=True) if mark == best],
            max(0, tie.questions_left - 1),
        )
        for best in sorted(set(tie.marks), reverse=True)
    ]


def _close_stage(world: World, game: Adventure) -> None:
    paths = board_of(world).paths
    left = {pawn.seat: paths[pawn.path].steps - pawn.step for _, pawn in world.query(Pawn)}
    rest = [seat for seat in game.order if seat not in game.ranking]
    if len({left[seat] for seat in rest}) < len(rest):  # lots are drawn for equal distances
        rest = world.random("party:lots").permutation(rest).tolist()
    game.ranking += sorted(rest, key=left.__getitem__)
    places = [game.ranking.index(seat) + 1 for seat in range(SEATS)]
    game.results.append(
        StageResult(
            game.boards[game.stage],
            places,
            [rules_of(world).points[place - 1] for place in places],
            [pawn_of(world, seat).turns for seat in range(SEATS)],
        )
    )
    game.waiting = Waiting.STANDINGS
