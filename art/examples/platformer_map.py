"""The platformer's level, as a Tiled map."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from art.examples import platformer_pictures as tiles

_HEIGHT, _FLIPPED = 20, 0x80000000
# From the left: a stretch, its length in tiles, and the row of its surface where it starts.
_GROUND = (
    *(("flat", 12, 15), ("gentle up", 4, 15), ("flat", 6, 13), ("steep down", 2, 13)),
    *(("flat", 8, 15), ("pit", 3, 0), ("flat", 10, 15), ("flat", 6, 7), ("steep down", 4, 7)),
    *(("flat", 4, 11), ("pit", 12, 0), ("flat", 12, 11), ("gentle down", 4, 11), ("flat", 4, 13)),
    *(("pit", 3, 0), ("flat", 6, 7), ("steep up", 1, 7), ("flat", 5, 6), ("gentle down", 4, 6)),
    ("flat", 10, 8),
)
_PLANKS = ((41, 45, 12), (42, 45, 9), (16, 20, 10), (74, 77, 8))
_ACORNS = (
    *((8, 14), (13, 13), (17, 9), (18, 9), (20, 12), (27, 12), (33, 12), (43, 11), (43, 8)),
    *((48, 6), (63, 10), (65, 9), (67, 10), (75, 7), (84, 10), (92, 9), (97, 6), (103, 5)),
    *((108, 6), (112, 7)),
)
_THINGS = (
    *(("hero", 3, 14), ("thorns", 27, 14), ("thorns", 79, 10), ("crate", 74, 10)),
    *(("flag", 38, 14), ("flag", 56, 10), ("flag", 88, 12), ("goal", 116, 7)),
    *(("acorn", *at) for at in _ACORNS),
)
_LIFTS = ((59, 11, "right", 144), (91, 13, "down", -96))
# A picture, its top in px, and its parallax across and down.
_SCENERY = (("sky", -165, 0.05, 0.05), ("mountains", -20, 0.2, 0.15), ("forest", 70, 0.5, 0.4))


def build(folder: Path) -> None:
    ground, plants = _cells()
    lines = [
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="120" '
        f'height="{_HEIGHT}" tilewidth="16" tileheight="16">',
        *_tile_set(),
    ]
    for name, top, across, down in _SCENERY:
        lines.append(
            f'<imagelayer name="{name}" offsety="{top}" parallaxx="{across}" parallaxy="{down}" '
            f'repeatx="1"><image source="art/{name}.png"/></imagelayer>'
        )
    for name, cells in (("ground", ground), ("plants and water", plants)):
        rows = ",\n".join(",".join(map(str, row)) for row in cells.tolist())
        lines.append(f'<layer name="{name}" width="120" height="{_HEIGHT}"><data encoding="csv">')
        lines.append(f"{rows}\n</data></layer>")
    objects = [
        f'type="{kind}" x="{16 * x + 8}" y="{16 * y + 8}"><point/>' for kind, x, y in _THINGS
    ]
    objects += [
        f'type="lift" x="{16 * x}" y="{16 * y}" width="48" height="8"><properties>'
        f'<property name="Lift.{way}" type="float" value="{far}"/></properties>'
        for x, y, way, far in _LIFTS
    ]
    lines.append('<objectgroup name="things">')
    lines += [f'<object id="{id}" {rest}</object>' for id, rest in enumerate(objects, 1)]
    lines += ["</objectgroup>", "</map>", ""]
    (folder / "trail.tmx").write_text("\n".join(lines), "utf-8", newline="\n")


def _tile_set() -> list[str]:
    lines = [
        '<tileset firstgid="1" name="trail" tilewidth="16" tileheight="16" tilecount="13" '
        'columns="13"><image source="art/tiles.png" width="208" height="16"/>'
    ]
    for id, tops in enumerate((*tiles.TILE_TOPS, None, None)):
        left, right = tops or (0, 0)
        corners = " ".join(dict.fromkeys((f"0,{left}", f"16,{right}", "16,16", "0,16")))
        shape = f'<object id="1" x="0" y="0"><polygon points="{corners}"/></object>'
        lines.append(f'<tile id="{id}"><objectgroup>{shape}</objectgroup></tile>')
    one_way = '<properties><property name="one_way" type="bool" value="true"/></properties>'
    return [*lines, f'<tile id="{tiles.PLANK}">{one_way}</tile>', "</tileset>"]


def _cells() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    ground, plants = np.zeros((2, _HEIGHT, 120), np.uint32)
    x = 0
    for kind, length, row in _GROUND:
        for step in range(length):
            if kind == "pit":
                plants[-3:, x] = np.add((tiles.WATER, tiles.DEEP, tiles.DEEP), 1)
            else:
                top, surface, under = _column(kind, step, row)
                flip = _FLIPPED * kind.endswith("down")
                ground[top:, x] = 2
                ground[top : top + 2, x] = surface + 1 + flip, under + 1 + flip
                if kind == "flat" and (plant := x * x % 11) in (1, 3, 4):
                    plants[top - 1, x] = 1 + (tiles.TUFT, tiles.FLOWERS, tiles.TOADSTOOL)[plant % 3]
            x += 1
    for left, right, row in _PLANKS:
        ground[row, left:right] = tiles.PLANK + 1
    return ground, plants


def _column(kind: str, step: int, row: int) -> tuple[int, int, int]:
    """The row of its top tile, that tile, and the one under it."""
    if kind == "flat":
        return row, 0, 1
    rises = kind.endswith("up")
    if kind.startswith("steep"):
        return row - step - 1 if rises else row + step, 2, tiles.UNDER_STEEP
    top = row - step // 2 - 1 if rises else row + step // 2
    return (top, 3, tiles.UNDER_GENTLE) if (step % 2 == 0) == rises else (top, 4, 1)
