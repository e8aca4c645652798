"""The feature "levels"."""

from ecs_game.core.app import App
from ecs_game.features.levels.level import Level
from ecs_game.features.levels.map_kit import MapKit
from ecs_game.features.levels.scenery import Scenery

NEEDS = ("spawning",)


def plugin(app: App) -> None:
    app.add_resource(Level, Scenery)
    app.add_content_type("map_kit", MapKit)
