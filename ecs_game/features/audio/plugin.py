"""The feature "audio"."""

from ecs_game.core.app import App
from ecs_game.features.audio.sounds import Instrument, Music, SoundType

NEEDS: tuple[str, ...] = ()


def plugin(app: App) -> None:
    app.add_content_type("instrument", Instrument)
    app.add_content_type("sound", SoundType)
    app.add_content_type("music", Music)
    app.catalog.data.view_sections |= {"instrument", "sound", "music"}
