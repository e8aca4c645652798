"""The Nest: a sandstone ruin under moss and thicket, with pools of acid."""

import numpy as np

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
from art.tiles.textures import clouds, cobbles, courses, relief, roll, slabs, spots, strew
from art.tiles.theme import Patch, Theme
from ecs_game.games.theseus.dressing import chance

_RAGGED = 0.6 * clouds(32, 32, 8, 3) + 0.4 * clouds(32, 32, 2, 4) - 0.5
_RIM = tone("earth1 earth3 earth4 earth5", relief(cobbles(32, 8, 5), 0.45, 1))
_LEAVES = "ink0 ink0 ink1 green0 green1 green2 green3"
_SANDSTONE = "earth1 earth2 earth3 earth4"
_SHELL = "earth3 earth4 earth5 earth5 stone5"


def theme() -> Theme:
    return Theme(
        floor=_floor(),
        paving=_paving(),
        tall_face=_face([8, 8, 8, 8]),
        short_face=_face([8, 8]),
        top=_top,
        trim=_trim,
        growth=_moss,
        pool=_acid,
        ripples=grids("nest", "bubble0 bubble1 bubble2 bubble3"),
        glints=[blank(1, 1), *grids("nest", "spore1 spore2 spore1")],
        litter=grids("nest", "pebbles weed2 twig weed crack crack2 pebble bone"),
        clutter=grids("nest", "weed2 rubble shell bones toadstools skull"),
        sprouts=grids("nest", "tuft tuft2 fern tuft glowcaps flowers"),
        obstacles=[standing(each) for each in (_boulder(), _eggs(), _stump(), _eggs()[:, ::-1])],
        monuments=[standing(each, 32, 32) for each in (_clutch(), outlined(grid("nest.head")))],
        columns=[standing(_column(broken), 16, 32) for broken in (False, True)],
        pilasters=[_vines(1), _vines(2)],
        murals=[_burrow(), *grids("nest", "niche roots")],
        emblem=_emblem(),
        relic=outlined(grid("nest.skeleton"), "earth0"),
    )


def _floor() -> Picture:
    picture = blank(128, 128) + np.uint8(colour("earth1"))
    # Dried mud cracks in patches, and is smooth between them.
    plates = relief(cobbles(128, 8, 23), 0.75, 24)
    dry = 0.75 * clouds(128, 128, 32, 25) + 0.25 * clouds(128, 128, 4, 26) > 0.6
    np.copyto(picture, tone("earth0 earth1 earth1 earth2", plates), where=dry)
    strew(picture, [grid(f"nest.grit{index}") for index in range(5)], 8, 0.36, 11)
    return picture


def _paving() -> Picture:
    stones = slabs(128, 4, [(3, 3), (4, 3), (3, 2), (4, 4), (2, 3), (2, 2)], 2)
    level = relief(stones, 0.5, 3, rounded=True)
    picture = tone("ink2 stone0 stone0 stone1", level)
    picture[(level == 0) & (clouds(128, 128, 16, 4) > 0.6)] = colour("green1")
    picture[chance(stones, 0, 5) < 0.05] = colour("earth1")
    return picture


def _face(heights: list[int]) -> Picture:
    height = sum(heights)
    x, y = places(128, height)
    stones = courses(128, heights, (11, 14, 18, 22), 6)
    level = relief(stones, 0.3, 7, rounded=True)
    level -= (level == 2) & (clouds(128, height, 2, 8) > 0.82)
    dim = (chance(stones, 0, 9) < 0.2) | (y >= height - 8)
    picture = tone("earth0 earth1 earth2 earth3 earth4", np.where(level, level + 1 - dim, 1 - dim))
    picture[0], picture[-1] = colour("earth0"), colour("ink1")
    drip = clouds(128, 16, 16, 10)[0] * 16 - 8 + chance(x // 2, 0, 11) * 4 - y
    np.copyto(picture, tone("green0 green1 green1 green2", drip), where=drip > 0)
    damp = clouds(128, 16, 8, 12)[0] * 9 - 4 + chance(x, 0, 13) * 2 - (height - 1 - y)
    np.copyto(picture, tone("green1 green1 green0", damp), where=damp > 0)
    return picture


def _top(patch: Patch) -> Picture:
    edge = patch.round_depth + 2.5 * _RAGGED[patch.y, patch.x] + 1
    picture = _RIM[patch.y, patch.x]
    picture[edge < 1.2] = colour("ink1")
    picture[edge < 0] = CLEAR
    picture[patch.depth > 5] = colour("green0")
    picture[patch.depth > 17] = colour("ink0")
    clump = grid("nest.clump")
    # Clumps dim one by one with depth, which hides the steps of the fade.
    steps = np.select([clump == colour(f"green{step}") for step in range(4)], [0, 1, 2, 3])
    centres = {(x % 32, y % 32) for x, y in spots(32, 5, 14, 3)} | {(2, 30), (30, 12), (17, 30)}
    for y, x in np.ndindex(26, 26):
        place = int(patch.x[0, x + 11]), int(patch.y[y + 11, 0])
        if place in centres:
            depth = patch.depth[y + 11, x + 11] + roll(4, *place, 15)
            if 7 <= depth < 30:
                level = steps + 3 - np.searchsorted([10, 15, 23], depth)
                paste(picture, tone(_LEAVES, level) * (clump > 0), x + 7, y + 7)
    return picture


def _trim(patch: Patch) -> Picture:
    """Soil that has crept over the edge of the paving."""
    edge = patch.round_depth + 9 * _RAGGED[patch.y, patch.x] - 2
    return tone("earth1 earth0 clear", edge)


def _moss(patch: Patch) -> Picture:
    inside = patch.round_depth + 13 * _RAGGED[patch.y, patch.x] > 0
    texture = blank(32, 32) + np.uint8(colour("green1"))
    strew(texture, [grid(f"nest.blade{index}") for index in range(3)], 8, 0.6, 16)
    picture = texture[patch.y, patch.x] * inside
    picture[~inside & np.roll(inside, 1, 0)] = colour("green0")
    return picture


def _acid(patch: Patch, frame: int) -> Picture:
    edge = patch.round_depth + 2 * _RAGGED[patch.y % 16, patch.x % 16]
    picture = tone("clear earth2 earth0", edge + 1)
    hollow = edge > 2
    liquid = hollow & np.roll(hollow, 3, 0)
    lap = (0, 0.6, 1.2, 0.6)[frame]
    shore = np.minimum(edge, np.roll(edge, 3, 0)) - 2
    level = (shore > 1 + lap) * 1 + (shore > 2.2 + lap)
    np.copyto(picture, tone("green2 green4 green3", level), where=liquid)
    return picture


def _egg(width: int, height: int) -> Picture:
    egg = ball(width, height, _SHELL, 0.2)
    x, y = places(width + 2, height + 2)
    egg[(chance(x // 2, y, width) < 0.13) & (egg > colour("ink2"))] = colour("green2")
    return egg


def _eggs() -> Picture:
    picture = blank(16, 15)
    for width, height, left, top in ((7, 10, 2, 0), (6, 8, 8, 4), (5, 6, 0, 7)):
        paste(picture, _egg(width, height), left, top)
    return picture


def _clutch() -> Picture:
    picture = blank(32, 28)
    nest = ball(30, 17, "earth1 earth2 earth2 earth3")
    x, y = places(32, 19)
    straw = chance((x + y % 3) // 4, y, 17)
    woven = tone("earth1 earth2 earth3 earth3 earth4", straw * 5 - (y > 14))
    np.copyto(nest, woven, where=nest > colour("ink2"))
    nest[((x - 15.5) / 12) ** 2 + ((y - 7.5) / 5) ** 2 < 1] = colour("earth0")
    paste(picture, nest, 0, 9)
    for width, height, left, top in (
        (10, 15, 10, 0),
        (8, 12, 3, 6),
        (8, 11, 19, 7),
        (7, 9, 11, 12),
    ):
        paste(picture, _egg(width, height), left, top)
    return picture


def _boulder() -> Picture:
    return outlined(grid("nest.boulder"))


def _stump() -> Picture:
    picture = turned([(1, 8, _SANDSTONE), (9, 10, _SANDSTONE), (3, 12, _SANDSTONE)])
    return paste(picture, grid("nest.break"), 2, 1)


def _column(broken: bool) -> Picture:
    light, dark = "earth2 earth3 earth4 earth5", "earth0 earth1 earth2 earth2"
    head = [] if broken else [(3, 14, light), (1, 12, dark), (2, 12, light), (1, 10, dark)]
    drum = [(5, 10, _SANDSTONE), (1, 10, dark)]
    picture = turned([*head, *drum * 3, (2, 12, light), (2, 14, _SANDSTONE)])
    if broken:
        paste(picture, grid("nest.break"), 3, 1)
    return paste(picture, grid("nest.ivy"), 3, len(picture) - 17)


def _vines(seed: int) -> Picture:
    picture = blank(16, 32)
    for strand, left in enumerate((1, 8, 5)):
        for top in range(0, 10 + roll(17, strand, 0, seed), 4):
            leaf = grid("nest.leaf")[:, :: 1 if top % 8 else -1]
            paste(picture, leaf, left + roll(2, strand, top, seed), top)
    return picture


def _burrow() -> Picture:
    """A hole in the wall, with something looking out."""
    picture = blank(32, 32)
    x, y = places(32, 32)
    depth = 10 - np.hypot(x - 15.5, (y - 17) * 1.15) + 5 * _RAGGED
    np.copyto(picture, tone("earth4 earth1 earth0 ink1 ink0", depth), where=depth > 0)
    picture[17, [12, 13, 18, 19]] = colour("fire2")
    picture[16, [12, 19]] = colour("fire1")
    return paste(picture, swapped(grid("nest.rubble"), "earth2", "earth3"), 4, 24)


def _emblem() -> Picture:
    """A worn spiral, cut in a ring of stones."""
    x, y = places(80, 80)
    radius, turn = np.hypot(x - 39.5, y - 39.5), np.arctan2(y - 39.5, x - 39.5) / (2 * np.pi)
    stones = np.where(radius > 31, np.floor(turn * 18) + 20, 0).astype(np.int64)
    picture = tone("ink2 stone0 stone1 stone2", relief(stones, 0.4, 18))
    groove = (radius - turn * 9) % 9
    spiral = tone("ink2 stone1 stone1 stone1 stone0", groove)
    np.copyto(picture, spiral, where=radius < 30)
    picture[radius > 38] = colour("ink2")
    worn = 0.7 * clouds(80, 80, 16, 19) + 0.3 * clouds(80, 80, 2, 20)
    picture[worn > 0.68] = colour("green1")
    picture[radius > 39] = CLEAR
    return picture
