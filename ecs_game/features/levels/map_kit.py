"""What a game offers to those who make maps for it."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from ecs_game.core.schema import AssetId


@dataclass(frozen=True, kw_only=True)
class MapKit:
    """A `[map_kit.NAME]` table: what `ecs-game map new` makes for the game of its namespace."""

    map: AssetId
    """The TMX map that a new one starts as."""
    tilesets: tuple[AssetId, ...] = ()
    """TSX files to copy as well as those that the map uses."""
    colours: dict[str, Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]] = field(
        default_factory=dict
    )
    """Tiled offers the entities that have one of these components, in the first one's colour."""
    properties: tuple[str, ...] = ()
    """The fields that Tiled offers to change, each as "Component.field"."""
