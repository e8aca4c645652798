"""The feature "appearance"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.appearance.sprites import FontType, Light, Sprite, SpriteType, Voice
from ecs_game.features.appearance.styles import DrawOrder, Facing, Scale, Tint, face_velocities

NEEDS = ("audio", "spatial")


def plugin(app: App) -> None:
    app.add_component(Sprite, Light, Scale, Tint, DrawOrder, Facing)
    app.add_system(face_velocities, Phase.FINISH)
    app.add_content_type("sprite", SpriteType)
    app.add_content_type("font", FontType)
    app.add_content_type("voice", Voice)
    app.catalog.data.view_sections |= {"sprite", "font", "voice"}
