"""What `map render` draws, and that the game shows the same."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import (
    Mode,
    Player,
    Position,
    Scenery,
    Setup,
    Simulation,
    create_app,
    enter_level,
    load_map,
)
from ecs_game.content.tiled import ID_MASK, read_tiled_map

GREY, RED, GREEN, BLUE = (100, 100, 100), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def layer(cells, extra=""):
    return f'<layer {extra}><data encoding="csv">{",".join(map(str, cells))}</data></layer>'


def bounds(picture, colour):
    """The left, top, right and bottom of a colour's px, or None."""
    ys, xs = np.nonzero((picture[..., :3] == colour).all(axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def hues(picture):
    """Each px as "r", "g" or "b", by its strongest channel."""
    return np.array(list("rgb"))[picture[..., :3].argmax(axis=2)]


def patch(path, layer=0):
    """The px of the cells that hold a layer's rarer value."""
    cells = read_tiled_map(path).layers[layer].cells & ID_MASK
    values, counts = np.unique(cells, return_counts=True)
    return (cells == values[counts.argmin()]).repeat(16, 0).repeat(16, 1)


class TestRender:
    @pytest.mark.parametrize(("name", "hue"), [("sheet-grew-taller", "b"), ("tall-sheet", "r")])
    def test_a_patch_from_the_end_of_a_sheet(self, render, cases, name, hue):
        path = cases / name / "map.tmx"
        assert np.array_equal(hues(render(path)), np.where(patch(path, -1), hue, "g"))

    def test_a_grey_picture_of_16_bits(self, render, cases):
        path = cases / "grey-16-bit-png/map.tmx"
        picture, dark = render(path)[..., :3], patch(path, -1)
        assert 0 < picture[dark].min() == picture[dark].max() < 80
        assert 100 < picture[~dark].min() == picture[~dark].max() < 180

    def test_a_tile_object_with_no_type(self, render, cases):
        ys, xs = np.nonzero(hues(render(cases / "tile-object/map.tmx")) == "r")
        assert (xs.min(), ys.min(), len(xs)) == (96, 48, 48 * 48)

    def test_an_offset_a_tint_and_an_image_layer(self, render, cases):
        path = cases / "layer-offset-tint-image/map.tmx"
        picture = render(path)[:, :224]
        assert (hues(picture)[patch(path, 1)] == "r").all()
        strip = picture[patch(path, 3)]
        assert strip[:, 1].all() and not strip[:, [0, 2]].any()
        with Image.open(path.with_name("picture.png")) as image:
            assert np.array_equal(picture[:32, :48], image.convert("RGBA"))

    @pytest.mark.parametrize(
        ("fillmode", "box"),
        [("stretch", (32, 0, 64, 32)), ("preserve-aspect-fit", (40, 0, 56, 32))],
    )
    def test_tiles_drawn_at_the_size_of_the_grid(self, render, tmx, fillmode, box):
        tiles = f"""<tileset firstgid="9" tilewidth="8" tileheight="16" tilerendersize="grid"
            fillmode="{fillmode}"><image source="sheet.png"/></tileset>"""
        assert bounds(render(tmx(tiles + layer([0, 11]), (2, 1), cell=32)), RED) == box

    @pytest.mark.parametrize(("order", "top"), [("right-down", GREEN), ("left-down", RED)])
    def test_the_render_order_decides_which_tile_is_on_top(self, render, tmx, order, top):
        path = tmx(layer([2, 3, 0]), (3, 1), extra=f'renderorder="{order}"', cell=8)
        assert tuple(render(path)[4, 12, :3]) == top

    def test_an_image_repeats_and_a_collision_layer_is_not_drawn(self, render, tmx):
        body = '<imagelayer repeatx="1"><image source="sheet.png"/></imagelayer>'
        picture = render(tmx(body + layer([4] * 8, 'name="Collision"'), (8, 1)))
        assert list(map(tuple, picture[8, 8::16, :3])) == [GREY, RED, GREEN, BLUE] * 2

    def test_a_picture_larger_than_one_piece(self, render, tmx):
        picture = render(tmx(layer([1] * 299 + [2]), (300, 1)))
        assert bounds(picture, GREY) == (0, 0, 4784, 16)
        assert bounds(picture, RED) == (4784, 0, 4800, 16)

    def test_tiles_heaped_too_deep_are_named(self, render, tmx):
        heap = '<object gid="2" y="16"/>' * 600
        assert bounds(render(tmx(f"<objectgroup>{heap}</objectgroup>", (1, 1))), RED)
        assert render.problems == ["the map's tiles lie over 512 deep; the lowest are not drawn"]


def test_the_command_writes_the_picture_and_spares_the_maps_own_files(cli, display, tmx, tmp_path):
    path, out = tmx(layer([1, 1]) + layer([2, 0], 'name="Roof"'), (2, 1)), tmp_path / "out.png"
    hidden = "--hide-layer", "roof", "--hide-layer", "rof"
    report = json.loads(cli("map", "render", path, "--out", out, *hidden, "--json").stdout)
    assert report["warnings"] == ["--hide-layer: there is no layer 'rof'; did you mean 'roof'?"]
    with Image.open(out) as image:
        assert image.getcolors() == [(32 * 16, (*GREY, 255))]
    refusal = cli("map", "render", path, "--out", tmp_path / "sheet.png")
    assert refusal.returncode == 2 and "is part of the map" in refusal.stderr


@pytest.fixture(scope="module")
def viewer():
    def start(world):
        loaded = load_map(world, Path(world.setup.map), "viewer")
        enter_level(world, loaded.level, loaded.scenery)
        world.spawn(Position(480, 480), Player())

    mode = Mode(id="viewer:map", title="Map", start=start)
    return create_app({"viewer": lambda app: app.add_mode(mode)}, games=())


@pytest.fixture
def play(open_window, viewer):
    """Shows 640x360 px of a map of 60x60 cells, from (160, 300), at a zoom of 2."""

    def start(path):
        window = open_window(viewer)
        window.shell.start(Setup("viewer:map", map=str(path)))
        window.frames(2)
        return window

    return start


def screen(window):
    return np.array(window.screenshot())[..., :3]


def test_the_game_keeps_the_detail_of_large_tiles(play, tmx, tmp_path):
    art = np.random.default_rng(1).integers(0, 256, (32, 32, 3), np.uint8)
    Image.fromarray(art).save(tmp_path / "art.png")
    tiles = (
        '<tileset firstgid="9" tilewidth="32" tileheight="32"><image source="art.png"/></tileset>'
    )
    window = play(tmx(tiles + layer([9] * 3600), (60, 60), cell=32))
    assert np.array_equal(screen(window), np.tile(art, (60, 60, 1))[600:1320, 320:1600])
    window.shell.settings.detail = "low"
    assert np.array_equal(screen(window)[::2, ::2], screen(window)[1::2, 1::2])


def test_parallax_scrolls_a_layer_at_its_own_speed(play, tmx):
    far = '<objectgroup parallaxx="0.25"><object gid="2" x="400" y="416"/></objectgroup>'
    near = '<objectgroup><object gid="3" x="400" y="516"/></objectgroup>'
    origin = 'parallaxoriginx="480" backgroundcolor="#0000ff"'
    window = play(tmx(far + near, (60, 60), extra=origin))
    assert tuple(screen(window)[0, 0]) == BLUE
    assert [bounds(screen(window), colour)[0] for colour in (RED, GREEN)] == [480, 480]
    ((_, _, position),) = window.play.world.query(Player, Position)
    position.x += 100
    window.frames(90)
    assert [bounds(screen(window), colour)[0] for colour in (RED, GREEN)] == [430, 280]


def test_an_animated_tile_stays_beneath_what_covers_it(play, tmx):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="100"/>'
    water = layer([2 if cell == 30 * 60 + 30 else 1 for cell in range(3600)])
    bridge = '<objectgroup><object gid="4" x="472" y="496"/></objectgroup>'
    tiles = f'<tile id="1"><animation>{frames}</animation></tile>'
    window, seen = play(tmx(water + bridge, (60, 60), tiles)), set()
    for _ in range(4):
        window.frames(4)
        seen.add(tuple(map(tuple, screen(window)[370, [648, 664, 680]])))
    assert seen == {(BLUE, RED, GREY), (BLUE, GREEN, GREY)}


def test_a_save_keeps_how_the_map_looks(viewer, cases):
    path = cases / "layer-offset-tint-image/map.tmx"
    run = Simulation(viewer, Setup("viewer:map", map=str(path)))
    loaded = Simulation.load(viewer, run.save())
    assert repr(loaded.world.resource(Scenery)) == repr(run.world.resource(Scenery))
