"""The feature "players"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.players.steering import steer_players

NEEDS = ("bodies", "health")


def plugin(app: App) -> None:
    app.add_system(steer_players, Phase.INPUT)
