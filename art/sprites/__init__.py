"""The sources of every sprite and of the font. See docs/art.md."""

from pathlib import Path

from art.sprites import (
    chimera,
    effects,
    goddess,
    hero,
    interface,
    items,
    lizards,
    minotaur,
    portraits,
    props,
    shots,
    slimes,
    snakes,
    spirits,
)
from art.sprites.font import write_font
from art.sprites.sheet import write_sprites

_CREATURES = (hero, slimes, lizards, snakes, chimera, goddess, minotaur, spirits)
_GAME = (*_CREATURES, shots, effects, props, items, portraits)


def build(root: Path) -> None:
    """Writes the sheets, their tables and the font under the project folder `root`."""
    engine, game = root / "resources" / "engine", root / "resources" / "theseus"
    write_font(engine / "fonts")
    write_sprites(interface.sprites(), engine / "sprites")
    write_sprites((sprite for module in _GAME for sprite in module.sprites()), game / "sprites")
