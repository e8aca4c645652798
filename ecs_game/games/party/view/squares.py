"""The view of Disappearing Squares."""

import math
from collections.abc import Sequence

from ecs_game.api import TICK, Command
from ecs_game.api.view import Box, Canvas, Device, ModeView, Nav, Play, Summary, Theme
from ecs_game.games.party.runner import Runner
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.squares import (
    Arena,
    Beat,
    points_of,
    waves_of,
)
from ecs_game.games.party.view import cards, widgets
from ecs_game.games.party.view.floor import FloorPainter
from ecs_game.games.party.view.podium import Podium, Ranking, summary_of
from ecs_game.games.party.view.steering import Steering
from ecs_game.games.party.view.wording import ordinal, press

_CHEER = 2.2  # seconds between the last fall and the podium
_PAUSE_SECONDS = 1.5  # before a continued game moves again


class SquaresView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._humans = [number for number, seat in enumerate(seats_of(self.world)) if seat.human]
        self._steering = Steering(self.shell, self._humans)
        self._floor = FloorPainter(play)
        self._podium: Podium | None = None
        self._reading = not play.watching
        self._pause = 0.0
        self._cue: object = None
        self.shell.audio.play_music("party:squares")

    @property
    def _arena(self) -> Arena:
        return self.world.resource(Arena)

    @property
    def holding(self) -> bool:
        if self.run_is_over:
            return not (self._podium and self._podium.dismissed)
        return self._reading or self._pause > 0

    def commands(self) -> Sequence[Command] | None:
        if self.run_is_over:
            return None
        return [
            self._steering.command(number, self._floor.place_of(number))
            if seat.human
            else Runner(number)(self.world)
            for number, seat in enumerate(seats_of(self.world))
        ]

    def device_of_seat(self, seat: int) -> Device | None:
        return self._steering.device_of(seat) if seat in self._humans else None

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.CONFIRM:
            self._confirm()

    def update(self, seconds: float) -> None:
        self._floor.update(seconds)
        self._pause = max(0.0, self._pause - seconds)
        arena = self._arena
        if not self.play.watching:
            out = self._humans and all(arena.places[seat] for seat in self._humans)
            self.play.speed = 3 if out and not self.run_is_over else 1
        if self._podium:
            self._podium.update(seconds)
        elif self.run_is_over:
            if self._floor.ended_for > _CHEER:
                self._podium = Podium(self.play, self._ranking())
        elif not self._reading:
            self._sound_cues(arena)

    def summary(self) -> Summary:
        return summary_of(self._ranking(), self.run_is_over)

    def _confirm(self) -> None:
        if self._podium:
            self._podium.dismiss()
        elif self._reading:
            self._reading = False
            self._pause = 0.0 if self._arena.beat is Beat.COUNTDOWN else _PAUSE_SECONDS

    def _sound_cues(self, arena: Arena) -> None:
        second = math.ceil(arena.ticks_left * TICK) if arena.beat is Beat.COUNTDOWN else 0
        if self._cue != (arena.beat, second):
            self._cue = arena.beat, second
            sounds = {Beat.COUNTDOWN: "countdown", Beat.WARNING: "crack", Beat.REST: "go"}
            if arena.beat in sounds and not (arena.beat is Beat.REST and arena.wave):
                self.shell.audio.play(f"party:{sounds[arena.beat]}")

    def _ranking(self) -> Ranking:
        arena = self._arena
        notes = [
            f"{points} pts, {ticks * TICK:.1f} s"
            for points, ticks in zip(points_of(self.world), arena.survival, strict=True)
        ]
        places = [place or 1 for place in arena.places]  # a replay may stop before the end
        return sorted(zip(seats_of(self.world), places, notes, strict=True), key=lambda r: r[1])

    def draw(self, canvas: Canvas) -> None:
        if self._podium or self._reading:
            self.play.reserve(Box(0, 0, canvas.width, canvas.height))
        if self._podium:
            self._podium.draw(canvas)
            return
        self._floor.draw(canvas)
        if self._reading:
            self._draw_card(canvas)
            canvas.hotspot(Box(0, 0, canvas.width, canvas.height), self._confirm)
        else:
            self._draw_words(canvas)

    def _draw_words(self, canvas: Canvas) -> None:
        arena, middle = self._arena, canvas.width // 2
        statuses = map(_status, arena.places)
        widgets.draw_plates(canvas, list(zip(seats_of(self.world), statuses, strict=True)))
        news = f"Wave {max(1, arena.wave)} of {waves_of(self.world)}"
        if arena.beat is Beat.SHRINKING:
            news = "The last square is shrinking!"
        elif arena.beat is Beat.WARNING:
            news += ": get off the cracks!"
        if self.play.speed > 1 and not self.play.watching:
            news = "Only bots are left: fast forward →→"
        news += f"   {arena.survived * TICK:.0f} s"
        plaque = Box(middle - 110, canvas.height - 18, 220, 22)
        widgets.draw_plaque(canvas, *plaque, Theme.EDGE)
        self.play.reserve(plaque)
        self.play.reserve(widgets.room_of_plates(canvas))
        canvas.text(news, middle, canvas.height - 15, align="centre")
        call = "Finish!" if self.run_is_over else "Ready…" if self._pause else ""
        if arena.beat is Beat.COUNTDOWN:
            call = str(math.ceil(arena.ticks_left * TICK))
        elif arena.survived * TICK < 0.6:
            call = call or "Go!"
        y = self._floor.centre[1] - 56 * self._floor.zoom - 26
        if call:
            width = canvas.measure(call, 3) + 24
            widgets.draw_plaque(canvas, middle - width // 2, y - 1, width, 40, Theme.ACCENT)
        canvas.text(call, middle, y, Theme.BRIGHT, align="centre", scale=3)

    def _draw_card(self, canvas: Canvas) -> None:
        rules = (
            "A square cracks and fades, and then it vanishes. Whoever is on it, or is shoved "
            "off the edge, is out. It gets faster, and the last one standing wins."
        )
        prompt = f"{press(self.controls)} to start"
        height = 44 + 26 * len(self._humans)
        left, top = cards.open_card(canvas, "Mini game", "Disappearing Squares", height, prompt)
        canvas.sprite("party:platform_red", left + 19, top + 17, "crack", time=1, scale=0.5)
        canvas.paragraph(rules, left + 42, top + 2, 326)
        for row, number in enumerate(self._humans):
            seat, y = seats_of(self.world)[number], top + 42 + 26 * row
            canvas.sprite(seat.character.sprite, left + 19, y + 24)
            words = f"{seat.name} runs with {self._steering.describe(number)}"
            cards.draw_row(canvas, words, left, y)


def _status(place: int) -> str:
    return {0: "Still in", 1: "Winner!"}.get(place) or f"Out: {ordinal(place)}"
