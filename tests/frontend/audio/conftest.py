import pytest

from ecs_game.content.loading import load_content
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.app import App, run_plugin
from ecs_game.features.audio.plugin import plugin as add_sound_types

_SHIPPED = {"daedalus": "engine", "theseus": "theseus", "calcula": "calcula", "party": "party"}


def _load(folders):
    """Only the audio content, which loads much faster than whole games."""
    app = App()
    run_plugin(app, "types", add_sound_types)
    for namespace, folder in folders.items():
        run_plugin(app, namespace, lambda app, folder=folder: app.add_assets(folder))
    load_content(app)
    return app


@pytest.fixture(scope="session")
def shipped():
    folders = {name: shipped_folder(f"resources/{game}/audio") for name, game in _SHIPPED.items()}
    return _load(folders).catalog


@pytest.fixture
def load_mod(tmp_path):
    """Makes an app from the text of `audio.toml`, under the namespace "mod"."""

    def load(text):
        (tmp_path / "audio.toml").write_text(text, encoding="utf-8")
        return _load({"mod": tmp_path})

    return load
