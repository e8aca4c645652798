"""Overlays and HUD slots, as a mod adds them to our games."""

from dataclasses import dataclass, field

import pytest

from ecs_game.api import (
    Command,
    Setup,
    Simulation,
    UsageError,
    create_app,
    open_overlay,
    overlays_open,
    resource,
)
from ecs_game.api.testing import play_out, sandbox_app

SLOTS = ("top_left", "top", "top_right", "left", "right", "bottom_left", "bottom", "bottom_right")
VIEWS = """
from ecs_game.api.view import Button, Overlay, Widget

class Shop(Overlay):
    title = "Shop"

    def items(self):
        return [Button(name, lambda name=name: self.answer(name)) for name in ("Apple", "Pear")]

class Tag(Widget):
    def size(self, canvas):
        return 40, 12

    def draw(self, canvas, box):
        canvas.text(f"Key {self.controls.label('mine:shop')}", box.x, box.y)
        Tag.camera_seen = self.camera
"""


@resource("mine:Basket")
@dataclass
class Basket:
    fruit: list[str] = field(default_factory=list)


def buy(world, seat, answer):
    world.resource(Basket).fruit.append(answer)


@pytest.fixture
def make_app(tmp_path, monkeypatch):
    (tmp_path / "shop_views.py").write_text(VIEWS)
    (tmp_path / "a.toml").write_text(
        '[action.shop]\ntitle = "Shop"\nkeys = ["F6"]\nbuttons = ["back"]'
    )
    monkeypatch.syspath_prepend(tmp_path)

    def make(slots=(), **options):
        def plugin(app):
            app.add_assets(tmp_path)
            app.add_resource(Basket)
            app.add_overlay(
                "shop", "shop_views:Shop", **{"action": "shop", "on_answer": buy} | options
            )
            for slot in slots:
                app.add_widget("shop_views:Tag", slot=slot)
            app.extend_mode("theseus:endless", id="mine:rush", title="Rush")

        return create_app({"mine": plugin})

    return make


def start(window, mode):
    window.shell.start(Setup(mode, 1))
    window.frames(2)
    for _ in range(5):
        if window.play.view.holding:
            window.press("ESCAPE" if window.play.view.takes_back else "ENTER")
            window.frames(2, 1.0)
    return window.play.world


def test_on_every_game_its_key_opens_it_and_it_pauses_and_answers(make_app, open_window):
    window = open_window(make_app())
    for mode in ("mine:rush", "calcula:quest", "party:adventure"):
        world = start(window, mode)
        window.press("F6")
        window.until(lambda: window.shows("Pear"))
        tick = world.tick
        window.frames(5)
        assert world.tick == tick, mode
        window.press("ESCAPE")
        window.frames(2)
        assert not window.shows("Pear") and window.shell.scene is window.play
        window.press("F6")
        window.until(lambda: window.shows("Pear"))
        window.click("Pear")
        window.frames(2)
        assert (world.resource(Basket).fruit, window.shows("Pear")) == (["Pear"], False)
        window.play.leave()


def test_one_that_does_not_pause_still_takes_the_keys(make_app, open_window):
    window = open_window(make_app(pauses=False))
    world = start(window, "theseus:endless")
    window.press("F6")
    window.frames(2)
    tick = world.tick
    window.press("DOWN")
    window.frames(3)
    assert world.tick > tick and window.shows("Pear")
    window.press("ENTER")
    window.frames(2)
    assert world.resource(Basket).fruit == ["Pear"]
    commands = window.play.simulation.recording().tape.commands()
    assert not any(any(each.stick) for (each,) in commands)


def test_widgets_in_every_slot_keep_clear_of_the_games_own(make_app, open_window):
    window = open_window(make_app(slots=SLOTS * 2))
    for mode in ("theseus:story", "theseus:horde", "theseus:duel", "calcula:quest"):
        start(window, mode)
        while window.play.view.holding:
            window.frames(1, 0.1)
        window.frames(1)
        assert window.texts().count("Key F6") == 16, mode
        assert not window.layout_faults(), mode
        import shop_views

        assert shop_views.Tag.camera_seen is window.play.internals.world_view
        window.play.leave()


def test_it_is_saved_open_and_an_answer_to_a_closed_one_is_dropped(make_app):
    app = make_app(bot=lambda world, seat: "Apple")
    simulation = Simulation(app, Setup("theseus:endless"))
    simulation.step(Command.of(answer=("mine:shop", "Pear")))
    open_overlay(simulation.world, "mine:shop")
    loaded = Simulation.load(app, simulation.save())
    assert overlays_open(loaded.world) == ["mine:shop"]
    play_out(loaded, ticks=3)
    assert (loaded.world.resource(Basket).fruit, overlays_open(loaded.world)) == (["Apple"], [])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda app: app.add_widget("a:B", slot="middle"), "no slot 'middle'"),
        (lambda app: app.add_overlay("x", object), '"module:Class"'),
        (lambda app: app.add_overlay("x", "a:B", when=max, closable=True), "cannot be closed"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(UsageError, match=message):
        sandbox_app({"mine": misuse})
