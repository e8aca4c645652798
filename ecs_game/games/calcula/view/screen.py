"""Draws a quest: picks the picture that goes between the status bar and the text box."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_game.api import Health, Outcome, World
from ecs_game.api.view import Box, Canvas, Confetti, Nav, Rgba, Shell, Theme, key_names
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.state import (
    Figure,
    Monster,
    Quest,
    Screen,
    cell_of,
    health_of,
    hint_at,
    is_shielded,
    question_of,
    region_of,
)
from ecs_game.games.calcula.view import cards, panels
from ecs_game.games.calcula.view.advice import what_keys_do
from ecs_game.games.calcula.view.battle import Battle, Bout
from ecs_game.games.calcula.view.goods import draw_goods
from ecs_game.games.calcula.view.input import Gesture, Input, on_the_map
from ecs_game.games.calcula.view.offers import GO_ON, Offers, offers_in
from ecs_game.games.calcula.view.overworld import Overworld
from ecs_game.games.calcula.view.scenery import portrait_of
from ecs_game.games.calcula.view.story import Story, draw_end

_MAX_MESSAGES = 3  # with more, they share lines


def bout_of(world: World) -> Bout:
    quest = world.resource(Quest)
    hero, foe = portrait_of(world, quest.hero), portrait_of(world, quest.other)
    health, title = world.require(quest.other, Health), world.require(quest.other, Figure).title
    numbers = health.current, health.maximum, is_shielded(world, quest.other)
    return Bout(region_of(world).backdrop, hero, foe, title, *numbers)


class QuestScreen:
    def __init__(self, shell: Shell, typing: Input, on_click: Callable[[Gesture], object]) -> None:
        self.overworld = Overworld()
        self.battle = Battle(shell)
        self.story = Story()
        self.verdict_is_read = False
        """The last command's messages are about a question that is gone."""
        self._shell, self._input, self._on_click = shell, typing, on_click
        self._confetti = Confetti(shell)
        self._area = Box(0, 0, 0, 0)

    def celebrate(self) -> None:
        self._confetti.burst(self._area.width / 4, self._area.y + self._area.height / 3)

    def update(self, world: World, seconds: float) -> None:
        self.overworld.update(world, seconds)
        self.battle.update(seconds)
        self._confetti.update(seconds)
        if world.outcome == Outcome.WON and not self.battle.blow:
            self._confetti.rain()

    def draw(self, canvas: Canvas, world: World, reserve: Callable[[Box], None]) -> None:
        blow, top = self.battle.blow, panels.STATUS_HEIGHT
        lines = panels.lay_out(canvas, self._texts(world))
        height = canvas.height - top - panels.text_box_height(len(lines))
        self._area = Box(0, top, canvas.width, height)
        self._draw_picture(canvas, world, self._area)
        reserve(Box(0, 0, canvas.width, top))
        reserve(Box(0, top + height, canvas.width, canvas.height - top - height))
        if not on_the_map(world):  # a fight, the shop or the satchel fills the picture
            reserve(self._area)
        elif self._shell.controls.using_mouse:
            reserve(Box(canvas.width - 96, top + height - 18, 96, 18))
        self._confetti.draw(canvas)
        unfelt = blow.amount if blow and not blow.right and not blow.landed else 0
        panels.draw_status(canvas, world, health_of(world, world.resource(Quest).hero) + unfelt)
        panels.draw_text_box(canvas, lines)
        self._draw_last_line(canvas, world)
        if self.story and not blow:
            whole = Box(0, top, canvas.width, canvas.height)
            canvas.hotspot(whole, partial(self._on_click, GO_ON))

    def _draw_picture(self, canvas: Canvas, world: World, area: Box) -> None:
        quest = world.resource(Quest)
        hover = partial(setattr, self._input, "focus")
        offers = Offers(offers_in(world), self._input.focus, self._on_click, hover)
        if self.battle.blow:
            self._draw_fight(canvas, world, area, offers)
        elif self.story.line:
            self.story.draw(canvas, world, area)
        elif world.outcome != Outcome.RUNNING:
            draw_end(canvas, world, area)
        elif quest.confirming_reset or quest.screen in (Screen.MAP, Screen.CHOICE):
            self._draw_map(canvas, world, area, offers)
        elif world.get(quest.other, Monster):
            self._draw_fight(canvas, world, area, offers)
        else:
            draw_goods(canvas, world, area, offers)

    def _draw_fight(self, canvas: Canvas, world: World, area: Box, offers: Offers) -> None:
        blow = self.battle.blow
        column = self.battle.draw(canvas, area, blow.bout if blow else bout_of(world))
        if blow:
            below = cards.draw_question(canvas, world, blow.question, column)
            cards.draw_verdict(canvas, blow, world.resource(Lessons).streak, column, below)
            offers = Offers([] if blow.right else [GO_ON], 0, self._on_click, lambda _: None)
            offers.row(canvas, column.x + column.width // 2, below + 30)
        elif question := question_of(world):
            below = cards.draw_question(canvas, world, question, column)
            cards.draw_answer(canvas, self._input.typed, column, below, offers)
        else:
            cards.draw_introduction(canvas, world, column, offers)
        self.battle.draw_magic(canvas)

    def _draw_map(self, canvas: Canvas, world: World, area: Box, offers: Offers) -> None:
        shell, bottom = self._shell, area.y + area.height
        mouse = shell.controls.using_mouse
        self.overworld.draw(canvas, world, area, shell.pointer if mouse else (-1, -1))
        if not on_the_map(world):
            canvas.dim(0.35)
            offers.row(canvas, canvas.width // 2, bottom - 30, 20)
            return
        canvas.hotspot(area, lambda: self._on_click(self.overworld.cell_at(*shell.pointer)))
        if mouse:
            replace(offers, focus=-1).row(canvas, canvas.width - 48, bottom - 18, 16)

    def _draw_last_line(self, canvas: Canvas, world: World) -> None:
        controls, blow = self._shell.controls, self.battle.blow
        if self._input.line_is_open:
            hint = "Type a command, such as d 10, or press Esc"
            if not on_the_map(world):
                focused = offers_in(world)[self._input.focus]
                hint = f"Type a command, or Enter again: {focused.label}"
            panels.draw_command_line(canvas, self._input.typed, hint)
        elif (not blow.right) if blow else self.story:
            skip = {key_names(controls, Nav.BACK): "skip"} if self.story.line and not blow else {}
            panels.draw_keys(canvas, {key_names(controls, Nav.CONFIRM): "go on"} | skip)
        elif not blow and world.outcome == Outcome.RUNNING:
            panels.draw_keys(canvas, what_keys_do(world, controls))

    def _texts(self, world: World) -> list[tuple[str, Rgba]]:
        quest, blow = world.resource(Quest), self.battle.blow
        if (line := self.story.line) and not blow:
            return [(line.speaker, Theme.ACCENT), (line.text, Theme.TEXT)]
        hint = hint_at(world, cell_of(world, quest.hero))
        shown = f"Hint: {hint.text}" if hint and quest.screen is Screen.MAP else ""
        messages = quest.messages or ["Welcome back!"]
        if self.verdict_is_read and question_of(world):
            messages = ["Here is the next question."]
        if world.outcome == Outcome.WON and not blow:  # the rest told of the last blow
            messages = messages[-1:]
        if len(messages) > _MAX_MESSAGES:
            messages = [" ".join(messages)]
        return [(shown, Theme.BRIGHT), *((message, Theme.TEXT) for message in messages)]
