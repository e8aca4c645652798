"""From turn to turn and round to round, and then the closing bonuses and the scores."""

from typing import Any, get_args

from ecs_game.api import Checkpoint, Outcome, Score, World
from ecs_game.games.party.carnival import items
from ecs_game.games.party.carnival.changes import change_board, move_trophy
from ecs_game.games.party.carnival.content import Tally, rules_of
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import COINS, Carnival, Decision, Visitor, pay, report
from ecs_game.games.party.carnival.turns import begin_turn, play_turn
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.match import Match, begin_match, clear_match, draw_mini_game, result_of
from ecs_game.games.party.quiz import CONFIRM
from ecs_game.games.party.seats import check_setup, score_table, seats_of
from ecs_game.games.party.state import Waiting


def start_carnival(world: World) -> None:
    """The extra "boards" holds the id of a mod's board, to play instead of the option's."""
    check_setup(world)
    game = world.resource(Carnival)
    game.board = world.setup.extras.get("boards", f"party:{world.option('board')}")
    game.squares = list(layout_of(world).kinds)
    game.players = [Visitor(coins=rules_of(world).starting_coins) for _ in range(SEATS)]
    game.order = world.random("party:order").permutation(SEATS).tolist()
    game.seat = game.order[0]
    move_trophy(world, game)


def run_carnival(world: World) -> None:
    """It runs before the mini games, so that a result stands for a tick, and can be shown."""
    game = world.resource(Carnival)
    if game.waiting is Waiting.MINI_GAME:
        if places := result_of(world):
            _close_round(world, game, places)
    elif game.waiting is not Waiting.INTRO:
        play_turn(world, game)
    elif any(CONFIRM in command.actions for command in world.commands):
        _begin_round(world, game)
    if game.waiting is Waiting.TURN_OVER:
        if game.to_play:
            begin_turn(world, game, game.to_play.pop(0))
        else:
            game.waiting = Waiting.MINI_GAME
            begin_match(world, draw_mini_game(world), game.ranking())
            report(world, "mini_game", game.seat, thing=world.resource(Match).game)
        world.send(Checkpoint())


def rounds_of(world: World) -> int:
    return int(world.option("rounds"))


def carnival_scores(world: World) -> list[Score]:
    game, seats = world.resource(Carnival), seats_of(world)
    table = score_table(world.setup) or f"{rounds_of(world)} rounds"
    return [
        Score(
            value=game.players[seat].trophies,
            tiebreak=game.players[seat].coins,
            who=seats[seat].name,
            table=table,
        )
        for seat in game.ranking()
        if seats[seat].human
    ]


def carnival_stats(world: World) -> dict[str, Any]:
    game = world.resource(Carnival)
    return {
        "board": game.board,
        "round": game.round,
        "trophies": [player.trophies for player in game.players],
        "coins": [player.coins for player in game.players],
        "mini_games": list(world.resource(Match).played),
        "last_at_half_time": game.half_time[-1] if game.half_time else None,
        "winner": game.ranking()[0] if world.outcome == Outcome.FINISHED else None,
    }


def _begin_round(world: World, game: Carnival) -> None:
    game.round += 1
    game.to_play, game.waiting, game.dice = list(game.order), Waiting.TURN_OVER, []
    report(world, "round", game.order[0], game.round)
    change_board(world, game)
    first, *_, last = game.ranking()
    if game.players[first].trophies - game.players[last].trophies >= rules_of(world).help_gap:
        game.seat = last
        gifts = items.draw_items(world, 2) if items.has_room(world, game.player) else []
        game.offer(Decision.HELP, [COINS, *gifts])
        world.send(Checkpoint())


def _close_round(world: World, game: Carnival, places: list[int]) -> None:
    clear_match(world)
    for player, place in zip(game.players, places, strict=True):
        pay(player, rules_of(world).prizes[place - 1] * (1 + player.prize_doubled))
        player.count("wins", place == 1)
        player.prize_doubled = False
    report(world, "prizes", game.seat)
    if game.round == rounds_of(world) // 2:
        game.half_time = game.ranking()
    if game.round < rounds_of(world):
        _begin_round(world, game)
        return
    tallies = get_args(Tally)
    for index in world.random("party:bonuses").permutation(len(tallies))[: rules_of(world).bonuses]:
        _give_bonus(world, game, tallies[index])
    game.waiting, world.outcome = Waiting.STANDINGS, Outcome.FINISHED


def _give_bonus(world: World, game: Carnival, tally: str) -> None:
    """A trophy for the most of something. A tie goes to whoever is further behind."""
    seat = max(game.ranking()[::-1], key=lambda each: game.players[each].tallies.get(tally, 0))
    if most := game.players[seat].tallies.get(tally, 0):
        report(world, "bonus", seat, thing=tally)
        game.players[seat].trophies += 1
        report(world, "bonus_won", seat, most, thing=tally)
