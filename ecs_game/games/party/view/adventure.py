"""The view of the board game. Players share the keyboard, mouse and gamepads, and take turns."""

import math
from collections.abc import Sequence

from ecs_game.api import TICK, Command, Outcome
from ecs_game.api.teaching import parse_answer
from ecs_game.api.view import (
    Box,
    Canvas,
    Choice,
    Item,
    ModeView,
    Nav,
    Play,
    Summary,
    TextBox,
    Theme,
)
from ecs_game.games.party.bots import BoardBot
from ecs_game.games.party.content import SEATS, Point, rules_of
from ecs_game.games.party.seats import Seat, seats_of
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure, Waiting, board_of
from ecs_game.games.party.turns import CONFIRM, PATHS
from ecs_game.games.party.view import cards, desk, widgets
from ecs_game.games.party.view.board import BoardPainter
from ecs_game.games.party.view.show import Attempt, Show
from ecs_game.games.party.words import LONGEST_WORD

_CARDS = (Waiting.INTRO, Waiting.STANDINGS)
_CARD_DEAF = 0.35  # seconds, so that a stray press does not skip a card unread
_CARD_IN_REPLAY = 3.0  # seconds
_HURRIED, _FAST_FORWARD = 4, 14  # times the usual pace


class AdventureView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._show = Show(play)
        self._painter = BoardPainter(self.shell, self._show)
        self._podium: cards.Podium | None = None
        self._bot_pace = 1
        self._pending: Command | None = None
        self._box: TextBox | None = None
        self._path = 0
        self._moment: object = None
        self._moment_seconds = 0.0
        self._second = 0
        # A run that is continued in the middle of a word has had its look at it.
        self._hidden_turn = self._game.turn if self._game.waiting is Waiting.WORD else None
        self.update(0)

    @property
    def _game(self) -> Adventure:
        return self.world.resource(Adventure)

    @property
    def _seat(self) -> Seat:
        return seats_of(self.world)[self._show.seat]

    @property
    def _awaited(self) -> Waiting | None:
        """What a person at this window is being asked for."""
        game = self._game
        if self._show.busy or self.play.watching or self.run_is_over:
            return None
        theirs = seats_of(self.world)[game.seat].human and game.waiting is not Waiting.STUCK
        return game.waiting if theirs or game.waiting in _CARDS else None

    @property
    def holding(self) -> bool:
        if self.run_is_over:
            return not (self._podium and self._podium.dismissed)
        reading = self.play.watching and self._game.waiting in _CARDS
        unread = self._moment != self._present() or self._moment_seconds < _CARD_IN_REPLAY
        return self._show.busy or (reading and unread)

    @property
    def typing(self) -> bool:
        return self._box is not None

    def commands(self) -> Sequence[Command] | None:
        seat = self._game.seat
        command, self._pending = self._pending, None
        if self._awaited is Waiting.WORD:
            command = Command.of(text=self._box.text if self._box else "")
        elif self._awaited is None and not self.run_is_over:
            command = BoardBot(seat)(self.world)
        if command is None:
            return None
        return [command if each == seat else Command() for each in range(SEATS)]

    def on_nav(self, nav: Nav) -> None:
        if self._box:
            self._box.on_nav(nav)
        elif nav is Nav.CONFIRM:
            self._confirm()
        elif self._awaited is Waiting.PATH and nav in (Nav.LEFT, Nav.RIGHT):
            paths = len(board_of(self.world).paths)
            self._point_at((self._path + (1 if nav is Nav.RIGHT else -1)) % paths)

    def on_text(self, text: str) -> None:
        if not self._box or (text.isspace() and not self._box.text):
            return
        if self._awaited is Waiting.WORD or text.isdecimal():
            self._box.on_text(text)

    def pause_items(self) -> Sequence[Item]:
        names = {1: "Normal", 2: "Fast", _HURRIED: "Fastest"}
        return [
            Choice(
                "Bots' turns",
                list(names),
                lambda: self._bot_pace,
                lambda pace: setattr(self, "_bot_pace", pace),
                show=names.__getitem__,
            )
        ]

    def update(self, seconds: float) -> None:
        pace = self._pace()
        self._show.update(seconds * pace)
        self._painter.update(seconds * min(2, pace))
        self._moment_seconds += seconds
        if self._podium:
            self._podium.update(seconds)
        elif self.world.outcome != Outcome.RUNNING:
            self._podium = cards.Podium(self.shell, self._ranked(), self.play.watching)
        elif self._show.busy:
            self._box = None
        elif self._moment != self._present():
            self._moment, self._moment_seconds = self._present(), 0.0
            self._begin_moment()
        second = math.ceil(self._game.ticks_left * TICK)
        if self._awaited is Waiting.WORD and second != self._second:
            self._second = second
            self.shell.audio.play("party:tick")

    def summary(self) -> Summary:
        rows = [
            (f"{widgets.ordinal(place)}  {seat.name}", points)
            for seat, place, points in self._ranked()
        ]
        return Summary(self._podium.title if self._podium else "The end", rows)

    def _present(self) -> object:
        return self._game.stage, self._game.turn, self._game.waiting

    def _begin_moment(self) -> None:
        game, awaited, audio = self._game, self._awaited, self.shell.audio
        self._box = None
        audio.play_music(board_of(self.world).music)
        if game.waiting is Waiting.INTRO:
            self._show.message = ""
            self.shell.fade_in()
        elif game.waiting is Waiting.STANDINGS:
            audio.play("party:fanfare")
        elif awaited is Waiting.WORD:
            keys = desk.keys_for(game.word, game.turn == self._hidden_turn)
            self._box = TextBox(self.shell, self._refuse, longest=LONGEST_WORD + 4, keys=keys)
            self._box.text = game.typed
        elif awaited and not game.word:
            audio.play("party:turn")
            self._path = len(board_of(self.world).paths) // 2
            if awaited is Waiting.ANSWER:
                self._box = TextBox(self.shell, self._answer, longest=6, keys="1234567890")

    def _pace(self) -> int:
        if self.play.watching or self._seat.human:
            return 1
        if self._only_bots_left():
            return _FAST_FORWARD
        return _HURRIED if self.controls.held("party:hurry") else self._bot_pace

    def _only_bots_left(self) -> bool:
        players = zip(seats_of(self.world), self._show.tokens, strict=True)
        places = [token.place for seat, token in players if seat.human]
        return bool(places) and all(places)

    def _confirm(self) -> None:
        if self._podium:
            self._podium.dismiss()
        elif self._awaited is Waiting.PATH:
            self._pick(self._path)
        elif self._awaited in (Waiting.ROLL, Waiting.READY) or (
            self._awaited in _CARDS and self._moment_seconds > _CARD_DEAF
        ):
            self._pending = Command.of(actions=[CONFIRM])

    def _point_at(self, path: int) -> None:
        if path != self._path:
            self._path = path
            self.shell.audio.play("daedalus:ui_move")

    def _pick(self, path: int) -> None:
        self._pending = Command.of(actions=[PATHS[path]])

    def _answer(self, text: str) -> None:
        if parse_answer(text) is None:
            self._refuse(text)
        else:
            self._pending = Command.of(text=text)

    def _refuse(self, text: str) -> None:
        self.shell.audio.play("daedalus:ui_error")

    def _ranked(self) -> list[tuple[Seat, int, str]]:
        return [
            (seats_of(self.world)[each.seat], place, widgets.counted(each.points, "point"))
            for place, each in enumerate(standings(self._game.results), 1)
        ]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        awaited, waiting = self._awaited, self._game.waiting
        if self._podium:
            self._podium.draw(canvas)
        else:
            covered = desk.BAR_HEIGHT
            covered = covered if board_of(self.world).rules == "teleport" else desk.DESK_HEIGHT
            lit = self._path if awaited is Waiting.PATH else None
            pawn = self._painter.draw(canvas, self.world, covered, lit)
            prompt = f"{widgets.press(self.controls)} to go on" if awaited else ""
            if self._show.busy or waiting not in _CARDS:
                self._draw_turn(canvas, pawn)
            elif waiting is Waiting.INTRO:
                cards.draw_instructions(canvas, self.world, prompt)
            else:
                cards.draw_standings(canvas, self.world, prompt, self._moment_seconds)
        if self._podium or awaited in (*_CARDS, Waiting.ROLL, Waiting.READY):
            canvas.hotspot(Box(0, 0, canvas.width, canvas.height), self._confirm)

    def _draw_turn(self, canvas: Canvas, pawn: Point) -> None:
        show, seat, (x, y) = self._show, self._seat, pawn
        plates = [(seats_of(self.world)[n], self._status(n)) for n in self._game.order]
        widgets.draw_plates(canvas, plates, seat)
        bob = 2 * math.sin(canvas.time * 6)
        if show.die:
            canvas.sprite("party:die", x, y - 42 - show.die[1], show.die[0], time=canvas.time * 2)
        elif self._awaited is Waiting.ROLL:
            canvas.sprite("party:die", x, y - 44 + bob, "tumble", time=canvas.time * 0.6)
        elif show.tag:
            x = max(40, min(canvas.width - 40, x))  # the camera may still be on its way
            y = max(widgets.PLATES_HEIGHT + 2, min(canvas.height - 62, y - 52))
            canvas.text(show.tag, x, y, Theme.BRIGHT, align="centre", scale=2)
        elif not show.trail:
            canvas.sprite("party:marker", x, y - 29 + bob, tint=seat.character.colour)
        if show.banner:
            y = canvas.height // 2 - 6
            canvas.rect(0, y - 3, canvas.width + 1, 44, (*Theme.INK, 170))
            canvas.text(show.banner, canvas.width / 2, y, Theme.BRIGHT, align="centre", scale=3)
        self._draw_desk(canvas)

    def _status(self, seat: int) -> str:
        token = self._show.tokens[seat]
        if token.place:
            return f"{widgets.ordinal(token.place)} place"
        if token.lost_turns:
            return f"Stuck for {token.lost_turns}"
        if self._game.round == 0:
            return "At the start"
        left = board_of(self.world).paths[token.path].steps - token.step
        return "Finished" if token.home else f"{left} to go"

    def _draw_desk(self, canvas: Canvas) -> None:
        seat, awaited, message = self._seat, self._awaited, self._show.message
        if attempt := self._attempt():
            heading = self._heading(attempt)
            allowed = rules_of(self.world).word_seconds
            box = self._box if self.shell.scene is self.play else None  # its keys are a clue
            desk.draw_attempt(canvas, seat, attempt, heading, allowed, box)
        elif awaited is Waiting.PATH:
            board = board_of(self.world)
            desk.draw_paths(canvas, seat, board, self._path, self._point_at, self._pick)
        elif awaited:
            aim = "to roll" if awaited is Waiting.ROLL else "to see your word"
            prompt = f"Your turn, {seat.name}! {widgets.press(self.controls)} {aim}."
            desk.draw_bar(canvas, seat, (message, Theme.MUTED), (prompt, widgets.pulsing(canvas)))
        else:
            hint = f"Hold {self.controls.label('party:hurry')} to hurry the bots."
            hint = "Only bots are left: fast forward →→" if self._only_bots_left() else hint
            hint = "" if seat.human or self.play.watching else hint
            desk.draw_bar(canvas, seat, (message, Theme.TEXT), (hint, Theme.MUTED))

    def _attempt(self) -> Attempt | None:
        game = self._game
        if self._show.busy:
            return self._show.attempt
        typed = self._box.text if self._box else game.typed
        if game.waiting is Waiting.ANSWER and game.question:
            return Attempt(game.question.text, typed)
        if game.waiting is not Waiting.WORD:
            return None
        if self.shell.scene is not self.play or game.turn == self._hidden_turn:
            return Attempt("? ? ?", seconds=game.ticks_left * TICK)
        return Attempt(game.word, typed, seconds=game.ticks_left * TICK)

    def _heading(self, attempt: Attempt) -> str:
        name, awaited = self._seat.name, self._awaited
        if awaited is Waiting.ANSWER:
            return f"Your turn, {name}! Type the answer, then OK or Enter."
        if awaited is Waiting.WORD:
            seen = self._game.turn == self._hidden_turn
            return f"{name}, finish your word from memory!" if seen else f"{name}, type this word!"
        return f"{name}'s {'question' if attempt.seconds is None else 'word'}"
