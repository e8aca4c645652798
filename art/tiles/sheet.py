"""Paint a theme into the layout that the game's dressing expects."""

from dataclasses import replace
from functools import cache

import numpy as np

from art.tiles.paint import (
    CLEAR,
    HAZE,
    SHADE,
    TILE,
    Picture,
    blank,
    centred,
    colour,
    paste,
    places,
)
from art.tiles.textures import roll
from art.tiles.theme import Patch, Theme
from ecs_game.games.theseus import dressing as layout

_MIDDLE = np.s_[TILE : 2 * TILE, TILE : 2 * TILE]


def paint_sheet(theme: Theme) -> Picture:
    sheet = blank(layout.COLUMNS * TILE, layout.ROWS * TILE)

    def put(block: layout.Block, rows: list[list[Picture]]) -> None:
        left, top, width, height = (TILE * value for value in block)
        sheet[top : top + height, left : left + width] = np.block(rows)

    put(layout.FLOOR, [[theme.floor]])
    put(layout.PAVING, [[theme.paving]])
    faces = (theme.tall_face, theme.short_face)
    put(layout.FACE, [[_ended(face, ends) for ends in range(4)] for face in faces])
    put(layout.PARAPET, [[_ended(_parapet(theme), ends)] for ends in range(4)])
    put(layout.SHADOW, [[_shadow(sides) for sides in range(16)]])

    shapes = [[_at_phase(_shape(bits), phase) for bits in layout.SHAPES] for phase in range(4)]
    put(layout.TOP, [[theme.top(patch)[_MIDDLE] for patch in row] for row in shapes])
    put(layout.INNER, [[theme.top(_deeper(patch))[_MIDDLE] for patch in row] for row in shapes])
    put(layout.TRIM, [[theme.trim(patch)[_MIDDLE] for patch in row] for row in shapes])
    corners = [[_at_phase(_corners(bits), phase) for bits in range(16)] for phase in range(4)]
    put(layout.GROWTH, [[theme.growth(patch)[_MIDDLE] for patch in row] for row in corners])
    pools = [[theme.pool(patch, frame)[_MIDDLE] for patch in shapes[0]] for frame in range(4)]
    put(layout.POOL, pools)
    put(layout.OPEN_POOL, [_open_pool(theme, pools[frame][-1], frame) for frame in range(4)])
    glints = [[paste(blank(), centred(g, 7, 7), x, 9 - x) for x in (1, 8)] for g in theme.glints]
    put(layout.GLINT, glints)

    for block, pictures in (
        (layout.LITTER, theme.litter),
        (layout.CLUTTER, theme.clutter),
        (layout.SPROUT, theme.sprouts),
    ):
        put(block, [[_nudged(picture, index) for index, picture in enumerate(pictures)]])
    for block, pictures in (
        (layout.OBSTACLE, theme.obstacles),
        (layout.MONUMENT, theme.monuments),
        (layout.COLUMN, theme.columns),
        (layout.PILASTER, theme.pilasters),
        (layout.MURAL, theme.murals),
        (layout.EMBLEM, [theme.emblem]),
        (layout.RELIC, [theme.relic]),
    ):
        size = block.width * TILE // len(pictures), block.height * TILE
        put(block, [[centred(picture, *size) for picture in pictures]])
    return sheet


@cache
def _shape(bits: int) -> Patch:
    cells = np.zeros((3, 3), bool)
    cells[1, 1] = True
    for bit, (dx, dy) in enumerate(layout.NEIGHBOURS):
        cells[1 + dy, 1 + dx] = bits >> bit & 1
    x, y = places(3 * TILE, 3 * TILE)
    depth = np.full(x.shape, 2 * TILE)
    for row, column in zip(*np.nonzero(~cells), strict=True):
        across = np.maximum(column * TILE - x - 1, x - (column + 1) * TILE)
        down = np.maximum(row * TILE - y - 1, y - (row + 1) * TILE)
        depth = np.minimum(depth, np.maximum(across, down))
    weights = np.maximum(11 - abs(x - y), 0)
    weights = weights / weights.sum(axis=1, keepdims=True)
    blurred = weights @ cells[y // TILE, x // TILE] @ weights.T
    # Undo the blur's falloff, so that along a straight edge the result is in px again.
    rounded = 10.5 - 11 * np.sqrt(2 * np.maximum(1 - blurred, 0))
    return Patch(depth, np.minimum(rounded, depth + 0.5).round(3), x, y)


def _corners(bits: int) -> Patch:
    x, y = places(3 * TILE, 3 * TILE)
    u, v = (np.clip((axis - TILE + 0.5) / TILE, 0, 1) for axis in (x, y))
    weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
    share = np.sum([weight * (bits >> bit & 1) for bit, weight in enumerate(weights)], axis=0)
    depth = (share - 0.5) * TILE
    return Patch(depth.astype(np.int64), depth, x, y)


def _at_phase(patch: Patch, phase: int) -> Patch:
    x, y = patch.x + (phase % 2 - 1) * TILE, patch.y + (phase // 2 - 1) * TILE
    return replace(patch, x=x % (2 * TILE), y=y % (2 * TILE))


def _deeper(patch: Patch) -> Patch:
    return replace(patch, depth=patch.depth + TILE, round_depth=patch.round_depth + 2 * TILE)


def _ended(face: Picture, ends: int) -> Picture:
    """Outline each tile's left side, right side or both, for where a wall turns a corner."""
    result = face.copy()
    if ends & 1:
        result[:, ::TILE] = colour("ink1")
    if ends & 2:
        result[:, TILE - 1 :: TILE] = colour("ink1")
    return result


def _parapet(theme: Theme) -> Picture:
    """A wall with no room for a top borrows the rim of one."""
    along = _shape(0b1010)
    rim = np.hstack([theme.top(_at_phase(along, x % 2))[_MIDDLE][:5] for x in range(8)])
    return np.vstack([rim, theme.short_face[:9], theme.short_face[-2:]])


def _shadow(sides: int) -> Picture:
    x, y = places(TILE, TILE)
    reaches = (6 - y, 4 - x, x - 13, np.minimum(6 - y, 4 - x))
    reach = np.max([value * (sides >> bit & 1) for bit, value in enumerate(reaches)], axis=0)
    return np.select([reach > 2, reach > 0], [SHADE, HAZE], CLEAR).astype(np.uint8)


def _open_pool(theme: Theme, water: Picture, frame: int) -> list[Picture]:
    tiles = [water.copy() for _ in range(layout.OPEN_POOL.width)]
    for index, tile in enumerate(tiles[:5]):
        ripple = centred(theme.ripples[(frame + index) % 4], 9, 7)
        paste(tile, ripple, roll(8, index, 0, 1), roll(10, index, 1, 1))
    return tiles


def _nudged(picture: Picture, index: int) -> Picture:
    """Off centre, so that scattered props do not line up with the grid."""
    height, width = picture.shape
    left, top = roll(TILE + 1 - width, index, 0, 2), roll(TILE + 1 - height, index, 1, 2)
    return paste(blank(), picture, left, top)
