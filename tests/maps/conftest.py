from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import Setup, World
from ecs_game.content.map_check import check_map
from ecs_game.content.map_scenery import export_area, scenery_of
from ecs_game.content.tiled import read_tiled_map


@pytest.fixture
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def world(games):
    return World(games, Setup(""), 1)


@pytest.fixture
def check(world):
    """Returns the warnings of `map check`."""
    return lambda path: check_map(world, read_tiled_map(path), "theseus").warnings


@pytest.fixture
def tmx(tmp_path):
    """Writes a map with cells of 16 px. Tiles 1 to 4 are grey, red, green and blue."""
    sheet = Image.new("RGB", (64, 16))
    for number, colour in enumerate(((100, 100, 100), (255, 0, 0), (0, 255, 0), (0, 0, 255))):
        sheet.paste(colour, (16 * number, 0, 16 * number + 16, 16))
    sheet.save(tmp_path / "sheet.png")

    def write(body, size=(4, 3), tiles="", extra="", cell=16):
        path = tmp_path / "map.tmx"
        path.write_text(
            f"""<map orientation="orthogonal" width="{size[0]}" height="{size[1]}"
             tilewidth="{cell}" tileheight="{cell}" {extra}>
            <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
            <image source="sheet.png"/>{tiles}</tileset>{body}</map>""",
            "utf-8",
        )
        return path

    return write


@pytest.fixture(scope="module")
def render(display, games):
    """Returns what `map render` draws, as an RGBA array. One window serves a whole file."""
    from ecs_game.api.view_testing import WindowDriver
    from ecs_game.frontend.graphics.canvas import Box
    from ecs_game.frontend.graphics.scenery import render_scenery

    window = WindowDriver(games, (640, 480))

    def draw(path, hidden=()):
        tiled = read_tiled_map(path)
        scenery = scenery_of(games.catalog, tiled, hidden=hidden)
        gpu = window.shell.internals.gpu
        picture, draw.problems = render_scenery(gpu, scenery, Box(*export_area(tiled)))
        return np.array(picture)

    yield draw
    window.close()
