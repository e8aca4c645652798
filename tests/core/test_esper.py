"""Code that was written for plain esper, and threads, which share esper's globals."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import esper
import pytest

from ecs_game.api import TICK, Position, Setup, Simulation, UsageError
from ecs_game.api.testing import play_out


def test_handlers_set_in_a_plugin_fire_in_order_in_every_run(bare):
    heard = []

    def plugin(app):
        for name in "abcdef":
            esper.set_handler("ring", lambda tick, name=name: heard.append(f"{name}{tick}"))
        app.add_system(lambda world: esper.dispatch_event("ring", world.tick), name="ring")

    _, simulation = bare(plugin)
    simulation.step()
    simulation.clone().step()
    assert " ".join(heard) == "a0 b0 c0 d0 e0 f0 a1 b1 c1 d1 e1 f1"


def test_any_object_with_a_process_method_is_a_processor(bare):
    class Clock:
        seconds = 0

        def process(self, dt):
            self.seconds += dt

    clock = Clock()
    bare(lambda app: app.add_system(clock))[1].step()
    assert clock.seconds == TICK
    with pytest.raises(UsageError, match="process method"):
        bare(lambda app: app.add_system(object()))


@dataclass
class Own:
    """The host program's, which no plugin has registered."""


@pytest.mark.parametrize("context", ["default", "host"])
def test_the_host_program_keeps_its_esper_context(bare, context):
    def fail(world):
        if world.tick:
            raise ZeroDivisionError

    esper.switch_world(context)
    mine = esper.create_entity(Own())
    try:
        app, simulation = bare(lambda app: app.add_system(fail))
        simulation.world.spawn(Position())
        simulation.step()
        Simulation.load(app, simulation.save())
        with pytest.raises(ZeroDivisionError):
            simulation.step()
        assert esper.current_world == context
        assert esper.get_component(Own) == [(mine, Own())]
        assert esper.get_component(Position) == []
    finally:
        esper.clear_database()
        esper.switch_world("default")


def test_simulations_in_threads_give_their_solo_hashes(games):
    def play(seed):
        simulation = Simulation(games, Setup("theseus:horde", seed))
        play_out(simulation, ticks=200)
        return simulation.state_hash()

    solo = list(map(play, range(3)))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(play, range(3))) == solo
    assert len(set(solo)) == 3
