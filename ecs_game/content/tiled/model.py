"""A Tiled map as plain data. The origin is the top left corner and y grows downward."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Tiled keeps a cell's flips in the top bits of its tile id.
FLIP_HORIZONTAL = 0x80000000
FLIP_VERTICAL = 0x40000000
FLIP_DIAGONAL = 0x20000000
ID_MASK = 0x0FFFFFFF


@dataclass(frozen=True)
class MapTile:
    """One tile of a tile set: a rectangle of an image, in px."""

    image: Path
    x: int
    y: int
    width: int
    height: int
    type: str = ""
    transparent: tuple[int, int, int] | None = None
    properties: dict[str, Any] = field(default_factory=dict)
    animation: tuple[tuple[int, int], ...] = ()
    """Frames as (tile id, milliseconds)."""


@dataclass(frozen=True)
class MapLayer:
    """A tile layer. Groups are flattened, and hand their visibility and opacity down."""

    name: str
    cells: NDArray[np.uint32]
    """Tile ids with their flip bits, indexed [y, x]; 0 is empty. As large as the map."""
    visible: bool = True
    opacity: float = 1.0
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class MapObject:
    """An object of any shape, reduced to its bounding box in px. A point has no size."""

    id: int
    name: str
    type: str
    left: float
    top: float
    width: float = 0.0
    height: float = 0.0
    properties: dict[str, Any] = field(default_factory=dict)
    layer: str = ""
    """The name of its object layer."""
    visible: bool = True
    """False if it, its layer or a group around it is hidden."""


@dataclass(frozen=True)
class TiledMap:
    """An orthogonal map. An infinite one is cropped, and its objects moved to match."""

    width: int
    height: int
    tile_width: int
    tile_height: int
    layers: list[MapLayer]
    objects: list[MapObject]
    tiles: dict[int, MapTile]
    """Every tile that a layer or an animation uses, by its id without flip bits."""
    properties: dict[str, Any] = field(default_factory=dict)
