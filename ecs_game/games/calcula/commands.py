"""Turns a typed line into a move of the game. Both faces and the bot come through here."""

import re
from collections.abc import Callable

from ecs_game.api import Checkpoint, Command, Outcome, World
from ecs_game.api.teaching import all_topics, parse_answer
from ecs_game.games.calcula import exploring, fights, trading
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.kingdom import start_quest
from ecs_game.games.calcula.land import DIRECTIONS
from ecs_game.games.calcula.state import Cue, Monster, Quest, Screen, at_shop, say

ACTIONS = {"calcula:interact": "e", "calcula:fight": "fight", "calcula:run": "run"}
"""Buttons, for a controller that cannot type."""

_MAX_WALK = 999
_LEAVING = ("run", "exit", "close", "back")
_POSSIBLE = {
    Screen.MAP: "w, a, s, d (or d 10) to walk, e to meet, i for items, h for help.",
    Screen.CHOICE: "the number or the direction of the one to meet, or back.",
    Screen.ENCOUNTER: "fight, or run.",
    Screen.FIGHT: "your answer as a whole number, or run.",
    Screen.SHOP: "an item's number to buy it, or exit.",
    Screen.INVENTORY: "use and an item's number (use 1), or close.",
}


def possible(world: World) -> str:
    """What can be typed here, as a sentence."""
    quest = world.resource(Quest)
    if quest.confirming_reset:
        return "Type yes to start again, or no to go on."
    if quest.screen is Screen.ENCOUNTER and at_shop(world):
        return "Type shop (or fight) to see the goods, or run."
    return f"Type {_POSSIBLE[quest.screen]}"


def obey_command(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    quest = world.resource(Quest)
    line = " ".join(_as_text(world.commands[0]).casefold().split())
    quest.story = []
    if world.commands[0].answer and not line:  # the tick is for a mod's overlay alone
        world.send(Checkpoint())
        return
    quest.messages = []
    on_screen = _confirm_reset if quest.confirming_reset else _SCREENS[quest.screen]
    if not (_anywhere(world, line) or on_screen(world, line)):
        opening = "That does nothing here." if line else "You typed nothing."
        say(world, f"{opening} {possible(world)}", "no")
    world.send(Checkpoint())


def _as_text(command: Command) -> str:
    pressed = [ACTIONS[action] for action in command.actions if action in ACTIONS]
    if command.text or pressed or not any(command.stick):
        return command.text or next(iter(pressed), "")
    x, y = command.stick
    return "ad"[x > 0] if abs(x) >= abs(y) else "ws"[y > 0]


def _anywhere(world: World, line: str) -> bool:
    if line in ("h", "help", "?"):
        say(world, possible(world), "help")
    elif line in ("q", "quit"):
        world.resource(Quest).confirming_reset = False
        world.send(Cue("quit"))
    elif line == "reset":
        world.resource(Quest).confirming_reset = True
        say(world, "Wipe this game and start a new one?")
    elif line.startswith("topics "):
        _choose_topics(world, line.replace(",", " ").split()[1:])
    else:
        return False
    return True


def _confirm_reset(world: World, line: str) -> bool:
    if line in ("y", "yes"):
        start_quest(world)
        world.send(Cue("reset"))
    elif line in ("n", "no"):
        world.resource(Quest).confirming_reset = False
        say(world, "Your game goes on.")
    else:
        return False
    return True


def _choose_topics(world: World, words: list[str]) -> None:
    known = all_topics(world.catalog)
    by_number = {str(number): id for number, id in enumerate(known, 1)}
    if words != ["all"] and not (words and all(word in by_number for word in words)):
        say(world, f"Give numbers from 1 to {len(known)}, such as topics 1 2, or topics all.", "no")
        return
    chosen = [id for number, id in by_number.items() if number in words]
    world.resource(Lessons).chosen = chosen
    for _, monster in world.query(Monster):
        question = monster.question
        is_ours = question and "questions" not in world.setup.extras
        if question and is_ours and chosen and question.topic not in chosen:
            monster.question = None
    titles = ", ".join(known[id].title for id in chosen) if len(chosen) <= 4 else len(chosen)
    say(world, f"Topics chosen: {titles or 'all'}.", "topics")


def _on_map(world: World, line: str) -> bool:
    if move := re.fullmatch(r"([wasd])(?: (.+)|(\d+))?", line):
        cells = parse_answer(move[2] or move[3] or "1")
        if cells is not None and 1 <= cells <= _MAX_WALK:
            exploring.walk(world, move[1], cells)
        else:
            say(world, f"Walk from 1 to {_MAX_WALK} cells, such as: {move[1]} 3.", "no")
    elif line == "e":
        exploring.interact(world)
    elif line.startswith("e "):
        return _in_choice(world, line[2:])
    elif line in ("i", "inventory"):
        world.resource(Quest).screen = Screen.INVENTORY
        say(world, "You open your inventory.")
    elif line in ("l", "look"):
        exploring.look_around(world)
    else:
        return False
    return True


def _in_choice(world: World, line: str) -> bool:
    for number, (key, entity) in enumerate(exploring.neighbours(world).items(), 1):
        if line in (str(number), key, DIRECTIONS[key]):
            exploring.meet(world, entity)
            return True
    return _leave(world, line, "You look around.")


def _in_encounter(world: World, line: str) -> bool:
    quest = world.resource(Quest)
    if at_shop(world) and line in ("fight", "shop"):
        quest.screen = Screen.SHOP
        say(world, '"Take your time. Everything works once, and works well."', "door")
    elif line == "fight":
        fights.start_fight(world)
    else:
        return _leave(world, line, "You step away.", "flee")
    return True


def _in_fight(world: World, line: str) -> bool:
    given = parse_answer(line)
    if given is None:
        return _leave(world, line, "You run away. The question will wait for you.", "flee")
    fights.answer(world, given)
    return True


def _in_shop(world: World, line: str) -> bool:
    index = parse_answer(line.removeprefix("buy "))
    if index is None:
        return _leave(world, line, '"Come again!" You leave the shop.', "door")
    trading.buy(world, index)
    return True


def _in_inventory(world: World, line: str) -> bool:
    if not line.startswith("use"):
        return _leave(world, line, "You close your inventory.")
    trading.use(world, parse_answer(line.removeprefix("use")))
    return True


def _leave(world: World, line: str, message: str, cue: str = "") -> bool:
    if line in _LEAVING:
        exploring.return_to_map(world, message, cue)
    return line in _LEAVING


_SCREENS: dict[Screen, Callable[[World, str], bool]] = {
    Screen.MAP: _on_map,
    Screen.CHOICE: _in_choice,
    Screen.ENCOUNTER: _in_encounter,
    Screen.FIGHT: _in_fight,
    Screen.SHOP: _in_shop,
    Screen.INVENTORY: _in_inventory,
}
