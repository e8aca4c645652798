"""Acts out the Adventure's events."""

import math
from collections.abc import Callable
from typing import Any

from ecs_game.api.view import Play
from ecs_game.games.party import events
from ecs_game.games.party.content import Point, SquareKind
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import board_of, squares_of
from ecs_game.games.party.view.acts import Acts, flight
from ecs_game.games.party.view.adventure.board import spots_of
from ecs_game.games.party.view.show import Show, Token
from ecs_game.games.party.view.timeline import Act
from ecs_game.games.party.view.wording import counted, listed, ordinal


class AdventureActs(Acts):
    _WORD_NOTES = ("Time is up: no roll this round.", "That earns a roll!")

    def __init__(self, play: Play, show: Show) -> None:
        super().__init__(play, show)
        acts: dict[type, Callable[[Any], Act]] = {
            events.PathChosen: self._choose,
            events.Rolled: self._roll,
            events.Moved: self._move,
            events.Caught: self._catch,
            events.TurnMissed: self._miss,
            events.CameHome: self._come_home,
            events.PlayOffBegan: self._play_off,
            events.Placed: self._place,
        }

        self._follow(acts)

    def _spot(self, token: Token, step: int) -> Point:
        return spots_of(self._play.world, token.path)[step]

    def _choose(self, event: events.PathChosen) -> Act:
        title = board_of(self._play.world).paths[event.path].title or f"number {event.path + 1}"
        token = self._say(event.seat, f"picks a path: {title}.", "hop")
        token.path, token.clip = event.path, "cheer"
        yield 1.0, None

    def _roll(self, event: events.Rolled) -> Act:
        yield from self._throw(event.seat, [event.value])
        yield (1.1 if event.play_off else 0.55), None
        self._show.dice = []

    def _move(self, event: events.Moved) -> Act:
        token, far = self._show.tokens[event.seat], abs(event.end - event.start)
        if event.how in ("warp", "warp_back"):
            yield from self._warp(event, token)
            return
        if event.how == "bounce":
            self._say(event.seat, f"rolled {far} too many, and bounces back!", "bounce")
            self._show.tag, token.clip = "Boing!", "sad"
            yield 0.6, None
        elif event.how == "push":
            way = "on" if event.end > event.start else "back"
            self._say(event.seat, f"is sent {way} {counted(far, 'square')}.", "bounce")
        forward = 1 if event.end > event.start else -1
        for step in range(event.start + forward, event.end + forward, forward):
            self._show.tag, token.clip = str(abs(event.end - step) + 1) if far > 1 else "", "hop"
            yield 0.2, flight(token, self._spot(token, step), 9)
            token.step = step
            self._sound("hop")
        self._show.tag, token.clip = "", "idle"
        yield 0.25, None

    def _warp(self, event: events.Moved, token: Token) -> Act:
        world = self._play.world
        kind = squares_of(world, token.path)[event.start][1].kind
        colour = world.catalog.get(SquareKind, kind).colour
        way = "on" if event.end > event.start else "back"
        far = counted(abs(event.end - event.start), "square")
        self._say(event.seat, f"warps {way} {far}, to the nearest {colour} one!", "warp_up")
        start, end = (token.x, token.y), self._spot(token, event.end)
        fly = flight(token, end, 0)

        def travel(share: float) -> None:
            fly(share)
            self._show.trail = start, end, share

        self._show.trail = start, end, 0.0
        yield 0.55, lambda share: setattr(token, "size", 1 - share)
        yield 0.7, travel
        self._sound("warp_down")
        token.step = event.end
        yield 0.3, lambda share: setattr(token, "size", share)
        self._show.trail = None
        yield 0.5, None

    def _catch(self, event: events.Caught) -> Act:
        turns = counted(event.turns, "turn")
        token = self._say(event.seat, f"falls in a hole, and loses {turns}!", "dig")
        token.clip, token.lost_turns, self._show.tag = "sad", event.turns, "Oops!"
        yield 1.6, None

    def _miss(self, event: events.TurnMissed) -> Act:
        rest = f"{counted(event.left, 'more turn')} to go" if event.left else "and is out at last"
        token = self._say(event.seat, f"digs away, {rest}.", "dig")
        yield 1.0, lambda share: setattr(token, "lift", 3 * abs(math.sin(share * 3 * math.pi)))

    def _come_home(self, event: events.CameHome) -> Act:
        token = self._say(event.seat, "reaches the finish!", "fanfare")
        token.clip, token.home = "cheer", True
        self._show.banner.show("Finish!", seconds=1.4)
        yield 1.4, lambda share: setattr(token, "lift", 10 * abs(math.sin(share * 3 * math.pi)))

    def _play_off(self, event: events.PlayOffBegan) -> Act:
        seats = seats_of(self._play.world)
        names = listed([seats[seat].name for seat in event.seats])
        rule = "Sudden death!" if event.by_question else "Highest roll wins!"
        self._show.banner.show(rule, seconds=1.8)
        self._show.message = f"{names} tie for {ordinal(event.place)}."
        self._sound("countdown")
        yield 1.8, None

    def _place(self, event: events.Placed) -> Act:
        token = self._say(event.seat, f"takes {ordinal(event.place)} place!", "correct")
        token.place = event.place
        yield 1.1, None
