"""The grounds of the mini games, anchored at the middle. A wide window shows 427x240 of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from art.party import carnival, props, toys
from art.sprites.canvas import Canvas, Mask, noise, polar, rim
from art.sprites.forms import ball
from art.sprites.scenery import blend, distance, edge, grain, grown, hills, shifted, stamp
from art.sprites.sheet import Sprite, still
from ecs_game.games.party.mini_games import barrels, football, rafts, watch

_NIGHT = "ABCDE bcdef hijk wxyz 23456 no", "%SSTU a&112 l&mn b&cd 11223 lm"


def _ground(tones: str, size: float = 50) -> Canvas:
    c = Canvas(640, 400)
    blend(c, c.x < 999, hills(c, size, 1) * (len(tones) - 1.6) + hills(c, 13, 2) * 0.6, tones, 0.3)
    return c


def _lawn() -> Canvas:
    c = _ground("CDDD")
    tufts = grain(c.x, c.y, 7) < 0.005
    c.paint(tufts | shifted(tufts, -1, -1) | shifted(tufts, 1, -1), "C")
    c.paint(grain(c.x, c.y, 8) < 0.002, "E")
    return c


def _surround(c: Canvas, plants: Sequence[Canvas], half_width: int, top: int, bottom: int) -> None:
    """Fills what lies outside the field."""
    for row, y in enumerate(range(-190, 230, 17)):
        for column, x in enumerate(range(-330, 330, 27)):
            n = row * 31 + column
            at = x + int(noise(n, 1) * 16) + row % 2 * 13, y + int(noise(n, 2) * 8)
            if (abs(at[0]) > half_width or not top < at[1] < bottom) and noise(n, 3) < 0.8:
                stamp(c, plants[int(noise(n, 4) * len(plants))], *at)


def _trees() -> list[Canvas]:
    return [props.tree("BCDE"), props.tree("ABCD"), props.pine(), props.bush("BCDE", "6")]


def _rail(c: Canvas, inside: Mask, tones: str) -> Mask:
    rail = grown(inside, 5) & ~inside
    c.paint(rim(rail), "%")
    c.paint(rail, tones[2])
    c.paint(edge(rail, 0, 2), tones[1])
    c.paint(edge(rail, 0, -1), tones[3])
    return rail


def _planks(c: Canvas, area: Mask, tones: str, height: int = 9) -> None:
    row = np.floor(c.y / height)
    board = np.floor((c.x + row * 37) / 64)
    c.paint(area, tones[1])
    c.paint(area & (grain(board, row) < 0.45), tones[2])
    c.paint(area & (grain(c.x / 9, c.y, 3) < 0.04), tones[0])
    c.paint(area & ((np.floor(c.y) % height == 0) | (np.floor(c.x + row * 37) % 64 == 0)), tones[0])


def _bunting(c: Canvas, top: int) -> None:
    sag = top + 9 - ((c.x % 96 - 48) / 16) ** 2
    flags = (c.y > sag) & (c.y < sag + 10 - abs(c.x % 12 - 6) * 2)
    for number, tone in enumerate("jyND"):
        c.paint(flags & (np.floor(c.x / 12) % 4 == number), tone)
    c.paint(abs(c.y - sag) < 0.6, "6")


def _tubs() -> Canvas:
    c = _ground("%&&")
    _planks(c, c.x < 999, "%ab")
    rink = (abs(c.x) < 179) & (abs(c.y) < 81) & (abs(c.x) + abs(c.y) < 231)
    c.paint(rink, "K")
    c.paint(rink & ((np.floor(c.x / 20) + np.floor(c.y / 20)) % 2 == 0), "l")
    rail = _rail(c, rink, "hijk")
    bulbs = (np.floor(c.x + 1) % 14 < 2) & (abs(abs(c.y) - 83.5) < 1.1)
    c.paint(rail & (bulbs | (np.floor(c.y + 1) % 14 < 2) & (abs(abs(c.x) - 181.5) < 1.1)), "z")
    return c


def _balloons() -> Canvas:
    c = Canvas(640, 400)
    folds = abs(c.x % 16 - 8) / 8
    blend(c, c.x < 999, folds * 1.3 + (c.y < 40) * 0.3, "%lm", 0.6)
    _planks(c, c.y > 56, "bcd", 7)
    c.paint(c.box(-320, 55, 640, 2), "a")
    for x in range(-288, 300, 96):
        c.paint(c.box(x - 3, -200, 6, 262), "%")
        c.paint(c.box(x - 2, -200, 4, 261), "6")
        c.paint(c.box(x - 2, -200, 4, 261) & (np.floor((c.y + c.x) / 6) % 2 == 0), "j")
    _bunting(c, -92)
    return c


def _fireflies() -> Canvas:
    c = _lawn()
    _surround(c, _trees(), 196, -82, 122)
    return c.swap(*_NIGHT).swap("STU", "%ST")


def _football() -> Canvas:
    c = _ground("efff")
    c.paint(grain(c.x, c.y, 4) < 0.012, "e")
    shore = c.y + hills(c, 30, 5) * 8
    for depth, tone in ((-86, "e"), (-90, "6"), (-92, "N"), (-99, "M")):
        c.paint(shore < depth, tone)
    pitch = (abs(c.y) < 79) & (abs(c.y) < football.GOAL_POST + 163 - abs(c.x)) & (abs(c.x) < 164)
    nets = (abs(c.x) >= 164) & (abs(c.x) < 185) & (abs(c.y) < football.GOAL_POST - 1)
    c.paint(pitch & ((abs(c.x) < 1) | (abs(distance(c, 0, 0) - 28) < 1) | (abs(c.x) > 162)), "d")
    c.paint(nets, "d")
    c.paint(nets & ((np.floor(c.x + c.y) % 5 == 0) | (np.floor(c.x - c.y) % 5 == 0)), "6")
    _rail(c, pitch | nets, "bcde")
    for x, y in (
        (-184, -60),
        (186, -62),
        (-196, 100),
        (198, 98),
        (-230, 10),
        (240, 30),
        (-90, 150),
        (120, 160),
    ):
        stamp(c, carnival.palm(), x, y)
    return c


def _meadow() -> Canvas:
    c = _lawn()
    for seed, petals in enumerate("6o"):
        beds = grain(c.x, c.y, seed + 11) < 0.0012
        c.paint(rim(beds), petals)
        c.paint(beds, "y")
    _surround(c, [*_trees(), props.tree("no66")], 198, -84, 126)
    return c


def _rafts() -> Canvas:
    c = _lawn()
    pond = (abs(c.x) / 190) ** 14 + (abs(c.y - 1) / 86) ** 14 + hills(c, 12, 3) * 0.7 < 1.5
    c.paint(grown(pond, 4), "f")
    c.paint(grown(pond, 1), "d")
    blend(c, pond, hills(c, 60, 6) * 1.4, "MML", 0.5)
    c.paint(edge(pond, 0, -4), "L")
    c.paint(pond & (grain(c.x / 5, c.y, 3) < 0.015), "N")
    for x, y in rafts.ROCKS:
        c.paint(c.oval(x, y + 2, 12, 9), "O")
        c.paint(c.oval(x, y - 1, 10.4, 9.6), "%")
        ball(c, x, y - 1, 9.4, 8.6).fill("2345", crease=False)
    _surround(c, _trees(), 206, -90, 122)
    return c


def _barrels() -> Canvas:
    c = Canvas(640, 400)
    blend(c, c.x < 999, (c.y + 120) / 90, "MNO", 0.5)
    c.paint(c.y > 60 - hills(c, 90, 2)[0] * 50, "D")
    barn = c.box(-124, -64, 248, 148)
    _planks(c, barn, "%ab", 12)
    c.paint(c.y > 84, "c")
    c.paint((c.y > 84) & (grain(c.x / 3, c.y / 2) < 0.12), "b")
    c.paint(c.box(-320, 84, 640, 3), "y")
    for x in (-186, -160, 165, 196, -250, 262):
        stamp(c, props.tree("BCDE", "j"), x, 84)
    frame = c.box(-132, -64, 8, 148) | c.box(124, -64, 8, 148) | c.box(-138, -64, 276, 4)
    c.paint(rim(frame), "%")
    c.paint(frame, "j")
    c.paint(edge(frame, -1, -1), "k")
    for peg in barrels.PEGS:
        c.paint(c.oval(peg[0] + 1, peg[1] + 2, 4), "%")
        ball(c, *peg, 3.4).fill("wxyz", crease=False)
    return c


def _watch() -> Canvas:
    c = _lawn()
    soil = c.box(watch.PATCH, -76, 52, 166)
    c.paint(soil, "c")
    c.paint(soil & (np.floor(c.x) % 14 < 4), "b")
    _surround(c, _trees(), 200, -84, 126)
    for y in range(-76, 104, 8):
        stamp(c, props.bush("BCDE"), -184 + y // 8 % 2 * 5, y)
    c.paint(c.box(watch.HEDGE - 1, -76, 1, 166) & (np.floor(c.y) % 6 < 3), "E")
    c = c.swap(*_NIGHT)
    for y in range(-64, 90, 16):
        for x in (149, 163, 177):
            stamp(c, carnival.icon(toys.carrot), x, y + x % 4 * 2)
    return c


def _sweeper() -> Canvas:
    c = _lawn()
    reach, turn = distance(c, 0, 0), np.arctan2(c.y, c.x).round(6) * 8 / np.pi
    c.paint(reach < 85, "f")
    c.paint((reach < 85) & (np.floor(turn) % 2 == 0), "e")
    c.paint(reach < 24, "d")
    rail = _rail(c, reach < 85, "KLMN")
    for angle in range(0, 360, 15):
        c.paint(rail & c.oval(*polar(angle, 87.5), 1.3), "z")
    _surround(c, _trees(), 204, -104, 132)
    for x, y, tones in (
        (-150, -36, "hijk"),
        (148, -44, "lmno"),
        (-140, 66, "KLMN"),
        (152, 58, "wxyz"),
    ):
        stamp(c, carnival.tent(tones), x, y)
    return c


def sprites() -> Iterator[Sprite]:
    for paint in (
        _tubs,
        _balloons,
        _fireflies,
        _football,
        _meadow,
        _rafts,
        _barrels,
        _watch,
        _sweeper,
    ):
        yield still(f"field{paint.__name__}", paint())
