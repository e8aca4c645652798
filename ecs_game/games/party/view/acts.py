"""Plays a turn's events back at a pace that people can follow, while the simulation waits."""

import math
from collections.abc import Callable
from typing import Any

from ecs_game.api import World, to_ticks
from ecs_game.api.view import Play
from ecs_game.games.party import events
from ecs_game.games.party.content import Point, rules_of
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.show import Attempt, Show, Token
from ecs_game.games.party.view.timeline import Act
from ecs_game.games.party.view.wording import listed


class Acts:
    """An act for each event, which goes on the show's timeline when the event is sent."""

    _WORD_NOTES = ("Time is up.", "In time!")

    def __init__(self, play: Play, show: Show) -> None:
        self._play, self._show = play, show
        self._follow({events.Answered: self._answer, events.WordEnded: self._end_word})

    def _follow(self, acts: dict[type, Callable[[Any], Act]]) -> None:
        def queue(world: World, event: object) -> None:
            self._show.timeline.add(acts[type(event)](event))

        for event in acts:
            self._play.simulation.watch(event, queue)

    def _say(self, seat: int, words: str, sound: str = "") -> Token:
        self._show.seat, self._show.message = (
            seat,
            f"{seats_of(self._play.world)[seat].name} {words}",
        )
        if sound:
            self._sound(sound)
        return self._show.tokens[seat]

    def _sound(self, name: str) -> None:
        self._play.shell.audio.play(f"party:{name}")

    def _throw(self, seat: int, dice: list[int]) -> Act:
        def toss(share: float) -> None:
            self._show.toss = 16 * abs(math.sin(share**1.4 * 2 * math.pi)) * (1 - share / 2)

        self._say(seat, "rolls…", "dice_roll")
        self._show.dice = ["tumble"] * len(dice)
        yield 0.6, toss
        self._say(seat, f"rolls {listed([f'a {value}' for value in dice])}.", "dice_land")
        self._show.dice = [f"face_{value}" for value in dice]

    def _answer(self, event: events.Answered) -> Act:
        self._show.seat, given = event.seat, str(event.given)
        self._show.attempt = attempt = Attempt(event.question.text)
        if self._play.watching or not seats_of(self._play.world)[event.seat].human:
            yield 0.8, None
            yield 0.4, lambda share: setattr(attempt, "typed", given[: int(share * len(given))])
        attempt.typed, attempt.right = given, event.right
        correction = f"The answer is {event.question.answer}.\n{event.question.worked}"
        attempt.note = "Right!" if event.right else correction
        solved = event.question.text.replace("?", str(event.question.answer))
        yield from self._judge(
            event.seat, event.right, f"{solved}.", f"said {given}, but {solved}."
        )

    def _end_word(self, event: events.WordEnded) -> Act:
        world = self._play.world
        allowed = rules_of(world).word_seconds
        ticks = self._show.game.ticks_left
        self._show.seat = event.seat
        self._show.attempt = attempt = Attempt(
            event.word, seconds=allowed * ticks / to_ticks(allowed)
        )

        def type_it(share: float) -> None:
            attempt.typed = event.typed[: int(max(0.0, 1.25 * share - 0.25) * len(event.typed))]
            attempt.seconds = allowed * (1 - share * (0.6 if event.right else 1))

        if ticks >= to_ticks(allowed) - 1:  # a bot gives its whole attempt at once
            yield (1.3 if event.right else 2.0), type_it
        attempt.typed, attempt.right = event.typed, event.right
        attempt.note = self._WORD_NOTES[event.right]
        yield from self._judge(event.seat, event.right, f"{event.word}.", "ran out of time.")

    def _judge(self, seat: int, right: bool, praise: str, pity: str) -> Act:
        timed = self._show.attempt is not None and self._show.attempt.seconds is not None
        sound = "correct" if right else "time_up" if timed else "wrong"
        token = self._say(seat, f"got it: {praise}" if right else pity, sound)
        token.clip = "cheer" if right else "sad"
        to_learn_from = seats_of(self._play.world)[seat].human and not timed
        yield (0.7 if right else 3.2 if to_learn_from else 1.4), None
        self._show.attempt = None


def flight(token: Token, to: Point, height: float) -> Callable[[float], None]:
    x, y = token.x, token.y

    def fly(share: float) -> None:
        token.x, token.y = x + (to[0] - x) * share, y + (to[1] - y) * share
        token.lift = 4 * height * share * (1 - share)

    return fly
