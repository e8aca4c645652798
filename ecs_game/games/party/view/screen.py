"""Draws a board game: the board, and over it a card or whose turn it is."""

import math

from ecs_game.api import TICK
from ecs_game.api.view import Box, Canvas, Play, Theme
from ecs_game.games.party.content import Point, rules_of
from ecs_game.games.party.seats import Seat, seats_of
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view import desk, widgets
from ecs_game.games.party.view.asking import CARDS, Asking
from ecs_game.games.party.view.board import BoardPainter
from ecs_game.games.party.view.show import Attempt, Show
from ecs_game.games.party.view.wording import press


class TurnScreen:
    def __init__(self, play: Play, show: Show, asking: Asking, board: BoardPainter) -> None:
        self._play, self._show, self._asking, self._board = play, show, asking, board

    @property
    def _seat(self) -> Seat:
        return seats_of(self._play.world)[self._show.seat]

    def draw(self, canvas: Canvas) -> None:
        asking, waiting = self._asking, self._show.game.waiting
        pawn = self._board.draw(canvas, self._play.world, self._covered())
        if self._show.busy or waiting not in CARDS:
            self._draw_plates(canvas)
            self._draw_turn(canvas, pawn)
            self._play.reserve(widgets.room_of_plates(canvas))
        else:
            prompt = f"{press(self._play.shell.controls)} to go on"
            self._draw_card(canvas, prompt if asking.awaited and not asking.too_soon else "")
            self._play.reserve(Box(0, 0, canvas.width, canvas.height))
        if asking.awaited in (*CARDS, Waiting.ROLL, Waiting.READY):
            canvas.hotspot(Box(0, 0, canvas.width, canvas.height), asking.confirm)

    def _covered(self) -> int:
        """The px at the bottom that the board should keep clear of."""
        raise NotImplementedError

    def _draw_card(self, canvas: Canvas, prompt: str) -> None:
        raise NotImplementedError

    def _draw_plates(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _draw_choices(self, canvas: Canvas) -> bool:
        """Returns whether there are any."""
        raise NotImplementedError

    def _draw_turn(self, canvas: Canvas, pawn: Point) -> None:
        show, seat, (x, y) = self._show, self._seat, pawn
        bob = 2 * math.sin(canvas.time * 6)
        if show.dice:
            for index, clip in enumerate(show.dice):
                across, time = 30 * index - 15 * (len(show.dice) - 1), canvas.time * 2 + index / 3
                canvas.sprite("party:die", x + across, y - 42 - show.toss, clip, time=time)
        elif self._asking.awaited is Waiting.ROLL:
            canvas.sprite("party:die", x, y - 44 + bob, "tumble", time=canvas.time * 0.6)
        elif show.tag:
            x = max(40, min(canvas.width - 40, x))  # the camera may still be on its way
            y = max(widgets.PLATES_HEIGHT + 28, min(canvas.height - 62, y - 52))
            canvas.text(show.tag, x, y, Theme.BRIGHT, align="centre", scale=2)
        elif not show.trail:
            canvas.sprite("party:marker", x, y - 29 + bob, tint=seat.character.colour)
        show.banner.draw(canvas)
        self._draw_desk(canvas)

    def _draw_desk(self, canvas: Canvas) -> None:
        play, asking, controls = self._play, self._asking, self._play.shell.controls
        seat, awaited, message = self._seat, asking.awaited, self._show.message
        play.reserve(desk.room(canvas, desk.BAR_HEIGHT))
        if attempt := self._attempt():
            allowed = rules_of(play.world).word_seconds
            box = None if play.paused else asking.box  # its keys are a clue
            desk.draw_attempt(canvas, seat, attempt, self._heading(attempt), allowed, box)
            play.reserve(desk.room(canvas, desk.height_with(box)))
        elif self._draw_choices(canvas):
            return
        elif awaited:
            aim = "to roll" if awaited is Waiting.ROLL else "to see your word"
            prompt = f"Your turn, {seat.name}! {press(controls)} {aim}."
            desk.draw_bar(canvas, seat, (message, Theme.MUTED), (prompt, widgets.pulsing(canvas)))
        else:
            hint = f"Hold {controls.label('party:hurry')} to hurry the bots."
            hint = "Only bots are left: fast forward →→" if self._show.only_bots_left else hint
            hint = "" if seat.human or play.watching else hint
            desk.draw_bar(canvas, seat, (message, Theme.TEXT), (hint, Theme.MUTED))

    def _attempt(self) -> Attempt | None:
        game = self._show.game
        if self._show.busy:
            return self._show.attempt
        typed = self._asking.box.text if self._asking.box else game.typed
        if game.waiting is Waiting.ANSWER and game.question:
            return Attempt(game.question.text, typed)
        if game.waiting is not Waiting.WORD:
            return None
        if self._play.paused or self._asking.word_is_hidden:
            return Attempt("? ? ?", seconds=game.ticks_left * TICK)
        return Attempt(game.word, typed, seconds=game.ticks_left * TICK)

    def _heading(self, attempt: Attempt) -> str:
        name, awaited = self._seat.name, self._asking.awaited
        if awaited is Waiting.ANSWER:
            return f"Your turn, {name}! Type the answer, then OK or Enter."
        if awaited is Waiting.WORD and self._asking.word_is_unreadable:
            return f"No font here can show this word. {press(self._play.shell.controls)} to pass."
        if awaited is Waiting.WORD:
            seen = self._asking.word_is_hidden
            return f"{name}, finish your word from memory!" if seen else f"{name}, type this word!"
        return f"{name}'s {'question' if attempt.seconds is None else 'word'}"
