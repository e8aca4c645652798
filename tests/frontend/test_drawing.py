import gc
import os
import sys

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import (
    Command,
    Level,
    Light,
    Mode,
    Movement,
    Player,
    Position,
    Scenery,
    SceneryLayer,
    Setup,
    Sprite,
    TileArt,
    create_app,
    enter_level,
)

MAGENTA, RED, GREEN, BLUE, GREY = (
    (255, 0, 255),
    (255, 0, 0),
    (0, 255, 0),
    (0, 0, 255),
    (100, 100, 100),
)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """An app whose one mode is a grey floor, with squares of plain colour for sprites."""
    folder = tmp_path_factory.mktemp("studio")
    tiles = Image.new("RGB", (48, 16), MAGENTA)  # a tile that bleeds shows its neighbour
    tiles.paste(GREY, (16, 0, 32, 16))
    tiles.save(folder / "tiles.png")
    corners = Image.new("RGB", (16, 16), BLUE)
    corners.paste(RED, (0, 0, 8, 8))
    corners.paste(GREEN, (8, 0, 16, 8))
    corners.save(folder / "corners.png")
    toml = ""
    for name, colour in (("red", RED), ("green", GREEN)):
        Image.new("RGB", (8, 8), colour).save(folder / f"{name}.png")
        toml += f'[sprite.{name}]\nimage = "{name}.png"\nsize = [8, 8]\n'
    (folder / "sprites.toml").write_text(toml)

    def start(world):
        art = {
            1: TileArt("studio:tiles.png", (16, 0, 16, 16)),
            2: TileArt("studio:corners.png", (0, 0, 16, 16)),
        }
        floor = Scenery([SceneryLayer(np.ones((120, 120), np.uint32))], art)
        enter_level(world, Level("Studio", np.zeros((120, 120), np.uint8)), floor)
        world.spawn(Position(960, 960), Player())

    def plugin(app):
        app.add_assets(folder)
        app.add_mode(Mode(id="studio:floor", title="Floor", start=start))

    return create_app({"studio": plugin}, games=())


@pytest.fixture
def floor(open_window, studio):
    window = open_window(studio)
    window.shell.start(Setup("studio:floor"))
    window.frames(2)
    return window


def pixels(window):
    return np.array(window.screenshot())


def where(window, colour):
    """The world's px that show this colour, as rows of x and y. The zoom is 2."""
    area = window.play.view.stage.area
    return np.argwhere((pixels(window)[::2, ::2] == colour).all(axis=2))[:, ::-1] + (area.x, area.y)


@pytest.mark.parametrize("size", [(800, 600), (801, 487), (1280, 720), (1367, 769), (1920, 1080)])
def test_no_line_shows_between_tiles_at_any_size_or_camera_offset(floor, size):
    floor.resize(*size)
    floor.play.view.stage.background = MAGENTA
    ((_, _, position),) = floor.play.world.query(Player, Position)
    for offset in (0, 0.25, 0.5, 7.49, 33.3):
        position.x, position.y = 960 + offset, 960 - 1.7 * offset
        floor.frames(2)
        picture = pixels(floor)
        assert picture.shape[1::-1] == size
        assert (picture == GREY).all()


def test_what_stands_lower_is_drawn_in_front_and_nothing_stale_remains(floor):
    world = floor.play.world
    red = world.spawn(Position(1000, 1000), Sprite("studio:red"))
    green = world.spawn(Position(1000, 998), Sprite("studio:green"))
    assert (len(where(floor, RED)), len(where(floor, GREEN))) == (64, 16)
    assert where(floor, RED).min(axis=0).tolist() == [996, 996]
    world.require(green, Position).y = 1002
    assert (len(where(floor, RED)), len(where(floor, GREEN))) == (16, 64)
    world.despawn(red), world.despawn(green)
    floor.frames(2)
    assert (pixels(floor) == GREY).all()


def test_thousands_of_sprites_all_reach_the_screen(floor):
    for index in range(2400):
        floor.play.world.spawn(
            Position(700 + index % 60 * 8, 800 + index // 60 * 8), Sprite("studio:red")
        )
    assert len(where(floor, RED)) == 2400 * 64


def test_sprites_are_drawn_between_ticks(floor):
    floor.play.world.spawn(Position(700, 1000), Sprite("studio:red"), Movement(speed=720, x=1))
    floor.frames(30)
    lefts = []
    for _ in range(7):
        floor.frames(seconds=1 / 180)
        lefts.append(where(floor, RED)[:, 0].min())
    assert np.diff(lefts).tolist() == [4] * 6


@pytest.mark.parametrize("flips", range(8))
def test_tiles_are_flipped_as_tiled_flips_them(floor, flips):
    world = floor.play.world
    scenery = world.resource(Scenery)
    cells = scenery.layers[0].cells.copy()
    cells[60, 60] = 2 | flips << 29
    world.set_resource(Scenery([SceneryLayer(cells)], scenery.tiles))
    expected = np.array([[RED, GREEN], [BLUE, BLUE]])
    expected = expected.transpose(1, 0, 2) if flips & 1 else expected
    expected = expected[:: -1 if flips & 2 else 1, :: -1 if flips & 4 else 1]
    assert pixels(floor)[368:392:16, 648:672:16].tolist() == expected.tolist()


def test_each_level_of_detail_draws_a_different_picture(floor):
    world = floor.play.world
    world.resource(Scenery).ambient = (0.4, 0.4, 0.4)
    world.spawn(Position(1000, 960), Light(radius=100))
    pictures = {}
    for detail in ("low", "medium", "high"):
        floor.shell.settings.detail = detail
        pictures[detail] = pixels(floor).astype(int)
    assert (pictures["low"] == GREY).all()
    for lit in (pictures["medium"], pictures["high"]):
        assert lit[360, 720].sum() > 2 * lit[360, 200].sum() > 0
    assert (pictures["medium"] != pictures["high"]).any(axis=2).mean() > 0.05


@pytest.mark.slow
def test_the_same_commands_give_the_same_state_at_any_frame_rate(open_window, monkeypatch):
    hashes = set()
    for rate in (30, 60, 144):
        window = open_window()
        window.shell.start(Setup("theseus:endless", 3, options={"wave": 12}), profile=str(rate))
        play = window.play

        def commands(play=play):
            tick = play.world.tick
            return (
                [Command.of((tick // 40 % 3 - 1, 1), None, ["auto_shoot"])] if tick < 360 else None
            )

        monkeypatch.setattr(play.view, "commands", commands)
        window.frames(8 * rate, 1 / rate)
        assert play.world.tick == 360
        hashes.add(play.simulation.state_hash())
    assert len(hashes) == 1


def test_a_stall_of_five_seconds_is_caught_up_only_a_little(floor):
    tick = floor.play.world.tick
    floor.frames(seconds=5.0)
    floor.frames(10)
    assert 10 < floor.play.world.tick - tick <= 16


def test_200_damage_numbers_take_no_more_draw_calls_than_one(floor, monkeypatch):
    from arcade.gl.backends.opengl.vertex_array import OpenGLVertexArray

    calls, render = [], OpenGLVertexArray.render
    monkeypatch.setattr(OpenGLVertexArray, "render", lambda *a, **k: calls.append(render(*a, **k)))
    counts = []
    for numbers in (1, 199):
        for index in range(numbers):
            floor.play.view.stage.effects.word(
                str(index), 700 + index % 20 * 25, 850 + index // 20 * 20, GREEN
            )
        calls.clear()
        ink = len(where(floor, GREEN))
        counts.append((len(calls), ink))
    assert counts[0][0] == counts[1][0] > 0
    assert counts[1][1] > 200 * counts[0][1]


@pytest.mark.parametrize("changes", [100])
@pytest.mark.own_process
@pytest.mark.slow
def test_level_changes_leak_no_textures_or_memory(window, changes):
    def visit(stage):
        window.shell.start(
            Setup("theseus:story", options={"stage": stage}), profile=os.urandom(4).hex()
        )
        window.frames(3)
        window.shell.close(window.play)

    def usage():
        window.frames(3)
        gc.collect()
        stats = window.window.ctx.stats
        live = sum(
            made - freed
            for made, freed in (stats.texture, stats.buffer, stats.framebuffer, stats.program)
        )
        return live, len(window.shell.internals.gpu._textures), len(gc.get_objects()), resident_mb()

    for stage in (2, 3, 2, 3):
        visit(stage)
    before = usage()
    for change in range(changes):
        visit(2 + change % 2)
    after = usage()
    assert after[:2] == before[:2]
    assert after[2] < before[2] + 2000
    assert after[3] < before[3] + 60


def resident_mb():
    if sys.platform != "linux":
        return 0
    from pathlib import Path

    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20
