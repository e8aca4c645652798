"""The cards before and after a stage."""

from ecs_game.api import World
from ecs_game.api.view import Canvas
from ecs_game.games.party.content import rules_of
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure, board_of
from ecs_game.games.party.view.cards import Row, draw_rules, draw_table
from ecs_game.games.party.view.wording import ordinal

_INSTRUCTIONS = {
    "teleport": (
        ("die", "Roll the die and race to the flag."),
        ("square_black", "A black square warps you to the nearest other black one."),
        ("digger", "Stop where the mole is digging, and you lose 3 turns."),
        ("flag", "Finish exactly! Too much bounces you back, and then warps you back by colour."),
    ),
    "math": (
        ("square_minus", "The left path asks easy subtractions."),
        ("square_times", "The middle path is shorter but harder: times and divide."),
        ("square_plus", "The right path asks easy additions."),
        ("right", "A right answer moves you one step. After a wrong one, try again next round."),
    ),
    "words": (
        ("square_a", "A word shows for {seconds:g} seconds. Type it before the ring runs out."),
        ("die", "In time? You roll the die. Too late? No roll this round."),
        ("right", "Capitals do not matter, and Backspace mends a slip."),
        ("flag", "Reach the flag or pass it: no exact roll is needed."),
    ),
}


def draw_instructions(canvas: Canvas, world: World, prompt: str) -> None:
    game, board, seconds = world.resource(Adventure), board_of(world), rules_of(world).word_seconds
    stage = "Practice" if board.practice else f"Stage {game.stage + 1} of {len(game.boards)}"
    rules = [(icon, text.format(seconds=seconds)) for icon, text in _INSTRUCTIONS[board.rules]]
    order = [seats_of(world)[seat] for seat in game.order]
    draw_rules(canvas, f"{stage}: {board.rules.capitalize()}", board.title, rules, order, prompt)


def draw_standings(canvas: Canvas, world: World, prompt: str, seconds: float) -> None:
    results, rows = world.resource(Adventure).results, list[Row]()
    for rank, each in enumerate(standings(results), 1):
        won, place = results[-1].points[each.seat], results[-1].places[each.seat]
        counted = each.points - won + min(won, int(seconds * 10))
        cells = f"{ordinal(place)}:  +{won}", str(each.turns), str(counted)
        rows.append((seats_of(world)[each.seat], rank, cells))
    above, columns = f"After {board_of(world).title}", ("This stage", "Turns", "Points")
    draw_table(canvas, above, "Standings", columns, rows, prompt)
