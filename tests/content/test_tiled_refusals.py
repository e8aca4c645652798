"""Damaged and hostile maps end in an InputError that names the file and the cause."""

import base64
import gzip
import json
import random
import re
import tracemalloc
import zlib

import pytest
import zstandard

from ecs_game.content.tiled import read_tiled_map
from ecs_game.core.errors import InputError

SHEET = """<tileset firstgid="1" name="stone" tilewidth="8" tileheight="8" margin="0">
<image source="s.png" width="16" height="16" trans="ff00ff"/><tile id="0" type="a">
<animation><frame tileid="1" duration="5"/></animation></tile></tileset>"""


def tmx(body="", side=2, extra="", tileset=SHEET):
    head = f'width="{side}" height="{side}" tilewidth="8" tileheight="8" {extra}'
    return f"<map {head}>{tileset}{body}</map>"


def csv(cells):
    return f'<layer name="floor"><data encoding="csv">{cells}</data></layer>'


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'


def chunks(*xs):
    return csv("".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in xs))


def objects(text):
    return f"<objectgroup>{text}</objectgroup>"


def with_property(attributes):
    return tmx(f"<properties><property {attributes}/></properties>")


def with_tileset(tileset):
    return tmx(csv("1,0,0,0"), tileset=tileset)


def with_tileset_file(source):
    return with_tileset(f'<tileset firstgid="1" source="{source}"/>')


REFUSALS = {
    "it is empty": " ",
    "neither XML nor JSON": "type octile",
    "not valid XML: mismatched tag: line 2": "<map>\n</layer>",
    "not valid JSON: trailing comma in object: line 2": '{"width": 1,\n}',
    "is not a Tiled map: it holds a 'tileset'": SHEET,
    "missing required field width": "<map/>",
    "width: expected int": tmx(side="wide"),
    "a size of 0x0 has no cells": tmx(side=0),
    "orientation is 'isometric'": tmx(extra='orientation="isometric"'),
    "orientation is 'staggered'": tmx(extra='orientation="staggered"'),
    "orientation is 'hexagonal'": tmx(extra='orientation="hexagonal"'),
    "layer 'floor': holds 3 cells, but 2x2 needs 4": tmx(csv("1,1,1")),
    "holds 0 cells": tmx(csv(" ")),
    "'-1' is not a tile id": tmx(csv("1,1,1,-1")),
    "'4294967296' is not a tile id": tmx(csv("1,1,1,4294967296")),
    "cell (0, 1): tile set 'stone': tile 4: does not exist": tmx(csv("1,1,5,1")),
    "tile id 1 is in no tile set": with_tileset(""),
    "colour 'pink'": with_tileset(SHEET.replace("ff00ff", "pink")),
    "too small for one tile": with_tileset(SHEET.replace('"16"', '"4"')),
    "s.png: no such file": with_tileset(SHEET.replace(' width="16"', "")),
    "is not a picture": with_tileset(SHEET.replace('s.png" width="16"', 'map.tmx"')),
    "gone.tsx: no such file": with_tileset_file("gone.tsx"),
    "is not a Tiled tileset: it holds a 'map'": with_tileset_file("map.tmx"),
    "only local files": with_tileset_file("file://set.tsx"),
    "gone.tx: no such file": tmx(objects('<object template="gone.tx"/>')),
    "objects[0].x: expected float >=": tmx(objects('<object x="nan"/>')),
    "property 'hp': 'ten' is not a valid int": with_property('name="hp" type="int" value="ten"'),
    "'inf' is not a valid float": with_property('name="hp" type="float" value="inf"'),
    "a property has no name": with_property('value="1"'),
    "unknown encoding 'hex'": tmx('<layer><data encoding="hex"/></layer>'),
    "base64 data is damaged": tmx('<layer><data encoding="base64">é</data></layer>'),
    "unknown compression 'lzma'": tmx(packed(b"", "lzma")),
    "zlib data is cut short": tmx(packed(zlib.compress(bytes(16))[:-2], "zlib")),
    "zstd data is damaged": tmx(packed(bytes(16), "zstd")),
    "entities": '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + tmx("&b;"),
    "defaults": '<!DOCTYPE map [<!ATTLIST map a CDATA "aa">]>' + tmx(),
    "100000x100000 exceeds the limit": tmx(side=100_000),
    "4,194,304 cells in a layer": tmx(side=4000),
    "4,096 cells on a side": tmx(chunks(-(10**9), 10**9), extra='infinite="1"'),
    "cells in all layers": tmx("<layer/>" * 5, side=2048, extra='infinite="1"'),
    "256 layers": tmx("<group/>" * 257),
    "32 levels of nesting": tmx("<group>" * 33 + "</group>" * 33),
    "limit of 32 levels": tmx("<group>" * 9000 + "</group>" * 9000),
    "levels of nesting": '{"a":' + "[" * 90_000 + "]" * 90_000 + "}",
    "50,000 objects": tmx(objects("<object/>" * 50_001)),
    "300,000 XML tags": tmx("<a/>" * 300_000),
    "500,000 XML attributes": tmx('<a b="" c="" d="" e="" f=""/>' * 100_000),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tmx"


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(path, cause):
    path.write_text(REFUSALS[cause], "utf-8")
    with pytest.raises(InputError) as refusal:
        read_tiled_map(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_a_compression_bomb_is_never_unpacked(path, compression, pack):
    path.write_text(tmx(packed(pack(bytes(40 * 2**20), 1), compression)))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="holds more than the 4 cells"):
            read_tiled_map(path)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("unit", "fields"),
    [
        ("properties", {"properties": {f"p{number}": 1 for number in range(1000)}}),
        ("polygon points", {"polygon": [{"x": 1, "y": 1}] * 1000}),
    ],
)
def test_many_uses_cannot_multiply_a_large_template(path, unit, fields):
    path.with_name("big.tj").write_text(json.dumps({"object": fields}))
    path.write_text(tmx(objects('<object template="big.tj"/>' * 1000)))
    with pytest.raises(InputError, match=f"limit of 200,000 {unit}"):
        read_tiled_map(path)


SOUND_XML = tmx(
    f'<group opacity="1">{chunks(0, 1)}{packed(zlib.compress(bytes(16)), "zlib")}</group>'
    + objects("""<object gid="1" x="1" rotation="5"><properties><property name="a" type="class">
      <properties><property name="b" type="int" value="1"/></properties></property></properties>
      </object><object template=""><polygon points="0,0 1,1"/></object>"""),
    extra='infinite="1"',
)
SOUND_JSON = """{"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "columns": 2, "tilecount": 2,
"image": "s.png", "tiles": [{"id": 1, "image": "t.png", "width": 4, "height": 4}]}],
"layers": [{"type": "tilelayer", "x": 0, "width": 2, "data": [1, 2]}, {"type": "objectgroup",
"objects": [{"gid": 2, "width": 3, "properties": [{"name": "a", "type": "int", "value": 1}]}]}]}"""
JUNK = ["", "0", "-1", "1.5", "9", "1e999", "nan", "null", "true", "[]", "{}", "[[1]]", "é", "."]
JUNK += ["4294967295", "999999999999", "9" * 5000, "list", "class", "\\u0000", "\\ud800", "<", '"']


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sound", [SOUND_XML, SOUND_JSON], ids=["xml", "json"])
def test_damage_raises_nothing_but_input_error(path, sound):
    path.write_text(sound)
    read_tiled_map(path)
    rng = random.Random(3)
    pieces = re.split(r"([\w.]+)", sound)
    for _ in range(1500):
        damaged = pieces.copy()
        for _ in range(rng.randint(1, 2)):
            damaged[rng.randrange(1, len(pieces), 2)] = rng.choice(rng.choice([JUNK, pieces[1::2]]))
        path.write_text("".join(damaged), "utf-8")
        try:
            result = read_tiled_map(path)
        except InputError as error:
            assert str(error).startswith(f"{path}: ")
        else:
            assert all(each.cells.shape == (result.height, result.width) for each in result.layers)
