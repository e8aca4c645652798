"""Renders sounds.toml to OGG files, as a game maker would export them from an editor."""

from pathlib import Path

import soundfile

from ecs_game.api import create_app
from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio.render import render_music, render_sound


def build(folder: Path) -> None:
    catalog = create_app({"art": lambda app: app.add_assets(Path(__file__).parent)}).catalog
    clips = {
        name: render_sound(catalog, catalog.get(SoundType, f"art:{name}"))
        for name in ("jump", "acorn", "ouch")
    }
    clips["trail"] = render_music(catalog, catalog.get(Music, "art:trail"))
    folder.mkdir(exist_ok=True)
    for name, clip in clips.items():
        soundfile.write(folder / f"{name}.ogg", clip.frames, clip.rate, compression_level=0.8)
