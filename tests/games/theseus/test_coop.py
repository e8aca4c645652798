"""Two to four heroes at one machine."""

import pytest

from ecs_game.api import Command, Damage, Health, Outcome, Position, Scaling, Setup, Simulation
from ecs_game.api.testing import play_out, run
from ecs_game.games.theseus.api import Build, Hero, hero_of

MODES = [f"theseus:{name}_coop" for name in ("descent", "endless", "horde")]


def party(games, mode, size=2):
    options = {f"player_{seat + 1}": "bot" for seat in range(size)}
    simulation = Simulation(games, Setup(mode, options=options))
    play_out(simulation, ticks=1)
    return simulation, [hero_of(simulation.world, seat) for seat in range(size)]


@pytest.mark.parametrize("mode", MODES)
def test_a_friend_who_stands_by_revives_and_the_run_ends_when_all_are_down(games, mode):
    simulation, (one, other) = party(games, mode)
    world = simulation.world
    at = world.require(one, Position)
    world.require(other, Health).shielded = True
    world.add(other, Position(at.x + 70, at.y))
    world.send(Damage(one, 999))
    run(simulation, 30)
    assert world.require(one, Health).dead and world.outcome == Outcome.RUNNING
    world.add(other, Position(at.x + 14, at.y))
    run(simulation, 130)
    health = world.require(one, Health)
    assert not health.dead and health.current == pytest.approx(0.4 * health.maximum)
    for hero in (one, other):
        world.require(hero, Health).current = 0
    run(simulation, 8)
    assert world.outcome == Outcome.LOST


@pytest.mark.parametrize("mode", MODES[1:])
def test_no_one_walks_off_the_screen(games, mode):
    simulation, heroes = party(games, mode)
    for hero in heroes:
        simulation.world.require(hero, Health).shielded = True
    run(simulation, 200, Command.of((0, -1)), Command.of((0, 1)))
    top, bottom = (simulation.world.require(hero, Position).y for hero in heroes)
    assert 250 < bottom - top < 290


def test_four_bots_play_a_descent_each_as_another_hero_with_boons_of_their_own(games):
    simulation, heroes = party(games, MODES[0], 4)
    world = simulation.world
    assert len({world.require(hero, Hero).sword for hero in heroes}) == 4
    while not all(world.require(hero, Build).boons for hero in heroes):
        assert play_out(simulation, ticks=100) == Outcome.RUNNING and world.tick < 5000
    assert world.resource(Scaling).health > 3
