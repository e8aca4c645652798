"""The feature "tiles"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.tiles.terrain import Terrain, Tile, stamp_tiles

NEEDS = ("spatial",)


def plugin(app: App) -> None:
    app.add_component(Tile)
    app.add_resource(Terrain)
    app.add_system(stamp_tiles, Phase.INPUT)
