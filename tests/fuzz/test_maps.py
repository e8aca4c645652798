"""Tiled's maps, tile sets and templates, and the Moving AI files."""

import base64
import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard
from PIL import Image

from ecs_game.api import InputError, Setup, Simulation, World
from ecs_game.api.testing import play_out
from ecs_game.content.map_check import map_warnings
from ecs_game.content.map_scenery import scenery_of
from ecs_game.content.movingai import read_grid, read_scenario
from ecs_game.content.tiled import read_tiled_map
from ecs_game.features.navigation.pathfinding import Pathfinder

CELLS = np.pad(np.ones((6, 6), "<u4"), 1, constant_values=2)


def packed(compress):
    return base64.b64encode(compress(CELLS.tobytes())).decode()


TSX = b"""<tileset name="stone" tilewidth="16" tileheight="16" tilecount="4" columns="2" margin="0"
 spacing="0" objectalignment="bottom"><tileoffset x="1" y="2"/>
<image source="stone.png" width="32" height="32" trans="ff00ff"/>
<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="2" duration="50"/>
</animation></tile>
<tile id="1" type="wall"/>
<tile id="3" class="torch"><properties><property name="Light.radius" type="int" value="30"/>
</properties></tile>
</tileset>"""

TX = b"""<template><tileset firstgid="1" source="stone.tsx"/>
<object type="slime" gid="3" width="16" height="16" rotation="90">
<properties><property name="Health.maximum" type="float" value="5"/></properties></object>
</template>"""

TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
<properties><property name="title" value="Cell"/>
<property name="c" type="class"><properties><property name="b" type="bool" value="true"/>
</properties></property></properties>
<tileset firstgid="1" source="stone.tsx"/>
<layer name="a" width="8" height="8"><data encoding="base64" compression="zlib">
{packed(zlib.compress)}</data></layer>
<group offsetx="2" opacity="0.5">
<layer name="b"><data encoding="base64" compression="zstd">{packed(zstandard.compress)}</data>
</layer>
<objectgroup name="things">
<object id="1" type="start" x="24" y="24"><point/></object>
<object id="2" type="start" x="100" y="100" width="4" height="4"/>
<object id="3" template="slime.tx" x="60" y="60"/>
<object id="4" gid="4" x="40" y="90"/>
<object id="5" type="lizard" x="80" y="40"><polygon points="0,0 8,0 8,8"/><properties>
<property name="Movement.speed" type="float" value="40"/>
<property name="Body.radius" type="float" value="5"/>
<property name="Loot.table" value="chest"/>
</properties></object>
<object id="6" type="exit" x="100" y="24"/>
<object id="7" type="exit_gate" x="88" y="24"/>
<object id="8" type="chest" x="24" y="100"/>
</objectgroup></group>
</map>""".encode()

TMJ = {
    "type": "map",
    "width": 8,
    "height": 8,
    "tilewidth": 16,
    "tileheight": 16,
    "infinite": True,
    "tilesets": [
        {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "stone.png"}
        | {"tiles": [{"id": 1, "type": "wall"}, {"id": 3, "image": "stone.png"}]}
    ],
    "layers": [
        {"type": "tilelayer", "name": "a", "encoding": "base64", "compression": "gzip"}
        | {"chunks": [{"x": 0, "y": 0, "width": 8, "height": 8, "data": packed(gzip.compress)}]},
        {"type": "tilelayer", "name": "b", "width": 2, "height": 1, "data": [4, 2]},
        {
            "type": "objectgroup",
            "objects": [
                {"id": 1, "type": "start", "x": 24, "y": 24},
                {"id": 2, "type": "start", "x": 99, "y": 99, "rotation": 45, "width": 2},
                {"id": 3, "type": "big_slime", "x": 60, "y": 60}
                | {"properties": [{"name": "Splits.count", "type": "int", "value": 3}]},
                {"id": 4, "template": "slime.tx", "x": 70, "y": 60, "properties": {"mine": [1]}},
            ],
        },
    ],
}

# With none of the engine's own marks, so that its walls come from shapes and common names.
FOREIGN = b"""<map width="4" height="3" tilewidth="16" tileheight="16" renderorder="left-up"
 backgroundcolor="#102030" parallaxoriginx="8" parallaxoriginy="4">
<tileset firstgid="1" tilewidth="16" tileheight="8" margin="0" spacing="0" tilerendersize="grid"
 fillmode="preserve-aspect-fit" objectalignment="center"><tileoffset x="1" y="2"/>
<image source="stone.png" width="32" height="32"/>
<tile id="1"><objectgroup><object x="1" y="1" width="14" height="6" rotation="10"/></objectgroup>
<animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>
<tileset firstgid="20"><tile id="0" x="2" y="3" width="24" height="20"><image source="stone.png"/>
<objectgroup><object x="2" y="2"><polygon points="0,0 20,1 9,17"/></object></objectgroup></tile>
</tileset>
<imagelayer offsetx="3" offsety="1" repeatx="1" repeaty="1" parallaxx="0.5" opacity="0.5">
<image source="stone.png" trans="ff00ff"/></imagelayer>
<group offsetx="2" tintcolor="#80ff8040"><layer offsety="3"><data encoding="csv">
1,1,1,2,1,1,1,3,1,1,1,2684354580</data></layer></group>
<objectgroup name="Collisions">
<object x="40" y="2" width="20" height="30" rotation="30"><ellipse/></object>
<object x="48" y="0"><polyline points="0,0 0,32 16,32"/></object>
</objectgroup>
<objectgroup parallaxy="1" draworder="index">
<object gid="20" x="60" y="40" width="30" height="12" rotation="45" opacity="0.5"/>
<object type="start" x="8" y="8"/>
</objectgroup>
</map>"""

GRID = b"type octile\nheight 3\nwidth 4\nmap\n...@\nTT..\n.GS.\n"
SCENARIO = b"version 1\n0\tcave.map\t4\t3\t0\t0\t2\t1\t3\n1\tcave.map\t4\t3\t0\t2\t3\t1\t3.41\n"


@pytest.fixture
def folder(tmp_path):
    Image.new("RGBA", (32, 32), "grey").save(tmp_path / "stone.png")
    for name, data in (("cell.tmx", TMX), ("stone.tsx", TSX), ("slime.tx", TX)):
        (tmp_path / name).write_bytes(data)
    return tmp_path


def check_and_play(games, path):
    """A refusal is still in time as the run starts, but not once it is under way."""
    map_warnings(World(games, Setup(""), 1), read_tiled_map(path), "theseus")
    modes = ("theseus:story", "theseus:endless", "theseus:duel")
    mode = modes[sum(file.stat().st_size for file in path.parent.glob("*.t*")) % len(modes)]
    simulation = Simulation(games, Setup(mode, map=str(path)))
    try:
        play_out(simulation, ticks=20)
        Simulation.load(games, simulation.save())
    except InputError as error:
        raise AssertionError(f"refused in the middle of a run: {error}") from error


@pytest.mark.parametrize(
    ("name", "samples"),
    [
        ("cell.tmx", [TMX]),
        ("cell.tmx", [TMJ, TMJ, json.dumps(TMJ).encode()]),
        ("cell.tmx", [FOREIGN]),
        ("stone.tsx", [TSX]),
        ("slime.tx", [TX]),
    ],
    ids=["tmx", "json", "foreign", "tile set", "template"],
)
def test_tiled_files(fuzz, games, folder, name, samples):
    def load(case):
        (folder / name).write_bytes(case if isinstance(case, bytes) else json.dumps(case).encode())
        check_and_play(games, folder / "cell.tmx")

    fuzz(load, samples, rounds=40)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_drawing(fuzz, games, folder, window):
    from ecs_game.frontend.graphics.canvas import Box
    from ecs_game.frontend.graphics.scenery import SceneryRenderer, render_scenery

    gpu, view = window.shell.internals.gpu, Box(0, 0, 64, 48)
    target = gpu.batch.new_buffer(64, 48)

    def load(case):
        (folder / "cell.tmx").write_bytes(case)
        scenery = scenery_of(games.catalog, read_tiled_map(folder / "cell.tmx"))
        assert render_scenery(gpu, scenery, view)[0].size == (64, 48)
        renderer = SceneryRenderer(gpu, scenery)
        with gpu.batch.into(target, 0, 0):
            for seconds in (0, 0.12):
                renderer.draw(view, seconds, (0, 0, 0, 255))
        gpu.context.gc()

    fuzz(load, [FOREIGN, FOREIGN.replace(b' parallaxx="0.5"', b"")], rounds=40)


def test_moving_ai_files(fuzz, tmp_path):
    """One sample holds both files, on either side of a line of dashes."""
    grid, scenario = tmp_path / "cave.map", tmp_path / "cave.scen"

    def load(case):
        for path, data in zip((grid, scenario), case.partition(b"-\n")[::2], strict=True):
            path.write_bytes(data)
        blocked = read_grid(grid)
        pathfinder = Pathfinder(~blocked)
        for route in read_scenario(scenario, *blocked.shape[::-1]):
            assert (pathfinder.length(route.start, route.goal) or 0) < 2 * blocked.size

    fuzz(load, [GRID + b"-\n" + SCENARIO], rounds=300)
