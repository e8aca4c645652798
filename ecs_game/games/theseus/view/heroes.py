"""Choosing a hero: before a run, or in a party's first room."""

from collections.abc import Callable
from functools import partial

from ecs_game.api import Catalog, Health, Sprite, kinds_with
from ecs_game.api.view import Box, Canvas, Item, Overlay
from ecs_game.games.theseus.descent.rules import HeroType
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.spells import spell_title
from ecs_game.games.theseus.view.boons import whose
from ecs_game.games.theseus.view.pages import Page, draw_pages, items_of


def hero_pages(catalog: Catalog, choose: Callable[[str], object]) -> list[Page]:
    arms, healths, sprites = (
        kinds_with(catalog, Hero),
        kinds_with(catalog, Health),
        kinds_with(catalog, Sprite),
    )
    pages = []
    for id, hero in catalog.all(HeroType).items():
        own = arms.get(hero.entity, Hero())
        weapons = ", ".join(spell_title(catalog, each) for each in (own.sword, *own.spells) if each)
        note = f"{healths.get(hero.entity, Health()).maximum:g} health\n{weapons}"
        sprite = sprites.get(hero.entity, Sprite()).name
        pages.append(
            Page(hero.title, hero.text, note=note, sprite=sprite, action=partial(choose, id))
        )
    return pages


class HeroChoice(Overlay):
    def items(self) -> list[Item]:
        return [*items_of(hero_pages(self.world.catalog, self.answer))]

    def draw(self, canvas: Canvas, area: Box) -> None:
        title, pages = (
            f"{whose(self.world, self.seat)}Who goes down?",
            hero_pages(self.world.catalog, self.answer),
        )
        draw_pages(canvas, area, self.shell, title, self.menu, pages)
