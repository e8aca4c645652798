"""The same scenes in plain pymunk, and by the formulas."""

import math

import pymunk
import pytest

from ecs_game.api import Collider, Contact, Joint, Position, RigidBody, Rotation, Velocity
from ecs_game.api.testing import run

G, DT = 900, 1 / 60


def plain_space():
    space = pymunk.Space()
    space.gravity, space.iterations = (0, G), 20
    return space


def plain_box(space, x, y, size=(16, 16), friction=0.7, angle=0, static=False):
    body = pymunk.Body(1, pymunk.moment_for_box(1, size), 2 if static else 0)
    body.position, body.angle = (x, y), angle
    shape = pymunk.Poly.create_box(body, size, radius=0.02)
    shape.friction = friction
    space.add(body, shape)
    return body


def at(world, entity):
    position = world.require(entity, Position)
    return position.x, position.y


def test_a_falling_body(falling):
    simulation, space = falling(floor=False), plain_space()
    box = simulation.world.spawn(Position(0, 0), RigidBody(mass=2), Collider())
    plain = plain_box(space, 0, 0)
    for _ in range(120):
        simulation.step()
        space.step(DT)
        assert at(simulation.world, box) == pytest.approx(plain.position, abs=1e-9)
    assert simulation.world.require(box, Velocity).y == pytest.approx(G * 2)
    assert at(simulation.world, box)[1] == pytest.approx(G * 2**2 / 2, rel=0.01)


def test_a_pendulum(falling):
    simulation, space, length, swing = falling(floor=False), plain_space(), 200, 0.1
    world, start = simulation.world, (length * math.sin(swing), length * math.cos(swing))
    bob = world.spawn(Position(*start), RigidBody(), Collider())
    world.spawn(Joint("pin", a=bob))
    plain = plain_box(space, *start)
    space.add(pymunk.PinJoint(plain, space.static_body))
    crossings, last = [], start[0]
    for tick in range(1200):
        simulation.step()
        space.step(DT)
        x, y = at(world, bob)
        assert (x, y) == pytest.approx(plain.position, abs=1e-4)
        if last > 0 >= x:
            crossings.append((tick + last / (last - x)) * DT)
        last = x
    period = (crossings[-1] - crossings[0]) / (len(crossings) - 1)
    assert period == pytest.approx(2 * math.pi * math.sqrt(length / G), rel=0.005)


def test_a_stack_of_ten(falling):
    simulation, space = falling(), plain_space()
    world, heights = simulation.world, [192 - 16 * level for level in range(10)]
    plain_box(space, 0, 208, (4000, 16), static=True)
    boxes = [world.spawn(Position(0, y), RigidBody(), Collider()) for y in heights]
    plain = [plain_box(space, 0, y) for y in heights]
    for _ in range(600):
        simulation.step()
        space.step(DT)
    for box, body, height in zip(boxes, plain, heights, strict=True):
        assert at(world, box) == pytest.approx(body.position, abs=0.25)
        assert at(world, box)[1] == pytest.approx(height, abs=1)  # each contact sinks up to 0.1 px
        assert abs(at(world, box)[0]) < 3
    borne = world.table(Contact).columns()["impulse"] / DT
    assert borne.tolist() == pytest.approx([G * boxes for boxes in range(10, 0, -1)], rel=0.01)


@pytest.mark.parametrize(("angle", "friction"), [(0.5, 0.2), (0.5, 0.0), (0.3, 0.5)])
def test_a_box_on_a_slope(falling, angle, friction):
    simulation, space = falling(floor=False), plain_space()
    world, start = simulation.world, (15.95 * math.sin(angle), -15.95 * math.cos(angle))
    world.spawn(Position(), Rotation(angle), Collider(width=4000, friction=1))
    box = world.spawn(Position(*start), Rotation(angle), RigidBody(), Collider(friction=friction))
    plain_box(space, 0, 0, (4000, 16), 1, angle, static=True)
    plain = plain_box(space, *start, friction=friction, angle=angle)
    run(simulation, 60)
    for _ in range(60):
        space.step(DT)
    assert at(world, box) == pytest.approx(plain.position, abs=0.01)
    velocity = world.require(box, Velocity)
    expected = max(0, G * (math.sin(angle) - friction * math.cos(angle)))
    assert math.hypot(velocity.x, velocity.y) == pytest.approx(expected, rel=0.005, abs=0.01)


def test_a_bounce_keeps_its_share_of_the_speed(falling):
    simulation = falling()
    world = simulation.world
    ball = world.spawn(Position(0, 0), RigidBody(), Collider("circle", bounce=0.5))
    speeds = []
    for _ in range(50):
        simulation.step()
        speeds.append(world.require(ball, Velocity).y)
    assert -min(speeds) == pytest.approx(max(speeds) / 2, rel=0.01)


def test_a_spring_swings_at_its_own_period(falling):
    simulation = falling(floor=False)
    world = simulation.world
    weight = world.spawn(Position(0, 100), RigidBody(mass=2), Collider())
    world.spawn(Joint("spring", a=weight, stiffness=50, damping=0))
    depths = []
    for _ in range(110):
        simulation.step()
        depths.append(at(world, weight)[1])
    assert max(depths) - 100 == pytest.approx(2 * 2 * G / 50, rel=0.01)
    assert (depths.index(max(depths)) + 1) * DT == pytest.approx(math.pi * 0.2, abs=DT)
