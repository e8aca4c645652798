"""Glittering Scales: a serpent temple of teal glaze and gold, with running water."""

from functools import partial

import numpy as np

from art.tiles import masonry
from art.tiles.forms import ball, turned
from art.tiles.paint import (
    CLEAR,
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
from art.tiles.textures import courses, relief, slabs, strew
from art.tiles.theme import Patch, Theme
from ecs_game.games.theseus.dressing import chance

_GOLD = "fire0 fire1 fire2 fire3"
_BRASS = "earth2 earth3 earth4 earth5"
_GLAZE = "teal0 teal1 teal2 teal3"


def theme() -> Theme:
    frieze = masonry.frieze(grid("scales.frieze"))
    plinth = masonry.band("earth4 earth3 earth2 ink1")
    bricks = masonry.ashlar([5, 5, 5, 4], (8, 8, 16), "ink1 teal0 teal1 teal1 teal2", 3)
    return Theme(
        floor=_floor(),
        paving=_paving(),
        tall_face=np.vstack([frieze, bricks, plinth]),
        short_face=np.vstack([frieze, bricks[:4], plinth[1:]]),
        top=partial(
            masonry.coping,
            rim="ink1 earth5 earth4 earth4 earth4 earth3 ink1",
            core="ink0 ink0 ink1 ink2 stone0",
        ),
        trim=partial(
            masonry.kerb, bands="ink1 earth3 teal0 teal0 teal0 teal0 teal2", stud="earth4"
        ),
        growth=_mosaic,
        pool=partial(
            masonry.basin, rim="ink1 stone3 stone2", liquid="stone0 blue0 blue1 blue2 blue3"
        ),
        ripples=grids("scales", "ripple0 ripple1 ripple2 ripple3"),
        glints=grids("scales", "glint0 glint1 glint2 glint1"),
        litter=grids("scales", "crack chips scale puddle crack2 chips scale crack"),
        clutter=grids("scales", "shards crystals coins candles crystals skin"),
        sprouts=grids("scales", "reeds2 reeds2 reeds puddle shell lily"),
        obstacles=[standing(each) for each in (_urn(), _cluster(), _urn(), _hoard())],
        monuments=[standing(each, 32, 32) for each in (_cobra(), _altar())],
        columns=[standing(_column(True), 16, 32)] * 2,
        pilasters=[_column(False)] * 2,
        murals=[_plaque("serpent"), _spout(), _plaque("eye")],
        emblem=_emblem(),
        relic=_slough(),
    )


def _floor() -> Picture:
    stones = slabs(128, 16, [(1, 1), (1, 1), (2, 1), (1, 1), (1, 2), (1, 1)], 4)
    picture = tone("ink1 teal0 teal0 teal1", relief(stones, 0.36, 5, rounded=True))
    marks = blank(128, 128)
    strew(marks, grids("scales", "fleck0 fleck1"), 8, 0.22, 6)
    return paste(picture, marks * (picture == colour("teal0")))


def _paving() -> Picture:
    """Overlapping scales, a few of which have kept their polish."""
    picture = blank(128, 128)
    scale = grid("scales.paving")
    for row in range(16):
        for column in range(8):
            polished = chance(column, row, 7) < 0.2
            drawn = scale if polished else swapped(scale, "teal2", "teal1")
            paste(picture, drawn, column * 16 + row % 2 * 8, row * 8)
    return picture


def _mosaic(patch: Patch) -> Picture:
    """What is left of an older floor of small green tiles."""
    stones = courses(32, [4] * 8, (4,), 8)
    glaze = tone("teal0 green1 green1 teal1", chance(stones, 0, 9) * 3.15)
    texture = np.where(relief(stones, 1, 0) > 0, glaze, colour("green0")).astype(np.uint8)
    return masonry.scattered(patch, texture, stones)


def _urn() -> Picture:
    rows = [(1, 8, _GOLD), (1, 6, "ink1 ink1 ink1 teal0"), (1, 8, _GOLD), (1, 6, _GLAZE)]
    rows += [(1, 10, _GLAZE), (2, 12, _GLAZE), (1, 12, _GOLD), (2, 10, _GLAZE), (1, 8, _GLAZE)]
    return turned([*rows, (1, 6, _GLAZE), (1, 8, _GOLD)])


def _cluster() -> Picture:
    return outlined(grid("scales.cluster"))


def _hoard() -> Picture:
    return outlined(grid("scales.hoard"))


def _cobra() -> Picture:
    return outlined(grid("scales.cobra"))


def _altar() -> Picture:
    """A great pearl in a golden cup."""
    picture = blank(30, 31)
    paste(picture, ball(14, 14, "blue1 blue2 teal3 blue4 stone5"), 7, 0)
    cup = [(2, 22, _GOLD), (1, 20, _GLAZE), (1, 18, _GOLD), (1, 14, _GOLD), (3, 6, _GOLD)]
    foot = [(1, 10, _GOLD), (1, 16, _GOLD), (2, 22, _BRASS), (4, 24, _GLAZE), (2, 28, _BRASS)]
    return paste(picture, turned([*cup, *foot]), 0, 11)


def _column(free: bool) -> Picture:
    """A serpent winds up each shaft. One that stands free leaves room for its shadow."""
    shaft = 19 if free else 20
    rows = [(2, 14, _BRASS), (1, 12, _GLAZE), (2, 12, _GOLD), (shaft, 8, _GLAZE)]
    picture = turned([*rows, (2, 12, _GOLD), (3, 14, _BRASS)])
    for top in (8, 15):
        paste(picture, grid("scales.coil"), 2, top)
    return picture


def _plaque(name: str) -> Picture:
    panel = outlined(outlined(blank(24, 17) + np.uint8(colour("ink1")), "earth4"))
    paste(panel, grid(f"scales.{name}"), 3, 3)
    return paste(blank(32, 32), panel, 2, 7)


def _spout() -> Picture:
    return paste(blank(32, 32), outlined(grid("scales.spout")), 5, 3)


def _emblem() -> Picture:
    """A serpent that bites its tail, around a sun."""
    x, y = places(80, 80)
    radius, angle = np.hypot(x - 39.5, y - 39.5), np.arctan2(x - 39.5, 39.5 - y) % (2 * np.pi)
    picture = tone("teal0 ink1 earth3 earth2 ink1 clear", radius - 34.5)
    girth = np.minimum(1.2 + angle * 1.5, 4.6)
    across = abs(radius - 26 - 1.6 * np.sin(angle * 7))
    picture[across < girth + 1] = colour("ink1")
    diamonds = abs(angle * 26 % 8 - 4) + across < 3
    body = tone("earth3 earth2 teal1", np.where(diamonds, 2, across > girth - 1.3))
    np.copyto(picture, body, where=across < girth)
    rays = 8 + 8 * abs(angle * 6 / np.pi % 1 - 0.5) * 2
    picture[radius < rays] = colour("teal1")
    np.copyto(picture, tone("earth3 earth3 earth2 ink1", radius - 3), where=radius < 7)
    return paste(picture, outlined(grid("scales.head")), 29, 7)


def _slough() -> Picture:
    """The shed skin of something very large."""
    x, y = places(46, 30)
    across = y - 15 - 7 * np.sin(x / 5.2)
    girth = np.minimum((46 - x) / 5, 4) * np.hypot(1, 1.1 * np.cos(x / 5.2))
    mesh = ((x + y) % 4 == 0) | ((x - y) % 4 == 0)
    picture = tone("stone0 stone1 stone2", mesh * 1 + (across < 0))
    picture[(abs(across) > girth) | (x < y % 3)] = CLEAR
    return swapped(outlined(picture), "ink1", "shade")
