import heapq
import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import Body, Movement, Pathfinder, Position, Seek, Tile, flow_field
from ecs_game.api.testing import run, sandbox


def grid(*lines):
    return np.array([[char == "." for char in line] for line in lines])


def textbook_distances(free, goal):
    distances = np.full(free.shape, np.inf)
    padded, heap = np.pad(free, 1), [(0.0, *goal)]
    while heap:
        distance, x, y = heapq.heappop(heap)
        if distances[y, x] == np.inf:
            distances[y, x] = distance
            for dx in (-1, 0, 1):
                for dy in (-1, 0, 1):
                    if all(padded[y + 1 + j, x + 1 + i] for i in {0, dx} for j in {0, dy}):
                        heapq.heappush(heap, (distance + math.hypot(dx, dy), x + dx, y + dy))
    return distances


@given(st.integers(0, 10**6), st.integers(1, 24), st.integers(1, 24), st.floats(0, 0.45))
def test_distances_match_a_textbook_dijkstra(seed, width, height, clutter):
    free = np.random.default_rng(seed).random((height, width)) >= clutter
    goal = seed % width, seed % height
    free[goal[1], goal[0]] = True
    np.testing.assert_allclose(Pathfinder(free).distances(goal), textbook_distances(free, goal))


def test_corners_are_not_cut_and_a_sealed_goal_has_no_path():
    assert Pathfinder(grid("..", "#.")).length((0, 0), (1, 1)) == 2
    assert Pathfinder(grid(".#", "#.")).length((0, 0), (1, 1)) is None
    assert Pathfinder(grid("..", "..")).length((0, 0), (5, 5)) is None


@pytest.mark.parametrize(
    ("name", "every"),
    [("arena", 1), ("den312d", 1), ("8room_000", 20), ("maze512-1-0", 100), ("random512-10-0", 20)],
)
def test_map_path_matches_the_published_optimal_lengths(cli, outside_data, tmp_path, name, every):
    header, *rows = (outside_data / f"movingai/{name}.map.scen").read_text().splitlines()
    rows = [row for row in rows if row.strip()][::every]
    (tmp_path / "sample.scen").write_text("\n".join([header, *rows]))
    file = outside_data / f"movingai/{name}.map"
    result = cli("map", "path", file, "--scen", tmp_path / "sample.scen", "--json")
    optimal = [float(row.split()[-1]) for row in rows]
    assert len(optimal) > 50
    assert json.loads(result.stdout)["lengths"] == pytest.approx(optimal, rel=1e-5)


TWO_GAPS = ["......#......", "............."] + ["......#......"] * 6 + ["............."] * 2


@pytest.mark.parametrize(("radius", "takes_the_wide_gap"), [(5, False), (11, True), (14, True)])
def test_a_seeker_takes_the_shortest_way_that_it_fits(app, radius, takes_the_wide_gap):
    simulation = sandbox(app, TWO_GAPS)
    world = simulation.world
    goal = world.spawn(Position(184, 24))
    seeker = world.spawn(Position(24, 24), Body(radius=radius), Movement(speed=80), Seek(goal))
    position, lowest = world.require(seeker, Position), 0
    for _ in range(360):
        simulation.step()
        lowest = max(lowest, position.y)
    assert math.dist((position.x, position.y), (184, 24)) < 10
    assert (lowest > 128) == takes_the_wide_gap


def test_chasers_share_one_field_until_the_terrain_changes(app):
    simulation = sandbox(app, ["....."])
    world = simulation.world
    field = flow_field(world, 72, 8)
    assert flow_field(world, 75, 11) is field
    assert (field.distance(8, 8), field.direction(8, 8)) == (64, (1, 0))
    assert field.path(8, 8, 10) == [(24, 8), (40, 8), (56, 8), (72, 8)]
    world.spawn(Position(40, 8), Tile(solid=True))
    simulation.step()
    assert flow_field(world, 72, 8).distance(8, 8) == math.inf


def test_a_seeker_goes_straight_with_no_terrain_and_stops_when_its_target_is_gone(app):
    simulation = sandbox(app)
    world = simulation.world
    goal = world.spawn(Position(-300, 400))
    position = world.require(world.spawn(Seek(goal)), Position)
    run(simulation, 60)
    assert position.y > 30
    assert position.x / position.y == pytest.approx(-0.75)
    world.despawn(goal)
    run(simulation, 60)
    assert position.y < 45


@pytest.mark.parametrize("radius", [5, 12])
def test_on_a_large_map_chasers_get_round_a_long_wall_to_a_moving_target(app, radius):
    simulation = sandbox(
        app, ["." * 70 + ("#" if line < 130 else ".") + "." * 69 for line in range(140)]
    )
    world = simulation.world
    target = world.spawn(Position(1200, 100))
    chasers = [
        world.spawn(Position(x, y), Body(radius), Movement(speed=400), Seek(target))
        for x, y in ((1050, 100), (40, 40), (2200, 2200))
    ]
    for tick in range(1000):
        world.require(target, Position).y = 100 + min(tick, 600)
        simulation.step()
    for chaser in chasers:
        at = world.require(chaser, Position)
        assert math.hypot(at.x - 1200, at.y - 700) < 60
