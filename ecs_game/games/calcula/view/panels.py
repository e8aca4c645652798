"""The status bar, the text box, the shop, the inventory and the story."""

from collections.abc import Sequence

from ecs_game.api import Health, Outcome, World
from ecs_game.api.view import Box, Canvas, Rgba, Theme, faded
from ecs_game.games.calcula.rules import Line
from ecs_game.games.calcula.state import (
    Quest,
    Screen,
    experience_for,
    monsters,
    region_of,
    wizard_of,
)
from ecs_game.games.calcula.view import typeset
from ecs_game.games.calcula.view.widgets import Offers, draw_scenery, draw_shadow, portrait_of

STATUS_HEIGHT = 20  # px
_MARGIN = 11  # px, inside the text box
_MOST_LINES = 6


def draw_status(canvas: Canvas, world: World, health: float) -> None:
    wizard = wizard_of(world)
    most = world.require(world.resource(Quest).hero, Health).maximum
    canvas.rect(0, 0, canvas.width + 1, STATUS_HEIGHT, Theme.PANEL)
    canvas.rect(0, STATUS_HEIGHT - 1, canvas.width + 1, 1, Theme.EDGE)
    canvas.sprite("calcula:heart", 11, 10)
    canvas.bar(20, 3, 76, 13, health / most, Theme.HEALTH)
    canvas.rect(21, 12, 74 * min(1.0, health / most - 1), 3, Theme.BRIGHT)
    canvas.text(f"{health:.0f}/{most:.0f}", 58, 3, align="centre")
    canvas.sprite("calcula:coin", 108, 10)
    canvas.text(str(wizard.gold), 117, 3, Theme.BRIGHT)
    canvas.sprite("calcula:level", 152, 10)
    canvas.text(f"Lv {wizard.level}", 161, 3)
    start, goal = (experience_for(world, wizard.level + step) for step in (0, 1))
    canvas.bar(191, 3, 84, 13, (wizard.experience - start) / (goal - start), (53, 122, 66))
    canvas.text(f"XP {wizard.experience}/{goal}", 233, 3, align="centre")
    canvas.sprite("calcula:spark", 289, 10)
    boost = f" +{wizard.boost}" if wizard.boost else ""
    canvas.text(f"Damage {wizard.damage}{boost}", 299, 3, Theme.BRIGHT if boost else Theme.TEXT)
    if canvas.width >= 600:
        place = region_of(world).title.removeprefix("the ")
        words = f"{place}: {len(monsters(world))} left"
        canvas.text(words, canvas.width - 22, 3, Theme.MUTED, align="right")


def lay_out(canvas: Canvas, texts: Sequence[tuple[str, Rgba]]) -> list[tuple[str, Rgba]]:
    width = canvas.width - 2 * _MARGIN
    lines = [(line, colour) for text, colour in texts if text for line in canvas.wrap(text, width)]
    return lines[:_MOST_LINES]


def text_box_height(lines: int) -> int:
    return 12 * max(lines, 3) + 32


def draw_text_box(
    canvas: Canvas, lines: Sequence[tuple[str, Rgba]], advice: str, typed: str | None
) -> None:
    """The last line is the command line if something is being typed, and else the advice."""
    height = text_box_height(len(lines))
    top = canvas.height - height
    canvas.rect(0, top, canvas.width + 1, height + 1, Theme.INK)
    canvas.panel(0, top, canvas.width, height)
    for number, (line, colour) in enumerate(lines):
        typeset.draw_line(canvas, line, _MARGIN, top + 8 + 12 * number, colour)
    y = canvas.height - 21
    if typed is not None:
        canvas.rect(_MARGIN - 3, y - 1, canvas.width - 2 * _MARGIN + 6, 15, Theme.INK)
        while canvas.measure(typed) > canvas.width - 2 * _MARGIN - 14:
            typed = typed[1:]
        end = canvas.text(f"> {typed}", _MARGIN, y, Theme.BRIGHT)
        if canvas.time % 1 < 0.6:
            canvas.rect(_MARGIN + end + 2, y + 2, 1, 9, Theme.TEXT)
        if not typed:
            canvas.text(advice, _MARGIN + 16, y, Theme.MUTED)
    else:
        canvas.text(advice, _MARGIN, y, Theme.MUTED)


def draw_goods(canvas: Canvas, world: World, area: Box, offers: Offers) -> None:
    """The shop or the inventory: a portrait, and beside it a list that scrolls."""
    quest = world.resource(Quest)
    own = quest.screen is Screen.INVENTORY
    backdrop = region_of(world).backdrop if own else "calcula:shop_backdrop"
    zoom, floor = draw_scenery(canvas, backdrop, area)
    sprite, enlarged = portrait_of(world, quest.hero if own else quest.other)
    width = 280 if canvas.width < 560 else 310
    left = (canvas.width - width + 104 * zoom) // 2
    draw_shadow(canvas, left - 52 * zoom, floor, 44, zoom)
    canvas.sprite(sprite, left - 52 * zoom, floor, scale=zoom * enlarged)
    if quest.screen is Screen.ENCOUNTER:
        offers.row(canvas, left + width // 2, area.y + area.height // 2, 22)
        return

    count, pitch = len(offers.all) - 1, 22 if area.height > 200 else 18
    shown = max(1, min(count, int(area.height - 38) // pitch))
    first = max(0, min(offers.focus, count - 1)) // shown * shown
    height = shown * pitch + 36
    top = area.y + (area.height - height) // 2
    canvas.panel(left, top, width, height)
    title = "Inventory" if own else "For sale"
    more = f"  {first + 1}–{min(count, first + shown)} of {count} →" if shown < count else ""
    next_page = first + shown if first + shown < count else 0
    canvas.hotspot(Box(left + 10, top + 7, 160, 17), lambda: offers.hover(next_page))
    canvas.text(title + more, left + 12, top + 9, Theme.ACCENT)
    offers.button(canvas, count, Box(left + width - 58, top + 7, 48, 17))
    if not count:
        canvas.text("Empty. Penny's Shop can help!", left + 12, top + 28, Theme.MUTED)
    for index in range(first, min(count, first + shown)):
        offer = offers.all[index]
        box = Box(left + 10, top + 27 + (index - first) * pitch, width - 20, pitch)
        colour, y = offers.frame(canvas, index, box), box.y + (pitch - 13) // 2
        canvas.text(str(index + 1), box.x + 9, y, Theme.MUTED, align="centre")
        canvas.sprite(offer.icon, box.x + 26, box.y + pitch // 2)
        canvas.text(offer.label, box.x + 39, y, colour, max_width=box.width - 164)
        canvas.text(offer.detail, box.x + box.width - 120, y, Theme.GOOD, max_width=80)
        if offer.price is not None:
            colour = Theme.BRIGHT if offer.price <= wizard_of(world).gold else Theme.FAINT
            canvas.text(str(offer.price), box.x + box.width - 18, y, colour, align="right")
            canvas.sprite("calcula:coin", box.x + box.width - 10, box.y + pitch // 2)


def draw_story(canvas: Canvas, world: World, area: Box, line: Line, heading: str) -> None:
    zoom, floor = draw_scenery(canvas, region_of(world).backdrop, area)
    hero, enlarged = portrait_of(world, world.resource(Quest).hero)
    middle = canvas.width // 2
    cast = [(hero, middle, enlarged)]
    if line.portrait != hero:
        cast = [(hero, middle - 56 * zoom, enlarged), (line.portrait, middle + 56 * zoom, 1)]
    for sprite, x, size in cast:
        draw_shadow(canvas, x, floor, 44, zoom)
        canvas.sprite(sprite, x, floor, scale=zoom * size, flip=x > middle)
    canvas.rect(0, area.y + 4, canvas.width + 1, 26, faded(Theme.INK, 0.5))
    canvas.text(heading, middle, area.y + 4, Theme.BRIGHT, align="centre", scale=2)


def draw_end(canvas: Canvas, world: World, area: Box) -> None:
    """After a win the whole cast takes a bow; after a loss the owl keeps watch."""
    won = world.outcome == Outcome.WON
    backdrop = "calcula:meadow_backdrop" if won else region_of(world).backdrop
    zoom, floor = draw_scenery(canvas, backdrop, area)
    cast = (("shopkeeper", -120), ("count_zero", 112), ("owl", 40), ("wizard", -40))
    for name, offset in cast if won else (("owl", 0),):
        x = canvas.width // 2 + offset * zoom
        draw_shadow(canvas, x, floor, 44, zoom)
        canvas.sprite(f"calcula:{name}_portrait", x, floor, scale=zoom, flip=offset > 0)
