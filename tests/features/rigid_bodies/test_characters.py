import pytest

from ecs_game.api import CharacterController, Collider, Position, RigidBody, Velocity
from ecs_game.api.testing import run


def character(simulation, x=0, y=192):
    world = simulation.world
    entity = world.spawn(Position(x, y), CharacterController(), Collider(width=10, radius=2))
    run(simulation, 3)
    return world.require(entity, CharacterController), world.require(entity, Position)


def heights(simulation, at, ticks):
    found = []
    for _ in range(ticks):
        simulation.step()
        found.append(192 - at.y)
    return found


def test_it_walks_at_its_speed_and_stops(falling):
    simulation = falling()
    me, at = character(simulation)
    me.move = -1
    run(simulation, 10)
    start = at.x
    run(simulation, 60)
    assert (at.x - start, me.facing, me.on_ground) == (pytest.approx(-110), -1, True)
    me.move = 0
    run(simulation, 10)
    start = at.x
    run(simulation, 10)
    assert at.x == start


def test_a_held_jump_is_higher_than_a_tap_and_does_not_repeat(falling):
    simulation = falling()
    me, at = character(simulation)
    me.jump = True
    assert max(heights(simulation, at, 50)) == pytest.approx(300**2 / 2 / 900, abs=3)
    assert max(heights(simulation, at, 20)) < 0.1
    me.jump = False
    simulation.step()
    me.jump = True
    run(simulation, 2)
    me.jump = False
    assert 10 < max(heights(simulation, at, 50)) < 25


@pytest.mark.parametrize(("late", "jumps"), [(4, True), (10, False)])
def test_it_can_jump_just_after_a_ledge(falling, late, jumps):
    simulation = falling()
    me, at = character(simulation, x=1990)
    me.move = 1
    while me.on_ground:
        simulation.step()
    run(simulation, late)
    me.jump = True
    assert (max(heights(simulation, at, 30)) > 20) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(10, True), (80, False)])
def test_a_press_just_before_landing_counts(falling, early, jumps):
    simulation = falling()
    me, at = character(simulation, y=50)
    while at.y < 192 - early:
        simulation.step()
    me.jump = True
    assert (heights(simulation, at, 30)[-1] > 20) == jumps


def test_it_keeps_to_a_hill_and_stands_still_on_it(falling):
    simulation = falling()
    hill = ((20, 0), (60, -40), (90, -40), (170, 0))
    simulation.world.spawn(Position(0, 200), Collider("polygon", points=hill))
    me, at = character(simulation)
    me.move = 1
    for tick in range(110):
        simulation.step()
        assert me.on_ground, (tick, at.x)
    assert at.x > 180
    me.move = -1
    run(simulation, 45)
    me.move = 0
    run(simulation, 10)
    place = at.x, at.y
    run(simulation, 60)
    assert (at.x, at.y) == pytest.approx(place, abs=0.05)
    assert at.y < 185


def test_it_cannot_walk_up_a_cliff(falling):
    simulation = falling()
    cliff = Collider("polygon", points=((20, 0), (50, -60), (50, 0)))
    simulation.world.spawn(Position(0, 200), cliff)
    me, at = character(simulation)
    me.move = 1
    assert max(heights(simulation, at, 180)) < 6


@pytest.mark.parametrize("velocity", [(60, 0), (0, -60), (40, 90)])
def test_it_rides_a_platform_there_and_back(falling, velocity):
    simulation = falling(floor=False)
    world = simulation.world
    lift = world.spawn(Position(0, 208), RigidBody("kinematic"), Collider(width=40, one_way=True))
    me, at = character(simulation)
    for sign in (1, -1, 1):
        world.add(lift, Velocity(sign * velocity[0], sign * velocity[1]))
        for _ in range(30):
            simulation.step()
            assert me.ground == lift
    under = world.require(lift, Position)
    assert (at.x - under.x, at.y - under.y) == pytest.approx((0, -16), abs=0.3)


def test_it_jumps_up_through_a_ledge_and_drops_back(falling):
    simulation = falling()
    simulation.world.spawn(Position(0, 170), Collider(width=60, height=4, one_way=True))
    me, at = character(simulation)
    me.jump = True
    run(simulation, 60)
    assert at.y == pytest.approx(160, abs=0.2)
    me.drop = True
    simulation.step()
    me.drop = False
    run(simulation, 60)
    assert at.y == pytest.approx(192, abs=0.2)


def test_it_pushes_a_crate_and_stops_at_a_wall(falling):
    simulation = falling(floor=False, plan=["         #"] * 3 + ["#" * 10])
    crate = simulation.world.spawn(Position(60, 40), RigidBody(), Collider(friction=0.3))
    me, at = character(simulation, 20, 40)
    me.move = 1
    run(simulation, 240)
    assert simulation.world.require(crate, Position).x == pytest.approx(136, abs=0.5)
    assert at.x == pytest.approx(123, abs=1)
