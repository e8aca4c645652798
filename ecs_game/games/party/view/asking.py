"""What a person at this window is being asked for, and the command that they give."""

import math

from ecs_game.api import TICK, Command, Outcome
from ecs_game.api.teaching import MAX_WORD_LENGTH, parse_answer
from ecs_game.api.view import Nav, Play, TextBox, missing_letters
from ecs_game.games.party.quiz import CONFIRM, GIVE_UP, Turns
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view import desk
from ecs_game.games.party.view.presses import PressGuard
from ecs_game.games.party.view.show import Show

CARDS = (Waiting.INTRO, Waiting.STANDINGS)

# The seconds before a press counts, so that a stray one does not skip a card unread.
_DELAYS = {Waiting.INTRO: 0.35, Waiting.STANDINGS: 2.0}


class Asking:
    def __init__(self, play: Play, show: Show) -> None:
        self.box: TextBox | None = None
        self._guard = PressGuard(play.shell)
        self._play, self._show = play, show
        self._pending: Command | None = None
        self._moment: object = None
        self._seconds = 0.0
        self._clock = 0
        # A run that is continued in the middle of a word has had its look at it.
        self._hidden_turn = self._game.turn if self._game.waiting is Waiting.WORD else None

    @property
    def awaited(self) -> Waiting | None:
        """None while it is up to a bot, a recording or the show."""
        game, play = self._game, self._play
        if self._show.busy or play.watching or play.world.outcome != Outcome.RUNNING:
            return None
        theirs = seats_of(play.world)[game.seat].human and game.waiting is not Waiting.STUCK
        return game.waiting if theirs or game.waiting in CARDS else None

    @property
    def seconds(self) -> float:
        """For how long the game has been seen to wait for the same thing."""
        return self._seconds if self._moment == self._present() else 0.0

    @property
    def too_soon(self) -> bool:
        return self.seconds < _DELAYS.get(self._game.waiting, 0)

    @property
    def word_is_hidden(self) -> bool:
        return self._game.turn == self._hidden_turn

    @property
    def word_is_unreadable(self) -> bool:
        """No font has its letters, so its clock is not started."""
        return bool(missing_letters(self._play.shell, self._game.word))

    def take_command(self) -> Command | None:
        command, self._pending = self._pending, None
        if self.awaited is Waiting.WORD and not self.word_is_unreadable:
            # Its clock runs, so every tick has a command.
            return Command.of(text=self.box.text if self.box else "")
        return command

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._guard.update(seconds)
        if self._show.busy:
            self.box = None
        elif self._moment != self._present():
            self._moment, self._seconds = self._present(), 0.0
            self._begin()
        clock = math.ceil(self._game.ticks_left * TICK)
        if self.awaited is Waiting.WORD and clock != self._clock:
            self._clock = clock
            self._play.shell.audio.play("party:tick")

    def on_nav(self, nav: Nav) -> None:
        if self.box:
            self.box.on_nav(nav)
        elif nav is Nav.CONFIRM:
            self.confirm()

    def on_text(self, text: str) -> None:
        if not self.box or (text.isspace() and not self.box.text):
            return
        if self.awaited is Waiting.WORD or text.isdecimal():
            self.box.on_text(text)

    def confirm(self) -> None:
        awaited, deliberate = self.awaited, self._guard.press()
        if awaited is Waiting.WORD and self.word_is_unreadable:
            self._pending = Command.of(actions=[GIVE_UP])
        elif awaited in (Waiting.ROLL, Waiting.READY) or (
            awaited in CARDS and deliberate and not self.too_soon
        ):
            self._pending = Command.of(actions=[CONFIRM])
        elif awaited:
            self._choose(deliberate)

    def _choose(self, deliberate: bool) -> None:
        """Confirm has been pressed while something else is awaited."""

    @property
    def _game(self) -> Turns:
        return self._show.game

    def _present(self) -> object:
        return self._game.turn, self._game.waiting

    def _begin(self) -> None:
        game, awaited, shell = self._game, self.awaited, self._play.shell
        self.box = None
        if game.waiting is Waiting.INTRO:
            self._show.message = ""
            shell.fade_in()
        elif game.waiting is Waiting.STANDINGS:
            shell.audio.play("party:fanfare")
        elif awaited is Waiting.WORD and not self.word_is_unreadable:
            keys = desk.keys_for(game.word, self.word_is_hidden)
            self.box = TextBox(shell, self._refuse, longest=MAX_WORD_LENGTH + 4, keys=keys)
            self.box.text = game.typed
        elif awaited and not game.word:
            shell.audio.play("party:turn")
            if awaited is Waiting.ANSWER:
                self.box = TextBox(shell, self._answer, longest=6, keys="1234567890")

    def _answer(self, text: str) -> None:
        if parse_answer(text) is None:
            self._refuse(text)
        else:
            self._pending = Command.of(text=text)

    def _refuse(self, text: str) -> None:
        self._play.shell.audio.play("daedalus:ui_error")
