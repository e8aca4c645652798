"""What `folder.spec` is told to build."""

from msgspec import Struct

from ecs_game.core.own_game import Bundle

RECIPE_VARIABLE = "ECS_GAME_RECIPE"
BUNDLE_FILE, GAME_FOLDER = "bundle.json", "game"
"""In the folder's `_internal`, for a game of one's own."""


class Recipe(Struct):
    name: str
    """Of the folder and its program."""
    icon: str
    """The path of a square picture."""
    bundle: Bundle | None = None
    """None for Daedalus itself."""
    game: str = ""
    """The path of a copy of the mod."""
    imports: list[str] = []
    """The modules that its code imports."""
