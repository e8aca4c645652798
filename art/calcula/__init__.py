"""The sources of Calcula's art."""

from pathlib import Path

from art.calcula import (
    backdrops,
    beasts,
    bosses,
    folk,
    heroes,
    keepers,
    lands,
    monsters,
    overworld,
    things,
)
from art.sprites.sheet import write_sprites

_MODULES = (folk, monsters, bosses, overworld, backdrops, things, beasts, keepers, heroes, lands)


def build(root: Path) -> None:
    """Writes the sheets and their table under the project folder `root`."""
    sprites = (sprite for module in _MODULES for sprite in module.sprites())
    write_sprites(sprites, root / "resources" / "calcula" / "sprites")
