"""The sources of every sprite and of the font. See docs/art.md."""

from pathlib import Path

from art.sprites import (
    beasts,
    branding,
    card,
    chimera,
    effects,
    emblems,
    ending,
    folk,
    furniture,
    goddess,
    hero,
    interface,
    intro,
    items,
    lizards,
    minotaur,
    missiles,
    portraits,
    props,
    shots,
    slimes,
    snakes,
    spirits,
    workbench,
)
from art.sprites.font import write_font
from art.sprites.sheet import write_sprites

_CREATURES = (hero, slimes, lizards, snakes, chimera, goddess, minotaur, spirits)
_DESCENT = (beasts, folk, furniture, missiles, emblems)
_GAME = (*_CREATURES, *_DESCENT, shots, effects, props, items, portraits, card, intro, ending)
_ENGINE = (interface, branding, workbench)


def build(root: Path) -> None:
    """Writes the sheets, their tables and the font under the project folder `root`."""
    engine, game = root / "resources" / "engine", root / "resources" / "theseus"
    write_font(engine / "fonts")
    for modules, folder in ((_ENGINE, engine), (_GAME, game)):
        sprites = (sprite for module in modules for sprite in module.sprites())
        write_sprites(sprites, folder / "sprites")
