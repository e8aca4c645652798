"""Where Tiled draws a tile. Drawing and collision both use it, so they cannot disagree.

A frame is an array [3, 2]: the point at which a picture's top left corner lands, and the vectors
along its top edge and down its left edge. Functions take one tile, or arrays of many.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecs_game.content.tiled.model import (
    FLIP_DIAGONAL,
    FLIP_HORIZONTAL,
    FLIP_VERTICAL,
    MapObject,
    MapTile,
)

Floats = NDArray[np.float64]

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)


def fit_tiles(
    ids: ArrayLike, size: ArrayLike, box: ArrayLike, offset: ArrayLike, keeps_aspect: ArrayLike
) -> Floats:
    """Returns the frames of tiles of `size` that fill `box`, from the box's bottom left corner.

    Only the flip bits of `ids` count.
    """
    flips, box = np.asarray(ids, np.uint32)[..., None], np.asarray(box, np.float64)
    scale = box / np.asarray(size)
    scale = np.where(np.asarray(keeps_aspect)[..., None], scale.min(-1, keepdims=True), scale)
    drawn = scale * np.asarray(size)
    transposed = flips & FLIP_DIAGONAL != 0
    mirror = np.where(flips & np.array([FLIP_HORIZONTAL, FLIP_VERTICAL], np.uint32), -1, 1)
    across = np.where(transposed, (0, 1), (1, 0)) * drawn[..., :1] * mirror
    down = np.where(transposed, (1, 0), (0, 1)) * drawn[..., 1:] * mirror
    centre = np.where(transposed, box[..., ::-1], box) * (0.5, -0.5) + np.asarray(offset) * scale
    return np.stack((centre - (across + down) / 2, across, down), -2)


def cell_frame(id: int, tile: MapTile, cell_size: tuple[int, int]) -> Floats:
    """Returns the frame of a tile in a layer, from its cell's top left corner."""
    size = tile.width, tile.height
    box = cell_size if tile.fills_cell else size
    frame = fit_tiles(id, size, box, tile.offset, tile.keeps_aspect)
    frame[0, 1] += cell_size[1]
    return frame


def object_frame(thing: MapObject) -> Floats:
    """Returns the frame of a tile object, or of any shape that fills a rectangle."""
    top_left, top_right, _, bottom_left = np.array(thing.points)
    return np.stack((top_left, top_right - top_left, bottom_left - top_left))


def in_frame(points: ArrayLike, frame: Floats) -> Floats:
    """Maps points of the unit square onto a frame."""
    shares = np.asarray(points, np.float64)
    placed: Floats = frame[0] + shares[..., :1] * frame[1] + shares[..., 1:] * frame[2]
    return placed


def placed_shape(shape: MapObject, tile: MapTile, frame: Floats) -> Floats:
    """Returns the `points` of a tile's collision shape, for the tile drawn in `frame`."""
    return in_frame(np.array(shape.points) / (tile.width, tile.height), frame)
