"""The Mods screen, the inspector, `--watch`, and a mod that raises in play."""

import pytest
from PIL import Image

from ecs_game import api
from ecs_game.api import Health, Position, Setup, create_app
from ecs_game.mods.warming import warm_mods

SLIME = '[entity."theseus:slime"]\n'
ENDLESS = Setup("theseus:endless")
A_MODE = """
    def plugin(app):
        app.add_mode(Mode(id="toy:box", title="Box", start=id))
"""
COUNTER = """
    @component("count:Counter")
    @dataclass
    class Counter:
        total: int = 0
    def count(world):
        for _, counter in world.query(Counter):
            counter.total += {}
    def plugin(app):
        app.add_component(Counter)
        app.add_system(count)
"""


@pytest.mark.parametrize(
    "size",
    [
        (1280, 720),
        (800, 480),
        *(pytest.param(size, marks=pytest.mark.slow) for size in ((1920, 1080), (800, 600))),
    ],
)
def test_mods_go_on_and_off_with_no_restart(games, make_mod, open_window, size):
    warm_mods(games)  # as the program does when it starts
    make_mod("toy", "", A_MODE, installed=True, title="Toy", description="Word " * 50)
    make_mod("needy", installed=True, title="Needy", requires=["toy"])
    make_mod("typo", SLIME + "Helth = {}", installed=True, title="Typo")
    make_mod("future", installed=True, api=50)
    window = open_window(size=size)
    window.frames()

    def use(*labels):
        for label in labels:
            window.choose(label)
            assert window.layout_faults() == []

    assert window.layout_faults() == []
    window.click("Mods")
    assert window.shows("not sandboxed")
    use("Needy")
    assert window.shows("code of Toy")
    use("Leave it off")
    assert window.shell.app.mods == ()
    use("Needy", "Turn it on")
    assert [id for id, _ in window.shell.app.mods] == ["toy", "needy"]
    assert "toy:box" in window.shell.app.modes
    use("Typo")
    assert "did you mean 'Health'" in " ".join(window.texts())
    use("OK", "future", "OK", "Toy")
    assert window.shell.app.mods == ()
    make_mod("late", installed=True, title="Late")
    use("Look for new mods")
    window.click("Late")
    assert window.shell.app.mods == (("late", "1.0.0"),)


def test_the_inspector_shows_a_mods_component_under_the_cursor(make_mod, open_window):
    folder = make_mod("count", "[entity.post]\nCounter = { total = 7 }", COUNTER.format(0))
    window = open_window(create_app(mods=[folder]))
    window.shell.start(ENDLESS)
    window.frames(2)
    window.window.on_mouse_motion(800, 300, 0, 0)
    post = api.spawn(window.play.world, "count:post", *window.play.internals.world_view.pointer)
    window.press("F3")
    canvas = type(window.shell.internals.canvas)(window.shell.internals.gpu, 400, 240, 0)
    window.program.overlay.draw(canvas, window.shell)
    texts = [text for text, _ in canvas.drawn_texts]
    assert texts[:3] == [f"count:post #{post}", "Counter", "total=7"]


def test_a_mod_that_raises_in_play_is_named_and_the_run_is_kept(make_mod, open_window):
    code = """
        def explode(world):
            assert world.tick < 250
        def plugin(app):
            app.add_system(explode)
    """
    app = create_app(mods=[make_mod("bomb", "", code)])
    window = open_window(app)
    window.program.catches_errors = True
    window.shell.start(ENDLESS)
    window.frames(300)
    assert window.shows("The mod bomb failed")
    assert api.SaveSlot(ENDLESS.mode).load(app).world.tick == 240


@pytest.fixture
def watching(open_window):
    from ecs_game.assembly import players_app
    from ecs_game.frontend.debug.hot_reload import HotReloader

    def start(mods, setup=ENDLESS):
        window = open_window(players_app(mods))
        window.shell.start(setup)
        window.program.hot_reloader = HotReloader(window.shell, window.play.world)
        return window

    return start


@pytest.mark.slow
def test_watch_reloads_data_art_and_code_and_survives_mistakes(make_mod, watching):
    content = """
        [entity.post]
        Counter = {{}}
        Health.maximum = {}
        Sprite.name = "post"
        [sprite.post]
        image = "post.png"
        size = [20, 20]
    """
    folder = make_mod("count", content.format(10), COUNTER.format(0))
    Image.new("RGB", (20, 20), "red").save(folder / "post.png")
    window = watching([folder])
    window.frames()
    area = window.play.internals.world_view.area
    x, y = area.x + 200, area.y + 100
    post = api.spawn(window.play.world, "count:post", x, y)

    def colour():
        across, down = window.play.internals.world_view.to_screen(x, y)
        pixel = window.screenshot().getpixel((across * 2, down * 2))
        return "rgb"[pixel.index(max(pixel))]

    window.frames()
    assert colour() == "r"
    Image.new("RGB", (20, 20), "blue").save(folder / "post.png")
    window.frames(30)
    assert colour() == "b"

    def edit(maximum, step, notice):
        (folder / "content.toml").write_text(content.format(maximum))
        if step is not None:
            make_mod("count", content.format(maximum), COUNTER.format(step))
        window.frames(30)
        assert window.shows(notice)
        return window.play.world.require(post, Health).maximum

    assert edit(55, None, "Reloaded content.toml") == 55
    assert edit(-1, None, "Not reloaded. count: ") == 55
    assert edit(66, "(", "SyntaxError") == 55
    assert edit(77, 1, "Reloaded") == 77
    window.frames(5)
    parts = {type(each).__name__: each for each in window.play.world.components(post)}
    assert parts["Counter"].total >= 5


def test_watch_reloads_a_map_and_keeps_the_players_place(command, tmp_path, watching):
    cave = tmp_path / "maps/cave.tmx"
    command("map", "new", cave)
    window = watching([], Setup("theseus:endless", map=str(cave)))
    _, _, hero = window.play.world.query(api.Player, Position)[0]
    hero.x += 8
    place = hero.x, hero.y
    window.play.pause()
    sign = '<object id="999" type="sign" x="200" y="200"/></objectgroup>'
    cave.write_text(cave.read_text().replace("</objectgroup>", sign))
    window.frames(30)
    world = window.play.world
    assert world.tick == 0
    assert "theseus:sign" in [kind.id for _, kind in world.query(api.Kind)]
    _, _, hero = world.query(api.Player, Position)[0]
    assert (hero.x, hero.y) == pytest.approx(place)


def test_watch_keeps_a_runs_overrides(make_mod, watching):
    folder = make_mod("toy", SLIME + "Movement = { speed = 11 }")
    overrides = {"entity.theseus:slime.Health.maximum": 77}
    window = watching([folder], Setup("theseus:endless", overrides=overrides))
    slime = api.spawn(window.play.world, "theseus:slime", 100, 100)
    (folder / "content.toml").write_text(SLIME + "Movement = { speed = 222 }")
    window.until(lambda: window.shows("Reloaded"))
    assert window.play.world.require(slime, api.Movement).speed == 222
    assert window.play.world.require(slime, Health).maximum == 77
