"""How a level looks."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.declarations import resource


@dataclass(frozen=True)
class TileArt:
    """A rectangle of an image, in px."""

    image: str
    """An asset id, or the path of a file that belongs to no plugin."""
    box: tuple[int, int, int, int]
    """Left, top, width and height."""
    transparent: tuple[int, int, int] | None = None
    animation: tuple[tuple[int, int], ...] = ()
    """Frames, as (tile id, milliseconds)."""
    offset: tuple[float, float] = (0.0, 0.0)
    """In a cell, it is drawn so many px right of and below the cell's bottom left corner."""
    fills_cell: bool = False
    """In a cell, it is scaled to the cell's size."""
    keeps_aspect: bool = False
    """When it fills a cell, it is fitted in and centred, and not stretched."""


@dataclass(frozen=True)
class Decal:
    """A tile that is drawn at any place, size and angle, in px of the art."""

    tile: int
    """Its key in `Scenery.tiles`."""
    x: float
    y: float
    """The centre."""
    width: float
    height: float
    """A negative width or height mirrors it."""
    rotation: float = 0.0
    """Degrees, clockwise."""
    opacity: float = 1.0


@dataclass(frozen=True)
class SceneryLayer:
    """A grid of tiles, with decals above it."""

    cells: NDArray[np.uint32]
    """Tile ids with Tiled's flip bits, indexed [y, x]; 0 is empty. It may have no cells."""
    opacity: float = 1.0
    decals: tuple[Decal, ...] = ()
    """From the bottom up."""
    offset: tuple[float, float] = (0.0, 0.0)
    """Moves the whole layer, in px of the art."""
    tint: tuple[int, int, int, int] = (255, 255, 255, 255)
    """Red, green, blue and alpha, which multiply its own."""
    parallax: tuple[float, float] = (1.0, 1.0)
    """How fast it scrolls, across and down: 1 with the world, and 0 not at all."""
    repeat: tuple[bool, bool] = (False, False)
    """Whether each decal repeats without end, across and down. Such a decal is not turned."""


@resource("daedalus:Scenery", hashed=False)
@dataclass
class Scenery:
    """The picture of a level, drawn beneath the entities."""

    layers: list[SceneryLayer] = field(default_factory=list)
    tiles: dict[int, TileArt] = field(default_factory=dict)
    tile_size: tuple[int, int] = (16, 16)
    """The px of art that fill one cell."""
    ambient: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """The light where no `Light` reaches."""
    render_order: str = "right-down"
    """The order of drawing a layer's cells, row by row: "right" or "left", then "down" or "up"."""
    parallax_origin: tuple[float, float] = (0.0, 0.0)
    """With the view centred here, in px of the art, parallax moves no layer."""
    background: tuple[int, int, int] | None = None
    """The colour beneath all layers. With none, the view's own shows."""
