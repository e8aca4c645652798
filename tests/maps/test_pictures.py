"""A map's pictures are read whatever their size and depth, and `map check` names what is lost."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import InputError
from ecs_game.content.images import read_image
from ecs_game.content.tiled import read_tiled_map

FLOOR = '<layer name="floor"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data></layer>'
START = '<objectgroup><object id="1" type="start" x="8" y="8"/></objectgroup>'
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6  # PNG's colour types


def png(kind, depth, samples, size=(2, 1), **chunks):
    """Pillow cannot write most depths."""
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    row = int(bits.ljust(-(-len(bits) // 8) * 8, "0"), 2).to_bytes(-(-len(bits) // 8))
    header = struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + name.encode() + data + zlib.crc32(name.encode() + data).to_bytes(4)
        for name, data in parts.items()
    )


@pytest.mark.parametrize(
    ("kind", "depth"),
    [
        *((GREY, depth) for depth in (1, 2, 4, 8, 16)),
        *((PALETTE, depth) for depth in (1, 2, 4, 8)),
        *((kind, depth) for kind in (RGB, GREY_ALPHA, RGBA) for depth in (8, 16)),
    ],
)
def test_every_kind_of_png_keeps_its_shade_and_its_transparency(tmp_path, kind, depth):
    """The left pixel is a third of white, or black at one bit. The right one is transparent."""
    most = 2**depth - 1
    third, channels = most // 3, 3 if kind in (RGB, RGBA) else 1
    shade = 255 * third // most
    if kind == PALETTE:
        data = png(kind, depth, [0, 1], PLTE=bytes([shade] * 3 + [255] * 3), tRNS=b"\xff\0")
    elif kind in (GREY, RGB):
        samples = [third] * channels + [most] * channels
        data = png(kind, depth, samples, tRNS=most.to_bytes(2) * channels)
    else:
        data = png(kind, depth, [third] * channels + [most] + [most] * channels + [0])
    (tmp_path / "a.png").write_bytes(data)
    left, right = np.array(read_image(tmp_path / "a.png"))[0].tolist()
    assert (left, right[3]) == ([shade, shade, shade, 255], 0)


@pytest.mark.parametrize(
    ("size", "cause"),
    [((9000, 9000), "67,108,864 pixels"), ((60_000, 60_000), "pixels"), ((70_000, 1), "a side")],
)
def test_a_huge_picture_is_refused_from_its_header(tmp_path, size, cause):
    (tmp_path / "a.png").write_bytes(png(GREY, 8, [0], size))
    with pytest.raises(InputError, match=cause):
        read_image(tmp_path / "a.png")


def test_a_damaged_chunk_after_the_pixels_is_refused(tmp_path):
    whole, end = png(GREY, 8, [0, 9]), -12
    chunk = (1).to_bytes(4) + b"tRNS\0" + zlib.crc32(b"tRNS\0").to_bytes(4)  # a byte too short
    (tmp_path / "a.png").write_bytes(whole[:end] + chunk + whole[end:])
    with pytest.raises(InputError, match="is not a picture"):
        read_image(tmp_path / "a.png")


def test_the_picture_decides_the_columns_whatever_the_set_states(tmx):
    stale = """<tileset firstgid="9" tilewidth="16" tileheight="8" columns="2" tilecount="2">
        <image source="sheet.png" width="32" height="8"/></tileset>"""
    tile = read_tiled_map(tmx(stale + FLOOR.replace("1", "14"))).tiles[14]
    assert (tile.x, tile.y) == (16, 8)


def test_a_sheet_that_grew_past_the_next_set_keeps_its_animation(tmx):
    frames = '<tile id="0"><animation><frame tileid="3" duration="9"/></animation></tile>'
    next_set = """<tileset firstgid="3" tilewidth="8" tileheight="8"><image source="sheet.png"/>
        </tileset>"""
    tiles = read_tiled_map(tmx(next_set + FLOOR.replace("1,", "4,", 1), tiles=frames)).tiles
    ((frame, _),) = tiles[1].animation
    assert (tiles[frame].x, tiles[frame].width, tiles[4].width) == (48, 16, 8)


def test_an_empty_set_may_share_its_first_id_with_the_next(tmx):
    sets = """<tileset firstgid="9" name="empty"/>
        <tileset firstgid="9" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"""
    assert read_tiled_map(tmx(sets + FLOOR.replace("1", "9"))).tiles[9].width == 8


@pytest.mark.parametrize(
    "name",
    [
        "sheet-grew-taller",
        "tall-sheet",
        "tile-object",
        "layer-offset-tint-image",
        "grey-16-bit-png",
    ],
)
def test_a_sound_map_has_no_warning(cases, check, name):
    assert check(cases / name / "map.tmx") == []


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        (FLOOR.replace("1,1<", "5,6<"), "cell (2, 2) and 1 more: nothing is drawn"),
        ('<imagelayer name="sky"><image source="no.png"/></imagelayer>', "'sky' is not drawn"),
        ('<objectgroup name="Collision" parallaxx="2"/>', "no walls, because it has parallax"),
        ('<imagelayer name="sky"/>', "names no image file"),
        (FLOOR.replace("name", 'mode="multiply" name'), "blend mode 'multiply' is ignored"),
        (FLOOR.replace("name", 'x="1" name'), "3 of its tiles lie outside the map"),
        ('<objectgroup><object id="4" gid="5"/></objectgroup>', "object 4 is not drawn"),
        ('<objectgroup><object id="4"><text>Hi</text></object></objectgroup>', "text is not"),
        ('<objectgroup><object id="4"/><object id="5"/></objectgroup>', "objects 4, 5: left out"),
    ],
)
def test_check_names_what_is_dropped(tmx, check, body, warning):
    (found,) = check(tmx(FLOOR + START + body))
    assert warning in found


def test_a_foreign_type_is_not_taken_for_a_slip(tmx, check):
    things = '<objectgroup><object id="4" type="NPC"/><object id="5" type="Slimes"/></objectgroup>'
    assert check(tmx(FLOOR + START + things)) == [
        "object 4 is of the unknown type 'NPC'",
        "object 5 is of the unknown type 'Slimes'; did you mean 'theseus:slime'?",
    ]


def test_check_opens_the_pictures(tmx, check, tmp_path):
    Image.effect_noise((64, 16), 50).save(sheet := tmp_path / "sheet.png")
    sheet.write_bytes(sheet.read_bytes()[:300])
    (warning,) = check(tmx(FLOOR + START))
    assert "sheet.png: is not a picture that can be read" in warning
