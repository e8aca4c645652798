"""The feature "appearance"."""

from ecs_game.core.app import App
from ecs_game.features.appearance.sprites import Light, Sprite, SpriteType, Voice

NEEDS = ("audio", "spatial")


def plugin(app: App) -> None:
    app.add_component(Sprite, Light)
    app.add_content_type("sprite", SpriteType)
    app.add_content_type("voice", Voice)
    app.catalog.data.view_sections |= {"sprite", "voice"}
