from types import SimpleNamespace

import pytest

from ecs_game.api import AI, Health, Position, Setup, Simulation, spawn
from ecs_game.games.theseus.hero import hero_of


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
