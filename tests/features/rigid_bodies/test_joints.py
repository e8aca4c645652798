import math

import pytest

from ecs_game.api import (
    Collider,
    Joint,
    JointBroke,
    Position,
    RigidBody,
    Rotation,
    Simulation,
    UsageError,
    Velocity,
    joint_anchors,
)
from ecs_game.api.testing import events_of, run, sandbox


def box(world, x=0, y=0, **body):
    return world.spawn(Position(x, y), RigidBody(**body), Collider())


def angle_of(world, entity):
    return world.require(entity, Rotation).angle


def test_a_joint_finds_the_bodies_under_it(falling):
    simulation = falling(floor=False)
    world = simulation.world
    first, second = box(world), box(world, 14)
    nail, link = world.spawn(Position(-7, 0), Joint()), world.spawn(Position(7, 0), Joint())
    run(simulation, 100)
    assert (world.require(nail, Joint).a, world.require(nail, Joint).b) == (first, 0)
    assert {world.require(link, Joint).a, world.require(link, Joint).b} == {first, second}
    for joint in (nail, link):
        assert math.dist(*joint_anchors(world, world.require(joint, Joint))) < 1.5
    world.despawn(second)
    run(simulation, 2)
    assert world.exists(nail)
    assert not world.exists(link)


def test_a_slide_is_a_rope_and_a_groove_a_rail(falling):
    simulation = falling(floor=False)
    world = simulation.world
    weight, bead, rail = box(world, 0, 10), box(world, 100, 0), box(world, 100, 0, kind="static")
    world.spawn(Joint("slide", a=weight, length=50))
    world.spawn(Joint("groove", a=rail, b=bead, groove=(30, 30)))
    run(simulation, 120)
    assert world.require(weight, Position).y == pytest.approx(50, abs=0.1)
    at = world.require(bead, Position)
    assert (at.x, at.y) == pytest.approx((130, 30), abs=0.1)


def test_a_motor_drives_a_gear_and_can_be_reversed(app):
    simulation = sandbox(app)
    world = simulation.world
    driver, driven = box(world), box(world, 100)
    motor = world.spawn(Joint("motor", a=driver, rate=2))
    world.spawn(Joint("gear", a=driver, b=driven, ratio=2))
    run(simulation, 61)
    assert (angle_of(world, driver), angle_of(world, driven)) == pytest.approx((2, 1), abs=0.01)
    world.require(motor, Joint).rate = -2
    run(simulation, 2)
    assert world.require(driver, RigidBody).angular_velocity == pytest.approx(-2)


def test_limits_ratchets_welds_and_rotary_springs(app):
    simulation = sandbox(app)
    world = simulation.world
    limited, forward, back, sprung, welded = (
        box(world, 100 * place, angular_velocity=speed)
        for place, speed in enumerate((-3, -3, 3, 0, 3))
    )
    world.spawn(Joint("rotary_limit", a=limited, limits=(-0.2, 0.5)))
    for wheel in (forward, back):
        world.spawn(Joint("ratchet", a=wheel, ratio=0.5))
    world.spawn(Joint("rotary_spring", a=sprung, angle=1, stiffness=2000, damping=400))
    world.spawn(Position(400, 0), Joint("weld"))
    turns = []
    for _ in range(240):
        simulation.step()
        turns.append(angle_of(world, limited))
    assert (min(turns), max(turns)) == pytest.approx((-0.5, 0.2), abs=0.06)
    assert angle_of(world, forward) == pytest.approx(-12)
    assert angle_of(world, back) < 0.6
    assert angle_of(world, sprung) == pytest.approx(-1, abs=0.01)
    assert angle_of(world, welded) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("strength", "breaks"), [(1700, True), (1900, False)])
def test_a_joint_breaks_past_its_force(falling, strength, breaks):
    simulation = falling(floor=False)
    world, broken = simulation.world, events_of(simulation, JointBroke)
    weight = box(world, 0, 50, mass=2)
    rope = world.spawn(Joint("pin", a=weight, break_force=strength))
    run(simulation, 30)
    assert broken == [JointBroke(rope, weight, 0)] * breaks
    assert world.exists(rope) != breaks
    assert (world.require(weight, Velocity).y > 100) == breaks


def test_joints_are_saved(app, falling):
    simulation = falling(floor=False)
    world = simulation.world
    for link in range(8):
        box(world, 14 * link)
        world.spawn(Position(14 * link - 7, 0), Joint("spring" if link == 5 else "pivot"))
    run(simulation, 20)
    loaded = Simulation.load(app, simulation.save())
    run(simulation, 100)
    run(loaded, 100)
    assert loaded.state_hash() == simulation.state_hash()


@pytest.mark.parametrize(
    ("joint", "message"),
    [
        (lambda a: Joint(anchor_a=(500, 0), anchor_b=(500, 0)), "no RigidBody under it"),
        (lambda a: Joint("hinge", a=a), "no kind 'hinge'"),
        (lambda a: Joint(a=a, b=a), "to itself"),
        (lambda a: Joint("gear", a=a, ratio=0), "cannot be 0"),
        (lambda a: Joint(a=a, anchor_a=(math.nan, 0)), "out of range"),
    ],
)
def test_an_impossible_joint_is_refused(app, joint, message):
    simulation = sandbox(app)
    simulation.world.spawn(joint(box(simulation.world)))
    with pytest.raises(UsageError, match=message):
        simulation.step()
