"""Paints an island around the routes of each board in maps/party, so the two always agree."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from art.party import carnival, props
from art.sprites.canvas import Canvas, Field, Mask, Point, noise, rim
from art.sprites.colours import swap_table
from art.sprites.scenery import blend, distance, edge, grain, grown, hills, picture, shifted, stamp
from art.sprites.sheet import Sprite, still
from ecs_game.games.party.carnival.content import CarnivalBoard
from ecs_game.games.party.routes import spaced_along

_MAPS = Path(__file__).parents[2] / "maps" / "party"
_SHADE = swap_table("BCDE def 56ON wxyz UV", "ABCD cde 4NNM bwxy TU")
_CLIFF, _REACH = 11, 48  # px

Route = tuple[Point, ...]
Placed = tuple[Canvas, int, int]


@dataclass(frozen=True)
class Theme:
    grass: str
    plants: Sequence[Canvas]
    flowers: str
    snow_line: int = 0


@dataclass(frozen=True)
class Island:
    theme: Theme
    landmarks: Sequence[Placed] = ()
    ponds: Sequence[tuple[int, int, int]] = ()
    river: tuple[Point, ...] = ()
    boats: Sequence[tuple[int, int]] = ()


def _islands() -> dict[str, Island]:
    green, gold, red = "BCDE", "wxyz", "hijk"
    trees = [props.tree(green), props.tree(green, "j"), props.tree("ABCD"), props.tree("no66")]
    meadow = Theme("CDDE", [*trees, props.bush(green, "6"), props.rock(), props.pine()], "6zk")
    signs = [props.block("plus", green), props.block("minus", "KLMN"), props.block("times", red)]
    firs = [props.pine()] * 4
    alps = Theme("CDDE", [*firs, props.rock(), props.bush("ABCD", "z")], "6O", snow_line=160)
    autumn = [props.tree("bwwx"), props.tree("hiij"), props.tree("bwxy"), props.tree("ABCD")]
    wood = Theme("CCDD", [*autumn, props.toadstool(), props.bush("bwxy"), props.pine()], "xz")
    a, b, c = (props.block(*each) for each in zip("abc", (red, "KLMN", "lmno"), strict=True))
    coast = Theme(
        "DDEf", [carnival.palm(), carnival.palm(), props.rock(), props.bush(green, "k")], "6k"
    )
    ash = Theme(
        "BCCD", [*firs[:2], props.rock("1123"), props.rock("abcd"), props.bush("ABCD", "x")], "xj"
    )
    tents = zip(
        (red, "KLMN", "lmno", gold), (124, 236, 404, 520), (190, 200, 196, 196), strict=True
    )
    return {
        "bay": Island(
            coast,
            [(carnival.lighthouse(), 540, 196), (props.cottage("STUV"), 104, 190)],
            [
                (178, 208, 40),
                (222, 170, 46),
                (262, 140, 30),
                (466, 154, 42),
                (420, 188, 46),
                (378, 222, 34),
            ],
            boats=[(26, 90), (612, 300)],
        ),
        "fair": Island(
            meadow,
            [
                (props.windmill(), 320, 128),
                (props.windmill(), 320, 278),
                *((carnival.tent(tones), x, y) for tones, x, y in tents),
            ],
            boats=[(610, 60)],
        ),
        "peak": Island(
            ash,
            [
                (carnival.volcano(), 320, 216),
                (props.cottage(red), 140, 250),
                (props.peak(30), 505, 250),
                (props.peak(30), 140, 150),
            ],
            [(505, 135, 22)],
        ),
        "teleport": Island(
            meadow,
            [
                (props.castle(red), 572, 104),
                (props.windmill(), 118, 172),
                (props.cottage("KLMN"), 52, 248),
                (props.cottage(red), 140, 262),
                (props.cottage("lmno"), 362, 150),
            ],
            [(520, 243, 27), (175, 162, 24)],
            ((330, 238), (290, 240), (302, 290), (315, 360)),
            [(615, 150), (30, 70)],
        ),
        "teleport_practice": Island(
            meadow, [(props.castle(red), 200, 135), (props.cottage("KLMN"), 400, 212)]
        ),
        "math": Island(
            alps,
            [
                (props.peak(44), 283, 74),
                (props.peak(36), 366, 72),
                (props.peak(46), 152, 130),
                (props.peak(42), 490, 128),
                (props.snowman(), 392, 138),
                (props.cottage(red), 232, 216),
                (props.cottage("KLMN"), 490, 210),
                *(
                    (sign, x, y)
                    for sign, x, y in zip(signs, (392, 268, 352), (229, 229, 197), strict=True)
                ),
            ],
            [(160, 198, 26), (420, 192, 22), (252, 138, 20)],
            boats=[(50, 130), (600, 310)],
        ),
        "math_practice": Island(
            alps, [(props.peak(44), 320, 116), (props.snowman(), 372, 180), (signs[0], 372, 222)]
        ),
        "words": Island(
            wood,
            [
                (props.castle("lmno"), 578, 172),
                (props.cottage("STUV"), 116, 88),
                (props.books(), 238, 134),
                (props.books(), 448, 232),
                (props.pencil(gold), 120, 142),
                (props.pencil(red), 131, 150),
                (props.pencil("KLMN"), 448, 152),
                (a, 336, 256),
                (b, 352, 262),
                (c, 346, 244),
            ],
            [(130, 232, 25), (346, 150, 26)],
            ((346, 150), (300, 168), (245, 190), (245, 260), (238, 360)),
            [(590, 70)],
        ),
        "words_practice": Island(
            wood,
            [(props.castle("lmno"), 440, 156), (props.books(), 255, 212), (a, 322, 252)],
            [(320, 150, 22)],
        ),
    }


def _away(c: Canvas, route: tuple[Point, ...]) -> Field:
    """How far each px is from a route, up to `_REACH`."""
    away = np.full(c.x.shape, float(_REACH))
    for x, y in np.array(spaced_along(route, 420), int):
        near = np.s_[max(0, y - _REACH) : y + _REACH, max(0, x - _REACH) : x + _REACH]
        away[near] = np.minimum(away[near], np.sqrt((c.x[near] - x) ** 2 + (c.y[near] - y) ** 2))
    return away


def _between(mask: Mask) -> Mask:
    """All that has some of the mask on at least three sides."""
    sides = [np.logical_or.accumulate(mask, axis) for axis in (0, 1)]
    sides += [np.flip(np.logical_or.accumulate(np.flip(mask), axis)) for axis in (0, 1)]
    enclosed = np.sum(sides, axis=0) >= 3
    return grown(~grown(~enclosed, 8), 8)


def _coast(c: Canvas, land: Mask) -> None:
    foot = np.logical_or.reduce([shifted(land, 0, down) for down in range(_CLIFF)])
    c.glow(grown(foot, 1), "6", 255)
    c.glow(grown(foot, 3) & (hills(c, 9, 4) > 0.35), "O", 255)
    c.glow(grown(foot, 7), "N", 170)
    c.glow(grown(foot, 13), "N", 70)
    blend(c, foot, grain(c.x / 4, (c.y + c.x // 9) / 4) * 1.4 + 0.8, "bcde", 0.2)
    c.paint(edge(foot, 0, 2), "b")
    c.paint(shifted(land, 0, 3) & foot, "a")


def _ground(c: Canvas, land: Mask, theme: Theme) -> Mask:
    """Returns where there is snow."""
    level = hills(c, 60, 1) * 2.2 + hills(c, 17, 2) * 0.9 - 0.15
    c.paint(shifted(land, 0, 2) & (grain(c.x / 2, c.y * 0) < 0.6), "B")
    blend(c, land, level, theme.grass, 0.3)
    c.paint(edge(land, 0, -1), theme.grass[3])
    tufts = grain(c.x, c.y, 7) < 0.006
    c.paint(land & (tufts | shifted(tufts, -1, -1) | shifted(tufts, 1, -1)), theme.grass[0])
    for seed, petals in enumerate(theme.flowers):
        beds = (grain(c.x, c.y, seed + 9) < 0.012) & (hills(c, 30, seed + 20) > 0.72)
        c.paint(land & rim(beds), petals)
        c.paint(land & beds, "y")
    snow = land & (c.y + (hills(c, 26, 3) - 0.5) * 46 < theme.snow_line)
    c.paint(shifted(snow, 0, 2) & land, "N")
    blend(c, snow, level * 0.6, "O66", 0.3)
    return snow


def _road(c: Canvas, road: Field, water: Mask) -> None:
    track = road + hills(c, 6, 5) * 2 < 8
    c.paint(grown(track, 1) & ~water, "d")
    blend(c, track & ~water, hills(c, 8, 6) * 1.5, "eff", 0.6)
    deck = (road < 10) & grown(water, 4)
    c.paint(shifted(deck, 0, 4) & water, "K")
    c.paint(grown(deck, 1), "b")
    c.paint(deck, "d")
    c.paint(deck & (np.floor(c.x + c.y // 2) % 4 == 0), "c")


def paint(
    island: Island, routes: Sequence[Route], tidal: Sequence[Route] = (), flooded: bool = False
) -> Canvas:
    c = picture(640, 360)
    dry: Field = np.minimum.reduce([_away(c, route) for route in routes])
    road: Field = np.minimum.reduce([dry, *(_away(c, route) for route in tidal)])
    near = np.min([road, *(distance(c, x, y - 4, 1.3) for _, x, y in island.landmarks)], axis=0)
    land = near < 21 + hills(c, 36, 8) * 16
    land = ~grown(~grown(land | _between(near < 12), 16), 16)  # with no narrow creeks
    bays = hills(c, 22, 11) * 14 - 3
    land |= np.logical_or.reduce([grown(land, out) & (bays > out) for out in range(1, 10)])
    shore = [distance(c, x, y, 1.7) / radius for x, y, radius in island.ponds]
    shore += [_away(c, island.river) / 7] if island.river else []
    water = land & (np.min([c.x * 0 + 9, *shore], axis=0) + hills(c, 14, 9) * 0.4 < 1.2)
    sandbank = (road + hills(c, 8, 4) * 5 < 17) & (dry > 12) & (road < dry)
    water = water | sandbank if flooded else water & ~sandbank
    _coast(c, land)
    snow = _ground(c, land, island.theme)
    c.paint(grown(water, 2) & land & ~snow, "f")
    c.paint(water, "M")
    c.paint(edge(water, 0, -4), "L")
    c.paint(water & (grain(c.x / 4, c.y, 3) < 0.05), "N")
    falls = np.logical_or.reduce([shifted(water, 0, n) for n in range(_CLIFF + 1)]) & ~land
    blend(c, falls & c.opaque, grain(c.x, c.y / 5) * 2, "NO6")
    c.paint(sandbank & ~water, "f")
    _road(c, dry if flooded else road, water)

    placed = list(island.landmarks)
    room = land & ~grown(~land, 4) & ~grown(water | sandbank, 9) & (road > 21)
    for n in range(620):
        x, y = int(noise(n, 1) * 640), int(noise(n * 7 + 3, 2) * 360)
        if not room[y, x]:
            continue
        plant = island.theme.plants[n % len(island.theme.plants)]
        plant = (props.pine(True), props.rock("34O6"))[n % 5 == 0] if snow[y, x] else plant
        height = int(-plant.y[plant.opaque].min())
        hides_road = road[max(0, y - height) : y, x].min() < 14
        crowded = any(
            abs(x - px) < _half(other) + 7
            and -9 < y - py < 11 + 2 * (i < len(island.landmarks)) * 9
            for i, (other, px, py) in enumerate(placed)
        )
        if not (hides_road or crowded):
            placed.append((plant, x, y))
    shade = np.logical_or.reduce([c.oval(x + 2, y, _half(p), 3.5) for p, x, y in placed]) & land
    c.paint(shade, _SHADE[c.codes])
    placed += [(props.boat(), x, y) for x, y in island.boats]
    for piece, x, y in sorted(placed, key=lambda each: each[2]):
        stamp(c, piece, x, y)
    return c


def _half(piece: Canvas) -> float:
    return float(abs(piece.x[piece.opaque]).max())


def sprites() -> Iterator[Sprite]:
    islands = _islands()
    for file in sorted(_MAPS.glob("*.toml")):
        tables = tomllib.loads(file.read_text("utf-8"))
        for name, table in tables.get("carnival_board", {}).items():
            loops = msgspec.convert(table, CarnivalBoard)
            dry = [loops.route_of(road) for road in loops.roads if not road.tidal]
            tidal = [loops.route_of(road) for road in loops.roads if road.tidal]
            yield still(f"board_{name}", paint(islands[name], dry, tidal))
            if tidal:
                yield still(f"board_{name}_flooded", paint(islands[name], dry, tidal, flooded=True))
        for name, board in tables.get("board", {}).items():
            routes = [tuple((x, y) for x, y in path["route"]) for path in board["paths"]]
            yield still(f"board_{name}", paint(islands[name], routes))
