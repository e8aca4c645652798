"""The sources of every sprite and of the font. See docs/art.md."""

from pathlib import Path

from art.sprites import effects, hero, interface, items, lizards, props, shots, slimes
from art.sprites.font import write_font
from art.sprites.sheet import write_sprites

_GAME = (hero, slimes, lizards, shots, effects, props, items)


def build(root: Path) -> None:
    """Writes the sheets, their tables and the font under the project folder `root`."""
    engine, game = root / "resources" / "engine", root / "resources" / "theseus"
    write_font(engine / "fonts")
    write_sprites(interface.sprites(), engine / "sprites")
    write_sprites((sprite for module in _GAME for sprite in module.sprites()), game / "sprites")
