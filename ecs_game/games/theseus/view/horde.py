"""The Horde in the window."""

import math

import numpy as np

from ecs_game.api import (
    AI,
    TICK_RATE,
    Health,
    Movement,
    Outcome,
    Position,
    PowerUp,
    Sprite,
    SpriteType,
    World,
)
from ecs_game.api.view import Box, Canvas, Play, Summary, Theme, faded
from ecs_game.games.theseus.boons.build import Build
from ecs_game.games.theseus.boons.content import Boon, God
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.experience import Experience, Gem, GemsGathered, gems_needed
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.horde import Horde, HordeEventBegan, past_events
from ecs_game.games.theseus.rules import MAIN, HordeRules
from ecs_game.games.theseus.tally import Tally, clock_text
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.arenas import ArenaView
from ecs_game.games.theseus.view.coach import BASICS

_GEM, _RICH_GEM = (124, 196, 242), (214, 143, 219)
_DIAMOND = np.array([(0, -1.4), (1, 0), (0, 1.4), (-1, 0)])
_RICH_FROM = 10
_MAX_WEAPONS = 6


class HordeView(ArenaView):
    lessons = {"walk": BASICS["walk"], "dodge": BASICS["sprint"], "aim": BASICS["cast"]}  # noqa: RUF012

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        advice = f"Hold out for {clock_text(self._rules.seconds)}. Gather gems to gain boons"
        self.banner.show("The Horde", advice, 4.0)
        play.simulation.watch(HordeEventBegan, self._event_began)
        play.simulation.watch(GemsGathered, lambda world, _: self.shell.audio.play("theseus:gem"))

    @property
    def _rules(self) -> HordeRules:
        return self.world.catalog.get(HordeRules, MAIN)

    def music(self) -> str:
        pieces = (event.music for event in reversed(past_events(self.world)))
        return next(filter(None, pieces), self._rules.music)

    def draw_on_floor(self, canvas: Canvas) -> None:
        gems = self.world.table(Gem).columns()
        if len(gems):
            is_rich = gems["worth"] >= _RICH_FROM
            middles, sizes = np.column_stack((gems["x"], gems["y"])).round(), 2.2 + 1.3 * is_rich
            for grown, colours in (
                (1.2, Theme.INK),
                (0, np.where(is_rich[:, None], _RICH_GEM, _GEM)),
            ):
                canvas.polygons(
                    middles[:, None] + _DIAMOND * (sizes + grown)[:, None, None], colours
                )

    def draw_in_air(self, canvas: Canvas) -> None:
        """However thick the crowd and the shots, the hero stands over them, in a dark ring."""
        for hero, _, health in self.world.query(Hero, Health):
            x, y = self.stage.position_of(hero)
            canvas.disc(x, y - 8, 16, faded(Theme.INK, 0.7))
            canvas.disc(x, y - 8, 16, Theme.BRIGHT, thickness=1)
            self._draw_hero(canvas, hero, x, y)
            canvas.bar(x - 11, y + 11, 22, 4, health.current / health.maximum, Theme.HEALTH)

    def _draw_hero(self, canvas: Canvas, hero: int, x: float, y: float) -> None:
        world, sprite = self.world, self.world.get(hero, Sprite)
        if sprite is None or not sprite.name:
            return
        way = world.require(hero, Movement)
        side = (
            "side"
            if abs(way.facing_x) >= abs(way.facing_y)
            else "down"
            if way.facing_y > 0
            else "up"
        )
        clip, age = "move" if way.x or way.y else "idle", canvas.time
        if sprite.clip not in ("", "cast") and world.tick <= sprite.until:  # he is always casting
            clip, age = sprite.clip, (world.tick - sprite.since) / TICK_RATE
        if f"{clip}_{side}" in world.catalog.get(SpriteType, sprite.name).clips:
            clip = f"{clip}_{side}"
        canvas.sprite(sprite.name, x, y, clip, time=age, flip=way.facing_x < 0 and side == "side")

    def draw_progress(self, canvas: Canvas) -> None:
        world, experience = self.world, self.world.resource(Experience)
        left = self._rules.seconds - world.resource(Horde).clock / TICK_RATE
        counters = (
            ("theseus:icon_clock", clock_text(math.ceil(max(0.0, left)))),
            ("theseus:icon_skull", f"{world.resource(Tally).total_kills:,}"),
            ("", f"{len(world.rows(AI)):,} alive"),
            ("", f"Level {experience.level}"),
        )
        for line, (icon, text) in enumerate(counters):
            self.play.reserve(hud.draw_counter(canvas, icon, text, line))
        share = experience.gems / gems_needed(self._rules, experience.level)
        canvas.bar(-1, -1, canvas.width + 2, 5, share, _GEM)
        self.play.reserve(self._draw_weapons(canvas, hud.MARGIN + 13 * len(counters) + 4))
        self.point_at(canvas, [at for _, _, at in world.query(PowerUp, Position)], Theme.BRIGHT)
        self.point_at(canvas, [at for _, _, at in world.query(Boss, Position)], Theme.BAD)

    def _draw_weapons(self, canvas: Canvas, top: int) -> Box:
        """Those that fire by themselves, each with a pip for each rank."""
        build, boons = self.world.get(self.hero, Build) or Build(), self.world.catalog.all(Boon)
        held = [(boons[id], rank) for id, rank in build.boons.items() if id in boons]
        weapons = [each for each in held if each[0].on == "timer" and each[0].weapon][:_MAX_WEAPONS]
        right, widest = canvas.width - hud.MARGIN, 0
        for line, (boon, rank) in enumerate(weapons):
            y, colour = top + 12 * line, self.world.catalog.get(God, boon.god).colour
            for pip in range(boon.ranks):
                x = right - 4 * (boon.ranks - pip)
                canvas.rect(x, y + 3, 5, 7, Theme.INK)
                canvas.rect(x + 1, y + 4, 3, 5, colour if pip < rank else Theme.EDGE)
            pips = 4 * boon.ranks + 3
            widest = max(
                widest, pips + canvas.text(boon.title, right - pips, y, colour, align="right")
            )
        return Box(right - widest, top, widest, 12 * len(weapons))

    def sum_up(self) -> Summary:
        horde = self.world.resource(Horde)
        rows = [
            ("Time survived", clock_text(horde.clock / TICK_RATE)),
            ("Level", str(self.world.resource(Experience).level)),
            ("Largest crowd", f"{horde.largest_crowd:,}"),
            *self.tally_rows(),
        ]
        return Summary(
            "You outlasted them" if self.world.outcome == Outcome.WON else "Overrun", rows
        )

    def _event_began(self, world: World, began: HordeEventBegan) -> None:
        self.banner.show(began.title, began.text, 2.6)
        self.shell.audio.play("theseus:wave_start")
