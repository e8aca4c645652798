import math

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import Position, Setup, Simulation, Sprite, Velocity, play_clip
from ecs_game.features.appearance.styles import DrawOrder, Facing, Scale, Tint
from ecs_game.features.spatial.position import Rotation

RED, GREEN = (255, 0, 0), (0, 255, 0)


def test_a_sprite_is_stretched_and_then_turned_clockwise_about_its_anchor(studio):
    flag = studio.world.spawn(Position(10, 20), Sprite("studio:flag"))
    for components, green in [
        ((), [18, 16, 26, 24]),
        ((Rotation(math.pi / 2),), [6, 28, 14, 36]),
        ((Scale(2, 0.5),), [8, 36, 12, 52]),
        ((Rotation(), Scale(-1, 1)), [-6, 16, 2, 24]),
        ((Facing(x=-1),), [18, 16, 26, 24]),
        ((Scale(0, 0),), None),
    ]:
        studio.world.add_batch([flag], *components)
        studio.window.frames(2)
        assert studio.bounds(GREEN) == green, components


def test_a_turn_is_drawn_between_ticks_by_the_shorter_way(studio):
    flag = studio.world.spawn(Sprite("studio:flag"), Rotation(math.pi - 0.6))
    studio.window.frames(2, 1.25 / 60)
    studio.world.require(flag, Rotation).angle = -math.pi + 0.6
    assert studio.window.play.between == pytest.approx(0.5, abs=0.02)
    assert math.cos(studio.stage.rotation_of(flag)) == pytest.approx(-1, abs=0.001)
    assert studio.bounds(GREEN) == [-16, -4, -8, 4]


def test_z_orders_sprites_wherever_they_stand(studio):
    red = studio.world.spawn(Position(0, 0), Sprite("studio:red"))
    green = studio.world.spawn(Position(0, 2), Sprite("studio:green"))
    assert studio.area(RED) == 16
    for entity, z, seen in [(red, 1, 64), (green, 1, 16), (green, -5, 64), (red, -6, 16)]:
        studio.world.add(entity, DrawOrder(z))
        assert studio.area(RED) == seen


def test_a_tint_multiplies_colour_and_opacity(studio):
    studio.world.spawn(Sprite("studio:green"), DrawOrder(-1))
    red = studio.world.spawn(Sprite("studio:red"), Tint(red=0.5))
    assert studio.area((128, 0, 0)) == 64
    studio.world.add(red, Tint(alpha=0.25))
    assert studio.area((64, 191, 0)) == 64
    studio.world.add(red, Tint(alpha=0))
    assert studio.area(GREEN) == 64


def test_a_large_sprite_shows_while_any_of_it_is_in_view(open_studio):
    studio = open_studio(
        '[sprite.wall]\nimage = "wall.png"', {"wall.png": Image.new("RGB", (1200, 8), RED)}
    )
    studio.world.spawn(Position(790, 0), Sprite("studio:wall"))
    studio.world.spawn(Position(0, -510), Sprite("studio:green"), Scale(1, 100))
    assert studio.bounds(RED) == [190, -4, 200, 4]
    assert studio.bounds(GREEN) == [-4, -120, 4, -110]


def test_with_no_movement_it_faces_and_walks_as_its_velocity_says(open_studio):
    studio = open_studio(
        '[sprite.hero]\nanchor = [0, 4]\nclips.idle.image = "red.png"\n'
        'clips.move.image = "green.png"'
    )
    hero = studio.world.spawn(Sprite("studio:hero"), Velocity(-30, 500), Facing())
    studio.window.frames(2)
    assert studio.bounds(GREEN) == [-8, -4, 0, 4]
    studio.world.require(hero, Velocity).x = 0.2
    studio.window.frames(2)
    assert studio.bounds(RED) == [-8, -4, 0, 4]
    studio.world.add(hero, Facing(follows_velocity=False))
    studio.world.require(hero, Velocity).x = -30
    studio.window.frames(2)
    assert studio.bounds(RED) == [0, -4, 8, 4]


def test_2000_turning_sprites_are_drawn_with_no_call_for_each(studio):
    import cProfile

    calls = []
    for count in (20, 1980):
        ids = studio.world.spawn_batch(count, Sprite("studio:red"), Rotation(math.pi / 2), Scale())
        rows = studio.world.rows_of(ids)
        positions = studio.world.columns(Position)
        positions["x"][rows], positions["y"][rows] = rows % 50 * 8 - 196, rows // 50 * 4 - 80
        studio.window.frames(2)
        with cProfile.Profile() as profile:
            studio.window.frames()
        calls.append(sum(each.callcount for each in profile.getstats()))
    assert calls[1] < calls[0] + 500
    assert studio.area(RED) == 400 * 164


def test_drawing_leaves_the_state_hash_as_it_was(studio):
    other = Simulation(studio.window.shell.app, studio.world.setup)
    while other.world.tick < studio.world.tick:
        other.step()
    assert other.state_hash() == studio.window.play.simulation.state_hash()


def test_a_clip_that_is_asked_for_on_every_tick_can_go_on(make_app):
    simulation = Simulation(make_app(), Setup("studio:empty"))
    world = simulation.world
    hero, starts = world.spawn(Sprite("studio:red")), []
    for clip, restart in [("jump", False), ("jump", False), ("fall", False), ("fall", True)]:
        play_clip(world, hero, clip, restart=restart)
        starts.append(world.require(hero, Sprite).since)
        simulation.step()
    assert np.array_equal(starts, [0, 0, 2, 3])
