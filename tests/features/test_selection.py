import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import ecs_game.features
from ecs_game.api import (
    FEATURES,
    Body,
    Health,
    InputError,
    Kinematic,
    Movement,
    Player,
    Position,
    UsageError,
    Velocity,
    create_app,
)
from ecs_game.api.testing import run, sandbox, sandbox_app

FOLDER = Path(ecs_game.features.__file__).parent

BARE_PROGRAM = """
import sys
from ecs_game.api import *

def mine(world):
    world.columns(Position)["x"] += 1

def plugin(app):
    app.add_system(mine)
    app.add_mode(Mode(id="a:b", title="", start=lambda world: world.spawn(Position())))

app = create_app({"a": plugin}, games=(), features=())
simulation = Simulation(app, Setup("a:b"), record=True)
simulation.step()
Simulation.load(app, simulation.save())
print(*simulation.timings, *{"pymunk", "arcade", "pyglet"} & sys.modules.keys())
"""


def test_with_no_features_only_the_users_systems_run_and_pymunk_is_not_imported():
    result = subprocess.run([sys.executable, "-c", BARE_PROGRAM], capture_output=True, text=True)
    assert (result.stdout.split(), result.stderr) == (["a:mine"], "")


def needs_of(feature):
    direct = import_module(f"ecs_game.features.{feature}.plugin").NEEDS
    return {feature}.union(*map(needs_of, direct))


def test_every_folder_is_a_feature():
    assert {file.parent.name for file in FOLDER.glob("*/*.py")} == set(FEATURES)


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_imports_only_what_it_needs(feature):
    imported = {
        node.module.split(".")[2]
        for file in (FOLDER / feature).glob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ecs_game.features.")
    }
    assert imported <= needs_of(feature) | {"spatial"}  # Position is in every app


def test_physics_does_not_need_health():
    assert "health" not in needs_of("physics")


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_runs_with_only_what_it_names(feature):
    """With an entity for each of its components, and one that has them all."""
    app = sandbox_app(features=[feature])
    simulation = sandbox(app)
    components = [
        declared.cls
        for declared in app.registry.declared("component")
        if declared.cls is not Kinematic and not needs_content(declared.cls)
    ]
    for cls in components:
        simulation.world.spawn(Position(), cls())
    others = (Body, Movement, Player) if feature == "rigid_bodies" else ()  # the other kind of body
    simulation.world.spawn(*(cls() for cls in components if cls not in others))
    run(simulation, 5)
    twin = simulation.clone()
    run(twin, 5)
    run(simulation, 5)
    assert twin.state_hash() == simulation.state_hash()


def needs_content(cls):
    try:
        cls()
    except TypeError:
        return True
    return False


def test_bodies_collide_with_physics_alone():
    simulation = sandbox(sandbox_app(features=["physics"]))
    world = simulation.world
    world.spawn(Position(0, 0), Velocity(200, 0), Body(radius=5))
    struck = world.spawn(Position(12, 0), Body(radius=5))
    run(simulation, 10)
    assert world.require(struck, Position).x > 13


def test_what_was_left_out_is_named_with_its_feature():
    with pytest.raises(UsageError, match="health"):
        sandbox(sandbox_app(features=["physics"])).world.spawn(Health())
    with pytest.raises(UsageError, match="physics"):
        create_app({"a": lambda app: app.disable_system("daedalus:step_physics")}, features=())
    with pytest.raises(InputError, match="physics"):
        create_app(features=["fysics"])
    with pytest.raises(InputError, match=r"games=\(\)"):
        create_app(games=["theseus"], features=["physics"])


def test_a_velocity_moves_an_entity_only_if_it_is_kinematic(app):
    simulation = sandbox(app)
    world = simulation.world
    still, moving = world.spawn(Velocity(60, 0)), world.spawn(Velocity(60, 0), Kinematic())
    run(simulation, 3)
    assert [world.require(entity, Position).x for entity in (still, moving)] == [0, 3]
    world.add(moving, Body())
    with pytest.raises(UsageError, match="Kinematic"):
        simulation.step()
