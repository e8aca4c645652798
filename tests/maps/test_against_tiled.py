"""`map render` against tmxrasterizer, which comes with Tiled. Skipped where that is absent."""

import os
import random
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import InputError, shipped_folder
from ecs_game.content.tiled import read_tiled_map

ROUNDING = 2  # of 255, in a channel; Qt and OpenGL round their blending differently
MAX_SHARE = 0.005  # of the pixels

# What the tmxrasterizer of Tiled 1.8 does not read, though its editor or a later one does.
NEEDS_NEWER = {
    "forest/forest.tmx": "tiles that are parts of a picture",
    "all_layer_types/map.json": "repeating image layers in JSON",
    "rs-tiled/tiled_object_template.tmx": "templates in XML",
}

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def rasterize(*arguments):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", *map(str, arguments)]
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True)


@pytest.fixture(scope="module")
def is_newer():
    """It does not tell Tiled's version, but this option came after 1.8."""
    return "--hide-object-layers" in rasterize("--help").stdout


@pytest.fixture
def difference(render, tmp_path):
    """Returns the share of pixels that differ. Layers with Tiled's own outlines are hidden."""

    def compare(path):
        layers = read_tiled_map(path).all_layers
        hidden = [each.name for each in layers if not all(thing.tile for thing in each.objects)]
        rasterize(*(f"--hide-layer={name}" for name in hidden), path, tmp_path / "tiled.png")
        with Image.open(tmp_path / "tiled.png") as image:
            theirs = np.array(image.convert("RGBA").convert("RGBa"), np.int16)
        ours = np.array(Image.fromarray(render(path, hidden)).convert("RGBa"))
        # In later versions, a repeating layer's offset does not enlarge the picture.
        if any(any(each.repeat) for each in layers):
            ours = ours[: theirs.shape[0], : theirs.shape[1]]
        assert ours.shape == theirs.shape, path
        return (np.abs(theirs - ours) > ROUNDING).any(axis=2).mean()

    return compare


def orthogonal_maps(folder):
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".tmx", ".json"):
            try:
                read_tiled_map(path)
            except InputError as error:
                assert re.search("is not a Tiled map|only orthogonal", str(error))
            else:
                yield path


@pytest.mark.slow
def test_public_maps_and_the_shipped_ones(difference, is_newer, outside_data, cases):
    arcade = Path(find_spec("arcade").origin).parent / "resources/assets/tiled_maps"
    folders = outside_data / "tiled", arcade, shipped_folder("maps"), cases
    shares = {
        path: difference(path)
        for folder in folders
        for path in orthogonal_maps(folder)
        if is_newer or f"{path.parent.name}/{path.name}" not in NEEDS_NEWER
    }
    print(f"{len(shares)} maps; at most {max(shares.values()):.4%} of the pixels differ")
    assert len(shares) >= 45
    assert {path: share for path, share in shares.items() if share >= MAX_SHARE} == {}


def random_map(folder, chance, is_newer):
    """A map that mixes the features of tile sets and layers, with a sheet of coloured blocks."""

    def maybe(attribute, *values):
        return f' {attribute}="{chance.choice(values)}"' if chance.random() < 0.4 else ""

    def looks(least=-9):
        offset = f' offsetx="{chance.randint(least, 21)}" offsety="{chance.randint(least, 12)}"'
        return offset + maybe("tintcolor", "#ff8040", "#40c0ff") + maybe("parallaxx", 0.5, 2)

    def gid(flips):
        return chance.choice((1, 2, 3, 101, 102, 104)) | chance.choice(flips) << 29

    def tile_layer():
        cells = (gid(range(8)) if chance.random() < 0.4 else 0 for _ in range(12 * 9))
        data = f'<data encoding="csv">{",".join(map(str, cells))}</data>'
        return f'<layer width="12" height="9"{looks()}{maybe("opacity", 0.5)}>{data}</layer>'

    def object_layer():
        things = "".join(
            f'<object id="{id}" gid="{gid((0, 2, 4, 6))}" x="{chance.randrange(190)}" '
            f'y="{chance.randrange(140)}"{maybe("rotation", 90, 180, -90)}/>'
            for id in range(1, 9)
        )
        return f"<objectgroup{looks()}{maybe('draworder', 'index')}>{things}</objectgroup>"

    def image_layer():
        return f'<imagelayer{looks(0)}><image source="sheet.png" trans="ff00ff"/></imagelayer>'

    def layers(depth):
        kinds = [tile_layer, tile_layer, object_layer, image_layer]
        kinds += [lambda: f"<group{looks(0)}>{layers(depth - 1)}</group>"] * bool(depth)
        return "".join(chance.choice(kinds)() for _ in range(3))

    def tileset(first_id, width, height):
        alignment = maybe("objectalignment", "topleft", "center", "bottom", "right")
        scaling = maybe("tilerendersize", "grid") + maybe("fillmode", "preserve-aspect-fit")
        return f"""<tileset firstgid="{first_id}" name="{first_id}" tilewidth="{width}"
            tileheight="{height}"{maybe("margin", 1, 2)}{maybe("spacing", 1, 3)}{alignment}
            {scaling if is_newer else ""}><tileoffset{maybe("x", -4, 6)}{maybe("y", -8, 2)}/>
            <image source="sheet.png"{maybe("trans", "ff00ff")}/></tileset>"""

    colours = [(255, 0, 255, 255), (0, 0, 0, 0), (250, 200, 0, 255), (0, 90, 200, 255)]
    colours += [(20, 160, 60, 255), (240, 240, 240, 255)]
    blocks = np.array(chance.choices(colours, k=16 * 16), np.uint8).reshape(16, 16, 4)
    Image.fromarray(blocks.repeat(5, 0).repeat(5, 1)).save(folder / "sheet.png")
    order = chance.choice(("right-down", "right-up", "left-down", "left-up"))
    # Versions of Tiled differ in which layers enlarge the picture, so two empty ones decide it,
    # and no image layer reaches above or left of the map.
    empty = f'<data encoding="csv">{",".join("0" * 12 * 9)}</data>'
    margins = "".join(
        f'<layer width="12" height="9" offsetx="{px}" offsety="{px}">{empty}</layer>'
        for px in (-30, 64)
    )
    (folder / "random.tmx").write_text(
        f"""<map version="1.8" orientation="orthogonal" renderorder="{order}" width="12" height="9"
        tilewidth="16" tileheight="16">{tileset(1, 16, 16)}
        {tileset(101, *chance.choice([(32, 32), (24, 32), (32, 16), (8, 8)]))}
        {margins}{layers(2)}</map>"""
    )
    return folder / "random.tmx"


@pytest.mark.parametrize("count", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_random_maps(difference, is_newer, tmp_path, count):
    shares = {
        seed: difference(random_map(tmp_path, random.Random(seed), is_newer))
        for seed in range(count)
    }
    assert {seed: share for seed, share in shares.items() if share >= MAX_SHARE} == {}
