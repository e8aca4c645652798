"""Draws the floor of Disappearing Squares, and who runs, bumps and falls on it."""

import math

from ecs_game.api import TICK, Player, Position, Velocity, World
from ecs_game.api.view import Canvas, Play, Theme, faded
from ecs_game.games.party.content import Point
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.squares import Arena, Beat, Bumped, Fell, Platform, floor_of
from ecs_game.games.party.view import widgets

_SPRITE_SIDE = 56  # px, of a platform's picture
_FALL = 0.9  # seconds
_SPARK = 0.25  # seconds


class FloorPainter:
    def __init__(self, play: Play) -> None:
        self.centre: Point = (0.0, 0.0)
        self.zoom = 1.0
        self.ended_for = 0.0
        """Seconds since the last tick."""
        self._play = play
        self._time = 0.0
        self._falls: list[tuple[Fell, float]] = []
        self._bumps: list[tuple[Bumped, float]] = []
        play.simulation.watch(Fell, self._on_fall)
        play.simulation.watch(Bumped, self._on_bump)

    def place_of(self, seat: int) -> Point | None:
        """On the canvas, unless the player has fallen."""
        players = self._play.world.query(Player, Position)
        return next(
            (self._on_screen(at.x, at.y) for _, who, at in players if who.seat == seat), None
        )

    def update(self, seconds: float) -> None:
        self._time += seconds
        self.ended_for = self.ended_for + seconds if self._is_over else 0.0

    def draw(self, canvas: Canvas) -> None:
        self.zoom = 1.5 if canvas.height >= 316 else 1
        self.centre = canvas.width // 2, canvas.height // 2 + 5
        widgets.draw_sky(canvas, self._play.shell)
        self._draw_floor(canvas)
        self._draw_players(canvas)

    @property
    def _is_over(self) -> bool:
        return all(self._play.world.resource(Arena).places)

    def _on_screen(self, x: float, y: float) -> Point:
        return self.centre[0] + x * self.zoom, self.centre[1] + y * self.zoom

    def _on_fall(self, world: World, fell: Fell) -> None:
        self._falls.append((fell, self._time))
        self._play.shell.audio.play("party:fall")

    def _on_bump(self, world: World, bump: Bumped) -> None:
        self._bumps = [*self._bumps[-5:], (bump, self._time)]
        self._play.shell.audio.play("party:bump")

    def _draw_floor(self, canvas: Canvas) -> None:
        arena, pictures = self._play.world.resource(Arena), floor_of(self._play.world).squares
        passed = (arena.length - arena.ticks_left) * TICK + self.ended_for
        share = 1 - arena.ticks_left / arena.length
        platforms = sorted(self._play.world.query(Platform, Position), key=lambda each: each[2].y)
        standing = []
        for _, platform, at in platforms:
            sprite, (x, y) = pictures[platform.colour].sprite, self._on_screen(at.x, at.y)
            scale = self.zoom * platform.side / _SPRITE_SIDE
            if not platform.doomed or arena.beat is Beat.WARNING:
                standing.append((sprite, x, y, scale, platform.doomed))
                continue
            sunk, clip = min(1.0, passed / 0.45), "crack"
            if arena.beat is Beat.GONE and sunk == 1 and not self._is_over:
                sunk, clip = min(1.0, arena.ticks_left * TICK / 0.2), "idle"
            tint = faded(widgets.WHITE, (0.4 if clip == "crack" else 0.8) * (1 - sunk))
            scale *= 1 - sunk / 2
            canvas.sprite(sprite, x, y + 40 * sunk**2, clip, time=1, scale=scale, tint=tint)
        for fell, since in self._falls:  # behind the squares that still stand
            if (fallen := (self._time - since) / _FALL) < 1:
                (x, y), seat = (
                    self._on_screen(fell.x, fell.y),
                    seats_of(self._play.world)[fell.seat],
                )
                y, size = y + 70 * fallen**2, self.zoom * (1 - fallen)
                canvas.sprite(seat.character.sprite, x, y, "hop", scale=size, angle=400 * fallen)
        for sprite, x, y, scale, fading in standing:
            if fading:
                x += (
                    math.sin(canvas.time * 60 + y) * (0.6 + share) * self._play.shell.settings.shake
                )
            tint = faded(widgets.WHITE, 0.9 - 0.5 * share if fading else 1)
            clip = "crack" if fading else "idle"
            canvas.sprite(sprite, x, y, clip, time=share, scale=scale, tint=tint)

    def _draw_players(self, canvas: Canvas) -> None:
        behind = 0 if self._is_over else (self._play.between - 1) * TICK
        players = self._play.world.query(Player, Position, Velocity)
        for _, player, at, speed in sorted(players, key=lambda each: each[2].y):
            seat = seats_of(self._play.world)[player.seat]
            x, y = self._on_screen(at.x + speed.x * behind, at.y + speed.y * behind)
            moving = math.hypot(speed.x, speed.y) > 15
            clip = "cheer" if self._is_over else "move" if moving else "idle"
            canvas.sprite("party:shadow", x, y + 1, scale=self.zoom)
            canvas.sprite(seat.character.sprite, x, y, clip, scale=self.zoom, flip=speed.x < -15)
            if seat.human:
                top = y - 26 * self.zoom + math.sin(canvas.time * 6)
                canvas.sprite("party:arrow", x, top, tint=seat.character.colour)
            if self._play.world.resource(Arena).beat is Beat.COUNTDOWN:
                x += math.copysign(13 * self.zoom, at.x)
                width = canvas.measure(seat.name) + 10
                x -= width if at.x < 0 else 0
                widgets.draw_plaque(canvas, x, y - 20, width, 18, seat.character.colour)
                canvas.text(seat.name, x + 5, y - 18)
        for bump, since in self._bumps:
            if (age := (self._time - since) / _SPARK) < 1:
                x, y = self._on_screen(bump.x, bump.y - 8)
                canvas.disc(x, y, 4 + 10 * age, faded(Theme.BRIGHT, 1 - age), thickness=2)
