"""Endless in the window, and what it shares with the other modes that have one life."""

import math
from abc import ABC, abstractmethod

from ecs_game.api import AI, TICK_RATE, Command, Outcome, Position, Spawner, World
from ecs_game.api.view import Canvas, Play, Summary, Theme
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.endless import Endless, WaveBegan, WaveCleared, wave_reached
from ecs_game.games.theseus.tally import clock_text
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.solo import SoloView


class ArenaView(SoloView, ABC):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._mourned = False
        self._final: Summary | None = None

    def commands(self) -> list[Command]:
        if self.run_is_over:  # the arena lives on for a moment, but the score has been taken
            self._final = self.summary()
        return super().commands()

    def summary(self) -> Summary:
        return self._final or self.sum_up()

    @abstractmethod
    def sum_up(self) -> Summary:
        """The run as it stands."""

    def music(self) -> str:
        return "theseus:minotaur" if self.world.query(Boss) else "theseus:arena"

    def update(self, seconds: float) -> None:
        super().update(seconds)
        audio, outcome = self.shell.audio, self.world.outcome
        if outcome == Outcome.RUNNING:
            audio.play_music(self.music() or None)
        elif not self._mourned:
            self._mourned = True
            audio.play_music(None)
            audio.play("daedalus:victory" if outcome == Outcome.WON else "daedalus:defeat")


class EndlessView(ArenaView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        play.simulation.watch(WaveBegan, self._began)
        play.simulation.watch(WaveCleared, self._cleared)

    def draw_progress(self, canvas: Canvas) -> None:
        world = self.world
        self.play.reserve(hud.draw_counter(canvas, "", f"Wave {wave_reached(world)}", 0))
        if rest := self.rest():
            self.play.reserve(
                hud.draw_counter(
                    canvas, "theseus:icon_clock", f"Next in {math.ceil(rest / TICK_RATE)}", 1
                )
            )
        else:
            left = len(world.rows(AI)) + len(world.rows(Spawner))
            self.play.reserve(hud.draw_counter(canvas, "theseus:icon_skull", f"{left} left", 1))
        coming = [at for _, _, at in (*world.query(Spawner, Position), *world.query(AI, Position))]
        self.point_at(canvas, coming, Theme.BAD)

    def rest(self) -> int:
        """Ticks until the next wave."""
        return self.world.resource(Endless).rest

    def sum_up(self) -> Summary:
        time = clock_text(self.world.tick / TICK_RATE)
        return Summary(
            f"Fallen in wave {wave_reached(self.world)}", [("Time", time), *self.tally_rows()]
        )

    def _began(self, world: World, began: WaveBegan) -> None:
        self.banner.show(f"Wave {began.number}", seconds=1.4)
        self.shell.audio.play("theseus:wave_start")
        self.shell.audio.play("theseus:spawn")

    def _cleared(self, world: World, cleared: WaveCleared) -> None:
        self.banner.show("Wave cleared", seconds=1.4)
        self.shell.audio.play("theseus:wave_clear")
