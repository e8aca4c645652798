"""A mode's own difficulties and fractional options, in the menus."""

from ecs_game.api import Damage, FloatRange, Mode, Option, Score, Scoring, create_app
from ecs_game.games.theseus.hero import hero_of


def plugin(app):
    app.add_mode(
        Mode(
            id="toy:box",
            title="Box",
            start=id,
            difficulties=("calm", "stormy"),
            options={"wind": Option(label="Wind", choices=FloatRange(0, 1, 0.2, step=0.1))},
            scoring=Scoring(of=lambda world: [Score(value=1)], describe="{} {}".format),
        )
    )


def test_a_mode_offers_its_own_difficulties_and_a_float(open_window):
    window = open_window(create_app({"toy": plugin}, games=()))
    window.frames()
    window.press("ENTER")
    window.choose("Box")
    assert window.shows("Calm") and window.shows("0.2")
    window.choose("Difficulty")
    window.choose("Wind")
    window.choose("Start")
    setup = window.play.world.setup
    assert (setup.difficulty, setup.options) == ("stormy", {"wind": 0.3})
    assert window.shell.settings.difficulty == "easy"


def test_the_scores_screen_lists_a_modes_own_difficulties(open_window):
    from ecs_game.api.view import scores_screen

    window = open_window(create_app({"toy": plugin}, games=()))
    window.shell.push(scores_screen(window.shell))
    window.frames()
    assert window.shows("Calm")
    window.choose("Difficulty")
    assert window.shows("Stormy")


def test_theseus_freezes_for_a_moment_when_the_hero_is_hit(window, begin):
    begin(window)
    world = window.play.world
    world.send(Damage(hero_of(world), 5))
    before = world.tick
    window.frames(10)
    assert 5 <= world.tick - before <= 6
