"""The two agent models, against their rules written out plainly."""

from pathlib import Path

import numpy as np
import pytest

from ecs_game.api import Position, Setup, Simulation, Velocity, create_app
from ecs_game.api.testing import mod_code, run

MODELS = Path(__file__).parents[2] / "examples/models"


def start(name, **options):
    app = create_app(mods=[MODELS / name], features=())
    return Simulation(app, Setup(f"{name}:model", 1, options=options))


def as_array(world, cls):
    return np.column_stack((world.columns(cls)["x"], world.columns(cls)["y"]))


@pytest.mark.parametrize("name", ["flocking", "wolf_sheep"])
def test_a_model_is_short_and_its_view_draws(open_window, name):
    assert len((MODELS / name / "plugin.py").read_text("utf-8").splitlines()) < 100
    window = open_window(create_app(games=(), mods=[MODELS / name]))
    window.shell.start(Setup(f"{name}:model"))
    window.frames(12)
    assert window.play.world.tick > 0
    assert window.shows(f"Step {window.play.world.tick}")


def test_a_step_of_flocking_is_each_bird_in_turn():
    simulation = start("flocking")
    run(simulation, 30)
    at, heading = (as_array(simulation.world, cls) for cls in (Position, Velocity))
    for bird in simulation.clone().world.random("flocking:order").permutation(400):
        offsets = (at - at[bird] + 75) % 150 - 75
        distances = np.hypot(*offsets.T)
        seen = (distances <= 15) & (np.arange(400) != bird)
        turn = 0.03 * offsets[seen].sum(axis=0) + 0.05 * heading[seen].sum(axis=0)
        turn -= 0.015 * offsets[seen & (distances < 1)].sum(axis=0)
        new = (heading[bird] + turn / max(seen.sum(), 1)) / 2
        heading[bird] = new / np.hypot(*new)
        at[bird] = (at[bird] + heading[bird]) % 150
    simulation.step()
    assert as_array(simulation.world, Position) == pytest.approx(at)


def test_animals_walk_one_cell_eat_once_and_split_their_energy():
    simulation = start("wolf_sheep")
    world, model = simulation.world, mod_code("wolf_sheep")
    world.despawn_batch(world.entities)
    world.resource(model.Grass).countdown[:] = 0
    sheep = [world.spawn(model.Sheep(0, 0, 10, fertility=0)) for _ in range(40)]
    wolf = world.spawn(model.Wolf(0, 0, 10, fertility=1))
    starving = world.spawn(model.Wolf(50, 50, 0.5))
    simulation.step()
    left = [world.require(each, model.Sheep) for each in sheep if world.exists(each)]
    assert {(each.x, each.y) for each in left} == {(0, 1), (1, 0), (1, 1)}
    assert (len(left), {each.energy for each in left}) == (39, {9, 14})
    assert [each.energy for _, each in world.query(model.Wolf)] == [11, 11]
    assert (world.exists(wolf), world.exists(starving)) == (True, False)
    assert simulation.stats()["grass"] == 100 * 100 - 3


def test_wolves_that_hunt_in_their_own_cell_live_beside_the_sheep():
    simulation = start("wolf_sheep", reach=0)
    run(simulation, 100)
    stats = simulation.stats()  # Mesa's lie well within these
    assert (800 < stats["sheep"] < 2000, 1500 < stats["wolves"] < 3200) == (True, True)
