"""Reads maps made with the Tiled editor. docs/map-formats.md lists what is read and refused."""

from ecs_game.content.tiled.model import (
    FLIP_DIAGONAL,
    FLIP_HORIZONTAL,
    FLIP_VERTICAL,
    ID_MASK,
    MapLayer,
    MapObject,
    MapTile,
    TiledMap,
)
from ecs_game.content.tiled.reader import read_tiled_map

__all__ = [
    "FLIP_DIAGONAL",
    "FLIP_HORIZONTAL",
    "FLIP_VERTICAL",
    "ID_MASK",
    "MapLayer",
    "MapObject",
    "MapTile",
    "TiledMap",
    "read_tiled_map",
]
