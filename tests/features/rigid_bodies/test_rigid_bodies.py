import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    Body,
    Collided,
    Collider,
    Contact,
    Position,
    RigidBody,
    Rotation,
    Separated,
    Simulation,
    UsageError,
    Velocity,
    apply_impulse,
    point_query,
    ray_cast,
    shape_cast,
    shape_query,
)
from ecs_game.api.testing import events_of, run, sandbox

CUP = ((-20, -20), (-14, -20), (-14, 0), (14, 0), (14, -20), (20, -20), (20, 6), (-20, 6))
SHAPES = {
    "box": {},
    "circle": {"shape": "circle", "radius": 8},
    "rounded": {"radius": 3},
    "polygon": {"shape": "polygon", "points": ((-8, 8), (8, 8), (0, -8))},
    "segment": {"shape": "segment", "points": ((-8, 6), (8, 6)), "radius": 2},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_lands_once_and_rests(falling, shape):
    simulation = falling()
    world, hits = simulation.world, events_of(simulation, Collided)
    thing = world.spawn(Position(0, 100), RigidBody(mass=2), Collider(**SHAPES[shape]))
    run(simulation, 120)
    assert world.require(thing, Position).y == pytest.approx(192, abs=0.15)
    (hit,) = hits
    assert hit.b == thing
    assert hit.normal == pytest.approx((0, -1), abs=1e-6)
    assert hit.point[1] == pytest.approx(200, abs=2.5)
    assert hit.impulse == pytest.approx(2 * math.sqrt(2 * 900 * 92), rel=0.08)


def test_a_concave_polygon_holds_a_ball(falling):
    simulation = falling()
    world = simulation.world
    world.spawn(Position(0, 194), RigidBody(), Collider("polygon", points=CUP))
    ball = world.spawn(Position(0, 100), RigidBody(), Collider("circle", radius=5))
    run(simulation, 120)
    assert world.require(ball, Position).y == pytest.approx(189, abs=0.3)


def test_rigid_bodies_meet_the_terrain_and_bodies(falling):
    simulation = falling(floor=False, plan=["#      #"] * 4 + ["########"])
    world, hits = simulation.world, events_of(simulation, Collided)
    box = world.spawn(Position(30, 56), Velocity(200, 0), RigidBody(mass=5), Collider(friction=0))
    circle = world.spawn(Position(60, 56), Body(radius=6))
    run(simulation, 60)
    assert {(hit.a, hit.b) for hit in hits} == {(box, 0), (box, circle)}
    assert world.require(circle, Position).x > 80
    assert world.require(box, Position).y == pytest.approx(56, abs=0.5)


def test_gravity_leaves_a_body_alone(falling):
    simulation = falling()
    circle = simulation.world.spawn(Position(0, 0), Body())
    run(simulation, 30)
    assert simulation.world.require(circle, Position).y == 0


def test_a_kinematic_body_lifts_a_box_and_ignores_gravity(falling):
    simulation = falling(floor=False)
    world = simulation.world
    lift = world.spawn(Position(0, 16), Velocity(0, -60), RigidBody("kinematic"), Collider())
    box = world.spawn(Position(0, 0), RigidBody(), Collider())
    run(simulation, 60)
    assert world.require(lift, Position).y == pytest.approx(-44)
    assert world.require(box, Position).y == pytest.approx(-60, abs=0.3)


def test_layers_and_masks(falling):
    simulation = falling()
    world = simulation.world
    ghost = world.spawn(Position(0, 150), RigidBody(), Collider(layer=2, mask=2))
    solid = world.spawn(Position(0, 150), RigidBody(), Collider(layer=4))
    run(simulation, 60)
    assert world.require(ghost, Position).y > 300
    assert world.require(solid, Position).y < 200


@pytest.mark.parametrize("speed", [0, 50_000])
def test_a_sensor_reports_what_passes_and_stops_nothing(falling, speed):
    simulation = falling(floor=False)
    world = simulation.world
    entered, left = events_of(simulation, Collided), events_of(simulation, Separated)
    gate = world.spawn(Position(0, 100), Collider(sensor=True))
    ball = world.spawn(Position(0, 0), Velocity(0, speed), RigidBody(), Collider("circle"))
    run(simulation, 60)
    assert [(each.a, each.b, each.impulse) for each in entered] == [(gate, ball, 0)]
    assert left == [Separated(gate, ball)]
    assert world.require(ball, Velocity).y == pytest.approx(speed + 900)


def test_a_one_way_platform_is_passed_from_below(falling):
    simulation = falling()
    world = simulation.world
    world.spawn(Position(0, 150), Collider(width=64, height=4, one_way=True))
    box = world.spawn(Position(0, 192), Velocity(0, -400), RigidBody(), Collider())
    run(simulation, 120)
    assert world.require(box, Position).y == pytest.approx(140, abs=0.3)


@given(
    speed=st.floats(300, 1e6),
    slant=st.floats(-1, 1),
    shape=st.sampled_from(sorted(SHAPES)),
    wall=st.sampled_from(["thin", "line", "heavy", "terrain"]),
)
def test_nothing_tunnels(app, speed, slant, shape, wall):
    simulation = sandbox(app, [" " * 20 + "#" + " " * 5] * 200 if wall == "terrain" else ())
    world, hits = simulation.world, events_of(simulation, Collided)
    if wall == "line":
        world.spawn(Position(320, 1600), Collider("segment", points=((0, -3000), (0, 3000))))
    elif wall != "terrain":
        body = RigidBody("static" if wall == "thin" else "dynamic", mass=1e9)
        world.spawn(Position(321, 1600), body, Collider(width=2, height=6000))
    velocity = Velocity(speed * math.cos(slant), speed * math.sin(slant))
    shot = world.spawn(Position(200, 1600), velocity, RigidBody(), Collider(**SHAPES[shape]))
    for _ in range(60):
        simulation.step()
        position = world.require(shot, Position)
        if abs(position.y - 1600) > 1500:
            break
        assert position.x < 321
    assert hits


def test_changes_to_the_components_take_effect(falling):
    simulation = falling()
    world = simulation.world
    box = world.spawn(Position(0, 192), RigidBody(), Collider())
    run(simulation, 5)
    world.require(box, Collider).height = 40
    world.require(box, Position).y = 100
    run(simulation, 90)
    assert world.require(box, Position).y == pytest.approx(180, abs=0.2)
    world.require(box, RigidBody).kind = "static"
    world.require(box, Position).y = 0
    run(simulation, 5)
    assert world.require(box, Position).y == 0
    world.require(box, RigidBody).kind = "dynamic"
    world.remove(box, Collider)
    run(simulation, 60)
    assert world.require(box, Position).y > 400


def test_a_velocity_set_in_every_tick_does_not_pass_a_wall(falling):
    simulation = falling()
    world = simulation.world
    world.spawn(Position(50, 150), Collider(width=4, height=100))
    box = world.spawn(Position(0, 192), RigidBody(fixed_rotation=True), Collider())
    for _ in range(120):
        world.require(box, Velocity).x = 200
        simulation.step()
    assert world.require(box, Position).x == pytest.approx(40, abs=0.5)


def test_forces_and_impulses(app):
    simulation = sandbox(app)
    world = simulation.world
    disc = world.spawn(Position(), RigidBody(mass=2), Collider("circle", radius=10))
    apply_impulse(world, disc, 100, 0, at=(0, -10))
    world.require(disc, RigidBody).force = 0, 600
    run(simulation, 60)
    assert (world.require(disc, Velocity).x, world.require(disc, Velocity).y) == (50, 5)
    assert world.require(disc, Rotation).angle == pytest.approx(100 * 10 / (2 * 10**2 / 2))


def collapsing(falling):
    simulation, dice = falling(), random.Random(1)
    for level in range(12):
        for column in range(4):
            shape = Collider(**SHAPES[dice.choice(sorted(SHAPES))])
            simulation.world.spawn(Position(18 * column, 190 - 18 * level), RigidBody(), shape)
    simulation.world.spawn(Position(-90, 150), Velocity(700, 0), RigidBody(mass=20), Collider())
    run(simulation, 30)
    return simulation


def test_a_save_made_mid_collapse_goes_on_like_the_run_that_saved(app, falling):
    simulation = collapsing(falling)
    touching = {row[:2] for row in simulation.world.table(Contact).columns().tolist()}
    loaded = Simulation.load(app, simulation.save())
    heard, heard_loaded = events_of(simulation, Collided), events_of(loaded, Collided)
    for tick in range(200):
        simulation.step()
        loaded.step()
        assert loaded.state_hash() == simulation.state_hash()
        if tick == 0:
            assert len(touching) > 20
            assert not touching & {(each.a, each.b) for each in heard}
    assert heard == heard_loaded
    assert len(heard) > 50


def test_a_step_s_events_come_in_order(falling):
    simulation, steps = collapsing(falling), []
    simulation.watch(Collided, lambda world, hit: steps.append((world.tick, hit.a, hit.b)))
    run(simulation, 60)
    assert len(steps) > 50
    assert steps == sorted(steps)


def test_a_query_does_not_change_the_run(falling):
    asked, left = collapsing(falling), collapsing(falling)
    for _ in range(30):
        assert ray_cast(asked.world, 20, -100, 20, 300)
        asked.step()
        left.step()
    assert asked.state_hash() == left.state_hash()


def test_rays_and_shapes(app):
    world = sandbox(app, ["         #"] * 3).world
    diamond = world.spawn(Position(50, 24), Rotation(math.pi / 4), Collider(layer=2))
    circle = world.spawn(Position(100, 24), Body(radius=6))
    gate = world.spawn(Position(20, 24), Collider(sensor=True, width=4))
    hit = ray_cast(world, 1, 25, 201, 25)
    assert hit.entity == diamond
    assert hit.point == pytest.approx((50 - 8 * math.sqrt(2) + 1, 25))
    assert hit.normal == pytest.approx((-math.sqrt(0.5), math.sqrt(0.5)))
    assert hit.fraction == pytest.approx((hit.point[0] - 1) / 200)
    assert ray_cast(world, 1, 24, 200, 24, sensors=True).entity == gate
    assert ray_cast(world, 1, 24, 200, 24, mask=1).entity == circle
    wall = ray_cast(world, 1, 24, 200, 24, mask=1, ignore=circle)
    assert (wall.entity, wall.point) == (0, pytest.approx((144, 24)))
    assert ray_cast(world, 1, 5, 140, 5) is None
    ball = Collider("circle", radius=4)
    assert shape_cast(world, ball, 70, 24, 120, 24).fraction == pytest.approx(20 / 50)
    assert point_query(world, 60, 24) == [diamond]
    assert point_query(world, 57, 31) == []
    assert shape_query(world, Collider(width=200), 60, 24) == [diamond, circle, gate]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"shape": "cirlce"}, "did you mean 'circle'"),
        ({"width": 0}, "at least"),
        ({"width": math.nan}, "must be numbers"),
        ({"shape": "polygon", "points": ((0, 0), (1, 1), (2, 2))}, "not in a line"),
        ({"shape": "polygon", "points": ((0, 0), (9, 9), (9, 0), (0, 9))}, "cross"),
        ({"points": ((0, 0), (1, 1))}, "has no points"),
        ({"bounce": 2}, "bounce"),
    ],
)
def test_an_impossible_collider_is_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        Collider(**fields)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: [RigidBody(mass=0)], "its mass must be"),
        (lambda: [RigidBody("dinamic")], "did you mean 'dynamic'"),
        (lambda: [RigidBody(), Body()], "remove its Body"),
        (lambda: [RigidBody(), Position(math.nan, 0)], "impossible Position"),
    ],
)
def test_an_impossible_body_is_refused_and_the_run_can_go_on(falling, parts, message):
    simulation = falling()
    good = simulation.world.spawn(Position(0, 0), RigidBody(), Collider())
    bad = simulation.world.spawn(*parts())
    with pytest.raises(UsageError, match=message):
        simulation.step()
    simulation.world.despawn(bad)
    simulation.world.flush()
    run(simulation, 120)
    assert simulation.world.require(good, Position).y == pytest.approx(192, abs=0.2)
