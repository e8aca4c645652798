"""A save needs only the mods whose things are in it, or that shaped it."""

from pathlib import Path

import pytest

from ecs_game.api import Command, InputError, SaveSlot, Setup, Simulation, create_app, spawn
from ecs_game.api.testing import run

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/mods").iterdir())
ENDLESS, QUEST = Setup("theseus:endless", seed=3), Setup("calcula:quest", seed=3)
HEAL = """
    def heal(world):
        for _, health in world.query(Health):
            health.maximum += {}
    def plugin(app):
        app.add_system(heal)
"""
READER = """
    @resource("reader:Tally")
    @dataclass
    class Tally:
        count: int = 0
    def plugin(app):
        app.add_resource(Tally)
        app.add_system(lambda world: world.resource(Tally), name="read")
"""
OTHER_MODE = "def plugin(app): app.on(Died, print, modes='theseus:horde')"


def test_a_save_that_is_opened_with_mods_for_another_game_goes_on_without_them(games, make_mod):
    app = create_app(mods=[*EXAMPLES, make_mod("reader", "", READER, requires=["theseus"])])
    opened = Simulation.load(app, Simulation(games, QUEST).save())
    opened.step(Command.of(text="d"))
    assert Simulation.load(games, opened.save()).state_hash() == opened.state_hash()


def test_a_save_names_just_the_mods_that_it_needs(games, make_mod):
    wave = '[wave.more]\nentity = "theseus:slime"\nwaves = [1, 9]\nbase = 2'
    needed = [
        make_mod("a_spawned", "[entity.rock]\nHealth = { maximum = 5 }"),
        make_mod("b_patch", '[entity."theseus:slime"]\nHealth = { maximum = 5 }'),
        make_mod("c_wave", wave),
        make_mod("d_system", "", HEAL.format(1), requires=["theseus"]),
        make_mod("e_patch", '[entity."a_spawned:rock"]\nBody = {}', requires=["a_spawned"]),
    ]
    others = [
        make_mod("spawned", "[entity.rock]\nHealth = { maximum = 5 }"),
        make_mod("skin", '[sprite."theseus:slime"]\nshadow = 3'),
        make_mod("horde", "", OTHER_MODE),
        make_mod("quest", "", HEAL.format(0), requires=["calcula"]),
    ]
    simulation = Simulation(create_app(mods=needed + others), ENDLESS)
    spawn(simulation.world, "a_spawned:rock", 50, 50)
    names = ", ".join(f"{mod.name} 1.0.0" for mod in needed)
    with pytest.raises(InputError, match=f"needs the mods {names}$"):
        Simulation.load(games, simulation.save())
    assert Simulation.load(create_app(mods=needed), simulation.save())


@pytest.mark.parametrize("amount", [0, 1])
def test_a_mod_with_rules_for_the_mode_is_needed_only_if_they_made_a_difference(
    games, make_mod, amount
):
    slot, app = SaveSlot(ENDLESS.mode), create_app(mods=[make_mod("heal", "", HEAL.format(amount))])
    slot.save(Simulation(games, ENDLESS, record=True))
    opened = slot.load(app)
    run(opened, 70)
    slot.save(opened)
    if amount:
        with pytest.raises(InputError, match="needs the mod heal"):
            slot.load(games)
    else:
        loaded = slot.load(games)
        assert (loaded.state_hash(), loaded.recording().mods) == (opened.state_hash(), ())
