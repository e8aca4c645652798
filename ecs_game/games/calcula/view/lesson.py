"""What the views of the Journey and of a drill share: typing, picking, and showing each verdict."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from ecs_game.api import Command, World
from ecs_game.api.teaching import Question
from ecs_game.api.view import Box, Canvas, Item, ModeView, Nav, Play, Rgba, Theme, key_names
from ecs_game.games.calcula.desk import Desk, Settled
from ecs_game.games.calcula.state import Cue
from ecs_game.games.calcula.view import cards, panels
from ecs_game.games.calcula.view.battle import Battle, Blow
from ecs_game.games.calcula.view.entry import KEYPAD_STEPS, Entry
from ecs_game.games.calcula.view.offers import GO_ON, KEYPAD, SUBMIT, Offer, Offers
from ecs_game.games.calcula.view.recording import Recorder

SAY, CLEAR = Offer("Say", "say"), Offer("Clear", "clear")

_MAX_DIGITS, _MAX_WAITING = 14, 40
_WATCHED_PACE, _WATCHED_READING = 0.6, 2.5  # seconds, in a replay

Gesture = str | Nav | Offer


class LessonView(ModeView):
    """A subclass says what is asked and offered, and draws the picture."""

    pause_after_right = 0.0
    """Seconds of a right answer's animation to leave out."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.battle = Battle(self.shell)
        self._entry = Entry(self.shell.audio.play, _MAX_DIGITS)
        self._recorder = Recorder(play)
        self._waiting: deque[Gesture] = deque()
        self._idle = 0.0
        self._cues: list[str] = []
        self._tick, self._shown = self.world.tick, self._what_is_shown()
        self._messages_are_old = False  # they were about the question before
        self._entry.reset_focus(self.question() is not None)
        play.simulation.watch(Cue, lambda world, cue: self._cues.append(cue.name))
        play.simulation.watch(Settled, self._on_settled)

    def question(self) -> Question | None:
        return self.world.resource(Desk).question

    def choices(self) -> list[Offer]:
        """The menu or, while a question is asked, the buttons beneath it."""
        return []

    def spare_key(self) -> Offer:
        return CLEAR

    def for_letter(self, letter: str) -> str | None:
        """The command of a key, while a question is asked."""
        return None

    def stage(self) -> object:
        return None

    def blow_for(self, settled: Settled) -> Blow:
        raise NotImplementedError

    def notes(self) -> list[str]:
        """What the text box says beneath the messages."""
        return []

    def draw_picture(self, canvas: Canvas, area: Box) -> None:
        raise NotImplementedError

    # Input

    @property
    def typing(self) -> bool:
        return True

    @property
    def takes_back(self) -> bool:
        return bool(self._entry.typed) and not self.battle.blow

    @property
    def holding(self) -> bool:
        return bool(self.battle.blow) or (self.play.watching and self._idle < _WATCHED_PACE)

    def on_text(self, text: str) -> None:
        for char in text:
            self._queue(char)

    def on_nav(self, nav: Nav) -> None:
        self._queue(nav)

    def _queue(self, gesture: Gesture) -> None:
        if len(self._waiting) < _MAX_WAITING:
            self._waiting.append(gesture)

    def offers(self) -> Offers:
        listed = self.choices()
        if self.question():
            keys = [self.spare_key() if key.label == "Run" else key for key in KEYPAD]
            listed = [*keys, *listed, *([SAY] if self._recorder.voice.exists else [])]
        entry = self._entry
        entry.focus = min(entry.focus, max(0, len(listed) - 1))
        return Offers(listed, entry.focus, self._queue, partial(setattr, entry, "focus"))

    def commands(self) -> Sequence[Command] | None:
        line = None
        while line is None and self._waiting and self._tick == self.world.tick:
            gesture = self._waiting.popleft()
            line = self._in_answer(gesture) if self.question() else self._in_menu(gesture)
        return None if line is None or self.run_is_over else [Command.of(text=line)]

    def _in_menu(self, gesture: Gesture) -> str | None:
        listed = self.offers().all
        if isinstance(gesture, Offer):
            return gesture.command
        if isinstance(gesture, Nav) and gesture in KEYPAD_STEPS and listed:
            self._entry.move_focus(1 if KEYPAD_STEPS[gesture] > 0 else -1, len(listed))
        elif gesture in (Nav.CONFIRM, " ") and listed:
            return listed[self._entry.focus].command
        elif gesture is Nav.BACK and listed:
            return listed[-1].command
        return gesture if isinstance(gesture, str) and gesture.isdigit() else None

    def _in_answer(self, gesture: Gesture) -> str | None:
        entry = self._entry
        if isinstance(gesture, Nav) and gesture in KEYPAD_STEPS:
            entry.move_focus(KEYPAD_STEPS[gesture], len(self.offers().all))
            return None
        if gesture is Nav.CONFIRM:
            gesture = entry.confirmed(self.offers().all)
        elif isinstance(gesture, str):
            entry.reset_focus(on_keypad=True)
            if gesture.isalpha():
                letter = self.controls.by_position(gesture).casefold()
                if letter != "r":
                    return self.for_letter(letter)
                gesture = SAY
        key = gesture.command if isinstance(gesture, Offer) else gesture
        if key == SUBMIT:
            return entry.take() or None
        if gesture is SAY:
            self._recorder.read_aloud(self.question())
        elif key in (CLEAR.command, Nav.BACK):
            entry.take()
        elif isinstance(key, str) and len(key) > 1:
            return key
        else:
            entry.edit(gesture)
            return None
        self.shell.audio.play("daedalus:ui_type")
        return None

    def pause_items(self) -> Sequence[Item]:
        return self._recorder.items()

    # What the simulation did

    def _on_settled(self, world: World, settled: Settled) -> None:
        self.battle.begin(blow := self.blow_for(settled))
        blow.age = self.pause_after_right * blow.right

    def _what_is_shown(self) -> object:
        return self.stage(), self.question(), self.world.resource(Desk).asked

    def update(self, seconds: float) -> None:
        self._idle += seconds
        if self._tick != self.world.tick:
            self._tick, self._idle, self._messages_are_old = self.world.tick, 0.0, False
            if self._shown != (shown := self._what_is_shown()):
                self._shown, self._entry.typed = shown, ""
                self._entry.reset_focus(self.question() is not None)
        self.battle.update(seconds)
        if (blow := self.battle.blow) and blow.finished and (blow.right or self._moving_on()):
            self.battle.blow, self._idle = None, 0.0
            self._messages_are_old = self.question() is not None
        if not self.battle.blow:
            self._recorder.show(self.question())
        while self._cues and not (self.battle.blow and not self.battle.blow.landed):
            self.on_cue(self._cues.pop(0))

    def on_cue(self, cue: str) -> None:
        if cue not in ("help", "quit"):
            self.shell.audio.play("daedalus:ui_error" if cue == "no" else f"calcula:{cue}")

    def _moving_on(self) -> bool:
        """Whether the player has read the working. A digit also begins the next answer."""
        if self.play.watching:
            return self._idle > _WATCHED_READING
        if not self._waiting:
            return False
        if not (self.question() and isinstance(key := self._waiting[0], str) and key.isdigit()):
            self._waiting.popleft()
        return True

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        messages = [] if self._messages_are_old else self.world.resource(Desk).messages
        texts: list[tuple[str, Rgba]] = [(" ".join(messages), Theme.TEXT)]
        texts += ((note, Theme.BRIGHT) for note in ([] if self.battle.blow else self.notes()))
        lines, top = panels.lay_out(canvas, texts), panels.STATUS_HEIGHT
        height = canvas.height - top - panels.text_box_height(len(lines))
        self.draw_picture(canvas, Box(0, top, canvas.width, height))
        self.play.reserve(Box(0, 0, canvas.width, canvas.height))
        panels.draw_text_box(canvas, lines)
        offers, enter = self.offers(), key_names(self.controls, Nav.CONFIRM)
        if blow := self.battle.blow:
            panels.draw_keys(canvas, {} if blow.right else {enter: "go on"})
        elif self.question():
            offers.row(canvas, canvas.width // 2, canvas.height - 23, 16, first=len(KEYPAD))
        elif offers.all and not self.run_is_over:
            keys = {key_names(self.controls, Nav.UP, Nav.DOWN): "choose", enter: "take"}
            panels.draw_keys(canvas, keys)

    def draw_cards(self, canvas: Canvas, column: Box) -> None:
        """The question, with its verdict or the keypad."""
        if blow := self.battle.blow:
            below = cards.draw_question(canvas, self.world, blow.question, column)
            cards.draw_verdict(canvas, blow, self.world.resource(Desk).streak, column, below)
            if not blow.right:
                offers = Offers([GO_ON], 0, self._queue, lambda _: None)
                offers.row(canvas, column.x + column.width // 2, below + 30)
        elif question := self.question():
            below = cards.draw_question(canvas, self.world, question, column)
            cards.draw_answer(canvas, self._entry.typed, column, below, self.offers())
