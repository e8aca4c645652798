"""A mode that extends another has its fields, and all that is limited to it."""

import warnings

import pytest

from ecs_game.api import (
    Command,
    InputError,
    Mode,
    Option,
    Position,
    Setup,
    Simulation,
    UsageError,
    create_app,
)
from ecs_game.api.testing import play_out


def family(app):
    app.add_mode(
        Mode(
            id="old:base",
            title="Base",
            start=lambda world: world.spawn(Position(1, 2)),
            actions=("jump",),
            options={"size": Option(label="Size", choices=(3, 4))},
            saves=True,
            seats=2,
        )
    )
    app.add_mode(Mode(id="old:other", title="Other", start=lambda world: None))


def child(app):
    app.extend_mode("old:base", id="mid:child", title="Child", saves=False)


def grandchild(app):
    app.extend_mode("mid:child", id="new:grandchild", title="Grandchild", seats=3)


def family_app(**later):
    plugins = {"old": family, "mid": child, "new": grandchild, **later}
    return create_app(plugins, games=(), features=())


def test_fields_are_inherited_unless_given():
    app = family_app()
    mode = app.mode("new:grandchild")
    assert (mode.title, mode.seats, mode.saves, mode.actions) == ("Grandchild", 3, False, ("jump",))
    assert (app.mode("old:base").saves, app.mode("mid:child").seats) == (True, 2)
    world = Simulation(app, Setup(mode.id)).world
    assert world.query(Position) == ((1, Position(1, 2)),)
    assert world.option("size") == 3


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("old:base", ["base", "heard", "first"]),
        ("mid:child", ["base", "heard", "child", "replaced"]),
        ("new:grandchild", ["base", "heard", "child"]),
        ("old:other", ["first"]),
    ],
)
def test_systems_handlers_and_overrides_of_a_later_plugin_pass_down_but_not_up(mode, expected):
    ran = []

    def base(world):
        ran.append("base")
        world.send("heard")

    def late(app):
        app.add_system(base, modes="old:base")
        app.on(str, lambda world, text: ran.append(text), modes="old:base")
        app.add_system(lambda world: ran.append("child"), name="child", modes="mid:child")
        app.add_system(lambda world: ran.append("first"), name="any")
        app.replace_system("any", lambda world: ran.append("replaced"), modes="mid:child")
        app.disable_system("any", modes="new:grandchild")

    Simulation(family_app(late=late), Setup(mode)).step()
    assert ran == expected


def test_actions_pass_down_once_and_keep_their_base_s_namespace():
    app = family_app(late=lambda app: app.add_action("wave", modes=("old:base", "mid:child")))
    assert app.mode("new:grandchild").actions == ("jump", "late:wave")
    assert app.mode("old:other").actions == ()
    run = Simulation(app, Setup("new:grandchild"))
    with warnings.catch_warnings(action="error"):
        run.step(Command.of(actions=["old:jump"]))
    assert run.world.commands[0].actions == ("jump",)


def test_a_world_knows_the_modes_that_it_is_in():
    app = family_app()
    world = Simulation(app, Setup("mid:child")).world
    assert [id for id in app.modes if world.in_mode(id)] == ["old:base", "mid:child"]


def test_a_save_needs_the_plugins_with_rules_for_the_base():
    def ruling(mode):
        return lambda app: app.add_system(lambda world: None, name="rule", modes=mode)

    app = family_app(late=ruling("old:base"), aside=ruling("old:other"))
    saved = Simulation(app, Setup("new:grandchild")).save()
    Simulation.load(family_app(late=ruling("old:base")), saved)
    with pytest.raises(InputError, match=r"needs the mods old, mid, new, late$"):
        Simulation.load(create_app(games=(), features=()), saved)


@pytest.mark.parametrize(
    ("base", "changes", "message"),
    [
        ("old:bass", {}, "no such mode yet.*old:base"),
        ("absent:base", {}, 'put "absent" in `requires`'),
        ("old:base", {"seat": 2}, "no field 'seat'.*seats"),
        ("old:base", {"seats": 0}, "from 1 to"),
    ],
)
def test_mistakes_are_named(base, changes, message):
    with pytest.raises(UsageError, match=message):
        family_app(late=lambda app: app.extend_mode(base, id="late:x", title="X", **changes))


@pytest.mark.parametrize("base", ["theseus:endless", "theseus:duel"])
def test_an_unchanged_extension_of_a_shipped_mode_plays_like_it(base):
    app = create_app({"mine": lambda app: app.extend_mode(base, id="mine:same", title="Same")})
    runs = [Simulation(app, Setup(id, seed=3)) for id in (base, "mine:same")]
    for run in runs:
        play_out(run, ticks=300)
    assert list(runs[0].timings) == list(runs[1].timings)
    assert runs[0].stats() == runs[1].stats()
    assert runs[0].world.query(Position) == runs[1].world.query(Position)
