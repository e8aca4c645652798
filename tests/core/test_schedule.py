from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import Command, Mode, Phase, Setup, Simulation, UsageError, create_app


def start(plugin):
    def whole(app):
        app.add_mode(Mode(id="test:one", title="", start=lambda world: None))
        app.add_mode(Mode(id="test:two", title="", start=lambda world: None))
        plugin(app)

    return Simulation(create_app({"test": whole}, games=()), Setup("test:one"))


def order_of(*systems):
    ran = []

    def plugin(app):
        for name, options in systems:
            app.add_system(lambda world, name=name: ran.append(name), name=name, **options)

    start(plugin).step()
    return "".join(ran)


def test_systems_run_by_phase_then_by_constraint_then_as_added():
    assert (
        order_of(
            ("e", {"phase": Phase.FINISH}),
            ("c", {"after": "b"}),
            ("d", {}),
            ("b", {}),
            ("a", {"before": "b"}),
            ("z", {"phase": Phase.INPUT}),
        )
        == "zabcde"
    )


def test_a_system_runs_only_in_its_modes():
    assert order_of(("a", {"modes": "one"}), ("b", {"modes": "two"}), ("c", {})) == "ac"


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ([("a", {"after": "b"}), ("b", {"after": "a"})], "test:a -> test:b|test:b -> test:a"),
        ([("a", {"after": "daedalus:aply_damage"})], "did you mean 'daedalus:apply_damage'"),
        ([("a", {"phase": Phase.FINISH, "before": "b"}), ("b", {})], "FINISH comes after ACT"),
    ],
)
def test_an_order_that_cannot_be_is_named(systems, message):
    with pytest.raises(UsageError, match=message):
        order_of(*systems)


def test_each_system_is_timed():
    simulation = start(lambda app: app.add_system(lambda world: None, name="mine"))
    simulation.step()
    assert simulation.timings["test:mine"] > 0
    assert "daedalus:step_physics" in simulation.timings


@dataclass(frozen=True)
class Ping:
    number: int


@dataclass(frozen=True)
class Pong:
    number: int


def test_events_arrive_by_type_in_the_order_sent_before_the_next_system():
    log = []

    def plugin(app):
        app.add_system(lambda world: [world.send(Ping(n)) for n in (1, 2)], name="sender")
        app.add_system(lambda world: log.append("next system"), name="later")
        app.on(Ping, lambda world, ping: (log.append(ping), world.send(Pong(ping.number))))
        app.on(Ping, lambda world, ping: log.append("second handler"))
        app.on(Pong, lambda world, pong: log.append(pong))

    start(plugin).step()
    assert log == [
        Ping(1),
        "second handler",
        Ping(2),
        "second handler",
        Pong(1),
        Pong(2),
        "next system",
    ]


@given(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6))
def test_no_command_walks_faster_than_full_speed(x, y):
    assert abs(complex(*Command.of((x, y)).move)) <= 1 + 1e-9


def test_a_system_runs_only_when_its_timer_is_due_and_its_condition_holds(bare):
    ticks = []

    def plugin(app):
        app.add_system(
            lambda world: ticks.append(world.tick),
            name="note",
            every=0.1,
            run_if=lambda world: world.tick != 11,
        )

    app, simulation = bare(plugin)
    for _ in range(24):
        simulation.step()
        simulation = Simulation.load(app, simulation.save())
    assert ticks == [5, 17, 23]
