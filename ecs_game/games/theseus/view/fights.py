"""What areas, traits, dodges and boons look and sound like."""

import math

from ecs_game.api import (
    TICK,
    Body,
    Health,
    Player,
    Position,
    WeaponType,
    World,
    to_ticks,
)
from ecs_game.api.view import Canvas, Play, Theme, WorldView, faded
from ecs_game.games.theseus.areas import AFTERGLOW, Area, AreaStruck, Hazard
from ecs_game.games.theseus.boons.build import BoonTaken, Build
from ecs_game.games.theseus.boons.content import Boon, God
from ecs_game.games.theseus.boons.hits import Rescued
from ecs_game.games.theseus.coop import Revived
from ecs_game.games.theseus.dodging import Dodge, Dodged
from ecs_game.games.theseus.traits import Blocked, Elite, Heals

_DANGER = (255, 48, 48)  # as the engine's telegraphs
_MOTE_AREA = 420.0  # px² for each
_MAX_MOTES = 18
_GOLDEN_ANGLE = 2.39996
_FALL_HEIGHT = 150.0  # px
_QUIET = 0.25  # seconds between two sounds of one weapon's areas


class FightEffects:
    def __init__(self, play: Play, stage: WorldView) -> None:
        self._play, self._stage, self._effects = play, stage, stage.effects
        self._heard: dict[str, int] = {}
        watch = play.simulation.watch
        watch(AreaStruck, self._area_struck)
        watch(Blocked, self._blocked)
        watch(Dodged, self._dodged)
        watch(Rescued, self._rescued)
        watch(Revived, self._revived)
        watch(BoonTaken, self._boon_taken)

    def draw_below(self, canvas: Canvas) -> None:
        world = self._play.world
        for entity, hazard, area, age in self._hazards():
            x, y = self._stage.position_of(entity)
            is_hostile = self._is_hostile(hazard)
            if age < 0 and is_hostile:
                progress = (world.tick - hazard.warned_at) / max(
                    1, hazard.starts_at - hazard.warned_at
                )
                canvas.disc(x, y, hazard.radius, faded(_DANGER, 0.3))
                canvas.disc(x, y, 2 * round(hazard.radius * progress / 2), faded(_DANGER, 0.45))
                canvas.disc(x, y, hazard.radius, Theme.BAD, thickness=1)
            elif age >= 0 and area.at != "orbit":
                _draw_strike(canvas, x, y, hazard.radius, area, age, is_hostile)
        for entity, heals in world.query(Heals):
            x, y = self._stage.position_of(entity)
            canvas.disc(x, y, heals.radius, faded(Theme.GOOD, 0.35), thickness=1)
            ripple = 4 * round(heals.radius * (canvas.time % 1) / 4)
            canvas.disc(x, y, ripple, faded(Theme.GOOD, 0.25), thickness=1)
        for entity, _, body in world.query(Elite, Body):
            canvas.disc(
                *self._stage.position_of(entity), body.radius + 5, Theme.ACCENT, thickness=2
            )

    def draw_above(self, canvas: Canvas) -> None:
        world = self._play.world
        for entity, _, area, age in self._hazards():
            x, y = self._stage.position_of(entity)
            if age < 0 and area.falls and (height := -age * _FALL_HEIGHT / 0.4) < _FALL_HEIGHT:
                is_stone = area.falls == "theseus:boulder"
                canvas.sprite(area.falls, x, y - height, angle=0 if is_stone else 90)
            elif 0 <= age <= area.seconds and area.at == "orbit" and area.sprite:
                canvas.sprite(area.sprite, x, y - 6)
        for entity, elite, body in world.query(Elite, Body):
            x, y = self._stage.position_of(entity)
            canvas.text(elite.title, x, y - 26 - 2.6 * body.radius, Theme.ACCENT, align="centre")
        for entity, build in world.query(Build):
            if build.ward:
                x, y = self._stage.position_of(entity)
                canvas.disc(x, y - 8, 15, faded(Theme.TEXT, 0.55), thickness=1)

    def draw_dodges(self, canvas: Canvas, hero: int) -> None:
        """Under his feet, and only while one is coming back."""
        dodge = self._play.world.get(hero, Dodge)
        if dodge and dodge.spent:
            x, y = self._stage.position_of(hero)
            for place in range(dodge.charges):
                share = dodge.charges_left - place
                colour = Theme.TEXT if share >= 1 else Theme.FAINT
                canvas.bar(x - 5 * dodge.charges + 10 * place, y + 7, 10, 4, share, colour)

    def _hazards(self) -> list[tuple[int, Hazard, Area, float]]:
        """Those that show, each with the seconds since its first strike."""
        world, view = self._play.world, self._stage.area
        shown = []
        for entity, hazard, at in world.query(Hazard, Position):
            reach = hazard.radius
            is_near = (
                -reach < at.x - view.x < view.width + reach
                and -reach < at.y - view.y < view.height + reach
            )
            if hazard.radius and is_near and world.tick >= hazard.warned_at:
                area = world.catalog.get(Area, hazard.weapon)
                shown.append((entity, hazard, area, (world.tick - hazard.starts_at) * TICK))
        return shown

    def _is_hostile(self, hazard: Hazard) -> bool:
        heroes = self._play.world.query(Player, Health)
        return all(hazard.team != health.team for _, _, health in heroes)

    def _area_struck(self, world: World, struck: AreaStruck) -> None:
        area = world.catalog.get(Area, struck.weapon)
        if not self._stage.area.holds(struck.x, struck.y) or area.at == "orbit":
            return
        if world.tick - self._heard.get(struck.weapon, -1000) >= to_ticks(_QUIET):
            self._heard[struck.weapon] = world.tick
            self._stage.sound(area.sound, struck.x, struck.y, 0.7)
        if world.catalog.get(WeaponType, struck.weapon).damage and not area.seconds:
            self._effects.particles(struck.x, struck.y, area.colour, 8, 2.5 * struck.radius)
            self._effects.glow(struck.x, struck.y, min(110, 2 * struck.radius), area.colour)
        if area.falls == "theseus:lightning":
            sky = [(struck.x + 6 * (-1) ** step, struck.y - 22 * step) for step in range(4, 0, -1)]
            self._effects.bolt((*sky, (struck.x, struck.y)), area.colour)

    def _blocked(self, world: World, blocked: Blocked) -> None:
        if (at := world.get(blocked.entity, Position)) and self._stage.area.holds(at.x, at.y):
            self._stage.sound("theseus:block", at.x, at.y)
            self._effects.clip("theseus:sparkle", at.x, at.y - 8)

    def _dodged(self, world: World, dodged: Dodged) -> None:
        at = world.require(dodged.entity, Position)
        self._stage.sound("theseus:dodge", at.x, at.y)
        self._effects.clip("theseus:puff", at.x, at.y - 4, on_ground=True)

    def _rescued(self, world: World, rescued: Rescued) -> None:
        word = "Spared" if rescued.from_death else "Warded"
        self._flash(world, rescued.entity, word, Theme.TEXT, "theseus:block")

    def _revived(self, world: World, revived: Revived) -> None:
        self._flash(world, revived.entity, "Revived", Theme.GOOD, "theseus:pickup_rare")

    def _boon_taken(self, world: World, taken: BoonTaken) -> None:
        boon = world.catalog.get(Boon, taken.boon)
        colour = world.catalog.get(God, boon.god).colour
        self._flash(world, taken.entity, boon.title, colour, "theseus:boon")

    def _flash(
        self, world: World, hero: int, word: str, colour: tuple[int, int, int], sound: str
    ) -> None:
        at = world.require(hero, Position)
        self._stage.sound(sound, at.x, at.y)
        self._effects.word(word, at.x, at.y - 28, colour, 1.2)
        self._effects.particles(at.x, at.y - 8, colour, 20, 90, -40)
        self._effects.glow(at.x, at.y, 90, colour)


def _draw_strike(
    canvas: Canvas, x: float, y: float, radius: float, area: Area, age: float, is_hostile: bool
) -> None:
    """The heroes' own are fainter, so that they never hide a warning."""
    fading = min(1.0, max(0.0, 1 - (age - area.seconds) / AFTERGLOW))
    if not area.rest:
        canvas.disc(x, y, radius, faded(area.colour, (0.3 if is_hostile else 0.14) * fading))
    rim = Theme.BAD if is_hostile and area.sprite and age <= area.seconds else area.colour
    canvas.disc(x, y, radius, faded(rim, 0.8 * fading), thickness=1)
    if area.pulls or not area.seconds:
        share = 1 - age * 1.5 % 1 if area.pulls else min(1.0, 0.4 + age * 4)
        canvas.disc(
            x, y, 4 * round(radius * share / 4), faded(area.colour, 0.8 * fading), thickness=2
        )
    count = min(_MAX_MOTES, math.ceil(math.pi * radius * radius / _MOTE_AREA) + 1)
    for place in range(count if area.sprite else 0):
        turn, out = place * _GOLDEN_ANGLE + x, 0.85 * radius * math.sqrt((place + 0.3) / count)
        spot = x + math.cos(turn) * out, y + math.sin(turn) * out + 2
        canvas.sprite(area.sprite, *spot, time=age + place * 0.13, tint=faded(Theme.TEXT, fading))
