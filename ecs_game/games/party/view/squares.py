"""The view of Disappearing Squares."""

import math
from collections.abc import Sequence

from ecs_game.api import TICK, Command, Player, Position, Velocity, World
from ecs_game.api.view import Box, Canvas, ModeView, Nav, Play, Summary, Theme, faded
from ecs_game.games.party.content import Point
from ecs_game.games.party.runner import Runner
from ecs_game.games.party.seats import Seat, seats_of
from ecs_game.games.party.squares import (
    Arena,
    Beat,
    Bumped,
    Fell,
    Platform,
    floor_of,
    points_of,
    waves_of,
)
from ecs_game.games.party.view import cards, widgets

_SPRITE_SIDE = 56  # px, of a platform's picture
_WAYS = ("left", "right", "up", "down")
_FALL = 0.9  # seconds
_CHEER = 2.2  # seconds between the last fall and the podium
_SPARK = 0.25  # seconds
_BREATH = 1.5  # seconds before a continued game moves again


class SquaresView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        seats = seats_of(self.world)
        self._humans = [number for number, seat in enumerate(seats) if seat.human]
        self._reading = not play.watching
        self._time = self._ended_for = self._breath = 0.0
        self._falls: list[tuple[Fell, float]] = []
        self._bumps: list[tuple[Bumped, float]] = []
        self._cue: object = None
        self._podium: cards.Podium | None = None
        self._centre: Point = (0.0, 0.0)
        self._zoom = 1.0
        play.simulation.watch(Fell, self._on_fall)
        play.simulation.watch(Bumped, self._on_bump)
        self.shell.audio.play_music("party:squares")

    @property
    def _arena(self) -> Arena:
        return self.world.resource(Arena)

    @property
    def holding(self) -> bool:
        if self.run_is_over:
            return not (self._podium and self._podium.dismissed)
        return self._reading or self._breath > 0

    def commands(self) -> Sequence[Command] | None:
        if self.run_is_over:
            return None
        return [
            self._steer(number) if seat.human else Runner(number)(self.world)
            for number, seat in enumerate(seats_of(self.world))
        ]

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.CONFIRM:
            self._confirm()

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._breath = max(0.0, self._breath - seconds)
        arena = self._arena
        if not self.play.watching:
            out = self._humans and all(arena.places[seat] for seat in self._humans)
            self.play.speed = 3 if out and not self.run_is_over else 1
        if self._podium:
            self._podium.update(seconds)
        elif self.run_is_over:
            self._ended_for += seconds
            if self._ended_for > _CHEER:
                self._podium = cards.Podium(self.shell, self._ranked(), self.play.watching)
        elif not self._reading:
            self._sound_cues(arena)

    def summary(self) -> Summary:
        rows = [(f"{widgets.ordinal(n)}  {seat.name}", note) for seat, n, note in self._ranked()]
        return Summary(self._podium.title if self._podium else "The end", rows)

    def _confirm(self) -> None:
        if self._podium:
            self._podium.dismiss()
        elif self._reading:
            self._reading = False
            self._breath = 0.0 if self._arena.beat is Beat.COUNTDOWN else _BREATH

    def _pad_of(self, seat: int) -> int | None:
        """Gamepads go to the last humans, whose keys are the most cramped."""
        return dict(zip(self._humans[::-1], self._pads()[::-1], strict=False)).get(seat)

    def _pads(self) -> list[int]:
        return sorted(self.controls.gamepads)[: len(self._humans)]

    def _actions(self, seat: int) -> list[str]:
        return [f"party:{way}_{self._humans.index(seat) + 1}" for way in _WAYS]

    def _steer(self, seat: int) -> Command:
        left, right, up, down = self._actions(seat)
        move = self.controls.direction(left, right, up, down, "keyboard")
        if not any(move) and (pad := self._pad_of(seat)) is not None:
            left, right, up, down = self._actions(self._humans[0])
            move = self.controls.direction(left, right, up, down, pad)
        if not any(move) and seat == self._humans[0] and self.controls.held("party:run_to"):
            for _, player, at in self.world.query(Player, Position):
                if player.seat == seat:
                    (x, y), (to_x, to_y) = self._on_screen(at.x, at.y), self.shell.pointer
                    far = max(14.0, math.hypot(to_x - x, to_y - y))
                    move = (to_x - x) / far, (to_y - y) / far
        return Command.of(move)

    def _sound_cues(self, arena: Arena) -> None:
        second = math.ceil(arena.ticks_left * TICK) if arena.beat is Beat.COUNTDOWN else 0
        if self._cue != (arena.beat, second):
            self._cue = arena.beat, second
            sounds = {Beat.COUNTDOWN: "countdown", Beat.WARNING: "crack", Beat.REST: "go"}
            if arena.beat in sounds and not (arena.beat is Beat.REST and arena.wave):
                self.shell.audio.play(f"party:{sounds[arena.beat]}")

    def _on_fall(self, world: World, fell: Fell) -> None:
        self._falls.append((fell, self._time))
        self.shell.audio.play("party:fall")

    def _on_bump(self, world: World, bump: Bumped) -> None:
        self._bumps = [*self._bumps[-5:], (bump, self._time)]
        self.shell.audio.play("party:bump")

    def _ranked(self) -> list[tuple[Seat, int, str]]:
        arena = self._arena
        notes = [
            f"{points} pts, {ticks * TICK:.1f} s"
            for points, ticks in zip(points_of(self.world), arena.survival, strict=True)
        ]
        places = [place or 1 for place in arena.places]  # a replay may stop before the end
        return sorted(zip(seats_of(self.world), places, notes, strict=True), key=lambda r: r[1])

    # Drawing

    def _on_screen(self, x: float, y: float) -> Point:
        return self._centre[0] + x * self._zoom, self._centre[1] + y * self._zoom

    def draw(self, canvas: Canvas) -> None:
        if self._podium:
            self._podium.draw(canvas)
        else:
            self._zoom = 1.5 if canvas.height >= 330 else 1
            self._centre = canvas.width // 2, canvas.height // 2 + 5
            widgets.draw_sky(canvas, self.shell)
            self._draw_floor(canvas)
            self._draw_players(canvas)
            if self._reading:
                self._draw_card(canvas)
            else:
                self._draw_words(canvas)
        if self._podium or self._reading:
            canvas.hotspot(Box(0, 0, canvas.width, canvas.height), self._confirm)

    def _draw_floor(self, canvas: Canvas) -> None:
        arena, pictures = self._arena, floor_of(self.world).squares
        passed = (arena.length - arena.ticks_left) * TICK + self._ended_for
        share = 1 - arena.ticks_left / arena.length
        platforms = sorted(self.world.query(Platform, Position), key=lambda each: each[2].y)
        standing = []
        for _, platform, at in platforms:
            sprite, (x, y) = pictures[platform.colour].sprite, self._on_screen(at.x, at.y)
            scale = self._zoom * platform.side / _SPRITE_SIDE
            if not platform.doomed or arena.beat is Beat.WARNING:
                standing.append((sprite, x, y, scale, platform.doomed))
                continue
            sunk, clip = min(1.0, passed / 0.45), "crack"
            if arena.beat is Beat.GONE and sunk == 1 and not self.run_is_over:
                sunk, clip = min(1.0, arena.ticks_left * TICK / 0.2), "idle"
            tint = faded(widgets.WHITE, (0.4 if clip == "crack" else 0.8) * (1 - sunk))
            scale *= 1 - sunk / 2
            canvas.sprite(sprite, x, y + 40 * sunk**2, clip, time=1, scale=scale, tint=tint)
        for fell, since in self._falls:  # behind the squares that still stand
            if (fallen := (self._time - since) / _FALL) < 1:
                (x, y), seat = self._on_screen(fell.x, fell.y), seats_of(self.world)[fell.seat]
                y, size = y + 70 * fallen**2, self._zoom * (1 - fallen)
                canvas.sprite(seat.character.sprite, x, y, "hop", scale=size, angle=400 * fallen)
        for sprite, x, y, scale, fading in standing:
            if fading:
                x += math.sin(canvas.time * 60 + y) * (0.6 + share) * self.shell.settings.shake
            tint = faded(widgets.WHITE, 0.9 - 0.5 * share if fading else 1)
            clip = "crack" if fading else "idle"
            canvas.sprite(sprite, x, y, clip, time=share, scale=scale, tint=tint)

    def _draw_players(self, canvas: Canvas) -> None:
        behind = 0 if self.run_is_over else (self.play.between - 1) * TICK
        players = self.world.query(Player, Position, Velocity)
        for _, player, at, speed in sorted(players, key=lambda each: each[2].y):
            seat = seats_of(self.world)[player.seat]
            x, y = self._on_screen(at.x + speed.x * behind, at.y + speed.y * behind)
            moving = math.hypot(speed.x, speed.y) > 15
            clip = "cheer" if self.run_is_over else "move" if moving else "idle"
            canvas.sprite("party:shadow", x, y + 1, scale=self._zoom)
            canvas.sprite(seat.character.sprite, x, y, clip, scale=self._zoom, flip=speed.x < -15)
            if seat.human:
                top = y - 26 * self._zoom + math.sin(canvas.time * 6)
                canvas.sprite("party:arrow", x, top, tint=seat.character.colour)
            if self._arena.beat is Beat.COUNTDOWN:
                x += math.copysign(13 * self._zoom, at.x)
                width = canvas.measure(seat.name) + 10
                x -= width if at.x < 0 else 0
                widgets.draw_plaque(canvas, x, y - 20, width, 18, seat.character.colour)
                canvas.text(seat.name, x + 5, y - 18)
        for bump, since in self._bumps:
            if (age := (self._time - since) / _SPARK) < 1:
                x, y = self._on_screen(bump.x, bump.y - 8)
                canvas.disc(x, y, 4 + 10 * age, faded(Theme.BRIGHT, 1 - age), thickness=2)

    def _draw_words(self, canvas: Canvas) -> None:
        arena, middle = self._arena, canvas.width // 2
        plates = [
            (
                seat,
                "Still in"
                if not place
                else "Winner!"
                if place == 1
                else f"Out: {widgets.ordinal(place)}",
            )
            for seat, place in zip(seats_of(self.world), arena.places, strict=True)
        ]
        widgets.draw_plates(canvas, plates)
        news = f"Wave {max(1, arena.wave)} of {waves_of(self.world)}"
        if arena.beat is Beat.SHRINKING:
            news = "The last square is shrinking!"
        elif arena.beat is Beat.WARNING:
            news += ": get off the cracks!"
        if self.play.speed > 1 and not self.play.watching:
            news = "Only bots are left: fast forward →→"
        news += f"   {arena.survived * TICK:.0f} s"
        widgets.draw_plaque(canvas, middle - 110, canvas.height - 18, 220, 22, Theme.EDGE)
        canvas.text(news, middle, canvas.height - 15, align="centre")
        call = "Finish!" if self.run_is_over else "Ready…" if self._breath else ""
        if arena.beat is Beat.COUNTDOWN:
            call = str(math.ceil(arena.ticks_left * TICK))
        elif arena.survived * TICK < 0.6:
            call = call or "Go!"
        y = self._centre[1] - 56 * self._zoom - 26
        if call:
            width = canvas.measure(call, 3) + 24
            widgets.draw_plaque(canvas, middle - width // 2, y - 1, width, 40, Theme.ACCENT)
        canvas.text(call, middle, y, Theme.BRIGHT, align="centre", scale=3)

    def _draw_card(self, canvas: Canvas) -> None:
        rules = (
            "A square cracks and fades, and then it vanishes. Whoever is on it, or is shoved "
            "off the edge, is out. It gets faster, and the last one standing wins."
        )
        prompt = f"{widgets.press(self.controls)} to start"
        height = 44 + 26 * len(self._humans)
        left, top = cards.open_card(canvas, "Mini game", "Disappearing Squares", height, prompt)
        canvas.sprite("party:platform_red", left + 19, top + 17, "crack", time=1, scale=0.5)
        canvas.paragraph(rules, left + 42, top + 2, 326)
        for row, number in enumerate(self._humans):
            seat, y = seats_of(self.world)[number], top + 42 + 26 * row
            west, east, north, south = (
                self.controls.label(action, "keyboard") for action in self._actions(number)
            )
            ways = [f"{north} {west} {south} {east}"]
            if (pad := self._pad_of(number)) is not None:
                ways.append(f"gamepad {pad + 1}")
            if row == 0:
                ways.append("the mouse button")
            canvas.sprite(seat.character.sprite, left + 19, y + 24)
            cards.draw_row(canvas, f"{seat.name} runs with {' or '.join(ways)}", left, y)
