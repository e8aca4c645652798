"""What the Tiled reader makes of maps that are in order."""

import base64
import gzip
import json
import subprocess
import sys
import zlib

import numpy as np
import pytest
import zstandard
from PIL import Image

from ecs_game.content.tiled import FLIP_DIAGONAL, FLIP_HORIZONTAL, MapTile, read_tiled_map

SHEET = """<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="8" columns="4" {}>
  <image source="sheet.png"/>
  <tile id="1" class="chest">
    <properties>
      <property name="gold" type="int" value="5"/><property name="key" value="red"/>
      <property name="trap" type="class"/>
    </properties>
  </tile>
  <tile id="2"><animation><frame tileid="3" duration="50"/><frame tileid="2" duration="70"/>
  </animation></tile>
</tileset>"""
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.fixture
def tmx(tmp_path):
    def read(body, tileset=None, size=(2, 1), extra="", encoding="utf-8", prolog=""):
        path = tmp_path / "map.tmx"
        head = f'width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16" {extra}'
        text = f"{prolog}<map {head}>{tileset or SHEET.format('')}{body}</map>"
        path.write_text(text, encoding)
        return read_tiled_map(path)

    return read


@pytest.fixture
def tmj(tmp_path):
    def read(size=(2, 1), **fields):
        sheet = {"tilewidth": 16, "tileheight": 16, "tilecount": 8, "columns": 4, "image": "s.png"}
        head = {"width": size[0], "height": size[1], "tilewidth": 16, "tileheight": 16}
        path = tmp_path / "map.tmj"
        path.write_text(json.dumps(head | {"tilesets": [sheet | {"firstgid": 1}]} | fields))
        return read_tiled_map(path)

    return read


def layer(cells, extra=""):
    return f'<layer {extra}><data encoding="csv">{cells}</data></layer>'


def box(thing):
    return thing.left, thing.top, thing.width, thing.height


@pytest.mark.parametrize("seed", range(10))
def test_every_encoding_gives_back_the_same_cells(tmx, tmj, seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 12, 2).tolist()
    flips = rng.choice([0, FLIP_HORIZONTAL, FLIP_DIAGONAL], size[::-1])
    cells = (rng.integers(0, 9, size[::-1]) | flips).astype("<u4")
    ids = cells.ravel().tolist()
    tags = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in ids)
    maps = [
        tmx(layer(",\n".join(map(str, ids))), size=size),
        tmx(f"<layer><data>{tags}</data></layer>", size=size),
        tmj(size, layers=[{"type": "tilelayer", "data": ids}]),
    ]
    for compression, pack in PACKERS.items():
        text = base64.encodebytes(pack(cells.tobytes())).decode()
        data = f'<data encoding="base64" compression="{compression}">\n  {text}</data>'
        maps.append(tmx(f"<layer>{data}</layer>", size=size))
        fields = {"encoding": "base64", "compression": compression, "data": text}
        maps.append(tmj(size, layers=[{"type": "tilelayer", **fields}]))
    for result in maps:
        assert result.layers[0].cells.dtype == np.uint32
        assert np.array_equal(result.layers[0].cells, cells)


@pytest.mark.parametrize("seed", range(10))
def test_an_infinite_map_is_cropped_and_its_objects_follow(tmj, seed):
    rng = np.random.default_rng(seed)
    world = rng.integers(1, 9, (16, 16)) * (rng.random((16, 16)) < 0.03)
    world[9, 5] = 1
    chunks = [
        {"x": x - 8, "y": y - 8, "width": 4, "height": 4}
        | {"data": world[y : y + 4, x : x + 4].ravel().tolist()}
        for y in range(0, 16, 4)
        for x in range(0, 16, 4)
    ]
    layers = [
        {"type": "tilelayer", "chunks": chunks},
        {"type": "tilelayer"},
        {"type": "objectgroup", "objects": [{"x": (5 - 8) * 16, "y": (9 - 8) * 16}]},
    ]
    result = tmj(infinite=True, layers=layers)
    ys, xs = world.nonzero()
    cropped = world[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    assert np.array_equal(result.layers[0].cells, cropped)
    assert result.layers[1].cells.shape == cropped.shape == (result.height, result.width)
    assert box(result.objects[0]) == ((5 - xs.min()) * 16, (9 - ys.min()) * 16, 0, 0)


def test_an_unpainted_infinite_map_keeps_its_stated_size(tmx):
    assert tmx(layer("\n"), extra='infinite="1"').layers[0].cells.tolist() == [[0, 0]]


def test_groups_hand_down_visibility_opacity_and_offset(tmx):
    result = tmx(f"""{layer("1,1", 'name="floor"')}
      <group visible="0" opacity="0.5" offsetx="3"><group offsety="4">
        {layer("0,1", 'name="roof" opacity="0.5"')}
        <objectgroup name="marks" offsetx="10"><object x="1" y="1"/></objectgroup>
      </group></group><imagelayer/>""")
    looks = [(each.name, each.visible, each.opacity) for each in result.layers]
    assert looks == [("floor", True, 1.0), ("roof", False, 0.25)]
    (mark,) = result.objects
    assert (mark.left, mark.top, mark.layer, mark.visible) == (14, 5, "marks", False)


@pytest.mark.parametrize("stated_size", ['width="56" height="38"', ""])
def test_a_sheet_without_tilecount_is_cut_by_margin_and_spacing(tmx, tmp_path, stated_size):
    if not stated_size:
        Image.new("RGB", (56, 38)).save(tmp_path / "sheet.png")
    tileset = f"""<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2">
      <image source="sheet.png" trans="ff0080" {stated_size}/></tileset>"""
    tile = MapTile(tmp_path / "sheet.png", 37, 19, 16, 16, transparent=(255, 0, 128))
    assert tmx(layer("6,0"), tileset).tiles == {6: tile}


def test_a_collection_in_another_folder_and_format_is_found(tmx, tmp_path):
    tiles = [
        {"id": 0, "image": "../art/a.png", "imagewidth": 20, "imageheight": 30},
        {"id": 7, "image": "b.png", "x": 1, "y": 2, "width": 3, "height": 4},
    ]
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "props.tsj").write_text(json.dumps({"tiles": tiles}))
    sets = r"""<tileset firstgid="1" source=":/automap-tiles.tsx"/>
      <tileset firstgid="10" source="sets\props.tsj"/>"""
    assert tmx(layer("10,17"), sets).tiles == {
        10: MapTile(tmp_path / "art" / "a.png", 0, 0, 20, 30),
        17: MapTile(tmp_path / "sets" / "b.png", 1, 2, 3, 4),
    }


def test_animation_frames_have_map_ids_and_are_among_the_tiles(tmx):
    tiles = tmx(layer("3,0")).tiles
    assert tiles[3].animation == ((4, 50), (3, 70))
    assert set(tiles) == {3, 4}


def test_properties_are_typed_and_nested_alike_in_both_formats(tmx, tmj):
    expected = {"on": False, "rate": 2.0, "note": "a\nb", "boss": {"loot": {"n": 3}}, "ids": [4]}
    from_xml = tmx("""<properties>
      <property name="on" type="bool" value="false"/><property name="rate " type="float" value="2"/>
      <property name="note">a\nb</property>
      <property name="boss" type="class"><properties><property name="loot" type="class">
        <properties><property name="n" type="int" value="3"/></properties>
      </property></properties></property>
      <property name="ids" type="list"><item type="object" value="4"/></property></properties>""")
    from_json = tmj(
        properties=[
            {"name": "on", "type": "bool", "value": False},
            {"name": "rate", "type": "float", "value": 2},
            {"name": "note", "type": "string", "value": "a\nb"},
            {"name": "boss", "type": "class", "value": {"loot": {"n": 3}}},
            {"name": "ids", "type": "list", "value": [{"type": "object", "value": 4}]},
        ]
    )
    assert repr(from_xml.properties) == repr(from_json.properties) == repr(expected)


def test_json_from_before_tiled_1_2_is_read(tmj):
    tileset = {"tilewidth": 16, "tileheight": 16, "image": "s.png", "tilecount": 2, "columns": 2}
    tileset |= {"tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": True}}}
    layers = [{"type": "tilelayer", "data": [1, 2]}]
    result = tmj(tilesets=[tileset], layers=layers, properties={"depth": 3})
    assert result.properties == {"depth": 3}
    assert (result.tiles[2].type, result.tiles[2].properties) == ("wall", {"solid": True})


@pytest.mark.parametrize(
    ("attributes", "shape", "expected"),
    [
        ("", "<point/>", (100, 50, 0, 0)),
        ('width="8" height="4"', "<ellipse/>", (100, 50, 8, 4)),
        ('width="8" height="4" rotation="90"', "", (96, 50, 4, 8)),
        ("", '<polygon points="0,0 -5,2 3,-1.5"/>', (95, 48.5, 8, 3.5)),
        ('rotation="180"', '<polyline points="0,0 5,2"/>', (95, 48, 5, 2)),
        ('gid="1"', "", (100, 34, 16, 16)),
        (f'gid="{FLIP_HORIZONTAL | 1}" width="8" height="4"', "", (100, 46, 8, 4)),
    ],
)
def test_an_object_becomes_its_bounding_box(tmx, attributes, shape, expected):
    body = f'<objectgroup><object x="100" y="50" {attributes}>{shape}</object></objectgroup>'
    assert box(tmx(body).objects[0]) == expected


def test_a_tile_object_follows_the_alignment_and_offset_of_its_set(tmx):
    tileset = SHEET.format('objectalignment="center"')
    tileset = tileset.replace("<image", '<tileoffset x="1" y="2"/><image')
    body = '<objectgroup><object gid="1" width="32" height="16"/></objectgroup>'
    assert box(tmx(body, tileset).objects[0]) == (-14, -6, 32, 16)


def test_an_object_overrides_its_template_which_overrides_its_tile(tmx, tmp_path):
    (tmp_path / "set.tsx").write_text(SHEET.format(""))
    (tmp_path / "chest.tx").write_text("""<template><tileset firstgid="21" source="set.tsx"/>
      <object name="hoard" gid="22" width="8" height="8">
      <properties><property name="gold" type="int" value="9"/></properties></object></template>""")
    tile_only, plain, changed, retiled = tmx("""<objectgroup><object gid="2"/>
      <object id="5" template="chest.tx" x="1" y="8"/>
      <object template="chest.tx" name="" type=" mimic" width="4">
        <properties><property name="key" value="blue"/></properties></object>
      <object template="chest.tx" gid="1"/></objectgroup>""").objects
    assert (tile_only.type, tile_only.properties["gold"]) == ("chest", 5)
    assert (plain.id, plain.name, plain.type, box(plain)) == (5, "hoard", "chest", (1, 0, 8, 8))
    assert plain.properties == {"gold": 9, "key": "red", "trap": {}}
    assert (changed.name, changed.type, changed.width) == ("", "mimic", 4)
    assert changed.properties == {"gold": 9, "key": "blue", "trap": {}}
    assert changed.properties["trap"] is not plain.properties["trap"]
    assert (retiled.type, retiled.properties) == ("", {"gold": 9})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_resaved_in_a_text_editor_is_read(tmx, encoding):
    prolog = '\n<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n'
    result = tmx(layer("1, 2,\n", 'name="café"'), encoding=encoding, prolog=prolog)
    assert (result.layers[0].name, result.layers[0].cells.tolist()) == ("café", [[1, 2]])


def test_the_reader_imports_neither_arcade_nor_pillow():
    code = "import sys, ecs_game.content.tiled; assert not {'arcade', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
