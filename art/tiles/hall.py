"""The Final Hall: a Minoan palace of dark stone, red columns and bulls."""

from functools import partial

import numpy as np

from art.tiles import masonry
from art.tiles.forms import turned
from art.tiles.paint import (
    Picture,
    blank,
    colour,
    grid,
    grids,
    outlined,
    paste,
    places,
    standing,
    swapped,
    tone,
)
from art.tiles.textures import clouds, courses, relief, slabs, strew
from art.tiles.theme import Patch, Theme

_RED = "red0 red1 red2 red3"
_BLUE = "teal0 blue0 blue1 blue2"
_BLACK = "ink1 ink2 stone0 stone1"
_GOLD = "fire0 fire1 fire2 fire3"
_CLAY = "earth1 earth2 earth3 earth4"
_STONE = "stone0 stone1 stone2 stone3"


def theme() -> Theme:
    frieze = masonry.frieze(grid("hall.frieze"))
    blocks = masonry.ashlar([6, 6, 6], (12, 16, 20), "ink1 stone0 stone1 stone1 stone2", 3)
    plinth = masonry.band("stone2 stone0 ink2 ink1")
    horns, bull = (outlined(grid(f"hall.{name}")) for name in ("horns", "statue"))
    return Theme(
        floor=_floor(),
        paving=_paving(),
        tall_face=np.vstack([frieze, blocks, plinth]),
        short_face=np.vstack([frieze, blocks[:5], plinth[3:]]),
        top=partial(
            masonry.coping,
            rim="ink1 stone3 stone2 stone2 stone2 stone1 ink1",
            core="ink0 ink0 ink1 ink2 stone0",
        ),
        trim=partial(
            masonry.kerb, bands="ink1 earth3 blue0 blue0 blue0 blue0 earth2", stud="earth3"
        ),
        growth=_setts,
        pool=partial(
            masonry.basin, rim="ink1 stone3 stone2", liquid="ink2 blue0 blue0 blue1 blue2"
        ),
        ripples=[
            swapped(ripple, "blue2 blue3 blue4", "blue1 blue2 blue3")
            for ripple in grids("scales", "ripple0 ripple1 ripple2 ripple3")
        ],
        glints=[blank(1, 1), *grids("hall", "ember0 ember1 ember0")],
        litter=grids("hall", "crack chips gouge crack2 stain chips crack crack2"),
        clutter=grids("hall", "rubble shards sword helmet") + grids("nest", "bones skull"),
        sprouts=grids("hall", "chips crack rubble gouge crack2 stain"),
        obstacles=[standing(each) for each in (_pithos(), _amphora(), _pithos(), _amphora())],
        monuments=[standing(each, 32, 32) for each in (bull, horns)],
        columns=[standing(_column(0), 16, 32)] * 2,
        pilasters=[_column(1)] * 2,
        murals=[_fresco("bull", "earth4"), _fresco("labrys", "red1"), _fresco("dolphin", "earth5")],
        emblem=_emblem(),
        relic=outlined(grid("hall.fallen"), "ink2"),
    )


def _floor() -> Picture:
    stones = slabs(128, 16, [(2, 2), (1, 1), (2, 1), (1, 2), (1, 1), (2, 1)], 6)
    picture = tone("ink2 stone0 stone0 stone1", relief(stones, 0.45, 7, rounded=True))
    marks = blank(128, 128)
    strew(marks, grids("hall", "fleck0 fleck1 fleck2"), 8, 0.25, 8)
    return paste(picture, marks * (picture == colour("stone0")))


def _paving() -> Picture:
    """Plaster with a key pattern, rubbed away in places. It is blue, for warnings are red."""
    picture = np.tile(grid("hall.key"), (8, 8))
    worn = 0.7 * clouds(128, 128, 16, 9) + 0.3 * clouds(128, 128, 2, 10) > 0.66
    picture[worn] = colour("red0")
    return swapped(picture, _RED, _BLUE)


def _setts(patch: Patch) -> Picture:
    """Where the slabs have been mended with small setts."""
    stones = courses(32, [8] * 4, (8,), 11)
    texture = tone("ink2 stone0 stone0 stone1", relief(stones, 0.4, 12, rounded=True))
    return masonry.scattered(patch, texture, stones)


def _column(extra: int) -> Picture:
    """Minoan columns narrow towards the foot, under a cushion of a capital."""
    capital = [(2, 14, _STONE), (1, 12, _BLACK), (2, 14, _BLACK), (1, 12, _BLACK), (1, 10, _GOLD)]
    shaft = [(9, 10, _RED), (9 + extra, 8, _RED)]
    return turned([*capital, *shaft, (1, 8, _GOLD), (1, 10, _BLACK), (2, 12, _STONE)])


def _pithos() -> Picture:
    dark = "earth0 earth1 earth1 earth2"
    rows = [(1, 8, _CLAY), (1, 10, "earth3 earth4 ink1 ink1"), (1, 10, _CLAY), (1, 8, dark)]
    rows += [(2, 12, _CLAY), (1, 12, dark), (2, 12, _CLAY), (1, 10, dark), (2, 10, _CLAY)]
    return turned([*rows, (1, 8, _CLAY)])


def _amphora() -> Picture:
    clay = "red1 skin0 skin1 skin2"
    rows = [(1, 6, clay), (2, 4, _BLACK), (1, 8, clay), (1, 10, clay), (3, 12, _BLACK)]
    picture = turned([*rows, (1, 10, clay), (1, 8, clay), (2, 6, clay), (1, 8, _BLACK)])
    picture[7, 2:12:2] = colour("skin1")
    return picture


def _fresco(name: str, ground: str) -> Picture:
    panel = outlined(outlined(blank(26, 18) + np.uint8(colour(ground)), "earth2"))
    drawing = grid(f"hall.{name}")
    paste(panel, drawing, (30 - drawing.shape[1]) // 2, (22 - len(drawing)) // 2)
    return paste(blank(32, 32), panel, 1, 7)


def _emblem() -> Picture:
    """The bull's head in a toothed ring."""
    x, y = places(80, 80)
    radius, angle = np.hypot(x - 39.5, y - 39.5), np.arctan2(y - 39.5, x - 39.5)
    rings = "ink2 earth2 earth3 red0 red0 red0 red0 red0 earth3 earth2 ink1 clear"
    picture = tone(rings, radius - 28.5)
    teeth = abs(angle * 14 / np.pi % 1 - 0.5) * 10 > radius - 31.5
    picture[teeth & (picture == colour("red0"))] = colour("red1")
    picture = swapped(picture, _RED, _BLUE)
    return paste(picture, swapped(outlined(grid("hall.mask")), _RED, _CLAY), 17, 18)
