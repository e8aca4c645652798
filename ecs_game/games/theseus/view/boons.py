"""Choosing a boon, and looking at the build."""

from collections import Counter
from functools import partial

from ecs_game.api import Catalog, Health, Mana, Movement, Weapon, World
from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Item,
    Nav,
    Overlay,
    Theme,
    draw_key_hints,
    faded,
    key_names,
)
from ecs_game.games.theseus.boons.build import Build, offer_of
from ecs_game.games.theseus.boons.content import Boon, God
from ecs_game.games.theseus.boons.describing import describe
from ecs_game.games.theseus.hero import Hero, hero_of
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.pages import Page, draw_pages, items_of

_CARDS_FROM = (380, 230)  # px; a smaller share of the screen gets a list
_CARD_WIDTH, _CARD_HEIGHT = 372, 59
_MEDAL_PITCH = 20


def _build_of(world: World, seat: int) -> Build:
    return world.get(hero_of(world, seat), Build) or Build()


def whose(world: World, seat: int) -> str:
    return f"Player {seat + 1}: " if len(world.query(Hero)) > 1 else ""


def _ties(catalog: Catalog, build: Build, id: str) -> str:
    """What it was opened by; or what it would open, with a boon that the hero has."""
    boons = catalog.all(Boon)
    if boons[id].evolves:
        return f"Evolves {boons[boons[id].evolves].title}"
    if boons[id].needs:
        return " + ".join(boons[each].title for each in boons[id].needs)
    for other, boon in boons.items():
        rest = [each for each in boon.needs if each != id]
        is_opened = id in boon.needs and all(each in build.boons for each in rest)
        if is_opened and other not in build.boons and boon.only_in in ("", build.pool):
            return f"Leads to {boon.title}"
    return ""


def _page(catalog: Catalog, build: Build, id: str, rank: int) -> Page:
    boon = catalog.get(Boon, id)
    god, ranks = catalog.get(God, boon.god), f"{rank}/{boon.ranks}" if boon.ranks > 1 else ""
    text, ties = describe(catalog, id, rank), _ties(catalog, build, id)
    return Page(boon.title, text, value=ranks, note=ties, sprite=god.icon, colour=god.colour)


class BoonChoice(Overlay):
    def _pages(self) -> list[Page]:
        build, catalog = _build_of(self.world, self.seat), self.world.catalog
        offer = offer_of(self.world, self.seat)
        return [_page(catalog, build, id, build.boons.get(id, 0) + 1) for id in offer]

    def items(self) -> list[Item]:
        return [
            Button(page.label, partial(self.answer, id), page.value or " ")
            for id, page in zip(offer_of(self.world, self.seat), self._pages(), strict=True)
        ]

    def draw(self, canvas: Canvas, area: Box) -> None:
        pages, catalog = self._pages(), self.world.catalog
        gods = {catalog.get(Boon, id).god for id in offer_of(self.world, self.seat)}
        god = catalog.get(God, gods.pop()) if len(gods) == 1 else None
        title = whose(self.world, self.seat) + (
            f"A boon of {god.title}" if god else "Choose a boon"
        )
        if area.width < _CARDS_FROM[0] or area.height < _CARDS_FROM[1]:
            draw_pages(canvas, area, self.shell, title, self.menu, pages)
            return
        canvas.dim(0.3)
        middle, scale = area.x + area.width // 2, 2 if area.height >= 280 else 1
        heading = 12 * scale + 18
        top = area.y + (area.height - heading - len(pages) * (_CARD_HEIGHT + 2) - 18) // 2
        canvas.text(
            title, middle, top, god.colour if god else Theme.BRIGHT, align="centre", scale=scale
        )
        canvas.text(god.greeting if god else "", middle, top + 12 * scale + 2, align="centre")
        top += heading
        for place, page in enumerate(pages):
            self._draw_card(
                canvas, Box(middle - _CARD_WIDTH // 2, top, _CARD_WIDTH, _CARD_HEIGHT), place, page
            )
            top += _CARD_HEIGHT + 2
        keys = partial(key_names, self.controls, device=self.device)
        hints = {keys(Nav.UP, Nav.DOWN): "choose", keys(Nav.CONFIRM): "take"}
        draw_key_hints(canvas, hints, middle, top + 3, align="centre")

    def _draw_card(self, canvas: Canvas, box: Box, place: int, page: Page) -> None:
        is_chosen = place == self.menu.focus
        canvas.panel(*box, (255, 255, 255) if is_chosen else (150, 150, 166))
        if is_chosen:
            canvas.rect(
                box.x + 4, box.y + 4, box.width - 8, box.height - 8, faded(page.colour, 0.1)
            )
            canvas.outline(box.x - 1, box.y - 1, box.width + 2, box.height + 2, Theme.BRIGHT)
        canvas.sprite(page.sprite, box.x + 29, box.y + box.height // 2, scale=2)
        left, right = box.x + 55, box.x + box.width - 12
        taken = canvas.text(page.label, left, box.y + 9, page.colour)
        rank = "new" if page.value[:2] in ("", "1/") else f"rank {page.value}"
        taken += canvas.text(rank, left + taken + 8, box.y + 9, Theme.MUTED) + 16
        canvas.text(
            page.note, right, box.y + 9, Theme.ACCENT, align="right", max_width=right - left - taken
        )
        for line, text in enumerate(canvas.wrap(page.text, right - left)[:2]):
            canvas.text(text, left, box.y + 23 + 12 * line)
        take = partial(self.answer, offer_of(self.world, self.seat)[place])
        canvas.hotspot(box, take, partial(setattr, self.menu, "focus", place))


class BuildScreen(Overlay):
    def _pages(self) -> list[Page]:
        world, catalog = self.world, self.world.catalog
        build, known = _build_of(world, self.seat), catalog.all(Boon)
        held = [_page(catalog, build, id, rank) for id, rank in build.boons.items() if id in known]
        return [Page("Your hero", _totals(world, hero_of(world, self.seat), build)), *held]

    def items(self) -> list[Item]:
        return [*items_of(self._pages()), Button("Close", self.close, " ")]

    def draw(self, canvas: Canvas, area: Box) -> None:
        title = f"{whose(self.world, self.seat)}Your boons"
        draw_pages(canvas, area, self.shell, title, self.menu, self._pages())


def _totals(world: World, hero: int, build: Build) -> str:
    if not hero:
        return ""
    weapon, mana = world.require(hero, Weapon), world.require(hero, Mana)
    shares = {
        "melee damage": weapon.melee_bonus,
        "ranged damage": weapon.ranged_bonus,
        "attack speed": weapon.haste,
        "speed": world.require(hero, Movement).bonus,
        "armour": build.armour,
        "knockback": build.knockback,
        "area": build.area,
    }
    lines = [
        f"{world.require(hero, Health).maximum:.0f} health",
        f"{mana.maximum:.0f} mana, and {mana.regeneration:.0f} a second",
        *(f"{share:+.0%} {name}" for name, share in shares.items() if round(share, 2)),
    ]
    return "\n".join(lines)


def draw_medals(canvas: Canvas, world: World, hero: int, bottom: float) -> Box:
    """Along the foot of the screen: each god who has given boons, and how many."""
    boons = world.catalog.all(Boon)
    gods = Counter(boons[id].god for id in world.require(hero, Build).boons if id in boons)
    x = right = canvas.width - hud.MARGIN
    for god, count in gods.most_common(hud.BONUSES_WIDTH // _MEDAL_PITCH)[::-1]:
        x -= _MEDAL_PITCH
        canvas.sprite(world.catalog.get(God, god).icon, x + 10, bottom - 11)
        canvas.text(str(count), x + _MEDAL_PITCH - 1, bottom - 9, align="right")
    return Box(x, bottom - 22, right - x, 24)
