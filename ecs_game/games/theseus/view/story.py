"""The story in the window."""

from ecs_game.api import TICK_RATE, Command, Level, Outcome, Position, World
from ecs_game.api.view import Box, Button, Canvas, Dialog, Nav, Play, Summary, Theme
from ecs_game.games.theseus.bosses import Boss, BossDefeated, BossWoke, Fight
from ecs_game.games.theseus.props import Exit, GatesMoved
from ecs_game.games.theseus.rules import Stage
from ecs_game.games.theseus.story import Story, stage_id
from ecs_game.games.theseus.tally import Tally, clock_text
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.coach import BASICS
from ecs_game.games.theseus.view.cutscenes import Cutscene, draw_dawn, draw_night_run
from ecs_game.games.theseus.view.minimap import SMALL, draw_minimap, draw_whole_map
from ecs_game.games.theseus.view.solo import SoloView
from ecs_game.games.theseus.view.thread import Thread

_LYING_DEAD = 1.5  # seconds before the question


class _Fallen(Dialog):
    def on_nav(self, nav: Nav) -> None:
        self.menu.on_nav(nav)  # there is nothing to go back to


class StoryView(SoloView):
    lessons = BASICS | {"show the way": ("theseus:thread",), "map": ("theseus:map",)}

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._thread = Thread()
        self._cutscene: Cutscene | None = None
        self._is_whole_story = not self.world.setup.map and not play.watching
        if self._is_whole_story and self.world.tick == 0 and self.world.option("stage") == 1:
            self._cutscene = Cutscene(self.shell, "theseus:intro", draw_night_run)
        self._entered_at: int | None = None
        self._dead_for = 0.0
        self._retrying = self._gave_up = self._ending_shown = self._map_open = False
        play.simulation.watch(BossWoke, self._boss_woke)
        play.simulation.watch(BossDefeated, self._boss_defeated)
        play.simulation.watch(GatesMoved, self._gates_moved)

    @property
    def holding(self) -> bool:
        return self._cutscene is not None

    @property
    def takes_back(self) -> bool:
        return self.holding or self._map_open

    @property
    def cursor(self) -> str:
        return "daedalus:pointer" if self.holding else super().cursor

    @property
    def run_is_over(self) -> bool:
        return self.world.outcome == Outcome.WON or self._gave_up

    def commands(self) -> list[Command]:
        if self.controls.tapped("theseus:thread"):
            self._thread.unwind()
            self.shell.audio.play("theseus:thread")
        self._map_open ^= self.controls.tapped("theseus:map")
        retrying, self._retrying = self._retrying, False
        return [Command.of(actions=["retry"])] if retrying else super().commands()

    def on_nav(self, nav: Nav) -> None:
        if self._cutscene:
            self._cutscene.on_nav(nav)
        elif nav is Nav.BACK:
            self._map_open = False

    def update(self, seconds: float) -> None:
        if self.world.outcome == Outcome.WON and self._is_whole_story and not self._ending_shown:
            self._ending_shown = True
            self._cutscene = Cutscene(self.shell, "theseus:ending", draw_dawn)
            self.shell.fade_in()
        self.shell.audio.play_music(self._music())
        if self._cutscene:
            self._cutscene.update(seconds)
            if self._cutscene.finished:
                self._cutscene = None
            else:
                return
        if self._entered_at != self.world.resource(Story).entered_at:
            self._announce_stage()
        super().update(seconds)
        self._thread.update(seconds)
        self._dead_for = self._dead_for + seconds if self.world.outcome == Outcome.LOST else 0.0
        if self._dead_for > _LYING_DEAD and not (
            self._gave_up or self._retrying or self.play.watching
        ):
            self._ask_to_retry()

    def draw(self, canvas: Canvas) -> None:
        if self._cutscene:
            self._cutscene.draw(canvas)
        elif self._ending_shown:
            draw_dawn(canvas, canvas.time)
            self.play.reserve(Box(0, 0, canvas.width, canvas.height))
        else:
            super().draw(canvas)
            if self._map_open:
                draw_whole_map(canvas, self.world, self.hero, self.controls.label("theseus:map"))
                self.play.reserve(Box(0, 0, canvas.width, canvas.height))
                # The game goes on behind the map.
                self.play.reserve(
                    hud.draw_vitals(canvas, self.world, self.hero, hud.MARGIN, hud.MARGIN)
                )

    def draw_on_floor(self, canvas: Canvas) -> None:
        self._thread.draw(canvas, self.world, *self.stage.position_of(self.hero))

    def draw_progress(self, canvas: Canvas) -> None:
        draw_minimap(canvas, self.world, self.hero)
        clock = clock_text(self.world.resource(Story).clock / TICK_RATE)
        self.play.reserve(
            hud.draw_counter(canvas, "theseus:icon_clock", clock, 0, hud.MARGIN + SMALL[1] + 3)
        )
        if self.world.resource(Fight).state == "over":
            stairs = [at for _, _, at in self.world.query(Exit, Position)]
            self.point_at(canvas, stairs, Theme.GOOD)

    def summary(self) -> Summary:
        story, tally = self.world.resource(Story), self.world.resource(Tally)
        rows = [(title, clock_text(ticks / TICK_RATE, exact=True)) for title, ticks in story.splits]
        rows += [
            ("Total time", clock_text(story.clock / TICK_RATE, exact=True)),
            ("Deaths", str(tally.deaths)),
            ("Chests opened", str(tally.chests)),
            *self.tally_rows(),
        ]
        return Summary(
            "Victory" if self.world.outcome == Outcome.WON else "The thread is cut", rows
        )

    def _music(self) -> str | None:
        if self._ending_shown or self._cutscene:
            return "theseus:ending" if self._ending_shown else "theseus:intro"
        if self.world.outcome == Outcome.LOST:
            return None
        stage = self.world.catalog.get(Stage, stage_id(self.world))
        return (
            stage.boss_music if self.world.resource(Fight).state == "raging" else stage.music
        ) or None

    def _announce_stage(self) -> None:
        world, story = self.world, self.world.resource(Story)
        if self._entered_at is not None:
            self.shell.audio.play("theseus:stairs")
        self._entered_at = story.entered_at
        motto = "" if world.setup.map else world.catalog.get(Stage, stage_id(world)).motto
        self.banner.show(world.resource(Level).title, motto, 3.0)
        self.shell.fade_in()

    def _ask_to_retry(self) -> None:
        def answer(*, retry: bool) -> None:
            self._retrying, self._gave_up = retry, not retry
            dialog.close()

        suspend = Button("Save and leave", self.play.leave, hint="Decide another time.")
        items = [
            Button(
                "Retry this stage",
                lambda: answer(retry=True),
                hint="As you entered it. The clock keeps its total.",
            ),
            *([suspend] if self.play.saves else []),
            Button("Give up", lambda: answer(retry=False), hint="End this run."),
        ]
        self._map_open = False
        dialog = _Fallen(self.shell, "You have fallen", items)
        self.shell.audio.play("daedalus:defeat")
        self.shell.push(dialog)

    def _boss_woke(self, world: World, woke: BossWoke) -> None:
        self.banner.show(world.require(woke.entity, Boss).title, seconds=1.8)
        self.shell.audio.play("theseus:roar")
        self.stage.shake(5)

    def _boss_defeated(self, world: World, defeated: BossDefeated) -> None:
        self.banner.show("Boss defeated", "The way to the stairs is open", 3.0)
        self.shell.audio.play("daedalus:victory")

    def _gates_moved(self, world: World, moved: GatesMoved) -> None:
        self.shell.audio.play("theseus:gate_shut" if moved.shut else "theseus:gate_open")
