"""Which cells of a map block. A picture of a map has "#" for a wall and "~" for a low cell."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import InputError, load_map, shipped_folder
from ecs_game.content.shape_cells import footprint
from ecs_game.content.tiled import ID_MASK, read_tiled_map
from ecs_game.content.tiled.limits import Budget
from ecs_game.features.navigation.pathfinding import Pathfinder


def layer(name, rows, extra="", inside=""):
    """A digit is a tile, and a dot is none."""
    cells = ",".join(rows.replace(" ", "").replace(".", "0"))
    return f'<layer name="{name}" {extra}>{inside}<data encoding="csv">{cells}</data></layer>'


def objects(name, *things, extra=""):
    return f'<objectgroup name="{name}" {extra}>{"".join(things)}</objectgroup>'


def flag(name, value="true"):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def box(extra="", inside=""):
    return f'<object id="7" x="16" y="0" width="16" height="32" {extra}>{inside}</object>'


def shaped(tile, *shapes):
    return f'<tile id="{tile - 1}"><objectgroup>{"".join(shapes)}</objectgroup></tile>'


FLOOR = layer("ground", "1111 1111 1111")
POST, POST_BLOCKS, OPEN = ".2.. .2.. ....", ".#.. .#.. ....", ".... .... ...."
WHOLE_TILE = '<object width="16" height="16"/>'


@pytest.fixture
def load(world, tmx):
    return lambda *arguments, **more: load_map(world, tmx(*arguments, **more), "theseus")


def picture(loaded):
    return " ".join("".join(".~#"[cell] for cell in row) for row in loaded.level.ground)


def test_a_collision_object_shuts_off_the_exit(cases, check):
    (warning,) = check(cases / "collision-objects/map.tmx")
    assert warning == "the exit theseus:exit at cell (12, 5) is unreachable from the start"


@pytest.mark.parametrize(
    ("name", "is_drawn"),
    [
        ("Collision", False),
        ("COLLISIONS ", False),
        ("Collision Layer 2", False),
        ("colliders", False),
        ("solid", True),
        ("trees_blocking", True),
        ("Impassable", True),
        ("Walls", True),
        ("Platforms", True),
    ],
)
def test_a_tile_layer_blocks_by_its_name(load, name, is_drawn):
    loaded = load(FLOOR + layer(name, POST))
    assert (picture(loaded), len(loaded.scenery.layers)) == (POST_BLOCKS, 1 + is_drawn)


@pytest.mark.parametrize(
    "body",
    [
        layer("a", POST, inside=flag("collides")),
        layer("a", POST, inside=flag("isSolid", "1")),
        layer("a", POST, inside=flag("walkable", "false")),
        layer("a", POST, 'class="collision" visible="0"'),
        f'<group name="Collision">{layer("a", POST)}</group>',
        f'<group name="g">{flag("collidable")}{layer("a", POST)}</group>',
        layer("colliders", "2... 2... ....", 'offsetx="16"'),
        objects("Collisions", box()),
        objects("Collisions", box(), extra='visible="0"'),
        objects("Obstacles", box()),
        objects("a", box('type="collision"')),
        objects("a", box('class="Wall"')),
        objects("a", box('name="solid"')),
        objects("a", box(inside=flag("collides"))),
        objects("collision", '<object x="32" y="0" width="32" height="16" rotation="90"/>'),
        objects("collision", '<object gid="2" x="16" y="32" width="16" height="32"/>'),
        objects("collision", '<object x="20" y="1" width="2" height="30"/>'),
        objects("collision", '<object x="16" y="0"><polyline points="0,0 0,32"/></object>'),
        objects("collision", '<object x="16"><polygon points="0,0 16,0 16,32 0,32"/></object>'),
    ],
)
def test_the_common_ways_to_mark_a_wall(load, body):
    loaded = load(FLOOR + body)
    assert (picture(loaded), loaded.warnings) == (POST_BLOCKS, ())


@pytest.mark.parametrize(
    "tiles",
    [
        shaped(2, WHOLE_TILE),
        shaped(2, '<object x="5" y="11" width="6" height="4"><ellipse/></object>'),
        f'<tile id="1">{flag("collides")}</tile>',
        f'<tile id="1">{flag("passable", "false")}</tile>',
        '<tile id="1" class="Obstacle"/>',
    ],
)
def test_a_tile_blocks_by_its_shapes_properties_or_class(load, tiles):
    assert picture(load(FLOOR + layer("props", POST), tiles=tiles)) == POST_BLOCKS


@pytest.mark.parametrize(
    ("body", "tiles"),
    [
        (layer("no collision", POST), shaped(2, WHOLE_TILE)),
        (layer("nonblocking", POST), ""),
        (layer("wall decorations", POST), ""),
        (layer("walls", POST, inside=flag("collides", "false")), ""),
        (layer("far walls", POST, 'parallaxx="0.5"'), shaped(2, WHOLE_TILE)),
        (layer("props", POST, 'visible="0"'), shaped(2, WHOLE_TILE)),
        (layer("props", POST), shaped(2, box(inside=flag("sensor")))),
        (objects("collision", box(inside=flag("trigger"))), ""),
        (objects("collision", '<object x="20" y="20"><point/></object>'), ""),
        (objects("events", box()), ""),
    ],
)
def test_what_does_not_block(load, body, tiles):
    assert picture(load(FLOOR + body, tiles=tiles)) == OPEN


def test_a_layer_called_walls_is_only_art_beside_a_collision_layer(load):
    loaded = load(FLOOR + layer("Walls", "2222 .... ....") + objects("Collisions", box()))
    assert picture(loaded) == POST_BLOCKS


def test_a_large_tile_blocks_where_its_shape_is_drawn_and_flips_with_it(load):
    """A tree of 64x16 px whose trunk is its second quarter."""
    trees = f"""<tileset firstgid="9" tilewidth="64" tileheight="16"><image source="sheet.png"/>
        {shaped(1, '<object x="16" width="16" height="16"/>')}</tileset>"""
    cells = ",".join(map(str, [9, 0, 0, 0, 9 | 1 << 31, 0, 0, 0, 0, 0, 0, 0]))
    trees += f'<layer><data encoding="csv">{cells}</data></layer>'
    trees += objects("things", '<object gid="9" x="32" y="48"/>')
    assert picture(load(FLOOR + trees)) == ".#.. ..#. ...#"


def test_shapes_are_in_the_maps_own_px(load):
    thing = '<object x="32" y="0" width="32" height="64"/>'
    assert picture(load(FLOOR + objects("collision", thing), cell=32)) == POST_BLOCKS


def test_a_map_with_tiles_of_the_class_wall_gets_no_walls_from_guesses(load):
    tiles = '<tile id="1" type="wall"/><tile id="2" type="low"/>' + shaped(4, WHOLE_TILE)
    body = layer("ground", "2311 1111 111.") + layer("walls", ".... 1114 ....")
    loaded = load(body + objects("obstacles", box()), tiles=tiles)
    assert picture(loaded) == "#~.. .... ...#"
    assert "collision shapes and properties are ignored" in loaded.warnings[0]


@pytest.mark.parametrize(
    "path", sorted(shipped_folder("maps").rglob("*.tmx")), ids=lambda p: p.stem
)
def test_the_shipped_maps_block_by_their_tiles_classes_alone(world, path):
    tiled = read_tiled_map(path)
    ids = np.array([each.cells & ID_MASK for each in tiled.layers])
    expected = np.where(ids.any(axis=0), 0, 2)
    for id, tile in tiled.tiles.items():
        blocks = {"wall": 2, "low": 1}.get(tile.type, 0)
        expected = np.maximum(expected, (ids == id).any(axis=0) * blocks)
    assert np.array_equal(load_map(world, path, "theseus").level.ground, expected)


def test_an_image_layer_is_a_floor_where_no_tile_is(load):
    image = '<imagelayer><image source="sheet.png"/></imagelayer>'
    assert picture(load(image + objects("collision", box()))) == ".#.. #### ####"


def test_empty_cells_are_open_in_a_map_seen_from_the_side(load):
    body = layer("Platforms", ".... .... 2222") + layer("Coins", ".... ..3. ....")
    assert picture(load(body)) == ".... .... ####"


def test_empty_cells_block_around_a_walled_floor(load):
    body = layer("floor", ".... .1.. ....") + layer("walls", "222. 2.2. 222.")
    assert picture(load(body)) == "#### #.## ####"


def test_a_one_way_wall_is_left_open_and_named(load):
    loaded = load(FLOOR + objects("collision", box(inside=flag("enter_from", "left"))))
    assert picture(loaded) == OPEN
    assert "object 7: a wall that is open from some sides" in loaded.warnings[0]


COORDINATE = st.floats(0.01, 19.99).map(lambda number: round(number, 2))


@given(st.lists(st.tuples(COORDINATE, COORDINATE), max_size=4), COORDINATE, COORDINATE)
def test_no_path_crosses_a_line(points, first, last):
    line = footprint("polyline", np.array([(first, 0), *points, (last, 20)]), Budget())
    ys, xs = np.nonzero(line.cells)
    free = np.ones((22, 24), np.bool_)
    free[ys + line.y, xs + line.x + 2] = False
    assert Pathfinder(free[:20].copy()).length((0, 10), (23, 10)) is None


@given(st.lists(st.tuples(COORDINATE, COORDINATE), min_size=3, max_size=3))
def test_a_triangle_blocks_each_cell_whose_centre_it_holds(points):
    corners = np.array(points)
    centres = np.indices((20, 20)).reshape(2, -1).T + 0.5
    edges, towards = np.roll(corners, -1, 0) - corners, centres[:, None] - corners
    sides = edges[:, 0] * towards[..., 1] - edges[:, 1] * towards[..., 0]
    held = centres[(sides > 1e-6).all(axis=1) | (sides < -1e-6).all(axis=1)].astype(int)
    cells = footprint("polygon", corners, Budget())
    blocked = np.add(np.argwhere(cells.cells.T), cells[:2]) if cells else np.zeros((0, 2))
    assert not cells or set(map(tuple, held)) <= set(map(tuple, blocked))
    assert ((blocked >= corners.min(axis=0) - 1) & (blocked <= corners.max(axis=0))).all()


@pytest.mark.parametrize(
    ("unit", "thing"),
    [
        ("cells under collision shapes", '<object width="1e9" height="1e9"/>'),
        (
            "cells along the outlines",
            f'<object><polyline points="{"0,0 60000,0 " * 200}"/></object>',
        ),
    ],
)
def test_huge_shapes_are_refused(load, unit, thing):
    with pytest.raises(InputError, match=f"layer 'collision': exceeds the limit of .* {unit}"):
        load(FLOOR + objects("collision", thing))
