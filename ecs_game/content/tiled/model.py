"""A Tiled map as plain data, in the map's own px. The origin is top left and y grows downward."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

# Tiled keeps a cell's flips in the top bits of its tile id.
FLIP_HORIZONTAL = 0x80000000
FLIP_VERTICAL = 0x40000000
FLIP_DIAGONAL = 0x20000000
ID_MASK = 0x0FFFFFFF

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]
Shape = Literal["rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text", "tile"]

WHITE: Rgba = (255, 255, 255, 255)


@dataclass(frozen=True)
class MapObject:
    """An object, or a tile's collision shape. `left`, `top`, `width` and `height` bound it."""

    id: int
    name: str
    type: str
    """Its class."""
    left: float
    top: float
    width: float = 0.0
    height: float = 0.0
    properties: dict[str, Any] = field(default_factory=dict)
    layer: str = ""
    """The name of its object layer."""
    visible: bool = True
    """False if it, its layer or a group around it is hidden."""
    shape: Shape = "rectangle"
    points: tuple[Point, ...] = ()
    """The exact shape, after rotation and offsets: the vertices of a polygon or polyline, or the
    one of a point. Any other shape fills a rectangle, and these are the corners that were its top
    left, top right, bottom right and bottom left before it was turned or flipped."""
    position: Point = (0.0, 0.0)
    """The point that it is turned about."""
    rotation: float = 0.0
    """Degrees, clockwise."""
    tile: int = 0
    """The key in `TiledMap.tiles` of the tile that it shows, or 0."""
    opacity: float = 1.0


@dataclass(frozen=True)
class MapTile:
    """One tile of a tile set, or the picture of an image layer: a rectangle of an image."""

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
    offset: Point = (0.0, 0.0)
    """Its tile set's drawing offset."""
    fills_cell: bool = False
    """In a tile layer, it is scaled to the size of a cell."""
    keeps_aspect: bool = False
    """When scaled, it is fitted in and centred, and not stretched."""
    shapes: tuple[MapObject, ...] = ()
    """Its collision shapes, in px from its own top left corner."""


@dataclass(frozen=True)
class MapLayer:
    """A layer of tiles, of objects or of one image, with all that its groups hand down."""

    name: str
    kind: Literal["tiles", "objects", "image"]
    cells: NDArray[np.uint32] = field(default_factory=lambda: np.zeros((0, 0), np.uint32))
    """Tile ids with their flip bits, indexed [y, x]; 0 is empty. As large as the map."""
    objects: tuple[MapObject, ...] = ()
    """In the file's order. Their coordinates include `offset`."""
    image: MapObject | None = None
    """An image layer's picture, as a tile object."""
    type: str = ""
    """Its class."""
    groups: tuple[str, ...] = ()
    """The names of the groups around it, from the inside out."""
    properties: dict[str, Any] = field(default_factory=dict)
    visible: bool = True
    opacity: float = 1.0
    offset: Point = (0.0, 0.0)
    tint: Rgba = WHITE
    parallax: Point = (1.0, 1.0)
    repeat: tuple[bool, bool] = (False, False)
    """Whether its image repeats across, and down."""
    y_sorted: bool = True
    """Whether its objects are drawn from the top down, and not in the file's order."""


@dataclass(frozen=True)
class TiledMap:
    """An orthogonal map. An infinite one is cropped, and all else moved to match."""

    width: int
    height: int
    tile_width: int
    tile_height: int
    all_layers: list[MapLayer]
    """From the bottom up."""
    tiles: dict[int, MapTile]
    """Every tile in use, by its id without flip bits. A cell's id is absent if its tile is."""
    properties: dict[str, Any] = field(default_factory=dict)
    render_order: str = "right-down"
    background: Rgba | None = None
    parallax_origin: Point = (0.0, 0.0)
    cropped_at: tuple[int, int] | None = None
    """For an infinite map, the cell of Tiled's grid that became the top left one."""
    warnings: tuple[str, ...] = ()
    """What the files hold that was left out."""

    @property
    def layers(self) -> list[MapLayer]:
        """The tile layers."""
        return [layer for layer in self.all_layers if layer.kind == "tiles"]

    @property
    def objects(self) -> list[MapObject]:
        """The objects of every layer."""
        return [thing for layer in self.all_layers for thing in layer.objects]
