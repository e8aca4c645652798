"""A mod of API 1 may have a component or a section that is named like a later one of the engine."""

import pytest

from ecs_game.api import FontType, Prototype, create_app
from ecs_game.api.testing import mod_code
from ecs_game.games.theseus.api import Boon

LIBRARY = """
from dataclasses import dataclass
from ecs_game.api import component

@component("library:Scale")
@dataclass
class Scale:
    x: float = 1.0

@dataclass
class Font:
    letters: str

def plugin(app):
    app.add_component(Scale)
    app.add_content_type("font", Font)
"""


@pytest.mark.parametrize(("api", "meant"), [(1, "library:Scale"), (2, "daedalus:Scale")])
def test_its_files_mean_what_they_did(tmp_path, api, meant):
    files = {
        "library/mod.toml": 'id = "library"\nversion = "1"\napi = 1',
        "library/plugin.py": LIBRARY,
        "library/a.toml": '[font.runes]\nletters = "abc"',
        "user/mod.toml": f'id = "user"\nversion = "1"\napi = {api}\nrequires = ["library"]',
        "user/a.toml": "[entity.fish]\nScale = { x = 2 }",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    catalog = create_app(games=(), mods=[tmp_path / "library", tmp_path / "user"]).catalog
    (part,) = catalog.get(Prototype, "user:fish").components
    assert type(part).__declaration__.id == meant
    assert catalog.get(mod_code("library").Font, "library:runes").letters == "abc"
    assert not catalog.all(FontType)


def test_it_keeps_a_section_that_a_shipped_game_has_since_taken(make_mod):
    code = """
        @dataclass
        class Blessing:
            luck: int
        def plugin(app):
            app.add_content_type("boon", Blessing)
        """
    app = create_app(mods=[make_mod("lucky", "[boon.clover]\nluck = 4", code)])
    assert app.catalog.get(mod_code("lucky").Blessing, "lucky:clover").luck == 4
    assert app.catalog.get(Boon, "theseus:tempest").needs[0] == "theseus:storm_cloud"
