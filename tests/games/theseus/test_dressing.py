from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from ecs_game.games.theseus import dressing
from ecs_game.games.theseus.dressing import Block, Ground, dress

ROOT = Path(__file__).parents[3]


def jumble(seed, scale, shape=(40, 50)):
    """Random ground in squares of `scale` cells, half of it wall."""
    cells = np.random.default_rng(seed).choice(5, shape, p=[0.25, 0.1, 0.45, 0.1, 0.1])
    return cells.astype(np.uint8).repeat(scale, 0).repeat(scale, 1)


def gids(block):
    y, x = np.indices((block.height, block.width))
    return block.gid(x, y)


@pytest.mark.parametrize("name", ["nest", "scales", "hall"])
@pytest.mark.parametrize("scale", [1, 2, 5])
def test_tiles_block_exactly_where_the_plan_does(name, scale):
    tiles = ElementTree.parse(ROOT / "maps" / "theseus" / f"{name}.tsx").findall("tile")
    plan = jumble(scale, scale)
    layers = np.array(list(dress(plan, 7).values()))

    def cells_of(kind):
        typed = [int(tile.get("id")) + 1 for tile in tiles if tile.get("type") == kind]
        return np.isin(layers, typed).any(axis=0)

    assert layers.any(axis=0).all()
    assert np.array_equal(cells_of("wall"), plan == Ground.WALL)
    assert np.array_equal(cells_of("low"), np.isin(plan, [Ground.POOL, Ground.OBSTACLE]))


@pytest.mark.parametrize("name", ["nest", "scales", "hall"])
def test_every_cell_has_an_opaque_tile(name):
    alpha = np.array(Image.open(ROOT / "resources" / "theseus" / "tiles" / f"{name}.png"))[..., 3]
    opaque = (alpha == 255).reshape(dressing.ROWS, 16, dressing.COLUMNS, 16).all(axis=(1, 3))
    layers = np.array(list(dress(jumble(1, 3), 1).values()))
    assert np.append(False, opaque)[layers].any(axis=0).all()


def test_blocks_share_no_tile_and_fit_the_sheet():
    blocks = [value for value in vars(dressing).values() if isinstance(value, Block)]
    used = np.concatenate([gids(block).ravel() for block in blocks])
    assert len(set(used)) == len(used)
    assert all(block.left + block.width <= dressing.COLUMNS for block in blocks)
    assert all(block.top + block.height <= dressing.ROWS for block in blocks)


def test_the_seed_decides_the_details():
    plan = jumble(2, 4)
    first, again, other = dress(plan, 1), dress(plan, 1), dress(plan, -(2**70))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["props"], other["props"])
    assert np.array_equal(plan, jumble(2, 4))


def test_lone_shapes_become_columns_and_monuments():
    plan = np.zeros((6, 9), np.uint8)
    plan[2:4, 2] = Ground.WALL
    plan[2:4, 5:7] = Ground.OBSTACLE
    layers = dress(plan, 0)
    assert np.isin(layers["walls"][2:4, 2], gids(dressing.COLUMN)).all()
    assert np.isin(layers["props"][2:4, 5:7], gids(dressing.MONUMENT)).all()


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2)])
@pytest.mark.parametrize("ground", list(Ground))
def test_tiny_plans_are_dressed(shape, ground):
    for layer in dress(np.full(shape, ground, np.uint8), 0).values():
        assert (layer.shape, layer.dtype) == (shape, np.uint32)


@pytest.mark.parametrize("plan", [np.zeros(4), np.zeros((0, 3)), np.full((2, 2), 9)])
def test_a_bad_plan_is_refused(plan):
    with pytest.raises(ValueError, match="Ground values"):
        dress(plan.astype(np.uint8), 0)
