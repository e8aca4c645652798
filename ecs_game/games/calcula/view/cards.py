"""What lies between the two fighters: an introduction, a question, its answer and the verdict."""

import re

from ecs_game.api import World
from ecs_game.api.teaching import Question
from ecs_game.api.view import Box, Canvas, Theme, draw_field, faded
from ecs_game.games.calcula.asking import follows_learner, topics_of
from ecs_game.games.calcula.profiles import title_of
from ecs_game.games.calcula.skills.pictures import HEIGHT, picture_of
from ecs_game.games.calcula.state import Figure, Monster, Quest
from ecs_game.games.calcula.topics.writing import signed
from ecs_game.games.calcula.view import diagrams, typeset
from ecs_game.games.calcula.view.battle import Blow
from ecs_game.games.calcula.view.offers import KEYPAD, KEYPAD_COLUMNS, Offers

_PAPER, _PAPER_EDGE, _PEN = (244, 244, 238), (187, 145, 97), (32, 42, 92)
_RIGHT, _WRONG = (31, 77, 58), (140, 33, 57)
_ANSWER_ROOM = 58  # px beneath a question
_NOTABLE_STREAK = 3


def _draw_paper(canvas: Canvas, box: Box) -> None:
    canvas.rect(box.x + 2, box.y + 2, box.width, box.height, faded(Theme.INK, 0.35))
    canvas.rect(*box, _PAPER)
    for x in range(int(box.x) + 8, int(box.x + box.width), 8):
        canvas.rect(x, box.y, 1, box.height, (124, 196, 242, 40))
    for y in range(int(box.y) + 8, int(box.y + box.height), 8):
        canvas.rect(box.x, y, box.width, 1, (124, 196, 242, 40))
    canvas.outline(*box, Theme.INK)
    canvas.outline(box.x + 1, box.y + 1, box.width - 2, box.height - 2, _PAPER_EDGE)


def draw_question(canvas: Canvas, world: World, question: Question, column: Box) -> float:
    """The question, as large as fits above the answer. Returns its bottom."""
    room, width = column.height - _ANSWER_ROOM - 22, column.width - 14
    picture = picture_of(question.picture)
    sketch = HEIGHT if picture or diagrams.has_diagram(question) else 0
    text = re.sub(r"(?<=\d) (?=m\b)|(?<=in) (?=m[²³])", "\N{NO-BREAK SPACE}", question.text)
    for scale in (3, 2, 1):
        lines = canvas.wrap(text, width - 4 * (scale - 1), scale)
        # A formula must not be broken, though a sentence may be.
        whole = "=" not in question.text or len(lines) == question.text.count("\n") + 1
        if whole and len(lines) * 12 * scale + sketch <= room and (scale < 3 or len(lines) == 1):
            break
    tall = len(lines) * 12 * scale
    # A short question may be about its picture, so the heading goes before the picture does.
    is_cramped = tall + sketch > room
    sketch *= not is_cramped or bool(picture and len(lines) <= 2)
    zoom = diagrams.zoom_for(picture, width, room - tall - 4) if picture else 1
    sketch = round(sketch * zoom) + 4 * (zoom > 1)
    heading = 0 if is_cramped and sketch else 16
    height = max(tall + sketch, min(room, 48)) + heading + 6
    top = column.y + max(0, column.height - _ANSWER_ROOM - height) // 3
    _draw_paper(canvas, Box(column.x, top, column.width, height))
    title = title_of(world.catalog, question.topic) if heading else ""
    canvas.text(title, column.x + 6, top + 2, (110, 74, 62), outline=False, max_width=width - 34)
    for pip in range(5 if question.tier and heading else 0):
        draw = canvas.rect if pip < question.tier else canvas.outline
        draw(column.x + column.width - 36 + pip * 6, top + 6, 5, 5, (176, 80, 31))
    middle, y = (
        column.x + column.width // 2,
        top + max(heading, 2) + (height - heading - 6 - tall - sketch) // 2,
    )
    for line in lines:
        x = middle - typeset.width_of(canvas, line, scale) // 2
        typeset.draw_line(canvas, line, x, y, _PEN, scale)
        y += 12 * scale
    if sketch and picture:
        diagrams.draw_picture(canvas, picture, middle, y + 1 + 3 * (zoom > 1), zoom)
    elif sketch:
        diagrams.draw_diagram(canvas, question, middle, y + 2, _PEN)
    return top + height


def draw_answer(canvas: Canvas, typed: str, column: Box, y: float, offers: Offers) -> None:
    roomy = column.y + column.height - y >= 72
    scale = 2 if roomy and canvas.measure(typed, 2) < column.width - 16 else 1
    height, key_height = (26, 20) if roomy else (18, 17)
    field = Box(column.x, y, column.width, height)
    draw_field(canvas, field, typed, hint="Type your answer", align="centre", scale=scale)
    pitch = column.width / KEYPAD_COLUMNS
    for index in range(len(KEYPAD)):
        row, place = divmod(index, KEYPAD_COLUMNS)
        left, right = (round(column.x + pitch * each) for each in (place, place + 1))
        box = Box(left, y + height + row * key_height, right - left, key_height)
        offers.button(canvas, index, box)


def draw_verdict(canvas: Canvas, blow: Blow, streak: int, column: Box, y: float) -> None:
    right, answer, given = blow.right, signed(blow.question.answer), blow.given
    words = f"{answer} is right!" if right else f"It is {answer}"
    if not right and given is not None:
        words += f", not {signed(given)}"
    scale = 2 if canvas.measure(words, 2) < column.width - 8 else 1
    canvas.rect(column.x, y, column.width, 26, _RIGHT if right else _WRONG)
    canvas.outline(column.x, y, column.width, 26, Theme.GOOD if right else Theme.BAD)
    middle, top = column.x + column.width // 2, y + 12 - 6 * scale
    canvas.text(words, middle, top, align="centre", scale=scale, max_width=column.width - 4)
    if right and streak >= _NOTABLE_STREAK:
        canvas.text(f"{streak} in a row!", middle, y + 28, Theme.BRIGHT, align="centre", scale=2)


def draw_introduction(canvas: Canvas, world: World, column: Box, offers: Offers) -> None:
    entity = world.resource(Quest).other
    monster = world.require(entity, Monster)
    topics = topics_of(world, monster)
    about = ", ".join(title_of(world.catalog, id).lower() for id in topics[:5])
    about += ", and more" * (len(topics) > 5)
    if follows_learner(world):
        about = "what you are learning"
    if "questions" in world.setup.extras:
        about = "your own questions"
    text = f"Asks about {about}.\nHits for {monster.damage}. Carries {monster.gold} gold."
    height = 12 * len(canvas.wrap(text, column.width - 16)) + 38
    top, middle = column.y + (column.height - height - 26) // 2, column.x + column.width // 2
    _draw_paper(canvas, Box(column.x, top, column.width, height))
    title = world.require(entity, Figure).title
    scale = 2 if canvas.measure(title, 2) < column.width - 12 else 1
    canvas.text(title, middle, top + 4, _WRONG, align="centre", scale=scale, outline=False)
    canvas.paragraph(
        text, column.x + 8, top + 31, column.width - 16, _PEN, align="centre", outline=False
    )
    offers.row(canvas, middle, top + height + 6, 20)
