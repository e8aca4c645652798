"""The view of a quest: decides what is on show, and when the next command may run."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from ecs_game.api import Command, Damaged, InputError, Outcome, World
from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Item,
    ModeView,
    Nav,
    Play,
    Rgba,
    Summary,
    Theme,
    help_screen,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.asking import Answered, Lessons
from ecs_game.games.calcula.land import DIRECTIONS
from ecs_game.games.calcula.state import (
    Cue,
    Monster,
    Quest,
    Screen,
    cell_of,
    health_of,
    hint_at,
    region_of,
    wizard_of,
)
from ecs_game.games.calcula.view import panels
from ecs_game.games.calcula.view.battle import Battle
from ecs_game.games.calcula.view.input import KEYS, Gesture, Input, offers_in, what_keys_do
from ecs_game.games.calcula.view.learner import Report, topics_screen
from ecs_game.games.calcula.view.overworld import Overworld
from ecs_game.games.calcula.view.widgets import Offer, Offers, Sparks

_GO_ON = Offer("Go on", "")
_MOST_WAITING = 80  # gestures
_WATCHED_PACE, _WATCHED_READING = 0.3, 2.5  # seconds for a move and for a speech, in a replay
_CONFETTI: tuple[Rgba, ...] = (Theme.BRIGHT, Theme.GOOD, Theme.BAD, Theme.MANA)
_SILENT_CUES = ("reset", "topics", "help", "quit")


class QuestView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._input = Input(self.shell.audio.play)
        self._overworld = Overworld(self._queue)
        self._battle = Battle(self.shell)
        self._sparks = Sparks()
        self._story = deque(self.world.resource(Quest).story)
        self._cues: list[str] = []
        self._idle = 0.0  # seconds since the last command, or the last line of the story
        self._tick = self.world.tick
        self._place = self._where()
        self._celebrate = False
        self._topics_may_differ = not play.watching
        self._input.start_screen(self.world)
        play.simulation.watch(Cue, lambda world, cue: self._cues.append(cue.name))
        play.simulation.watch(Answered, self._on_answer)
        play.simulation.watch(Damaged, self._on_damage)

    # Input

    @property
    def typing(self) -> bool:
        return True  # every letter is a command, so none may be taken for navigation

    @property
    def takes_back(self) -> bool:
        screen, confirming = self._where()
        if self._battle.blow:
            return False
        if screen is Screen.FIGHT and not confirming:
            return bool(self._input.typed)
        return bool(self._story) or confirming or self._input.line_is_open or screen != Screen.MAP

    def on_text(self, text: str) -> None:
        for char in text:
            self._queue(char)

    def on_nav(self, nav: Nav) -> None:
        self._queue(nav)

    def _queue(self, gesture: Gesture) -> None:
        key = KEYS.get(gesture) if isinstance(gesture, Nav) else gesture
        walking = self._overworld.walking and self._where() == (Screen.MAP, False)
        if isinstance(key, str) and key in DIRECTIONS and walking:
            action = f"daedalus:{DIRECTIONS[key]}"
            repeats = self.controls.held(action) and not self.controls.tapped(action)
            if (repeats or self.controls.using_gamepad) and not self._input.line_is_open:
                return  # a held key would outrun the hero
        if len(self._input.waiting) < _MOST_WAITING:
            self._input.waiting.append((gesture, self.controls.using_gamepad))

    @property
    def holding(self) -> bool:
        watched = self.play.watching and self._idle < _WATCHED_PACE and self.world.tick > 0
        return bool(self._battle.blow or self._story) or watched

    def commands(self) -> Sequence[Command] | None:
        line = None
        if self._tick != self.world.tick or self.run_is_over:
            return None  # the last command has not been saved and shown yet
        if self._topics_may_differ:
            self._topics_may_differ = False
            with self._reporting_trouble():
                line = profiles.topics_command(self.play.profile, self.world) or None
        while line is None and self._input.waiting:
            line = self._input.read(self.world, *self._input.waiting.popleft())
        if line is None and self._input.route and not self._overworld.walking:
            line = self._input.route.popleft()
        return None if line is None else [Command.of(text=line)]

    def pause_items(self) -> Sequence[Item]:
        shell, name = self.shell, self.play.profile

        def choose_topics() -> None:
            self._topics_may_differ = True
            shell.push(topics_screen(shell, name))

        def reset() -> None:
            shell.close(shell.scene)
            self._story.clear()
            self._input.route.append("reset")

        return [
            Button("Topics", choose_topics),
            Button("Report", lambda: shell.push(Report(shell, name))),
            Button("Start again", reset),
        ]

    # What the simulation did

    def _on_answer(self, world: World, answered: Answered) -> None:
        self._battle.begin_blow(world, answered)
        if not self.play.watching:
            with self._reporting_trouble():
                profiles.note_answer(self.play.profile, answered)

    def _on_damage(self, world: World, damaged: Damaged) -> None:
        if self._battle.blow:
            self._battle.blow.amount += damaged.amount

    @contextmanager
    def _reporting_trouble(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.shell.notify(f"The profile cannot be used. {error}")

    def _where(self) -> tuple[Screen, bool]:
        quest = self.world.resource(Quest)
        return quest.screen, quest.confirming_reset

    def update(self, seconds: float) -> None:
        self._idle += seconds
        if self._tick != self.world.tick:
            self._tick, self._idle = self.world.tick, 0.0
            self._story.extend(self.world.resource(Quest).story)
            if self._place != self._where():
                if self._place[0] is Screen.MAP and self._where()[0] is Screen.ENCOUNTER:
                    self.shell.fade_in()
                self._place = self._where()
                self._input.start_screen(self.world)
        self._overworld.update(self.world, seconds)
        self._battle.update(seconds)
        if blow := self._battle.blow:
            if blow.finished and (blow.answered.right or self._is_read()):
                self._battle.blow, self._idle = None, 0.0
                self._input.start_screen(self.world)
                if self._story:  # so that a key pressed in excitement does not skip it
                    self._input.waiting.clear()
        elif self._story and self._is_read():
            self._story.popleft()
            self._idle = 0.0
            self.shell.audio.play("calcula:talk")
        if not self._battle.blow:
            self.shell.audio.play_music(self._music())
        while self._cues and not (self._battle.blow and not self._battle.blow.landed):
            self._act_on(self._cues.pop(0))

    def _is_read(self) -> bool:
        """Whether the player has moved on. A key that means something more keeps its meaning."""
        if self.play.watching:
            return self._idle > _WATCHED_READING
        if not self._input.waiting:
            return False
        gesture, _ = self._input.waiting[0]
        if self.run_is_over or gesture in (Nav.CONFIRM, Nav.BACK, " ", _GO_ON):
            self._input.waiting.popleft()
        while gesture is Nav.BACK and len(self._story) > 1:
            self._story.pop()
        return True

    def _act_on(self, cue: str) -> None:
        if cue not in _SILENT_CUES:
            self.shell.audio.play("daedalus:ui_error" if cue == "no" else f"calcula:{cue}")
            self._celebrate |= cue in ("level_up", "potion")
        elif self.play.watching:
            return
        elif cue == "help":
            self.shell.push(help_screen(self.shell, "calcula"))
        elif cue == "quit":
            self.shell.quit()
        elif cue == "topics":
            with self._reporting_trouble():
                profiles.note_topics(self.play.profile, self.world)

    def _music(self) -> str | None:
        quest = self.world.resource(Quest)
        if self.world.outcome == Outcome.LOST:
            return None
        if monster := self.world.get(quest.other, Monster):
            return "calcula:boss" if monster.boss else "calcula:battle"
        return "calcula:shop" if quest.other else "calcula:overworld"

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        world, blow = self.world, self._battle.blow
        quest = world.resource(Quest)
        lines = panels.lay_out(canvas, self._texts())
        top = panels.STATUS_HEIGHT
        area = Box(0, top, canvas.width, canvas.height - top - panels.text_box_height(len(lines)))
        self._draw_scene(canvas, area)
        won = world.outcome == Outcome.WON and not blow
        if self._celebrate or (won and canvas.time % 0.5 < 0.02):
            self._celebrate = False
            across = canvas.time * 7.3 % 0.8 + 0.1 if won else 0.25
            self._sparks.burst(canvas, canvas.width * across, top + area.height / 3, _CONFETTI, 40)
        self._sparks.draw(canvas)

        unfelt = blow.amount if blow and not blow.answered.right and not blow.landed else 0
        panels.draw_status(canvas, world, health_of(world, quest.hero) + unfelt)
        if self._input.line_is_open:
            offers, advice = offers_in(world), "Type a command, such as d 10"
            if self._where() != (Screen.MAP, False):
                advice = f"Type a command, or Enter again: {offers[self._input.focus].label}"
            panels.draw_text_box(canvas, lines, advice, self._input.typed)
        else:
            foot = what_keys_do(world, self.controls.using_gamepad)
            if blow or self._story or self.run_is_over:
                waits = not blow.answered.right if blow else bool(self._story)
                foot = f"{'A' if self.controls.using_gamepad else 'Enter'}: go on" if waits else ""
            panels.draw_text_box(canvas, lines, foot, None)
        if self._story and not blow:
            whole = Box(0, top, canvas.width, canvas.height)
            canvas.hotspot(whole, partial(self._queue, _GO_ON))

    def _draw_scene(self, canvas: Canvas, area: Box) -> None:
        world, blow = self.world, self._battle.blow
        quest = world.resource(Quest)
        hover = partial(setattr, self._input, "focus")
        offers = Offers(offers_in(world), self._input.focus, self._queue, hover)
        if blow:
            offers = Offers([] if blow.answered.right else [_GO_ON], 0, self._queue, lambda _: None)
            self._battle.draw(canvas, world, area, offers, "")
        elif self._story:
            title = region_of(world).title
            heading = "The numbers come home" if self.run_is_over else title[0].upper() + title[1:]
            panels.draw_story(canvas, world, area, self._story[0], heading)
        elif self.run_is_over:
            panels.draw_end(canvas, world, area)
        elif quest.confirming_reset or quest.screen in (Screen.MAP, Screen.CHOICE):
            pointer = self.shell.pointer if self.controls.using_mouse else (-1, -1)
            self._overworld.draw(canvas, world, area, pointer)
            if self._where() == (Screen.MAP, False):
                canvas.hotspot(area, lambda: self._overworld.click(self.shell.pointer))
                if self.controls.using_mouse:
                    offers = replace(offers, focus=-1)
                    offers.row(canvas, canvas.width - 48, area.y + area.height - 18, 16)
            else:
                canvas.dim(0.35)
                offers.row(canvas, canvas.width // 2, area.y + area.height - 30, 20)
        elif world.get(quest.other, Monster):
            self._battle.draw(canvas, world, area, offers, self._input.typed)
        else:
            panels.draw_goods(canvas, world, area, offers)

    def _texts(self) -> list[tuple[str, Rgba]]:
        quest = self.world.resource(Quest)
        if self._story and not self._battle.blow:
            return [(self._story[0].speaker, Theme.ACCENT), (self._story[0].text, Theme.TEXT)]
        hint = hint_at(self.world, cell_of(self.world, quest.hero))
        shown = f"Hint: {hint.text}" if hint and quest.screen is Screen.MAP else ""
        messages = quest.messages or ["Welcome back!"]
        if len(messages) > 3:  # too many for a line each
            messages = [" ".join(messages)]
        return [(shown, Theme.BRIGHT), *((message, Theme.TEXT) for message in messages)]

    def summary(self) -> Summary:
        world, won = self.world, self.world.outcome == Outcome.WON
        lessons = world.resource(Lessons)
        self.shell.audio.play("daedalus:victory" if won else "daedalus:defeat")
        rows = [
            ("Right answers", f"{lessons.right} of {lessons.asked}"),
            ("Most in a row", str(lessons.best_streak)),
            ("Monsters defeated", str(world.resource(Quest).defeated)),
            ("Level", str(wizard_of(world).level)),
        ]
        return Summary("Calcula is saved!" if won else "Game over", rows)
