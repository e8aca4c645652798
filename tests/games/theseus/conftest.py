from types import SimpleNamespace

import numpy as np
import pytest

from ecs_game.api import (
    AI,
    WALL,
    Command,
    Damage,
    Health,
    Mood,
    Position,
    Setup,
    Simulation,
    Terrain,
    create_app,
    spawn,
)
from ecs_game.api.testing import run
from ecs_game.games.theseus.api import Boss, Exit, hero_of


@pytest.fixture
def open_map(tmp_path):
    """Writes a Tiled map of bare floor with some objects, given as (type, x, y)."""

    def write(objects=(("start", 400, 400),), side=50):
        cells = ",".join(["1"] * side * side)
        things = "".join(
            f'<object id="{id}" type="{kind}" x="{x}" y="{y}"/>'
            for id, (kind, x, y) in enumerate(objects, 1)
        )
        path = tmp_path / "open.tmx"
        path.write_text(
            f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" '
            'tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1" '
            'columns="1"><image source="floor.png" width="16" height="16"/></tileset>'
            f'<layer name="floor" width="{side}" height="{side}"><data encoding="csv">{cells}'
            f"</data></layer><objectgroup>{things}</objectgroup></map>"
        )
        return str(path)

    return write


@pytest.fixture
def yard(games, open_map):
    """The story on an empty floor, with Theseus at (400, 400) and the exit out of the way."""

    def make(difficulty="easy", seed=0):
        level = open_map([("start", 400, 400), ("exit", 790, 790)])
        simulation = Simulation(games, Setup("theseus:story", seed, difficulty, level))
        world = simulation.world
        hero = hero_of(world)

        def put(kind, dx, dy=0, *, dummy=False):
            """Beside Theseus. A dummy has no mind of its own."""
            here = world.require(hero, Position)
            entity = spawn(world, f"theseus:{kind}", here.x + dx, here.y + dy)
            if dummy:
                world.remove(entity, AI)
                world.add(entity, Health(maximum=1000))
            return entity

        return SimpleNamespace(
            simulation=simulation,
            world=world,
            hero=hero,
            put=put,
            part=lambda cls, entity=hero: world.require(entity, cls),
        )

    return make


@pytest.fixture
def modded(tmp_path):
    """Makes an app with one mod, "mine": some TOML, and a plugin."""

    def make(content="", plugin=lambda app: None):
        folder = tmp_path / "mine"
        folder.mkdir(exist_ok=True)
        (folder / "content.toml").write_text(content)

        def whole(app):
            app.add_assets(folder)
            plugin(app)

        return create_app({"mine": whole})

    return make


@pytest.fixture
def spellbook():
    """The TOML that brings a prototype's spells up to a number, with "mine:bolt_4" and so on."""

    def write(count, hero="hero", has=3):
        names = [f"bolt_{slot}" for slot in range(has + 1, count + 1)]
        weapons = "".join(
            f'[weapon.{name}]\ntitle = "Bolt {name[5:]}"\ndamage = 5\nmana = 5\n'
            'shot = { speed = 200, sprite = "theseus:fireball" }\n'
            for name in names
        )
        return f'{weapons}[entity."theseus:{hero}"]\nHero.spells.append = {names}\n'

    return write


@pytest.fixture
def steps():
    """Short cuts through the story."""

    def go_to(simulation, cls, dx=0):
        world = simulation.world
        at = world.query(cls, Position)[0][2]
        world.add(hero_of(world), Position(at.x + dx, at.y))
        run(simulation, 2)

    def finish_stage(simulation):
        go_to(simulation, Boss, -90)
        simulation.world.send(Damage(simulation.world.query(Boss)[0][0], 1e6))
        run(simulation, 2)
        go_to(simulation, Exit)

    def die_and_retry(simulation):
        simulation.world.require(hero_of(simulation.world), Health).current = 0
        run(simulation, 2)
        simulation.step(Command.of(actions=["retry"]))

    return SimpleNamespace(go_to=go_to, finish_stage=finish_stage, die_and_retry=die_and_retry)


@pytest.fixture
def pit(games):
    """The Descent's first room, cleared of its things, with a hero in the middle."""

    def make(hero="theseus", seed=0, app=games):
        simulation = Simulation(app, Setup("theseus:descent", seed, options={"hero": hero}))
        world, hero = simulation.world, hero_of(simulation.world)
        world.despawn_batch([entity for entity in world.entities.tolist() if entity != hero])
        world.set_resource(Terrain(np.pad(np.zeros((28, 28), np.uint8), 1, constant_values=WALL)))
        world.add(hero, Position(240, 240))
        world.flush()

        def put(kind, dx, dy=0, *, still=False, health=None):
            """Beside the hero. One that is still does nothing."""
            here = world.require(hero, Position)
            entity = spawn(world, f"theseus:{kind}", here.x + dx, here.y + dy)
            if mind := world.get(entity, AI):
                mind.mood = Mood.DORMANT if still else Mood.HUNTING
            if health:
                world.add(entity, Health(maximum=health))
            return entity

        def act(*actions, at=None, move=(0, 0), ticks=1):
            there = at and world.require(at, Position)
            run(simulation, ticks, Command.of(move, there and (there.x, there.y), actions))

        return SimpleNamespace(
            simulation=simulation,
            world=world,
            hero=hero,
            put=put,
            act=act,
            part=lambda cls, entity=hero: world.require(entity, cls),
        )

    return make
