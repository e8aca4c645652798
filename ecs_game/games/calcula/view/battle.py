"""Draws two fighters, and plays out each answer between them."""

import math
from dataclasses import dataclass

from ecs_game.api.teaching import Question
from ecs_game.api.view import Box, Canvas, Confetti, Rgba, Shell, Theme, draw_gauge
from ecs_game.games.calcula.view.scenery import draw_scenery, draw_shadow, draw_shield

_IMPACT, _BLOW_ENDS, _FALL_ENDS = 0.32, 0.85, 1.7  # seconds after an answer
_MAGIC: tuple[Rgba, ...] = ((107, 214, 184), (201, 241, 255), Theme.BRIGHT)


@dataclass(frozen=True)
class Bout:
    """What is shown of a fight, kept because a beaten monster leaves the world at once."""

    backdrop: str
    hero: tuple[str, int]
    """A sprite, and how much to enlarge it."""
    foe: tuple[str, int]
    title: str
    health: float
    most: float
    shielded: bool = False
    warded: bool = False
    friend: str = ""


@dataclass
class Blow:
    """An answer that is being played out."""

    bout: Bout
    question: Question
    given: int | None
    amount: float = 0.0
    colours: tuple[Rgba, ...] = _MAGIC
    hero_falls: bool = False
    age: float = 0.0
    burst: bool = False

    @property
    def right(self) -> bool:
        return self.given == self.question.answer

    @property
    def fells(self) -> bool:
        return self.right and 0 < self.bout.health <= self.amount

    @property
    def landed(self) -> bool:
        return self.age >= _IMPACT

    @property
    def finished(self) -> bool:
        return self.age >= (_FALL_ENDS if self.fells else _BLOW_ENDS)


class Battle:
    def __init__(self, shell: Shell) -> None:
        self.blow: Blow | None = None
        self._shell = shell
        self._confetti = Confetti(shell)
        self._xs, self._floor, self._zoom = (0, 0), 0.0, 1

    def begin(self, blow: Blow) -> None:
        self.blow = blow
        self._shell.audio.play("calcula:correct" if blow.right else "calcula:wrong")

    def update(self, seconds: float) -> None:
        self._confetti.update(seconds)
        if blow := self.blow:
            landed = blow.landed
            blow.age += seconds
            if blow.landed and not landed:
                self._shell.audio.play("calcula:hit" if blow.right else "calcula:hurt")

    def draw(self, canvas: Canvas, area: Box, bout: Bout) -> Box:
        """Returns the column between the fighters. Fill it, and then call `draw_magic`."""
        zoom, self._floor = draw_scenery(canvas, bout.backdrop, area)
        width = max(176, min(250, canvas.width - 190 * zoom))
        middle = canvas.width // 2 - 16 * zoom
        side = min(canvas.width - middle - width // 2, 140 * zoom) // 2
        self._xs, self._zoom = (middle - width // 2 - 42 * zoom, middle + width // 2 + side), zoom
        self._draw_fighters(canvas, bout)
        if bout.most:
            self._draw_health(canvas, bout, self._xs[1], area.y + 3)
        return Box(middle - width // 2, area.y + 4, width, area.height - 8)

    def _draw_fighters(self, canvas: Canvas, bout: Bout) -> None:
        blow, xs, floor, zoom = self.blow, self._xs, self._floor, self._zoom
        clips, shifts, time = ["idle", "idle"], [0.0, 0.0], None
        if blow and bout.most and (blow.fells or blow.hero_falls or not blow.finished):
            striker = 0 if blow.right else 1
            clips[striker] = "attack" if blow.age < 2 * _IMPACT else "idle"
            lunge = math.sin(min(1.0, blow.age / (2 * _IMPACT)) * math.pi)
            shifts[striker] = lunge * zoom * (-14 if striker else 5)
            if blow.landed and blow.amount:
                time = blow.age - _IMPACT
                clips[1 - striker] = "death" if blow.fells or blow.hero_falls else "hurt"
                shifts[1 - striker] = math.sin(time * 45) * 4 * zoom * max(0.0, 1 - time * 3)
        for index, (sprite, enlarged) in enumerate((bout.hero, bout.foe)):
            x = xs[index] + shifts[index]
            if clips[index] == "death" and (time or 0) > 0.65:
                continue
            draw_shadow(canvas, x, floor, 60 if index else 40, zoom)
            canvas.sprite(
                sprite, x, floor, clips[index], time=time, scale=zoom * enlarged, flip=index == 1
            )
        if bout.friend:
            canvas.sprite(bout.friend, xs[0] - 24 * zoom, floor + 6 * zoom, scale=zoom / 2)
        if bout.shielded:
            draw_shield(canvas, xs[1], floor - 46 * zoom, 56, zoom)
        if bout.warded:
            canvas.disc(xs[0], floor - 40 * zoom, 44 * zoom, _MAGIC[1], thickness=zoom, arc=120)

    def _draw_health(self, canvas: Canvas, bout: Bout, x: int, y: float) -> None:
        health, blow = bout.health, self.blow
        if blow and blow.right:
            health = max(0.0, health - blow.amount * min(1.0, max(0.0, blow.age - _IMPACT) * 4))
        canvas.text(bout.title, x, y, align="centre")
        draw_gauge(canvas, Box(x - 45, y + 13, 90, 12), health, bout.most, Theme.HEALTH)

    def draw_magic(self, canvas: Canvas) -> None:
        if self.blow and self.blow.bout.most:
            self._draw_spell(canvas, self.blow, self._zoom)
        self._confetti.draw(canvas)

    def _draw_spell(self, canvas: Canvas, blow: Blow, zoom: int) -> None:
        source, target = self._xs if blow.right else self._xs[::-1]
        colours = blow.colours if blow.right else (Theme.BAD, Theme.ACCENT, Theme.HEALTH)
        chest = self._floor - 42 * zoom
        if not blow.landed:
            for trail in range(7, -1, -1):
                share = max(0.1, blow.age / _IMPACT - trail * 0.03)
                x, y = source + (target - source) * share, chest - 20 * zoom * (1 - share)
                canvas.disc(x, y, (6 - trail * 0.6) * zoom, colours[trail % 3])
            return
        if not blow.burst:
            blow.burst = True
            self._confetti.burst(target, chest, 70 if blow.fells else 26, colours)
        if (since := blow.age - _IMPACT) < 0.2:
            canvas.disc(target, chest, 8 + since * 120 * zoom, colours[1], thickness=2)
        if not blow.finished:
            y = chest - 38 * zoom - min(since, 0.3) * 60 * zoom
            words = f"−{blow.amount:.0f}" if blow.amount else "0"
            canvas.text(words, target, y, Theme.BRIGHT, align="centre", scale=zoom + 1)
