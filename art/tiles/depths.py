"""The Foundry and the Bank of the Styx: the hall and the temple, rebuilt in other materials."""

from dataclasses import replace
from functools import partial

import numpy as np

from art.tiles import hall, masonry, scales
from art.tiles.paint import Picture, grids, standing, swapped, tone
from art.tiles.sheet import paint_sheet
from art.tiles.textures import relief, slabs
from art.tiles.theme import Patch


def foundry() -> Picture:
    """Sooty brick, riveted plates, and runnels of molten bronze."""
    theme = hall.theme()
    plates = tone(
        "ink1 teal0 teal0 teal1", relief(slabs(128, 16, [(1, 1)], 3), 0.3, 4, rounded=True)
    )
    for x in (2, 13):
        for y in (2, 13):
            plates[y::16, x::16] = tone("earth4", np.zeros(1))

    def melt(patch: Patch, frame: int) -> Picture:
        return masonry.basin(patch, frame, "ink1 earth3 earth2", "red1 fire0 fire1 fire2 fire3")

    flags = slabs(128, 16, [(1, 1), (2, 1), (1, 1), (1, 2)], 7)
    bricks = masonry.ashlar([4, 4, 5, 5], (8, 8, 12), "ink1 stone0 stone1 stone1 stone2", 9)
    theme = replace(
        theme,
        floor=tone("ink0 ink2 ink2 stone0", relief(flags, 0.4, 5, rounded=True)),
        paving=plates,
        tall_face=np.vstack([theme.tall_face[:10], bricks, theme.tall_face[28:]]),
        pool=melt,
        ripples=[
            swapped(each, "blue1 blue2 blue3", "fire2 fire3 stone5") for each in theme.ripples
        ],
    )
    stone, soot = "stone0 stone1 stone2 stone3 blue0", "earth0 earth1 earth2 earth3 teal0"
    return swapped(paint_sheet(theme), stone, soot)


def styx() -> Picture:
    """Dark marble and bone, by a river of green light."""
    theme = scales.theme()
    tombs = hall.theme().obstacles
    theme = replace(
        theme,
        floor=tone(
            "ink2 stone0 stone1 stone1",
            relief(slabs(128, 16, [(2, 1), (2, 2), (1, 1)], 9), 0.42, 2, rounded=True),
        ),
        pool=partial(
            masonry.basin, rim="ink1 stone3 stone2", liquid="ink1 blue0 blue1 blue2 blue3"
        ),
        clutter=grids("nest", "bones skull bones") + grids("hall", "helmet rubble sword"),
        litter=grids("hall", "crack chips gouge crack2 chips crack crack2 gouge"),
        obstacles=[*tombs[:2], standing(grids("nest", "skull")[0]), tombs[1]],
    )
    bright = "teal0 teal1 teal2 teal3 earth2 earth3 earth4 earth5 fire0 fire1 fire2 fire3"
    grave = "ink2 violet0 violet1 violet2 stone0 stone1 stone2 stone3 stone2 stone3 stone4 stone5"
    water, river = "blue0 blue1 blue2 blue3 blue4", "green0 teal1 teal2 teal3 green4"
    moss, dust = "green0 green1 green2 green3", "ink1 ink2 stone0 stone1"
    return swapped(paint_sheet(theme), f"{bright} {water} {moss}", f"{grave} {river} {dust}")
