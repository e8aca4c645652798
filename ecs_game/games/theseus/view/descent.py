"""The Descent in the window."""

import math

from ecs_game.api import AI, TICK_RATE, InputError, Outcome, Position, Spawner, World
from ecs_game.api.view import Button, Canvas, Item, Nav, Play, Summary, Theme
from ecs_game.games.theseus.boons.build import boons_taken
from ecs_game.games.theseus.boons.effects import GoldFound
from ecs_game.games.theseus.bosses import Boss, BossPhaseEntered, BossWoke
from ecs_game.games.theseus.descent import chronicle
from ecs_game.games.theseus.descent.dealing import fixture_near
from ecs_game.games.theseus.descent.heroes import hero_id
from ecs_game.games.theseus.descent.props import PropStruck
from ecs_game.games.theseus.descent.run import seconds_played
from ecs_game.games.theseus.descent.slams import Slammed
from ecs_game.games.theseus.descent.state import (
    Descent,
    Door,
    RoomCleared,
    Ware,
    WareTaken,
    region_of,
    room_of,
    rules_of,
)
from ecs_game.games.theseus.hero import hero_of
from ecs_game.games.theseus.rules import CutsceneScript, Line
from ecs_game.games.theseus.tally import RunEnded, Tally, clock_text
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.arenas import ArenaView
from ecs_game.games.theseus.view.chronicle import killer_name
from ecs_game.games.theseus.view.coach import WITH_A_DODGE
from ecs_game.games.theseus.view.cutscenes import Cutscene, draw_dawn
from ecs_game.games.theseus.view.fixtures import draw_fixture, draw_signs

_BEFORE_REMARKS = 1.1  # seconds after the run's end
_MAX_ACHIEVEMENTS_SHOWN = 3
_CLAY = (187, 145, 97)


class DescentView(ArenaView):
    lessons = WITH_A_DODGE

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._entered_at: int | None = None
        self._news = chronicle.Homecoming()
        self._remarks: Cutscene | None = None
        self._over_for = 0.0
        watch = play.simulation.watch
        watch(RoomCleared, self._cleared)
        watch(BossWoke, self._boss_woke)
        watch(BossPhaseEntered, self._phase_entered)
        watch(GoldFound, self._gold_found)
        watch(WareTaken, lambda world, taken: self.shell.audio.play("theseus:pickup_rare"))
        watch(PropStruck, self._prop_struck)
        watch(Slammed, self._slammed)
        watch(RunEnded, self._write_up)

    @property
    def holding(self) -> bool:
        return bool(
            self._remarks and not self._remarks.finished and self._over_for > _BEFORE_REMARKS
        )

    @property
    def takes_back(self) -> bool:
        return self.holding

    @property
    def cursor(self) -> str:
        return "daedalus:pointer" if self.holding else super().cursor

    def on_nav(self, nav: Nav) -> None:
        if self._remarks and self.holding:
            self._remarks.on_nav(nav)

    def pause_items(self) -> list[Item]:
        def look() -> None:
            self.shell.close(self.shell.scene)
            self.play.open_overlay("theseus:build", self.seat)

        return [Button("Your boons", look)]

    def music(self) -> str:
        region, is_fighting = region_of(self.world), self.world.resource(Descent).phase == "fight"
        return region.boss_music if room_of(self.world).boss and is_fighting else region.music

    def update(self, seconds: float) -> None:
        self._over_for += seconds * self.run_is_over
        if self._remarks and self.holding:
            self._remarks.update(seconds)
            return
        if self._entered_at != self.world.resource(Descent).entered_at:
            self._announce_room()
        super().update(seconds)

    def draw(self, canvas: Canvas) -> None:
        if self._remarks and self.holding:
            self._remarks.draw(canvas)
        else:
            super().draw(canvas)

    def draw_in_air(self, canvas: Canvas) -> None:
        draw_signs(canvas, self.world)

    def draw_progress(self, canvas: Canvas) -> None:
        world, descent, room = self.world, self.world.resource(Descent), room_of(self.world)
        place = f"Room {descent.step + 1} of {len(rules_of(world).steps)}"
        counters = [
            ("", place if descent.step >= 0 else room.title),
            ("", f"{descent.gold} gold"),
        ]
        if descent.phase == "fight" and not room.boss:
            counters.append(("theseus:icon_skull", f"Wave {max(1, descent.wave)}/{room.waves}"))
            if room.challenge:
                left = math.ceil(room.seconds - (world.tick - descent.entered_at) / TICK_RATE)
                going = f"{max(0, left)} s" if room.challenge == "time" else "Unhurt"
                counters.append((room.icon, "Missed" if descent.failed else going))
        for line, (icon, text) in enumerate(counters):
            self.play.reserve(hud.draw_counter(canvas, icon, text, line))
        wanted = {"fight": (AI, Spawner), "reward": (Ware,), "free": (Door,)}[descent.phase]
        places = [at for cls in wanted for _, _, at in world.query(cls, Position)]
        self.point_at(canvas, places, Theme.BAD if descent.phase == "fight" else Theme.GOOD)
        if descent.phase != "fight" and not self.play.paused:
            self._draw_fixture_in_reach(canvas)

    def _draw_fixture_in_reach(self, canvas: Canvas) -> None:
        for seat, player in self.seats.inputs.items():
            hero = hero_of(self.world, seat)
            if hero and (fixture := fixture_near(self.world, hero)):
                key = self.controls.label(player.action("interact"), player.device)
                bottom = canvas.height - self.footer - (64 if canvas.width < 560 else 30)
                self.play.reserve(draw_fixture(canvas, self.world, fixture, key, bottom))
                return

    def sum_up(self) -> Summary:
        world, descent = self.world, self.world.resource(Descent)
        earned = [world.catalog.get(chronicle.Achievement, id) for id in self._news.achievements]
        rows = [
            ("Reached", f"{region_of(world).title}, room {descent.step + 1}"),
            ("Time", clock_text(seconds_played(world))),
            ("Enemies slain", f"{world.resource(Tally).total_kills:,}"),
            ("Boons", str(len(boons_taken(world)))),
            *(("Achievement", each.title) for each in earned[:_MAX_ACHIEVEMENTS_SHOWN]),
        ]
        if unlocked := sum(len(each.unlocks) for each in earned):
            rows.append(("New boons unlocked", str(unlocked)))
        if world.outcome == Outcome.WON:
            return Summary("Victory!", rows[1:])
        return Summary(
            "The thread is cut", [("Felled by", killer_name(world.catalog, descent.killer)), *rows]
        )

    def _announce_room(self) -> None:
        world, descent, room = self.world, self.world.resource(Descent), room_of(self.world)
        if self._entered_at is not None:
            self.shell.audio.play("theseus:stairs")
        self._entered_at = descent.entered_at
        self.shell.fade_in()
        if descent.step == 0 and room.waves:
            self.banner.show(region_of(world).title, region_of(world).motto, 2.4)
        elif room.text:
            self.banner.show(room.title, room.text, 2.4)

    def _write_up(self, world: World, ended: RunEnded) -> None:
        """At once, so that closing the window loses nothing."""
        if self.play.watching:
            return
        named = world.setup.options.get("hero")
        hero = hero_id(named) if named else ""
        try:
            run, figures = chronicle.past_run(world, hero), chronicle.figures_of(world, hero)
            self._news = chronicle.write_up(world.catalog, run, figures)
        except InputError as error:
            self.shell.notify(f"This run is missing from the chronicle. {error}")
        self.shell.notify(" ".join(self._news.notices))
        remarks = (world.catalog.get(chronicle.Remark, id) for id in self._news.remarks)
        lines = tuple(Line(speaker=r.speaker, text=r.text, portrait=r.portrait) for r in remarks)
        picture = draw_dawn if ended.outcome == Outcome.WON else self._draw_the_fall
        self._remarks = Cutscene(self.shell, CutsceneScript(lines=lines), picture)

    def _draw_the_fall(self, canvas: Canvas, seconds: float) -> None:
        self.stage.draw(canvas)
        canvas.dim(min(0.6, seconds))

    def _cleared(self, world: World, cleared: RoomCleared) -> None:
        self.shell.audio.play("daedalus:victory" if room_of(world).boss else "theseus:wave_clear")
        if room_of(world).challenge:
            met = not world.resource(Descent).failed
            self.banner.show("Challenge met" if met else "Challenge missed", seconds=1.4)

    def _boss_woke(self, world: World, woke: BossWoke) -> None:
        self.banner.show(world.require(woke.entity, Boss).title, seconds=1.6)
        self.shell.audio.play("theseus:roar")
        self.stage.shake(5)

    def _phase_entered(self, world: World, entered: BossPhaseEntered) -> None:
        if entered.phase > 1:
            at = world.require(entered.entity, Position)
            self.stage.effects.word("Enraged", at.x, at.y - 64, Theme.BAD, 1.4)
            self.shell.audio.play("theseus:roar")
            self.stage.shake(5)

    def _gold_found(self, world: World, found: GoldFound) -> None:
        self.stage.effects.word(f"+{found.amount} gold", found.x, found.y - 20, Theme.ACCENT, 0.9)
        self.stage.sound("theseus:coins", found.x, found.y)

    def _prop_struck(self, world: World, struck: PropStruck) -> None:
        self.stage.sound(
            "theseus:shatter" if struck.broken else "theseus:block", struck.x, struck.y
        )
        self.stage.effects.particles(struck.x, struck.y - 6, _CLAY, 14 if struck.broken else 4)

    def _slammed(self, world: World, slammed: Slammed) -> None:
        self.stage.sound("theseus:slap", slammed.x, slammed.y, 0.7)
        self.stage.effects.clip("theseus:puff", slammed.x, slammed.y - 6)
        self.stage.shake(2)
