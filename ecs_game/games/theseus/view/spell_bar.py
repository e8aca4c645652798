"""The row of spells and the sword."""

import colorsys
import math
import zlib
from collections.abc import Sequence

from ecs_game.api import Mana, Weapon, WeaponType, World
from ecs_game.api.view import Box, Canvas, Theme, faded
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.spells import spell_title

_SLOT = 25  # px from one to the next
_HALF = 11  # px: half of a slot's picture
_SWORD_GAP = 5
_TITLE = 16  # px above the slots
_MAX_ROWS = 2


def draw_spell_bar(
    canvas: Canvas,
    world: World,
    hero: int,
    keys: Sequence[str],
    room: Box,
    *,
    note: str = "",
    from_right: bool = False,
) -> Box:
    """Draws it in a bottom corner of `room`, and returns what it covers. `keys` are by slot.

    What one row cannot hold goes into two. Beyond that, the page with the chosen spell shows.
    """
    arms, chosen = world.require(hero, Hero), world.require(hero, Weapon).kind
    count, for_sword = len(arms.spells), _SLOT + _SWORD_GAP if arms.sword else 0
    rows, columns = _grid(count, max(1, int(room.width - for_sword) // _SLOT))
    page = arms.spells.index(chosen) // (rows * columns) if chosen in arms.spells else 0
    width = _SLOT * min(columns, count) + for_sword
    left = room.x + room.width - width + _SLOT - 2 * _HALF if from_right else room.x
    bottom = room.y + room.height
    top, first = bottom - 2 * _HALF - _SLOT * (rows - 1), page * rows * columns
    for place, spell in enumerate(arms.spells[first : first + rows * columns]):
        x, y = left + _HALF + _SLOT * (place % columns), top + _HALF + _SLOT * (place // columns)
        _draw_slot(canvas, world, hero, spell, x, y)
        if first + place < len(keys):
            colour = Theme.TEXT if spell == chosen else Theme.MUTED
            canvas.text(keys[first + place], x + _HALF, y + 1, colour, align="right", max_width=20)
    if arms.sword:
        _draw_slot(canvas, world, hero, arms.sword, left + width - _SLOT + _HALF, bottom - _HALF)
    if count > rows * columns:
        note = f"{page + 1}/{math.ceil(count / (rows * columns))}  {note}".strip()
    caption = canvas.shorten(
        spell_title(world.catalog, chosen) if chosen else "", room.width - canvas.measure(note) - 6
    )
    length = canvas.measure(caption) + (6 + canvas.measure(note) if note else 0)
    x = room.x + room.width - length if from_right else room.x
    x += canvas.text(caption, x, top - _TITLE, Theme.BRIGHT) + 6
    if note:
        canvas.text(note, x, top - _TITLE, Theme.MUTED)
    width = max(width, length)
    left = room.x + room.width - width if from_right else room.x
    return Box(left, top - _TITLE, width, bottom - top + _TITLE)


def _grid(count: int, fitting: int) -> tuple[int, int]:
    """Rows and columns, which share the slots evenly among the rows and the pages."""
    rows = min(_MAX_ROWS, math.ceil(count / fitting)) or 1
    pages = math.ceil(count / (rows * fitting)) or 1
    return rows, math.ceil(count / (rows * pages)) or 1


def _draw_slot(canvas: Canvas, world: World, hero: int, kind: str, x: float, y: float) -> None:
    weapon, mana = world.catalog.get(WeaponType, kind), world.require(hero, Mana).current
    is_chosen = kind == world.require(hero, Weapon).kind
    y -= 2 * is_chosen
    canvas.sprite("daedalus:slot_selected" if is_chosen else "daedalus:slot", x, y)
    if weapon.icon:
        canvas.sprite(weapon.icon, x, y)
    else:
        _draw_orb(canvas, weapon, kind, x, y)
    if weapon.mana > mana:  # a shutter that lifts as the mana comes back
        lacking = math.ceil(18 * (1 - mana / weapon.mana))
        canvas.rect(x - 9, y - 9, 18, lacking, faded(Theme.INK, 0.8))


def _draw_orb(canvas: Canvas, weapon: WeaponType, kind: str, x: float, y: float) -> None:
    """For a weapon with no icon: in its shot's glow, or else in a colour that its id gives."""
    red, green, blue = weapon.shot.glow if weapon.shot else (0, 0, 0)
    if not red + green + blue:
        hue = zlib.crc32(kind.encode()) % 360 / 360
        red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.6, 0.95))
    canvas.disc(x, y, 7, Theme.INK)
    canvas.disc(x, y, 6, (red * 3 // 5, green * 3 // 5, blue * 3 // 5))
    canvas.disc(x - 1, y - 1, 4, (red, green, blue))
    canvas.rect(x - 3, y - 3, 2, 2, (255, 255, 255))
