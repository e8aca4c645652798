"""The camera's zoom, smooth art, backdrops, fonts, and Arcade's own calls."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import (
    Collider,
    InputError,
    Joint,
    Position,
    RigidBody,
    Rotation,
    Sprite,
    UsageError,
    enter_level,
    load_map,
)

RED, GREEN, WHITE = (255, 0, 0), (0, 255, 0), (255, 255, 255)


def smoothed(studio, **options):
    from ecs_game.api.view import WorldView

    studio.view.stage = WorldView(studio.window.play, smooth=True, **options)
    studio.stage.background = (0, 0, 0)
    return studio


@pytest.mark.parametrize("zoom", [0.25, 0.5, 1, 1.3, 4])
def test_the_zoom_scales_the_picture_and_the_pointer(studio, zoom):
    studio.world.spawn(Position(116, 56), Sprite("studio:red"))
    studio.stage.zoom, studio.stage.centre = zoom, (100, 48)
    studio.window.frames(2)
    assert studio.bounds(RED) == pytest.approx(np.multiply((12, 4, 20, 12), zoom), abs=0.5)
    x, y = studio.stage.to_screen(116, 56)
    assert (x, y) == pytest.approx((200 + 16 * zoom, 120 + 8 * zoom))
    studio.window.shell.controls.internals.pointer = 2 * x, 2 * y
    assert studio.stage.pointer == pytest.approx((116, 56))


def test_a_height_fixes_what_is_in_view(studio):
    studio.stage.height = 100
    studio.window.frames(1)
    assert studio.stage.area[2:] == pytest.approx((100 * 800 / 480, 100))
    studio.stage.height = 0
    with pytest.raises(UsageError, match="above 0"):
        studio.stage.draw(studio.window.shell.internals.canvas)
    studio.stage.height = None


def test_a_smooth_view_moves_between_px_and_softens_turned_edges(studio):
    square = smoothed(studio).world.spawn(Position(0.5, 0), Sprite("studio:red"))
    assert studio.bounds(RED) == [-3.5, -4, 4.5, 4]
    studio.world.add(square, Rotation(0.3))
    studio.window.frames(2)
    reds = studio.pixels()[200:280, 360:440, 0]
    assert reds.sum() / 255 / 4 == pytest.approx(64, rel=0.01)
    assert ((reds > 20) & (reds < 235)).sum() > 40


def test_large_art_keeps_its_detail_and_has_no_dark_fringe(open_studio):
    stripes = np.zeros((64, 64, 4), np.uint8)
    stripes[:, np.arange(64) // 4 % 2 == 0] = 255
    toml = "[sprite.fine]\nimage = 'fine.png'\nscale = 0.25\nsmooth = true"
    studio = smoothed(open_studio(toml, {"fine.png": Image.fromarray(stripes)}))
    studio.world.spawn(Position(), Sprite("studio:fine"))
    assert studio.pixels()[240, 384:392, 0].tolist() == [255, 255, 0, 0] * 2
    studio.stage.zoom = 0.25
    assert studio.pixels()[240, 397:402, 0] == pytest.approx(128, abs=2)
    studio.stage.zoom, studio.stage.background = 3.3, WHITE
    assert studio.pixels()[200:280, 360:440].min() >= 254


def test_tiles_leave_no_seams_at_any_zoom(open_window, games):
    from ecs_game.api import Setup

    window = open_window(games, (800, 480))
    window.shell.start(Setup("theseus:story"))
    window.frames(2)
    world, stage = window.play.world, window.play.internals.world_view
    loaded = load_map(world, Path(__file__).parents[2] / "maps/cases/tall-sheet/map.tmx", "x")
    enter_level(world, loaded.level, loaded.scenery)
    window.play.view.draw = stage.draw
    stage.background, stage.zoom = (255, 0, 255), 1.37
    pixels = np.array(window.screenshot()).astype(int)
    rows, columns = np.multiply(loaded.level.ground.shape, 16 * 1.37).astype(int) - 1
    inside = pixels[240 - rows : 240 + rows, 400 - columns : 400 + columns]
    stage.background = (0, 255, 0)
    again = np.array(window.screenshot()).astype(int)
    assert inside.size > 1000
    assert (again[240 - rows : 240 + rows, 400 - columns : 400 + columns] == inside).all()
    assert (again != pixels).any()


@pytest.mark.parametrize("zoom", [1, 1.25])
def test_a_backdrop_scrolls_slower_and_repeats(studio, zoom):
    from ecs_game.api.view import Backdrop

    far = Backdrop("studio:red", (0.25, 0), y=-40, repeat=(False, False))
    studio.stage.backdrops = [far, Backdrop("studio:green", (0.5, 1), y=80)]
    studio.stage.centre, studio.stage.zoom = (80, 20), zoom
    studio.window.frames(2)
    assert studio.bounds(RED) == pytest.approx(np.multiply((-24, -44, -16, -36), zoom))
    assert studio.bounds(GREEN) == pytest.approx([-200, 56 * zoom, 200, 64 * zoom])
    assert studio.area(GREEN) == 400 * 8 * zoom


def test_arcades_own_calls_draw_in_order_on_the_screen_and_in_the_world(studio):
    import arcade

    sprites = arcade.SpriteList()
    sprites.append(arcade.SpriteSolidColor(10, 10, 30, -40, (0, 0, 255)))

    def in_world(canvas):
        with canvas.arcade():
            sprites.draw()
        with canvas.arcade(y_down=True):
            arcade.draw_circle_filled(-50, 40, 6, (255, 255, 0))

    def on_screen(canvas):
        canvas.rect(0, 200, 40, 40, RED)
        with canvas.arcade():
            arcade.draw_lbwh_rectangle_filled(0, 0, 40, 20, GREEN)
            arcade.Text("L", 300, 200, WHITE, 20, font_name="DejaVu Sans").draw()
            arcade.Camera2D(zoom=3).use()
        canvas.rect(0, 230, 40, 10, RED)

    studio.paint(above=in_world, on_canvas=on_screen)
    assert studio.bounds((0, 0, 255)) == [25, 35, 35, 45]
    assert studio.bounds((255, 255, 0)) == pytest.approx([-56, 34, -44, 46], abs=1)
    assert studio.bounds(GREEN) == [-200, 100, -160, 110]
    assert studio.area(RED) == 40 * 30
    letter = studio.mask(WHITE)[:120, 560:720].sum(axis=1)
    strokes = letter[letter > 0]
    assert strokes[-1] > 2 * strokes[0], "the foot of the L is at the bottom"


@pytest.fixture(scope="module")
def mono(display):
    found = subprocess.run(["fc-match", "-f", "%{file}", "DejaVu Sans Mono"], capture_output=True)
    if b"Mono" not in found.stdout:
        pytest.skip("DejaVu Sans Mono is not installed")
    return Path(found.stdout.decode()).read_bytes()


def test_a_mods_font_sets_the_shapes_and_sizes_of_text(open_studio, mono):
    studio, found = open_studio("[font.code]\nfile = 'a.TTF'\nsize = 30", {"a.TTF": mono}), {}

    def write(canvas):
        found["wide"] = canvas.text("HHHH", 200, 120, WHITE, outline=False, font="studio:code")
        found["narrow"] = canvas.measure("i. i", font="studio:code")
        found["lines"] = canvas.paragraph("aaa bbb ccc", 0, 0, 80, RED, font="studio:code")

    studio.paint(on_canvas=write)
    left, top, right, bottom = studio.bounds(WHITE)
    assert found["wide"] == found["narrow"] == pytest.approx(4 * 0.602 * 30, abs=3)
    assert 0 <= left < 4 < 68 < right < 73
    assert bottom - top == pytest.approx(0.729 * 30, abs=1)  # the height of its capitals
    assert found["lines"] == 3 * 33


def test_a_file_that_is_no_font_is_named(make_app, display):
    from ecs_game.frontend.asset_check import check_assets

    app = make_app("[font.x]\nfile = 'red.png'")
    with pytest.raises(InputError, match=r"red.png: is not a TrueType or OpenType font"):
        check_assets(app.catalog, ["studio"])


def test_f3_shows_colliders_and_joints(studio):
    from ecs_game.frontend.debug.shapes import COLOURS

    world = studio.world
    world.spawn(Position(60, 100), Collider(width=40, height=10))
    ball = world.spawn(Position(150, 90), RigidBody(), Collider("circle", radius=10))
    world.spawn(Joint("pin", a=ball, anchor_b=(150, 40)))
    studio.window.press("F3", "F3")
    studio.window.frames(2)
    assert studio.bounds(COLOURS["static"]) == pytest.approx([40, 95, 80, 105], abs=1)
    assert studio.bounds(COLOURS["dynamic"]) == pytest.approx([140, 80, 160, 100], abs=1)
    assert studio.mask(COLOURS["joint"])[330:410, 698:702].any(axis=1).all()
