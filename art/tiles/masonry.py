"""What the two built tile sets share: coping, kerbs, basins and friezes."""

import numpy as np

from art.tiles.paint import CLEAR, Ints, Picture, colour, places, tone
from art.tiles.textures import clouds, courses, relief
from art.tiles.theme import Patch
from ecs_game.games.theseus.dressing import chance

_CORE = courses(32, [8, 8, 8, 8], (16,), 1)
_CORE_RELIEF = relief(_CORE, 0.2, 2)
_RAGGED = 0.6 * clouds(32, 32, 8, 3) + 0.4 * clouds(32, 32, 2, 4) - 0.5


def coping(patch: Patch, rim: str, core: str) -> Picture:
    """A wall's top: a colour for each px of its rim, then blocks that dim along `core`."""
    depth, x, y = patch.depth, patch.x, patch.y
    dimming = np.searchsorted([13, 21, 28], depth + 5 * _RAGGED[y, x])
    picture = tone(core, np.array([2, 3, 3, 4])[_CORE_RELIEF[y, x]] - dimming)
    picture[depth >= 31] = colour("ink0")
    colours = rim.split()
    on_rim = depth < len(colours)
    np.copyto(picture, tone(rim, depth), where=on_rim)
    joint = ((x % 16 == 8) | (y % 16 == 8)) & (depth > 0) & (depth < len(colours) - 1)
    picture[joint] = colour(colours[-2])
    return picture


def kerb(patch: Patch, bands: str, stud: str) -> Picture:
    """A border inlaid along the edge of the paving."""
    picture = tone(f"{bands} clear", patch.depth)
    middle = abs(patch.depth - (len(bands.split()) - 1) / 2) < 1
    picture[middle & np.isin(patch.x % 4, (3, 0)) & np.isin(patch.y % 4, (3, 0))] = colour(stud)
    return picture


def _wavelets(patch: Patch, frame: int) -> Ints:
    """1 on small swaying crests, else 0. They repeat every tile, as pool tiles must."""
    crests = np.zeros((16, 16), np.int64)
    for left, row, lag in ((2, 3, 0), (9, 11, 2)):
        sway = (0, 1, 2, 1)[(frame + lag) % 4]
        crests[row, left + sway : left + sway + 3] = 1
        crests[row + 1, [left + sway - 1, left + sway + 3][: 1 + sway % 2]] = 1
    return np.asarray(crests[patch.y % 16, patch.x % 16])


def basin(patch: Patch, frame: int, rim: str, liquid: str) -> Picture:
    """A sunken pool. `liquid` runs from the far wall's colour, through shade, to foam."""
    width = len(rim.split())
    depth = patch.depth - width
    picture = tone(liquid, 2 + _wavelets(patch, frame))
    picture[np.roll(depth, 6, 0) < 0] = tone(liquid, np.array(1))
    shore = np.minimum(depth, np.roll(depth, 3, 0))
    lapping = (patch.x + patch.y + 2 * frame) % 8 < 6
    np.copyto(picture, tone(liquid, 3 + lapping * 1), where=shore == 0)
    picture[shore < 0] = tone(liquid, np.array(0))
    np.copyto(picture, tone(rim, patch.depth), where=depth < 0)
    return picture


def scattered(patch: Patch, texture: Picture, stones: Ints) -> Picture:
    """Small stones that thin out towards the edge of a patch."""
    kept = patch.round_depth / 15 + 0.5 > 0.04 + 0.9 * chance(stones, 0, 5)[patch.y, patch.x]
    return np.where(kept, texture[patch.y, patch.x], CLEAR).astype(np.uint8)


def frieze(motif: Picture) -> Picture:
    return np.tile(motif, (1, 128 // motif.shape[1]))


def band(colours: str) -> Picture:
    """One row of the face for each colour."""
    return tone(colours, places(128, len(colours.split()))[1])


def ashlar(heights: list[int], lengths: tuple[int, ...], colours: str, seed: int) -> Picture:
    """Courses of blocks in five colours, with a few darker than the rest."""
    stones = courses(128, heights, lengths, seed)
    level = relief(stones, 0.25, seed)
    return tone(colours, np.where(level, level + 1 - (chance(stones, 0, seed) < 0.22), 1))
