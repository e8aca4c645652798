"""The spatial index against a search of every entity."""

import numpy as np
import pytest

from ecs_game.api import (
    Body,
    Position,
    UsageError,
    Velocity,
    kernel,
    list_rows_near,
    nearest_row,
    rows_in_box,
    rows_near,
    shared_index,
    spatial_index,
)
from ecs_game.api.testing import sandbox, sandbox_app

LAYOUTS = {
    "even": lambda random, count: random.uniform(-20, 120, (count, 2)),
    "lattice": lambda random, count: random.integers(0, 11, (count, 2)) * 10.0,
    "line": lambda random, count: random.uniform(0, 100, (count, 2)) * (1, 0),
    "point": lambda random, count: np.full((count, 2), 50.0),
    "strays": lambda random, count: np.round(random.standard_cauchy((count, 2)) * 40),
}


@pytest.fixture(scope="module")
def bare():
    return sandbox_app(features=())


def world_with(app, points):
    world = sandbox(app).world
    ids = world.spawn_batch(len(points), Position())
    world.columns(Position)["x"], world.columns(Position)["y"] = points.T
    return world, ids


@pytest.mark.parametrize("wrap", [None, (100, 100), (100, 0)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_finds_what_a_search_of_every_entity_finds(bare, layout, wrap):
    random, periods = np.random.default_rng(1), np.array(wrap or (0, 0))
    lengths = np.where(periods, periods, np.inf)
    for count in (0, 1, 7, 300):
        points = LAYOUTS[layout](random, count)
        world, ids = world_with(bare, points)
        index = spatial_index(world, wrap=wrap)
        for x, y, radius, width, height in random.integers(-3, 14, (30, 5)) * 10.0:
            gaps = np.abs(points - (x, y)) % lengths
            squared = (np.minimum(gaps, lengths - gaps) ** 2).sum(axis=1)
            is_near = (squared <= radius**2) & (radius >= 0)
            near = index.neighbours(x, y, radius)
            assert sorted(near) == ids[is_near].tolist()
            assert (np.diff(squared[near - 1]) >= -1e-9).all()

            others = np.flatnonzero(ids != 1)
            best = ids[others[squared[others].argmin()]] if len(others) else 0
            assert index.nearest(x, y, exclude=1) == best
            assert index.nearest(x, y, radius, exclude=1) == (best if best in near else 0)

            offsets = points - (x, y)
            offsets[:, periods > 0] %= periods[periods > 0]
            inside = ((offsets >= 0) & (offsets <= (width, height))).all(axis=1)
            assert index.in_box(x, y, x + width, y + height).tolist() == ids[inside].tolist()


@kernel
def survey(index, row, x, y):
    in_box = rows_in_box(index, x, y, x + 30.0, y + 30.0)
    return rows_near(index, x, y, 15.0), nearest_row(index, x, y, np.inf, row), in_box


def test_a_kernel_gets_the_same_answers_as_rows(bare):
    world, _ = world_with(bare, np.random.default_rng(2).uniform(0, 100, (200, 2)))
    world.despawn_batch(range(1, 50))
    world.flush()
    me = world.spawn(Position(40, 40))
    index = spatial_index(world)
    near, nearest, in_box = survey(index, world.row_of(me), 40.0, 40.0)
    assert sorted(world.entities[near]) == sorted(index.neighbours(40, 40, 15)) != [me]
    assert world.entities[nearest] == index.nearest(40, 40, exclude=me)
    assert sorted(world.entities[in_box]) == index.in_box(40, 40, 70, 70).tolist()


@pytest.mark.parametrize("room", [0, 3, 200])
def test_rows_are_listed_into_a_buffer_as_far_as_they_fit(bare, room):
    world, _ = world_with(bare, np.random.default_rng(2).uniform(0, 100, (200, 2)))
    index, buffer = spatial_index(world, wrap=(100, 100)), np.full(201, -1, np.intp)
    near = rows_near(index, 2.0, 97.0, 15.0).tolist()
    assert list_rows_near(index, 2.0, 97.0, 15.0, buffer[:room]) == len(near) > 3
    assert buffer[: min(room, len(near))].tolist() == near[:room]
    assert (buffer[room:] == -1).all()


def test_it_holds_the_entities_that_match_and_have_a_finite_position(bare):
    world = sandbox(bare).world
    still, moving = world.spawn(Position(1, 1)), world.spawn(Velocity())
    world.spawn(Position(float("nan"), 0)), world.spawn(Position(0, float("inf")))
    assert spatial_index(world, Velocity).neighbours(0, 0, np.inf).tolist() == [moving]
    assert spatial_index(world, without=(Velocity,)).neighbours(0, 0, np.inf).tolist() == [still]
    assert spatial_index(world).nearest(float("nan"), 0) == 0
    with pytest.raises(UsageError, match="wrap="):
        spatial_index(world, wrap=(-1, 5))


def test_the_shared_index_is_made_again_only_after_a_change(app):
    world = sandbox(app).world
    first = world.spawn(Position(10, 10), Body())
    index = shared_index(world)
    assert shared_index(world) is index
    world.columns(Position)["x"][world.row_of(first)] = 500
    assert shared_index(world).in_box(490, 0, 510, 20).tolist() == [first]
    second = world.spawn(Position(505, 10))
    assert shared_index(world).neighbours(506, 10, 20).tolist() == [second, first]
    world.despawn(second)
    world.flush()
    assert shared_index(world).nearest(506, 10) == first
    assert index.nearest(0, 0, within=20) == first
