"""Draws a mini game's field, its contestants and its cues."""

import math

from ecs_game.api import TICK, Position, Velocity, World
from ecs_game.api.view import Canvas, Play, Rgba, Theme, faded
from ecs_game.games.party.content import Point
from ecs_game.games.party.field import Cue, contestants
from ecs_game.games.party.match import Contestant, Match, scores_of, team_scores
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view import widgets
from ecs_game.games.party.view.match import MatchView
from ecs_game.games.party.view.wording import counted

_SPARK, _CAPTION = 0.25, 0.8  # seconds


class MiniGameView(MatchView):
    """A mini game's view. Override `draw_field`; the card, input, HUD and result come with it.

    From (-190, -90) to (190, 90) the field shows in any window.
    """

    zoom: float
    """The canvas's px for each of the field's."""

    def __init__(self, play: Play) -> None:
        """Engine only."""
        super().__init__(play)
        self.zoom, self._middle = 1.0, (0, 0)
        play.simulation.watch(Cue, self._on_cue)

    def draw_field(self, canvas: Canvas) -> None:
        """Draws over the game's picture: by default, the contestants from back to front."""
        for entity, _, _, _ in sorted(contestants(self.world), key=lambda each: each[2].y):
            self.draw_contestant(canvas, entity)

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        """Returns where a point of the field is on the canvas."""
        return self._middle[0] + x * self.zoom, self._middle[1] + y * self.zoom

    def position_of(self, entity: int) -> tuple[float, float]:
        """Returns where on the field to draw an entity, interpolated between ticks."""
        at, velocity = self.world.require(entity, Position), self.world.get(entity, Velocity)
        behind = (self.play.between - 1) * TICK
        return (
            (at.x + velocity.x * behind, at.y + velocity.y * behind) if velocity else (at.x, at.y)
        )

    def draw_sprite(
        self,
        canvas: Canvas,
        sprite: str,
        x: float,
        y: float,
        *,
        angle: float = 0,
        tint: Rgba = widgets.WHITE,
    ) -> None:
        """Draws a sprite at a point of the field, turned clockwise by `angle` radians."""
        canvas.sprite(
            sprite, *self.to_screen(x, y), scale=self.zoom, angle=math.degrees(angle), tint=tint
        )

    def colour_of(self, contestant: Contestant) -> Rgba:
        """Returns its team's colour or, in a free-for-all, its character's."""
        if len(self._sides()) > 1:
            return widgets.TEAM_COLOURS[contestant.team]
        return seats_of(self.world)[contestant.seat].character.colour

    def draw_contestant(
        self, canvas: Canvas, entity: int, *, lift: float = 0, seated: bool = False
    ) -> None:
        """Draws its character, `lift` px above the ground. One that is `seated` does not walk."""
        each = self.world.require(entity, Contestant)
        seat, (x, y) = seats_of(self.world)[each.seat], self.position_of(entity)
        clip = "sad" if each.stunned else "move" if any(each.move) and not seated else "idle"
        if self._over:
            clip = "cheer" if self._places()[each.seat] == 1 else "sad"
        if not seated:
            self.draw_sprite(canvas, "party:shadow", x, y + 1)
            if len(self._sides()) > 1:
                canvas.sprite(
                    "party:halo",
                    *self.to_screen(x, y),
                    time=0,
                    scale=self.zoom * 2 / 3,
                    tint=self.colour_of(each),
                )
        x, y = self.to_screen(x, y - lift)
        canvas.sprite(seat.character.sprite, x, y, clip, scale=self.zoom, flip=each.facing[0] < 0)
        if seat.human:
            top = y - 26 * self.zoom + math.sin(canvas.time * 6) * (4 if self._countdown() else 1)
            canvas.sprite(
                "party:arrow", x, top, tint=seat.character.colour, scale=1 + bool(self._countdown())
            )

    def reset(self) -> None:
        """Engine only."""
        super().reset()
        self._cues: list[tuple[Cue, float]] = []
        self._id = self._game

    def _on_cue(self, world: World, cue: Cue) -> None:
        if self._id == self._game:
            self._cues = [*self._cues[-9:], (cue, self._age)]
            self.shell.audio.play(cue.sound, pan=max(-0.6, min(0.6, cue.x / 300)))

    def _place_of(self, seat: int) -> Point | None:
        found = (at for _, each, at, _ in contestants(self.world) if each.seat == seat)
        return next((self.to_screen(at.x, at.y) for at in found), None)

    def _draw_scene(self, canvas: Canvas) -> None:
        self.zoom = 1.5 if canvas.width >= 576 and canvas.height >= 324 else 1
        self._middle = canvas.width // 2, canvas.height // 2 + 5
        canvas.rect(0, 0, canvas.width + 1, canvas.height + 1, Theme.PANEL)
        if picture := self._entry.picture:
            self.draw_sprite(canvas, picture, 0, 0)
        self.draw_field(canvas)
        captions: list[Point] = []
        for cue, since in self._cues[::-1]:
            age, (x, y) = self._age - since, self.to_screen(cue.x, cue.y)
            if (share := age / _SPARK) < 1:
                canvas.disc(x, y, 4 + 12 * share, faded(Theme.BRIGHT, 1 - share), thickness=2)
            x, y = max(24, min(canvas.width - 24, x)), max(32, y - 26 - 20 * age)
            clear = all(
                abs(x - other_x) > 46 or abs(y - other_y) > 12 for other_x, other_y in captions
            )
            if cue.text and age < _CAPTION and clear and not self._over:
                canvas.text(cue.text, x, y, Theme.BRIGHT, align="centre")
                captions.append((x, y))

    def _status(self, seat: int) -> str:
        match, entry = self.world.resource(Match), self._entry
        if match.goal and match.teams[seat] != (entry.scorers == "three"):
            return "Dodging" if match.teams[seat] else "On guard"
        return counted(scores_of(self.world)[seat], "point")

    def _remark(self, seat: int) -> str:
        status = self._status(seat)
        return status if status[0].isdigit() else ""

    def _news(self) -> str:
        match, totals = self.world.resource(Match), team_scores(self.world)
        left = math.ceil((match.length - max(0, match.clock)) * TICK)
        clock = f"{max(0, left)} s" if left > 0 or self._over else "Sudden death!"
        if match.goal:
            return f"{max(totals)} of {match.goal}      {clock}"
        if len(self._sides()) > 1:
            first, second = widgets.TEAM_NAMES
            return f"{first} {totals[0]} : {totals[1]} {second}      {clock}"
        return clock
