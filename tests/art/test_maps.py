"""The committed maps, as the game reads them."""

import math
from collections import Counter, deque
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

import art.plans
import art.tiles
from art.palette import RAMPS
from ecs_game.content.tiled import read_tiled_map

ROOT = Path(__file__).parents[2]
BOSSES = {"nest": "giant_lizard", "scales": "snake_goddess", "hall": "minotaur"}
ENEMIES = ("slime", "big_slime", "lizard", "damage_snake", "poison_snake", "chimera")
CONTENTS = {
    "nest": ((175, 75), {"slime": 22, "big_slime": 8, "lizard": 15, "chest": 7, "sign": 4}),
    "scales": ((205, 85), {"damage_snake": 22, "poison_snake": 22, "chimera": 6, "chest": 13}),
    "hall": ((130, 30), {"shrine": 3, "sign": 2}),
    "arena": ((56, 40), {"start": 1}),
    "duel": ((36, 19), {"start": 6}),
    "foundry": ((36, 19), {"start": 6}),
    "styx": ((36, 19), {"start": 6}),
}


@cache
def load(name):
    return read_tiled_map(ROOT / "maps" / "theseus" / f"{name}.tmx")


def cells(name, *kinds):
    return [(int(o.top // 16), int(o.left // 16)) for o in load(name).objects if o.type in kinds]


def typed(name, *kinds):
    level = load(name)
    gids = [gid for gid, tile in level.tiles.items() if tile.type in kinds]
    return np.isin([layer.cells for layer in level.layers], gids).any(axis=0)


def walk(name, shut=(), body=1):
    """Steps from the start to each cell that a square body, this many cells wide, can cover."""
    blocked = typed(name, "wall", "low")
    for cell in cells(name, "chest", "sign", "brazier", *shut):
        blocked[cell] = True
    fits = ~sliding_window_view(blocked, (body, body)).any(axis=(2, 3))
    y, x = cells(name, "start")[0]
    steps = {(y - body // 2, x - body // 2): 0}
    queue = deque(steps)
    while queue:
        y, x = queue.popleft()
        for cell in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if cell not in steps and fits[cell]:
                steps[cell] = steps[y, x] + 1
                queue.append(cell)
    offsets = list(np.ndindex(body, body))
    return {(y + dy, x + dx): count for (y, x), count in steps.items() for dy, dx in offsets}


@pytest.mark.slow
def test_committed_files_match_a_fresh_build(tmp_path):
    art.tiles.build(tmp_path)
    art.plans.build(tmp_path)
    built = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(built) == 17
    for path in built:
        committed = ROOT / path.relative_to(tmp_path)
        # Pixels, because PNG compression differs between versions of zlib.
        if path.suffix == ".png":
            assert np.array_equal(Image.open(path), Image.open(committed)), path.name
        else:
            assert path.read_bytes() == committed.read_bytes(), path.name


@pytest.mark.parametrize("name", [*BOSSES, "foundry", "styx"])
def test_tiles_use_only_the_palette(name):
    image = Image.open(ROOT / "resources" / "theseus" / "tiles" / f"{name}.png")
    used = {colour[:3] for _, colour in image.getcolors() if colour[3]}
    assert used <= {colour for ramp in RAMPS.values() for colour in ramp}


@pytest.mark.parametrize("name", CONTENTS)
def test_size_and_contents(name):
    level, (size, counts) = load(name), CONTENTS[name]
    found = Counter(thing.type for thing in level.objects)
    assert (level.width, level.height) == size
    assert {kind: found[kind] for kind in counts} == counts
    assert level.properties["title"]


@pytest.mark.parametrize("name", CONTENTS)
def test_everything_can_be_reached_through_wide_passages(name):
    wide = walk(name, body=3)
    assert set(cells(name, *ENEMIES, *BOSSES.values(), "start", "shrine", "exit")) <= set(wide)
    for y, x in cells(name, "chest", "sign"):
        assert not typed(name, "wall", "low")[y, x]
        assert {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)} & set(wide), (x, y)


@pytest.mark.parametrize("name", CONTENTS)
def test_no_floor_is_cut_off(name):
    floor = (~typed(name, "wall", "low")).sum()
    assert len(walk(name)) == floor - len(cells(name, "chest", "sign", "brazier"))


@pytest.mark.parametrize("name", CONTENTS)
def test_torches_hang_on_wall_faces(name):
    wall, torches = typed(name, "wall"), cells(name, "torch")
    assert torches
    assert all(wall[y, x] and not wall[y + 1, x] for y, x in torches)


@pytest.mark.parametrize("name", BOSSES)
def test_gates_seal_the_boss_room(name):
    (boss,), (stairs,) = cells(name, BOSSES[name]), cells(name, "exit")
    outside, before_exit = walk(name, ["entry_gate"]), walk(name, ["exit_gate"])
    assert boss not in outside
    assert boss in before_exit
    assert stairs not in before_exit
    assert set(cells(name, *ENEMIES, "shrine")) <= set(outside)


@pytest.mark.parametrize("name", BOSSES)
def test_the_start_is_safe_and_on_the_left(name):
    (start,) = cells(name, "start")
    assert start[1] < 12
    assert all(math.dist(start, cell) > 14 for cell in cells(name, *ENEMIES, BOSSES[name]))
    assert min(math.dist(start, cell) for cell in cells(name, "sign")) < 7


def test_the_nest_gives_an_early_chest_and_a_long_route():
    (start,), (boss,) = cells("nest", "start"), cells("nest", "giant_lizard")
    assert min(math.dist(start, cell) for cell in cells("nest", "chest")) <= 12
    assert 260 <= walk("nest")[boss] <= 330


def test_the_way_through_the_final_hall_winds():
    (start,), (boss,) = cells("hall", "start"), cells("hall", "minotaur")
    assert walk("hall")[boss] > 2 * math.dist(start, boss)


@pytest.mark.parametrize("name", BOSSES)
def test_signs_fit_and_name_known_keys(name):
    keys = dict.fromkeys(["walk", "shoot", "melee", "sprint", "interact", "spells"], "key")
    for text in (o.properties["Sign.text"] for o in load(name).objects if o.type == "sign"):
        assert len(text) <= 170
        assert "{" not in text.format(**keys)


def test_the_duel_is_fair():
    starts = cells("duel", "start")
    for kind in ("wall", "low"):
        blocked = typed("duel", kind)
        assert np.array_equal(blocked, blocked[:, ::-1])
    assert starts[1] == (starts[0][0], 35 - starts[0][1])
    assert {(y, 35 - x) for y, x in starts} == set(starts)
