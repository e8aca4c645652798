"""Rigid bodies written in TOML, and drawn in Tiled."""

import math

import pytest
from PIL import Image

from ecs_game.api import (
    CharacterController,
    Collider,
    InputError,
    Joint,
    PhysicsSettings,
    Position,
    Rotation,
    Simulation,
    enter_level,
    load_map,
    ray_cast,
    spawn,
)
from ecs_game.api.testing import run, sandbox, sandbox_app

CONTENT = """
[entity.crate]
RigidBody = { mass = 3 }
Collider = { shape = "polygon", points = [[-8, 8], [8, 8], [0, -8]], friction = 0.2 }
[entity.rope]
Joint = { kind = "slide" }
"""
MAP = """<map orientation="orthogonal" width="8" height="4" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" columns="4">
<image source="t.png" width="128" height="32"/>
<tile id="0" type="wall"/>
<tile id="1"><objectgroup><object id="1" x="0" y="32"><polygon points="0,0 32,-32 32,0"/></object>
</objectgroup></tile>
<tile id="2"><properties><property name="one_way" type="bool" value="true"/>
<property name="Collider.friction" type="float" value="0.1"/></properties></tile>
</tileset>
<layer name="tiles" width="8" height="4"><data encoding="csv">
0,0,0,0,0,0,0,0, 4,0,0,0,0,0,3,3, 0,0,2,1,2147483650,0,0,0, 1,1,1,1,1,1,1,1</data></layer>
<objectgroup name="things">{}</objectgroup></map>"""


@pytest.fixture
def enter(tmp_path):
    def make(objects="", content=CONTENT, colliders=True):
        Image.new("RGB", (128, 32)).save(tmp_path / "t.png")
        (tmp_path / "a.toml").write_text(content)
        (tmp_path / "a.tmx").write_text(MAP.format(objects))
        simulation = sandbox(sandbox_app({"mine": lambda app: app.add_assets(tmp_path)}))
        loaded = load_map(simulation.world, "mine:a.tmx", "mine", colliders=colliders)
        enter_level(simulation.world, loaded.level)
        simulation.world.set_resource(PhysicsSettings(gravity=(0, 900)))
        assert not (colliders and loaded.warnings)
        return simulation

    return make


def test_a_prototype_is_a_body_of_its_own(enter):
    simulation = enter()
    first, second = (spawn(simulation.world, "mine:crate", x, 30) for x in (10, 110))
    simulation.world.require(first, Collider).friction = 1
    run(simulation, 60)
    assert simulation.world.require(second, Collider).friction == 0.2
    assert simulation.world.require(second, Position).y == pytest.approx(40, abs=0.2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('RigidBody = { kind = "dinamic" }', "dinamic"),
        ("RigidBody = { mass = 0 }", "mass"),
        ('Collider = { shape = "polygon", points = [[0, 0], [1, 1]] }', "three points"),
        ('Joint = { kind = "hinge" }', "hinge"),
    ],
)
def test_faulty_content_is_named(enter, line, message):
    with pytest.raises(InputError, match=rf"a\.toml.*{message}"):
        enter(content=f"[entity.x]\n{line}")


def test_tiles_become_one_outline_and_one_ledge(enter):
    world = enter().world
    ground, ledge = sorted((each for _, each in world.query(Collider)), key=lambda c: c.one_way)
    assert len(set(ground.points)) == 8
    assert (ledge.points, ledge.friction) == (((-16, 0), (16, 0)), 0.1)
    tops = [ray_cast(world, x, 1, x, 63).point[1] for x in (8, 36, 56, 76, 100)]
    assert tops == pytest.approx([48, 44, 32, 44, 16])


def test_a_character_crosses_the_hill_and_jumps_onto_the_ledge(enter):
    simulation = enter()
    world = simulation.world
    hero = world.spawn(Position(8, 42), CharacterController(), Collider(width=8, height=12))
    run(simulation, 2)
    me = world.require(hero, CharacterController)
    me.move = 1
    for _ in range(58):
        simulation.step()
        assert me.on_ground
    me.move, me.jump = 0, True
    run(simulation, 60)
    assert world.require(hero, Position).y == pytest.approx(10, abs=0.2)


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ('width="40" height="20">', {"shape": "box", "width": 20, "height": 10, "points": ()}),
        ('width="20" height="20"><ellipse/>', {"shape": "circle", "radius": 5}),
        ('width="40" height="20"><ellipse/>', {"shape": "polygon"}),
        ('width="40" height="20"><capsule/>', {"shape": "box", "radius": 5}),
        ('><polygon points="0,0 20,0 0,8"/>', {"points": ((-5, -2), (5, -2), (-5, 2))}),
        ('><polyline points="0,0 20,8"/>', {"shape": "segment", "points": ((-5, -2), (5, 2))}),
        ("><point/>", {"points": ((-8, 8), (8, 8), (0, -8))}),
        (
            'width="40" height="20"><properties><property name="Collider.width" type="float" '
            'value="3"/></properties>',
            {"width": 3, "height": 10},
        ),
    ],
)
def test_an_object_gives_its_entity_the_shape_that_was_drawn(enter, drawn, expected):
    world = enter(f'<object id="1" type="crate" x="40" y="10" {drawn}</object>').world
    ((_, collider, _),) = world.query(Collider, Rotation)
    assert {name: getattr(collider, name) for name in expected} == expected
    assert collider.friction == 0.2


def test_a_turned_box_hangs_from_a_drawn_rope_and_is_saved(enter):
    simulation = enter(
        '<object id="1" type="crate" x="40" y="30" width="20" height="10" rotation="90"/>'
        '<object id="2" type="rope" x="35" y="4"><polyline points="0,0 0,30"/></object>',
        colliders=False,
    )
    world = simulation.world
    ((crate, collider, turn, at),) = world.query(Collider, Rotation, Position)
    assert (collider.width, turn.angle, at.x, at.y) == (10, math.pi / 2, 17.5, 20)
    run(simulation, 60)
    ((_, rope),) = world.query(Joint)
    assert (rope.a, rope.b, rope.length, at.y) == (crate, 0, 15, pytest.approx(20, abs=0.1))
    loaded = Simulation.load(world.internals.app, simulation.save())
    assert loaded.state_hash() == simulation.state_hash()


def test_collision_objects_are_solid(enter):
    world = enter('<object id="1" type="solid" x="40" y="10" width="20" height="8"/>').world
    assert ray_cast(world, 25, 1, 25, 63).point == pytest.approx((25, 5))
