"""Draws an encounter and a fight, and plays out each answer."""

import math
import re
from dataclasses import dataclass

from ecs_game.api import Health, World
from ecs_game.api.teaching import Question
from ecs_game.api.view import Box, Canvas, Rgba, Shell, Theme, faded
from ecs_game.games.calcula.asking import Answered, Lessons
from ecs_game.games.calcula.profiles import title_of
from ecs_game.games.calcula.state import (
    Figure,
    Monster,
    Quest,
    is_shielded,
    question_of,
    region_of,
)
from ecs_game.games.calcula.topics.writing import signed
from ecs_game.games.calcula.view import diagrams, typeset
from ecs_game.games.calcula.view.widgets import (
    Offers,
    Sparks,
    draw_scenery,
    draw_shadow,
    portrait_of,
)

KEYPAD_COLUMNS = 7

_IMPACT, _BLOW_ENDS, _FALL_ENDS = 0.32, 0.85, 1.7  # seconds after an answer
_PAPER, _PAPER_EDGE, _PEN = (244, 244, 238), (187, 145, 97), (32, 42, 92)
_RIGHT, _WRONG = (31, 77, 58), (140, 33, 57)
_MAGIC: tuple[Rgba, ...] = ((107, 214, 184), (201, 241, 255), Theme.BRIGHT)


@dataclass(frozen=True)
class Foe:
    """What is shown of a monster, kept because a beaten one leaves the world at once."""

    title: str
    portrait: str
    enlarged: int
    health: float
    most: float
    backdrop: str

    @classmethod
    def of(cls, world: World) -> "Foe":
        entity = world.resource(Quest).other
        health, title = world.require(entity, Health), world.require(entity, Figure).title
        backdrop = region_of(world).backdrop
        return cls(title, *portrait_of(world, entity), health.current, health.maximum, backdrop)


@dataclass
class Blow:
    """An answer that is being played out."""

    foe: Foe
    answered: Answered
    amount: float = 0.0
    age: float = 0.0
    burst: bool = False

    @property
    def fells(self) -> bool:
        return self.answered.right and self.amount >= self.foe.health

    @property
    def landed(self) -> bool:
        return self.age >= _IMPACT

    @property
    def finished(self) -> bool:
        return self.age >= (_FALL_ENDS if self.fells else _BLOW_ENDS)


class Battle:
    def __init__(self, shell: Shell) -> None:
        self.blow: Blow | None = None
        self._shell = shell
        self._sparks = Sparks()

    def begin_blow(self, world: World, answered: Answered) -> None:
        self.blow = Blow(Foe.of(world), answered)
        self._shell.audio.play("calcula:correct" if answered.right else "calcula:wrong")

    def update(self, seconds: float) -> None:
        if blow := self.blow:
            landed = blow.landed
            blow.age += seconds
            if blow.landed and not landed:
                self._shell.audio.play("calcula:hit" if blow.answered.right else "calcula:hurt")

    def draw(self, canvas: Canvas, world: World, area: Box, offers: Offers, typed: str) -> None:
        foe = self.blow.foe if self.blow else Foe.of(world)
        zoom, floor = draw_scenery(canvas, foe.backdrop, area)
        width = max(176, min(250, canvas.width - 190 * zoom))
        middle = canvas.width // 2 - 16 * zoom
        side = min(canvas.width - middle - width // 2, 140 * zoom) // 2
        hero_x, foe_x = middle - width // 2 - 42 * zoom, middle + width // 2 + side
        column = Box(middle - width // 2, area.y + 4, width, area.height - 8)

        self._draw_fighters(canvas, world, foe, (hero_x, foe_x), floor, zoom)
        self._draw_health(canvas, foe, foe_x, area.y + 3)
        if self.blow:
            self._draw_verdict(canvas, world, self.blow, column, offers)
            self._draw_magic(canvas, self.blow, (hero_x, foe_x), floor, zoom)
        elif question := question_of(world):
            below = _draw_card(canvas, world, question, column, reserved=58)
            _draw_answer(canvas, typed, column, below, offers)
        else:
            _draw_introduction(canvas, world, column, offers)
        self._sparks.draw(canvas)

    def _draw_fighters(
        self, canvas: Canvas, world: World, foe: Foe, xs: tuple[int, int], floor: float, zoom: int
    ) -> None:
        quest, blow = world.resource(Quest), self.blow
        clips, shifts, time = ["idle", "idle"], [0.0, 0.0], None
        if blow and not (blow.finished and not self._is_fatal(world, blow)):
            striker = 0 if blow.answered.right else 1
            clips[striker] = "attack" if blow.age < 2 * _IMPACT else "idle"
            lunge = math.sin(min(1.0, blow.age / (2 * _IMPACT)) * math.pi)
            shifts[striker] = lunge * zoom * (-14 if striker else 5)
            if blow.landed:
                time = blow.age - _IMPACT
                clips[1 - striker] = "death" if self._is_fatal(world, blow) else "hurt"
                shifts[1 - striker] = math.sin(time * 45) * 4 * zoom * max(0.0, 1 - time * 3)
        looks = portrait_of(world, quest.hero), (foe.portrait, foe.enlarged)
        for index, (sprite, enlarged) in enumerate(looks):
            x = xs[index] + shifts[index]
            if clips[index] == "death" and (time or 0) > 0.65:
                continue
            draw_shadow(canvas, x, floor, 60 if index else 40, zoom)
            canvas.sprite(
                sprite, x, floor, clips[index], time=time, scale=zoom * enlarged, flip=index == 1
            )
        if not blow and is_shielded(world, quest.other):
            canvas.disc(xs[1], floor - 46 * zoom, 56 * zoom, faded((214, 143, 219), 0.25))
            canvas.disc(xs[1], floor - 46 * zoom, 56 * zoom, (214, 143, 219), thickness=zoom)

    def _is_fatal(self, world: World, blow: Blow) -> bool:
        return blow.fells or world.require(world.resource(Quest).hero, Health).current <= 0

    def _draw_health(self, canvas: Canvas, foe: Foe, x: int, y: float) -> None:
        health, blow = foe.health, self.blow
        if blow and blow.answered.right:
            health = max(0.0, health - blow.amount * min(1.0, max(0.0, blow.age - _IMPACT) * 4))
        canvas.text(foe.title, x, y, align="centre")
        canvas.bar(x - 45, y + 13, 90, 12, health / foe.most, Theme.HEALTH)
        canvas.text(f"{health:.0f}/{foe.most:.0f}", x, y + 13, align="centre")

    def _draw_verdict(
        self, canvas: Canvas, world: World, blow: Blow, column: Box, offers: Offers
    ) -> None:
        question, right = blow.answered.question, blow.answered.right
        y = _draw_card(canvas, world, question, column, reserved=58)
        streak = world.resource(Lessons).streak
        praise = f"{streak} in a row!" if streak >= 3 else "Right!"
        words = (
            f"{signed(question.answer)}  {praise}" if right else f"It is {signed(question.answer)}"
        )
        scale = 2 if canvas.measure(words, 2) < column.width - 8 else 1
        canvas.rect(column.x, y, column.width, 26, _RIGHT if right else _WRONG)
        canvas.outline(column.x, y, column.width, 26, Theme.GOOD if right else Theme.BAD)
        middle = column.x + column.width // 2
        canvas.text(words, middle, y + 12 - 6 * scale, align="centre", scale=scale)
        offers.row(canvas, middle, y + 30)

    def _draw_magic(
        self, canvas: Canvas, blow: Blow, xs: tuple[int, int], floor: float, zoom: int
    ) -> None:
        right = blow.answered.right
        source, target = xs if right else xs[::-1]
        colours = _MAGIC if right else (Theme.BAD, Theme.ACCENT, Theme.HEALTH)
        chest = floor - 42 * zoom
        if not blow.landed:
            for trail in range(7, -1, -1):
                share = max(0.1, blow.age / _IMPACT - trail * 0.03)
                x, y = source + (target - source) * share, chest - 20 * zoom * (1 - share)
                canvas.disc(x, y, (6 - trail * 0.6) * zoom, colours[trail % 3])
            return
        if not blow.burst:
            blow.burst = True
            self._sparks.burst(canvas, target, chest, colours, 70 if blow.fells else 26)
        if (since := blow.age - _IMPACT) < 0.2:
            canvas.disc(target, chest, 8 + since * 120 * zoom, colours[1], thickness=2)
        if not blow.finished:
            y = chest - 38 * zoom - min(since, 0.3) * 60 * zoom
            canvas.text(
                f"−{blow.amount:.0f}", target, y, Theme.BRIGHT, align="centre", scale=zoom + 1
            )


def _draw_paper(canvas: Canvas, box: Box) -> None:
    canvas.rect(box.x + 2, box.y + 2, box.width, box.height, faded(Theme.INK, 0.35))
    canvas.rect(*box, _PAPER)
    for x in range(int(box.x) + 8, int(box.x + box.width), 8):
        canvas.rect(x, box.y, 1, box.height, (124, 196, 242, 40))
    for y in range(int(box.y) + 8, int(box.y + box.height), 8):
        canvas.rect(box.x, y, box.width, 1, (124, 196, 242, 40))
    canvas.outline(*box, Theme.INK)
    canvas.outline(box.x + 1, box.y + 1, box.width - 2, box.height - 2, _PAPER_EDGE)


def _draw_card(
    canvas: Canvas, world: World, question: Question, column: Box, reserved: int
) -> float:
    """The question, as large as fits with `reserved` px beneath it. Returns its bottom."""
    room, width = column.height - reserved - 22, column.width - 14
    sketch = diagrams.HEIGHT if diagrams.has_diagram(question) else 0
    text = re.sub(r"(?<=\d) (?=m\b)|(?<=in) (?=m[²³])", "\N{NO-BREAK SPACE}", question.text)
    for scale in (3, 2, 1):
        lines = canvas.wrap(text, width - 4 * (scale - 1), scale)
        # A formula must not be broken, though a sentence may be.
        whole = "=" not in question.text or len(lines) == question.text.count("\n") + 1
        if whole and len(lines) * 12 * scale + sketch <= room and (scale < 3 or len(lines) == 1):
            break
    tall = len(lines) * 12 * scale
    sketch = sketch if tall + sketch <= room else 0
    height = max(tall + sketch, min(room, 48)) + 22
    top = column.y + max(0, column.height - reserved - height) // 3
    _draw_paper(canvas, Box(column.x, top, column.width, height))
    title = title_of(world.catalog, question.topic)
    canvas.text(title, column.x + 6, top + 2, (110, 74, 62), outline=False, max_width=width - 34)
    for pip in range(5 if question.tier else 0):
        draw = canvas.rect if pip < question.tier else canvas.outline
        draw(column.x + column.width - 36 + pip * 6, top + 6, 5, 5, (176, 80, 31))
    middle, y = column.x + column.width // 2, top + 16 + (height - 22 - tall - sketch) // 2
    for line in lines:
        x = middle - typeset.width_of(canvas, line, scale) // 2
        typeset.draw_line(canvas, line, x, y, _PEN, scale)
        y += 12 * scale
    if sketch:
        diagrams.draw_diagram(canvas, question, middle, y + 2, _PEN)
    return top + height


def _draw_answer(canvas: Canvas, typed: str, column: Box, y: float, offers: Offers) -> None:
    roomy = column.y + column.height - y >= 72
    scale = 2 if roomy and canvas.measure(typed, 2) < column.width - 16 else 1
    height, key_height = (26, 20) if roomy else (18, 17)
    middle = column.x + column.width // 2
    canvas.rect(column.x, y, column.width, height, Theme.INK)
    canvas.outline(column.x, y, column.width, height, Theme.ACCENT)
    while canvas.measure(typed, scale) > column.width - 12:
        typed = typed[1:]
    top = y + height // 2 - 6 * scale - 1
    if typed:
        end = canvas.text(typed, middle, top, Theme.BRIGHT, align="centre", scale=scale)
        if canvas.time % 1 < 0.6:
            canvas.rect(middle + end // 2 + 3, y + 4, 1, height - 8, Theme.TEXT)
    else:
        canvas.text("Type your answer", middle, y + height // 2 - 7, Theme.MUTED, align="centre")
    pitch = column.width / KEYPAD_COLUMNS
    for index in range(len(offers.all)):
        row, place = divmod(index, KEYPAD_COLUMNS)
        left, right = (round(column.x + pitch * each) for each in (place, place + 1))
        box = Box(left, y + height + row * key_height, right - left, key_height)
        offers.button(canvas, index, box)


def _draw_introduction(canvas: Canvas, world: World, column: Box, offers: Offers) -> None:
    entity = world.resource(Quest).other
    monster, chosen = world.require(entity, Monster), world.resource(Lessons).chosen
    topics = [id for id in monster.topics if not chosen or id in chosen] or chosen
    about = ", ".join(title_of(world.catalog, id).lower() for id in topics[:5]) or "everything"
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
