"""The Tiled reader on maps made by others, and against an independent parser."""

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

from ecs_game.content.tiled import ID_MASK, read_tiled_map
from ecs_game.core.errors import InputError

NOT_ORTHOGONAL = {
    "hexagonal-mini.tmx": "hexagonal",
    "isometric_grass_and_water.tmx": "isometric",
    "isometric_staggered_grass_and_water.tmx": "staggered",
}


@pytest.fixture
def folder(outside_data):
    return outside_data / "tiled"


@pytest.mark.filterwarnings("error")
def test_every_orthogonal_map_loads_quietly_with_tiles_inside_their_images(folder, capfd):
    paths = [*folder.rglob("*.tmx"), *folder.rglob("map.json")]
    assert len(paths) >= 26
    for path in paths:
        if path.name in NOT_ORTHOGONAL:
            with pytest.raises(InputError, match=f"'{NOT_ORTHOGONAL[path.name]}'"):
                read_tiled_map(path)
            continue
        result = read_tiled_map(path)
        for layer in result.layers:
            assert set((layer.cells & ID_MASK).ravel().tolist()) <= {0, *result.tiles}
        for tile in result.tiles.values():
            with Image.open(tile.image) as image:
                assert tile.x + tile.width <= image.width
                assert tile.y + tile.height <= image.height
    assert capfd.readouterr() == ("", "")


def test_the_encodings_of_one_grid_agree(folder):
    def cells(name):
        return read_tiled_map(folder / "rs-tiled" / f"tiled_{name}.tmx").layers[0].cells

    assert np.count_nonzero(cells("csv")) == 161
    assert np.count_nonzero(cells("xml")) == 70
    for name in ("base64", "base64_gzip", "base64_zlib", "base64_zstandard"):
        assert np.array_equal(cells(name), cells("csv"))


def test_templates_and_class_properties_are_filled_in(folder):
    first, _, resized, *_ = read_tiled_map(folder / "rs-tiled/tiled_object_template.tmx").objects
    assert (first.left, first.top, first.width, first.properties) == (32, 0, 32, {"property": 1})
    assert resized.width == 64
    (thing,) = read_tiled_map(folder / "rs-tiled/tiled_class_property.tmx").objects
    assert thing.properties == {"class property": {"test_property_1": 3}, "empty property": {}}


def leaves(layers):
    for layer in layers:
        if isinstance(layer, pytiled_parser.LayerGroup):
            yield from leaves(layer.layers)
        else:
            yield layer


@pytest.mark.parametrize(
    "name",
    [
        "pytiled_parser/layer_tests/all_layer_types/map.json",
        "pytiled_parser/layer_tests/all_layer_types/map.tmx",
        "pytiled_parser/layer_tests/b64_zlib/map.json",
        "rs-tiled/tiled_base64_gzip.tmx",
        "rs-tiled/tiled_flipped.tmx",
        "rs-tiled/tiled_group_layers.tmx",
        "tiled-examples/forest/forest.tmx",
        "tiled-examples/orthogonal-outside.tmx",
    ],
)
def test_pytiled_parser_agrees_on_the_maps_that_it_can_read(folder, name):
    ours = read_tiled_map(folder / name)
    layers = list(leaves(pytiled_parser.parse_map(folder / name).layers))
    grids = {each.name: each.data for each in layers if isinstance(each, pytiled_parser.TileLayer)}
    assert {layer.name: layer.cells.tolist() for layer in ours.layers} == grids

    theirs = {thing.id: thing for each in layers for thing in getattr(each, "tiled_objects", [])}
    assert {thing.id for thing in ours.objects} == set(theirs)
    for thing in ours.objects:
        other = theirs[thing.id]
        assert thing.name == (other.name or "")
        if not other.rotation and not hasattr(other, "points"):
            bottom_up = thing.height if hasattr(other, "gid") else 0
            assert (thing.left, thing.top + bottom_up) == pytest.approx(other.coordinates)
            assert (thing.width, thing.height) == pytest.approx(other.size)
