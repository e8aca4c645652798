import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    TILE,
    Body,
    Condition,
    Damage,
    Health,
    Movement,
    PhysicsSettings,
    Player,
    Position,
    Seek,
    Simulation,
    UsageError,
    Velocity,
)
from ecs_game.api.testing import run, sandbox
from ecs_game.bench import crowds
from ecs_game.bench.horde import Horde
from ecs_game.bench.measuring import run_ticks
from ecs_game.features.crowds.stepping import count_bodies

WALL_X = 12 * TILE
LONG_HALL = ["." * 12 + "#" + "." * 60] * 20


def watched_from_afar(app, plan=LONG_HALL):
    simulation = sandbox(app, plan)
    simulation.world.set_resource(PhysicsSettings(exact_within=(200, 200)))
    return simulation, simulation.world.spawn(Position(1100, 160), Player(), Body(mass=1e6))


def test_a_far_crowd_pressed_against_a_wall_stays_on_its_side_and_apart(app):
    simulation, _ = watched_from_afar(app)
    world = simulation.world
    for index in range(150):
        world.spawn(Position(8 + index % 10 * 11, 8 + index // 10 * 20), Movement(x=1))
    for _ in range(600):
        simulation.step()
        assert world.columns(Position)["x"][1:].max() < WALL_X
    at = world.columns(Position)[1:]
    gaps = np.hypot(at["x"] - at["x"][:, None], at["y"] - at["y"][:, None]) + 99 * np.eye(150)
    assert np.median(gaps.min(axis=1)) > 8
    assert np.median(at["x"]) > WALL_X - 55  # piled up against it, in rows ten deep


@given(st.sampled_from([300, 2_000, 10_000, 1_000_000]), st.floats(6, 100), st.floats(-1.2, 1.2))
def test_no_knockback_carries_a_far_body_through_a_wall(app, speed, offset, angle):
    simulation, _ = watched_from_afar(app)
    entity = simulation.world.spawn(Position(WALL_X - offset, 160), Body(), Health())
    simulation.world.send(
        Damage(entity, 0, push=(speed * math.cos(angle), speed * math.sin(angle)))
    )
    run(simulation, 20)
    assert 0 < simulation.world.require(entity, Position).x < WALL_X


def test_a_chaser_keeps_its_pace_as_it_comes_into_exact_range_and_survives_a_save(app):
    simulation, player = watched_from_afar(app, ["." * 73] * 20)
    world = simulation.world
    chaser = world.spawn(Position(800, 168), Movement(speed=60), Seek(player))
    run(simulation, 60)
    loaded = Simulation.load(app, simulation.save())
    position = world.require(chaser, Position)
    for _ in range(120):
        before = position.x
        simulation.step()
        assert position.x - before == pytest.approx(1, abs=0.02)
        assert count_bodies(world) == 2
    assert position.x > 950
    run(loaded, 120)
    assert loaded.state_hash() == simulation.state_hash()


def both_solvers(app, plan=("." * 73,) * 20):
    """A world whose bodies on the left are the crowd's, and one in which all are pymunk's."""
    exact = sandbox(app, plan)
    return watched_from_afar(app, plan)[0], exact


@pytest.mark.parametrize("mass", [0.25, 1, 8])
def test_a_knockback_carries_a_body_as_far_as_in_pymunk(app, mass):
    moved = []
    for simulation in both_solvers(app):
        entity = simulation.world.spawn(Position(100, 160), Body(mass=mass), Health())
        simulation.world.send(Damage(entity, 0, push=(200, 0)))
        run(simulation, 90)
        moved.append(simulation.world.require(entity, Position).x - 100)
    assert moved[0] == pytest.approx(moved[1], rel=0.01)
    assert moved[0] == pytest.approx(200 / mass / Body().grip, rel=0.05)


def test_a_slow_halves_the_pace_in_the_crowd(app):
    simulation, _ = watched_from_afar(app)
    entity = simulation.world.spawn(Position(20, 160), Movement(speed=60, x=1), Condition())
    simulation.world.columns(Condition)["slow"][simulation.world.row_of(entity)] = 0.5
    simulation.step()  # the statuses then set it back
    first = simulation.world.require(entity, Velocity).x
    assert first == pytest.approx(30 * Body().grip / 60)


@pytest.mark.parametrize(("radius", "mass"), [(3, 0.5), (5, 1), (12, 10), (15, 4)])
def test_two_that_push_each_other_move_as_in_pymunk(app, radius, mass):
    results = []
    for simulation in both_solvers(app):
        world = simulation.world
        left = world.spawn(Position(300, 160), Body(radius, mass), Movement(speed=50, x=1))
        right = world.spawn(Position(330, 160), Body(), Movement(speed=50, x=-1))
        run(simulation, 120)
        results.append([world.require(each, Position).x for each in (left, right)])
    assert results[0] == pytest.approx(results[1], abs=2)
    assert results[0][1] - results[0][0] == pytest.approx(radius + 5, abs=0.3)


def test_the_crowd_pushes_a_large_body_of_pymunks_and_does_not_enter_it(app):
    simulation, _ = watched_from_afar(app, ["." * 73] * 3)
    world = simulation.world
    boulder = world.spawn(Position(200, 24), Body(radius=22, mass=20))
    for index in range(40):
        world.spawn(Position(10 + index // 4 * 11, 7 + index % 4 * 11), Movement(x=1))
    run(simulation, 400)
    at, others = world.require(boulder, Position), world.columns(Position)[2:]
    assert at.x > 260
    assert np.hypot(others["x"] - at.x, others["y"] - at.y).min() > 22 + 5 - 1


@pytest.mark.parametrize("solver", [0, 1], ids=["crowd", "pymunk"])
def test_bodies_spawned_on_one_point_spread_into_a_clump(app, solver):
    simulation = both_solvers(app)[solver]
    world = simulation.world
    rows = world.rows_of(world.spawn_batch(30, Position(300, 160), Body()))
    run(simulation, 120)
    at = world.columns(Position)[rows]
    narrowest, widest = np.sqrt(np.linalg.eigvalsh(np.cov(at["x"], at["y"])))
    assert narrowest > 0.6 * widest > 6
    assert crowds.overlaps(world).max(initial=0) < 1


def test_an_impossible_body_is_refused_in_the_crowd_too(app):
    simulation, _ = watched_from_afar(app)
    entity = simulation.world.spawn(Position(50, 50), Body())
    simulation.step()
    simulation.world.require(entity, Position).x = math.nan
    with pytest.raises(UsageError, match=f"entity {entity} has an impossible"):
        simulation.step()


SIZES = [600, pytest.param(5000, marks=pytest.mark.slow)]


@pytest.mark.parametrize("bodies", SIZES)
@pytest.mark.parametrize("scene", [Horde, crowds.Pile], ids=["gathering", "packed"])
def test_the_crowd_takes_hits_and_lies_as_pymunks_does(scene, bodies):
    hits, overlap = [], []
    for crowd in (True, False):
        horde = scene(crowds.arena_for(bodies, 5000, crowd=crowd), 1)
        run_ticks(horde, 120)
        horde.work.clear()
        run_ticks(horde, 200)
        assert crowds.count_in_walls(horde.simulation.world) == 0
        hits.append(horde.work["hits"])
        overlap.append(np.median(crowds.overlaps(horde.simulation.world)))
    assert hits[0] == pytest.approx(hits[1], rel=0.1)
    assert overlap[0] < overlap[1] + 1


@pytest.mark.parametrize("bodies", [300, pytest.param(5000, marks=pytest.mark.slow)])
def test_the_crowd_passes_a_gap_as_soon_as_pymunks_does(bodies):
    ticks = [crowds.ticks_to_pass_a_gap(bodies, 1, crowd=crowd) for crowd in (True, False)]
    assert 200 < ticks[1] < 20_000
    assert ticks[0] == pytest.approx(ticks[1], rel=0.15)
