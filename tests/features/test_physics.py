import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    TILE,
    Body,
    Command,
    Damage,
    Health,
    Movement,
    Position,
    Projectile,
    Seek,
    Terrain,
    Tile,
    UsageError,
    Velocity,
    spawn,
)
from ecs_game.api.testing import run, sandbox
from ecs_game.features.crowds.stepping import count_bodies
from ecs_game.net.movement_predictor import MovementPredictor

DIVIDED = ["." * 12 + "#" + "." * 12] * 20
WALL_X = 12 * TILE
SPEEDS = st.sampled_from([300, 900, 2_000, 10_000, 1_000_000])
OFFSETS = st.floats(6, 100)
ANGLES = st.floats(-1.2, 1.2)


def test_a_crowd_pressed_against_a_one_tile_wall_for_ten_seconds_stays_on_its_side(app):
    simulation = sandbox(app, DIVIDED)
    world = simulation.world
    for index in range(400):
        world.spawn(Position(8 + index % 16 * 11, 8 + index // 16 * 12), Movement(speed=140, x=1))
    for _ in range(600):
        simulation.step()
        assert world.columns(Position)["x"].max() < WALL_X
    assert np.median(world.columns(Position)["x"]) > WALL_X - 80


@given(SPEEDS, OFFSETS, ANGLES)
def test_no_knockback_crosses_a_wall(app, speed, offset, angle):
    simulation = sandbox(app, DIVIDED)
    entity = simulation.world.spawn(Position(WALL_X - offset, 160), Body(), Health())
    simulation.world.send(
        Damage(entity, 0, push=(speed * math.cos(angle), speed * math.sin(angle)))
    )
    run(simulation, 20)
    position = simulation.world.require(entity, Position)
    assert 0 < position.x < WALL_X
    assert position != Position(WALL_X - offset, 160)


@given(SPEEDS, OFFSETS, ANGLES)
def test_no_charge_crosses_a_wall(app, speed, offset, angle):
    simulation = sandbox(app, DIVIDED)
    dash = Movement(dash_x=speed * math.cos(angle), dash_y=speed * math.sin(angle))
    entity = simulation.world.spawn(Position(WALL_X - offset, 160), Body(radius=14), dash)
    for _ in range(30):
        simulation.step()
        assert 0 < simulation.world.require(entity, Position).x < WALL_X


@given(SPEEDS, OFFSETS, ANGLES)
def test_no_projectile_crosses_a_wall(app, speed, offset, angle):
    simulation = sandbox(app, DIVIDED)
    world = simulation.world
    behind = world.spawn(Position(WALL_X + TILE + 8, 160), Health())
    shots = world.table(Projectile)
    velocity = {"speed_x": speed * math.cos(angle), "speed_y": speed * math.sin(angle)}
    shots.add(x=WALL_X - offset, y=160, range=1e6, damage=1, team=1, **velocity)
    for _ in range(70):
        simulation.step()
        assert (shots.columns()["x"] < WALL_X).all()
    assert len(shots) == 0
    assert world.require(behind, Health).current == 100


@given(
    SPEEDS,
    st.floats(-0.99, 0.99),
    st.sampled_from([5, 14]),
    st.sampled_from([0, -100, 1948]),
    st.booleans(),
)
def test_no_projectile_passes_through_a_body(app, speed, off_centre, radius, start, crowded):
    """Among few bodies and among many, small and large, and where the grid of them wraps."""
    simulation = sandbox(app)
    world = simulation.world
    for index in range(60 * crowded):
        world.spawn(Position(index * 20, 300), Body(), Health())
    near, far = (
        world.spawn(Position(start + x, 0), Body(radius=radius), Health()) for x in (100, 140)
    )
    miss_by = off_centre * (radius + 3)
    world.table(Projectile).add(x=start, y=miss_by, speed_x=speed, radius=3, damage=7, team=1)
    run(simulation, 40)
    assert [world.require(entity, Health).current for entity in (near, far)] == [93, 100]


def test_nothing_slips_between_two_walls_that_meet_at_a_corner(app):
    simulation = sandbox(app, ["..##", "..##", "##..", "##.."])
    entity = simulation.world.spawn(Position(16, 16), Movement(dash_x=5000, dash_y=5000))
    shots = simulation.world.table(Projectile)
    shots.add(x=16, y=16, speed_x=300, speed_y=300)
    for _ in range(30):
        simulation.step()
        assert simulation.world.require(entity, Position).x < 32
        assert (shots.columns()["x"] < 32).all()


def test_sliding_along_forty_tiles_loses_under_one_percent(app):
    def distance(start_y, lean):
        simulation = sandbox(app, ["#" * 50] + ["." * 50] * 3)
        entity = simulation.world.spawn(Position(8, start_y), Movement(speed=117, x=1, y=lean))
        run(simulation, 340)
        return simulation.world.require(entity, Position).x - 8

    free = distance(40, 0)
    assert free > 40 * TILE
    assert distance(TILE + 5, -1) > 0.99 * free


def test_knockback_carries_a_heavy_body_less_far(app):
    simulation = sandbox(app)
    world = simulation.world
    bodies = [world.spawn(Position(0, 50 * mass), Body(mass=mass), Health()) for mass in (1, 4)]
    for entity in bodies:
        world.send(Damage(entity, 0, push=(420, 0)))
    run(simulation, 120)
    assert [world.require(entity, Position).x for entity in bodies] == pytest.approx(
        [30, 7.5], rel=0.02
    )


def test_bodies_push_each_other_apart(app):
    simulation = sandbox(app)
    one, other = (simulation.world.spawn(Position(x, 0), Body(radius=5)) for x in (0, 2))
    run(simulation, 90)
    gap = simulation.world.require(other, Position).x - simulation.world.require(one, Position).x
    assert gap == pytest.approx(10, abs=0.2)


def test_changing_a_position_teleports_and_never_into_a_wall(app):
    simulation = sandbox(app, DIVIDED)
    world = simulation.world
    position = world.require(world.spawn(Position(40, 40), Body()), Position)
    simulation.step()
    position.x = 300
    simulation.step()
    assert position.x == 300
    position.x = WALL_X + 3
    simulation.step()
    assert world.resource(Terrain).is_open(position.x, position.y)


def test_a_solid_tile_blocks_until_it_opens_and_throws_out_whoever_it_shuts_on(app):
    simulation = sandbox(app, ["." * 10])
    world = simulation.world
    gate = world.require(world.spawn(Position(72, 8), Tile(solid=True)), Tile)
    walker = world.spawn(Position(8, 8), Movement(speed=60, x=1))
    position = world.require(walker, Position)
    run(simulation, 120)
    assert position.x < 64
    gate.solid = False
    run(simulation, 18)
    assert 64 < position.x < 80
    gate.solid = True
    simulation.step()
    assert world.resource(Terrain).is_open(position.x, position.y)


@given(st.lists(st.integers(0, 99), max_size=40))
def test_each_body_keeps_its_own_motion_as_others_come_and_go(app, choices):
    simulation = sandbox(app)
    world, lanes = simulation.world, {}
    for lane, choice in enumerate(choices):
        if choice % 3 == 0 and lanes:
            entity = list(lanes)[choice % len(lanes)]
            del lanes[entity]
            world.despawn(entity) if choice % 2 else world.remove(entity, Body)
        else:
            lanes[world.spawn(Position(0, 40 * lane), Velocity(lane, 0), Body(grip=0))] = lane
        simulation.step()
        assert count_bodies(world) == len(lanes)
        for entity, own in lanes.items():
            assert world.require(entity, Position).y == 40 * own
            assert world.require(entity, Velocity).x == pytest.approx(own)


def test_an_impossible_position_is_named_and_a_bad_speed_does_not_spread(app):
    simulation = sandbox(app)
    world = simulation.world
    sick, neighbour = (world.spawn(Position(x, 0), Movement()) for x in (0, 6))
    world.require(sick, Movement).x = math.nan
    run(simulation, 5)
    assert math.isfinite(world.require(neighbour, Position).x)
    world.require(sick, Position).x = math.nan
    with pytest.raises(UsageError, match=f"entity {sick}"):
        simulation.step()


@pytest.mark.parametrize("speed", [1e9, -1e13, 1e308, -math.inf, math.nan])
@pytest.mark.parametrize("cause", ["spawned", "shoved", "steered", "slipping"])
def test_no_speed_can_stall_the_solver(app, cause, speed):
    simulation = sandbox(app, DIVIDED)
    world = simulation.world
    body = world.spawn(Position(40, 40), Movement(), Velocity(speed * (cause == "spawned"), 0))
    world.spawn(Position(46, 40), Movement())
    simulation.step()
    match cause:
        case "shoved":
            world.require(body, Velocity).x = speed
        case "steered":
            world.require(body, Movement).dash_x = speed
        case "slipping":
            world.require(body, Body).grip = -abs(speed)
    for _ in range(6):
        simulation.step()
        assert abs(world.require(body, Velocity).x) <= 1.001e7
        assert 0 < world.require(body, Position).x < WALL_X


def test_a_body_that_drifts_out_of_all_reach_or_weighs_nothing_is_named(app):
    for parts in ([Position(-0.999e9, 0), Velocity(-1e7, 0), Body(grip=0)], [Body(mass=1e-40)]):
        simulation = sandbox(app)
        entity = simulation.world.spawn(*parts)
        with pytest.raises(UsageError, match=f"entity {entity}"):
            run(simulation, 20)


def test_a_vast_body_is_refused_before_it_can_stall_the_search_or_the_solver(app):
    simulation = sandbox(app, ["....", "...."])
    world = simulation.world
    giant = world.spawn(Position(8, 8), Body(radius=1e8), Seek(world.spawn(Position(40, 8))))
    with pytest.raises(UsageError, match=f"entity {giant}"):
        simulation.step()


@given(st.lists(st.tuples(st.integers(-1, 1), st.integers(-1, 1), st.booleans()), max_size=8))
def test_the_players_movement_can_be_rerun_on_its_own(app, moves):
    simulation = sandbox(app, ["......", "..#...", "......", "....#."])
    world = simulation.world
    hero = spawn(world, "theseus:hero", 24, 40)
    run(simulation, 5, Command.of((0, -1)))
    predictor = MovementPredictor(world, hero)
    for x, y, sprinting in moves:
        command = Command.of((x, y), actions=["sprint"] * sprinting)
        for _ in range(15):
            before = simulation.state_hash()
            predicted = predictor.step(command)
            assert simulation.state_hash() == before
            simulation.step(command)
            position = world.require(hero, Position)
            assert predicted == pytest.approx((position.x, position.y), abs=0.05)
