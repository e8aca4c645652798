"""The sources of Dice Party's sprites and boards."""

from pathlib import Path

from art.party import animals, boards, branding, carnival, dice, fields, pieces, toys
from art.sprites.sheet import write_sprites


def build(root: Path) -> None:
    """Writes the sheets and their table under the project folder `root`."""
    modules = (animals, dice, pieces, boards, branding, carnival, toys, fields)
    sprites = (sprite for module in modules for sprite in module.sprites())
    write_sprites(sprites, root / "resources" / "party" / "sprites")
