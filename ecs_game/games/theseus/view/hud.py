"""The pieces of the heads-up display."""

import math

from ecs_game.api import (
    AI,
    Health,
    Mana,
    Mood,
    Movement,
    Weapon,
    World,
    statuses,
)
from ecs_game.api.view import Box, Canvas, Theme, draw_gauge, faded
from ecs_game.games.theseus.bosses import Boss

MARGIN = 6
VITALS_WIDTH = 114
BONUSES_WIDTH = 160  # px: the most that `draw_bonuses` takes
_COUNTERS_WIDTH = 90
_LOW_HEALTH = 0.3
_MAX_BOSS_BARS = 3


def draw_vitals(canvas: Canvas, world: World, hero: int, x: float, y: float) -> Box:
    """Like the other pieces, it returns what it covers."""
    health, mana = world.require(hero, Health), world.require(hero, Mana)
    beat = health.current < _LOW_HEALTH * health.maximum and canvas.time % 0.7 < 0.15
    canvas.sprite("theseus:icon_heart", x + 5, y + 6 - beat)
    draw_gauge(canvas, Box(x + 14, y, 100, 12), health.current, health.maximum, Theme.HEALTH)
    canvas.sprite("theseus:icon_mana", x + 5, y + 20)
    spendable = math.floor(mana.current)
    draw_gauge(canvas, Box(x + 14, y + 14, 100, 12), spendable, mana.maximum, Theme.MANA)
    if active := [id.split(":")[1].replace("_", " ").capitalize() for id in statuses(world, hero)]:
        canvas.text(", ".join(active), x + 14, y + 27, Theme.GOOD, max_width=100)
    return Box(x, y, VITALS_WIDTH, 39 if active else 26)


def draw_bonuses(canvas: Canvas, world: World, hero: int, bottom: float) -> Box:
    weapon = world.require(hero, Weapon)
    bonuses = {
        "theseus:ranged_eye": weapon.ranged_bonus,
        "theseus:sword_cutler": weapon.melee_bonus,
        "theseus:wings": world.require(hero, Movement).bonus,
    }
    x = canvas.width - MARGIN
    for icon, bonus in bonuses.items():
        if bonus:
            x -= canvas.text(f"+{bonus:.0%}", x, bottom - 14, align="right") + 10
            canvas.sprite(icon, x, bottom - 8, time=0)
            x -= 14
    return Box(x, bottom - 16, canvas.width - x, 16)


def draw_boss_bars(canvas: Canvas, world: World) -> Box:
    awake = [
        (boss, health)
        for _, boss, mind, health in world.query(Boss, AI, Health)
        if mind.mood != Mood.DORMANT
    ]
    width = min(240, canvas.width - 2 * (VITALS_WIDTH + 3 * MARGIN))
    for number, (boss, health) in enumerate(awake[:_MAX_BOSS_BARS]):
        if number == 0:
            title = boss.title + (f" ×{len(awake)}" if len(awake) > 1 else "")
            canvas.text(
                title, canvas.width / 2, MARGIN - 2, Theme.BRIGHT, align="centre", max_width=width
            )
        top = MARGIN + 11 + 9 * number
        share = health.current / health.maximum
        canvas.bar((canvas.width - width) // 2, top, width, 8, share, Theme.HEALTH)
    height = MARGIN + 11 + 9 * min(len(awake), _MAX_BOSS_BARS) if awake else 0
    return Box((canvas.width - width) // 2, 0, width, height)


def draw_counter(canvas: Canvas, icon: str, text: str, line: int, top: float = MARGIN) -> Box:
    """One of the figures down the right edge."""
    y = top + 13 * line
    width = canvas.measure(text)
    backing = width + (20 if icon else 6)
    canvas.rect(canvas.width - MARGIN + 3 - backing, y, backing, 13, faded(Theme.INK, 0.6))
    canvas.text(text, canvas.width - MARGIN, y, align="right")
    if icon:
        canvas.sprite(icon, canvas.width - MARGIN - width - 9, y + 6)
    return Box(canvas.width - _COUNTERS_WIDTH, 0, _COUNTERS_WIDTH, y + 13)


def draw_speech(
    canvas: Canvas, text: str, speaker: str, portrait: str, shown: int | None = None
) -> Box:
    """A panel at the foot of the screen; `shown` is how many letters have appeared."""
    width = min(380, canvas.width - 12)
    lines = canvas.wrap(text, width - (78 if portrait else 24))[:10]
    height = max(68, 12 * len(lines) + 32)
    left, top = (canvas.width - width) // 2, canvas.height - height - MARGIN
    canvas.panel(left, top, width, height)
    if portrait:
        canvas.sprite(portrait, left + 34, top + 34)
    left += 66 if portrait else 12
    canvas.text(speaker, left, top + 9, Theme.ACCENT)
    remaining = len(text) if shown is None else shown
    for number, line in enumerate(lines):
        canvas.text(line[: max(0, remaining)], left, top + 22 + 12 * number)
        remaining -= len(line) + 1
    return Box((canvas.width - width) // 2, top, width, height)
