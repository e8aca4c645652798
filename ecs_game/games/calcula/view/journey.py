"""The view of a sitting of the Journey: the camp and its map, the forks, and the fights."""

import math

from ecs_game.api.teaching import Question
from ecs_game.api.view import Box, Canvas, Confetti, Play, Summary, Theme, faded
from ecs_game.games.calcula.desk import Desk, Settled
from ecs_game.games.calcula.journey import commands, tricks
from ecs_game.games.calcula.journey.content import Spell
from ecs_game.games.calcula.journey.state import (
    Sitting,
    Stage,
    companion_of,
    foe_of,
    full_hearts,
    hero_sprite,
    lands,
    place_of,
    stars,
)
from ecs_game.games.calcula.learning.estimate import PLACEMENT_QUESTIONS
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.view import panels
from ecs_game.games.calcula.view.battle import Blow, Bout
from ecs_game.games.calcula.view.lesson import CLEAR, LessonView
from ecs_game.games.calcula.view.offers import Offer
from ecs_game.games.calcula.view.scenery import draw_scenery, draw_standing

_OWL = "calcula:owl_portrait"
_MAP, _SEA = (250, 140), (47, 77, 158)
_MENU_WIDTH = 136  # px
_IN_CAMP = (Stage.LOOK, Stage.FRIENDS, Stage.GEAR)


class JourneyView(LessonView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._confetti, self._middle = Confetti(self.shell), 0.0
        self._bout, self._hearts = self._bout_now(), self._sitting.hearts

    @property
    def _sitting(self) -> Sitting:
        return self.world.resource(Sitting)

    @property
    def takes_back(self) -> bool:
        return super().takes_back or self._sitting.stage in _IN_CAMP

    def question(self) -> Question | None:
        return super().question() if commands.is_asking(self.world) else None

    def stage(self) -> object:
        return self._sitting.stage

    def choices(self) -> list[Offer]:
        chosen = self.question() and commands.spell_title(self.world).casefold()
        return [
            Offer(
                "• " * (pick.command == chosen) + pick.label, pick.command, pick.sprite, pick.detail
            )
            for pick in commands.picks(self.world)
        ]

    def spare_key(self) -> Offer:
        return Offer("Hint", "hint") if self._sitting.fight else CLEAR

    def for_letter(self, letter: str) -> str | None:
        if not self._sitting.fight:
            return None
        spells = [pick.command for pick in commands.picks(self.world)[:-1]]
        following = spells[
            (spells.index(commands.spell_title(self.world).casefold()) + 1) % len(spells)
        ]
        return {"h": "hint", "c": "camp", "s": following}.get(letter)

    def blow_for(self, settled: Settled) -> Blow:
        colour = self.world.catalog.get(Spell, self._sitting.spell).colour
        colours = colour, Theme.TEXT, colour
        return Blow(self._bout, settled.question, settled.given, settled.amount, colours)

    def notes(self) -> list[str]:
        sitting, desk = self._sitting, self.world.resource(Desk)
        if sitting.stage is Stage.PLACEMENT:
            done = self.world.resource(Pupil).estimate.placement_answers
            return [f"Question {done + 1} of {PLACEMENT_QUESTIONS}."]
        if sitting.stage is Stage.FIGHT and sitting.fight:
            rule = tricks.reminder(self.world, sitting.fight)
            return [] if desk.hinted else [rule or "H gives a hint, and S changes your spell."]
        offers = self.offers()
        goal = commands.goal_of(self.world) if sitting.stage in (Stage.CAMP, Stage.FORK) else ""
        return [offers.all[offers.focus].detail or goal]

    def _bout_now(self) -> Bout:
        world, sitting, friend = self.world, self._sitting, companion_of(self.world)
        backdrop, hero = place_of(world).land.backdrop, (hero_sprite(world), 1)
        if (fight := sitting.fight) is None:
            return Bout(backdrop, hero, (_OWL, 1), "", 0, 0)
        foe = foe_of(world, fight)
        numbers = fight.health, fight.most, fight.shielded, sitting.warded
        return Bout(
            backdrop, hero, (foe.portrait, 1), foe.title, *numbers, friend.sprite if friend else ""
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._confetti.update(seconds)
        if not self.battle.blow:
            self._bout, self._hearts = self._bout_now(), self._sitting.hearts
            music = "boss" if place_of(self.world).at_boss else "battle"
            calm = "overworld" if self._sitting.stage in (Stage.FORK, Stage.CAMP) else "shop"
            self.shell.audio.play_music(f"calcula:{music if self.stage() is Stage.FIGHT else calm}")

    def on_cue(self, cue: str) -> None:
        super().on_cue(cue)
        if cue == "level_up":
            self._confetti.burst(self._middle, 60)

    def draw_picture(self, canvas: Canvas, area: Box) -> None:
        self._middle, stage = canvas.width / 2, self._sitting.stage
        if self.battle.blow or self.question():
            self.draw_cards(canvas, self.battle.draw(canvas, area, self._bout))
            self.battle.draw_magic(canvas)
        elif stage is Stage.CAMP:
            self._draw_map(canvas, area)
        elif stage is Stage.FORK:
            self._draw_fork(canvas, area)
        else:
            self._draw_list(canvas, area)
        self._confetti.draw(canvas)
        self._draw_status(canvas)

    def _draw_status(self, canvas: Canvas) -> None:
        blow, place = self.battle.blow, place_of(self.world)
        hearts = self._hearts - (blow.amount if blow and blow.landed and not blow.right else 0)
        panels.draw_status_bar(canvas)
        for heart in range(most := full_hearts(self.world)):
            tint = (255, 255, 255) if heart < hearts else (70, 70, 90)
            canvas.sprite("calcula:heart", 11 + 13 * heart, 10, tint=tint)
        canvas.sprite("calcula:star", x := 22 + 13 * most, 10)
        end = x + 10 + canvas.text(str(stars(self.world)), x + 10, 3, Theme.BRIGHT)
        words = canvas.shorten(f"{place.land.title}: {place.stop}", canvas.width - end - 36)
        canvas.text(words, canvas.width - 22, 3, Theme.MUTED, align="right")

    def _draw_map(self, canvas: Canvas, area: Box) -> None:
        room, place = canvas.width - _MENU_WIDTH - 4, place_of(self.world)
        zoom = 2 if room >= 2 * _MAP[0] and area.height >= 2 * _MAP[1] - 30 else 1
        left, top = (room - _MAP[0] * zoom) // 2, area.y + (area.height - _MAP[1] * zoom) // 2
        canvas.rect(*area, _SEA)
        canvas.sprite("calcula:journey_map", left, top, scale=zoom)
        for number, land in enumerate(lands(self.world)):
            x, y = left + land.at[0] * zoom, top + land.at[1] * zoom
            if number > place.number:
                for dx, dy, radius in ((-12, 1, 16), (10, -4, 20), (-2, 8, 15)):
                    canvas.disc(
                        x + dx * zoom, y + dy * zoom, radius * zoom, faded(Theme.TEXT, 0.55)
                    )
                canvas.sprite("calcula:star", x - 9, y)
                canvas.text(str(land.stars), x + 1, y - 6, Theme.BRIGHT)
            elif number < place.number:
                canvas.sprite("calcula:level", x, y + 4 * zoom, scale=zoom)
            else:
                hop = abs(math.sin(canvas.time * 3)) * 3
                canvas.sprite(
                    hero_sprite(self.world), x - 2 * zoom, y + 7 * zoom - hop, scale=zoom / 3
                )
                share = place.fight / place.fights
                canvas.bar(x - 18 * zoom, y + 11 * zoom, 36 * zoom, 7, share, Theme.GOOD)
        if not self.run_is_over:
            self._draw_menu(canvas, Box(room, area.y, _MENU_WIDTH, area.height))

    def _draw_menu(self, canvas: Canvas, area: Box, columns: int = 1) -> None:
        offers = self.offers()
        rows = -(-len(offers.all) // columns)
        pitch, width = min(22, int(area.height - 4) // rows), area.width // columns
        top = area.y + (area.height - rows * pitch) // 2
        for index in range(len(offers.all)):
            column, row = divmod(index, rows)
            offers.button(
                canvas, index, Box(area.x + column * width, top + row * pitch, width, pitch)
            )

    def _draw_fork(self, canvas: Canvas, area: Box) -> None:
        zoom, floor = draw_scenery(canvas, self._bout.backdrop, area)
        offers = self.offers()
        *foes, _ = offers.all
        gap = min(canvas.width // 3, 130 * zoom)
        places = [canvas.width // 2 + gap * step for step in ((0, 1) if foes[1:] else (0.6,))]
        draw_standing(canvas, hero_sprite(self.world), canvas.width // 2 - gap, floor, zoom)
        for index, (foe, x) in enumerate(zip(foes, places, strict=True)):
            draw_standing(canvas, foe.icon, x, floor, zoom, flip=True)
            offers.hotspot(canvas, index, Box(x - 45 * zoom, area.y, 90 * zoom, area.height))
            offers.button(canvas, index, Box(x - 52, area.y + 6, 104, 20))
        offers.button(canvas, len(foes), Box(canvas.width // 2 - gap - 26, area.y + 6, 52, 20))

    def _draw_list(self, canvas: Canvas, area: Box) -> None:
        zoom, floor = draw_scenery(canvas, self._bout.backdrop, area)
        offers, stage = self.offers(), self._sitting.stage
        columns = 2 if stage is Stage.GEAR else 1
        left = (canvas.width - 146 * columns + 96 * zoom) // 2
        icon = offers.all[offers.focus].icon
        shown = {Stage.GRADE: _OWL, Stage.FRIENDS: icon}.get(stage) or hero_sprite(self.world)
        draw_standing(canvas, shown, left - 48 * zoom, floor, zoom)
        if stage is Stage.GEAR and icon:
            canvas.sprite(icon, left - 48 * zoom, floor - 100 * zoom, scale=2)
        self._draw_menu(canvas, Box(left, area.y, 146 * columns, area.height), columns)

    def summary(self) -> Summary:
        desk, sitting = self.world.resource(Desk), self._sitting
        self.shell.audio.play("daedalus:victory")
        rows = [
            ("Right at the first try", f"{desk.right} of {desk.asked}"),
            ("Fights won", str(sitting.victories)),
            ("New stars", str(stars(self.world) - sitting.stars_before)),
        ]
        return Summary("Enough for today!", rows)
