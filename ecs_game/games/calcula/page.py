"""The game as plain text: no colour and no cursor movement, so that anything can read it."""

import textwrap

from ecs_game.api import Health, Outcome, World
from ecs_game.api.teaching import Question
from ecs_game.games.calcula import land
from ecs_game.games.calcula.commands import possible
from ecs_game.games.calcula.exploring import neighbours
from ecs_game.games.calcula.skills.pictures import picture_of
from ecs_game.games.calcula.state import (
    Figure,
    Hint,
    Monster,
    Quest,
    Screen,
    carried,
    cell_of,
    experience_for,
    health_of,
    hint_at,
    monsters,
    question_of,
    region_of,
    wares,
    wizard_of,
)

WIDTH = 72

HELP = """\
On the map
  w, a, s, d     walk up, left, down, right; d 10 walks ten cells
  e              meet whoever is directly above, below, left or right
  i              open the inventory; then use 1, or close
  look           say where everything is, and how to walk there
When you meet someone
  fight, run     start, or go back; in a fight, type the answer
  shop           see the goods; then an item's number, or exit
Anywhere
  h, help        this list
  q              save and quit (every command is saved anyway)
  reset          wipe this game and start a new one
  topics         list the topics; topics 1 2 chooses; topics all
  report         accuracy by topic; export writes it as CSV"""


def render(world: World, messages: list[str], *, pictures: bool = True) -> str:
    """The status at the top, the scene in the middle, and the text box at the bottom."""
    quest = world.resource(Quest)
    said = [*messages, *(f'{line.speaker}: "{line.text}"' for line in quest.story)]
    if world.outcome == Outcome.RUNNING and not any(possible(world) in each for each in said):
        said.append(possible(world))
    if (question := question_of(world)) and world.outcome == Outcome.RUNNING:
        said += question_lines(question, pictures)
    return frame(_status(world), _scene(world, pictures), said, pictures)


def question_lines(question: Question, pictures: bool) -> list[str]:
    picture = picture_of(question.picture)
    shown = picture and ((pictures and picture.characters) or picture.words)
    separator = "; " if question.text.count("\n") > 1 else " "
    return [*([shown] if shown else []), "Question: " + question.text.replace("\n", separator)]


def frame(status: str, scene: list[str], said: list[str], pictures: bool) -> str:
    box = [part for each in said for part in _wrapped(each)]
    rule = ["-" * WIDTH] if pictures else []
    return "\n".join(["", status, *rule, *scene, *rule, *box, *rule])


def _wrapped(text: str) -> list[str]:
    """A list keeps its own lines, and a question or a path stays on one."""
    if "\n" in text or text.startswith("Question: "):
        return text.split("\n")
    return textwrap.wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def _status(world: World) -> str:
    wizard, health = wizard_of(world), health_of(world, world.resource(Quest).hero)
    boost = f"+{wizard.boost}" if wizard.boost else ""
    return (
        f"Health {health} | Gold {wizard.gold} | "
        f"Experience {wizard.experience}/{experience_for(world, wizard.level + 1)} | "
        f"Level {wizard.level} | Damage {wizard.damage}{boost}"
    )


def _scene(world: World, pictures: bool) -> list[str]:
    quest = world.resource(Quest)
    if quest.screen is Screen.INVENTORY:
        items = [f"{n}. {w.title}: {w.effect}" for n, (_, w) in enumerate(carried(world), 1)]
        return ["Inventory", *(items or ["It is empty."])]
    if quest.screen in (Screen.MAP, Screen.CHOICE):
        return _overworld(world, pictures)
    figure = world.require(quest.other, Figure)
    lines = [*(figure.picture.strip("\n").split("\n") if pictures else ()), figure.title]
    if monster := world.get(quest.other, Monster):
        most = round(world.require(quest.other, Health).maximum)
        lines[-1] += f": health {health_of(world, quest.other)} of {most}, damage {monster.damage}"
    if quest.screen is Screen.SHOP:
        lines += [
            f"{number}. {ware.title}: {ware.effect}, {ware.price} gold"
            for number, ware in enumerate(world.cache(wares).values(), 1)
        ]
    return lines


def _overworld(world: World, pictures: bool) -> list[str]:
    quest = world.resource(Quest)
    x, y = here = cell_of(world, quest.hero)
    place = f"You are in column {x + 1}, row {y + 1}."
    lines = [f"{region_of(world).title}. Monsters left: {len(monsters(world))}. {place}"]
    if pictures:
        lines += _grid(world)
    if hint := hint_at(world, here):
        lines += textwrap.wrap(f"Hint: {hint.text}", WIDTH)
    if quest.screen is Screen.CHOICE:
        lines += [
            f"{number}. {world.require(entity, Figure).title} ({land.DIRECTIONS[key]})"
            for number, (key, entity) in enumerate(neighbours(world).items(), 1)
        ]
    return lines


def _grid(world: World) -> list[str]:
    rows = [list(row.replace(land.ROAD, land.GRASS)) for row in world.resource(Quest).ground]
    marks = [(entity, "?", "hint") for entity, _ in world.query(Hint)]
    marks += [(entity, figure.symbol, figure.title) for entity, figure in world.query(Figure)]
    for entity, symbol, _ in marks:
        x, y = cell_of(world, entity)
        rows[y][x] = symbol
    key = {symbol: title for _, symbol, title in marks} | {land.TREE: "tree", land.WATER: "water"}
    legend = ", ".join(f"{symbol} {title}".replace(" ", "\0") for symbol, title in key.items())
    lines = [line.replace("\0", " ") for line in textwrap.wrap(legend, WIDTH)]
    return [*(" ".join(row) for row in rows), "", *lines]
