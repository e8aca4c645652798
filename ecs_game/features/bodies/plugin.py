"""The feature "bodies"."""

from ecs_game.core.app import App
from ecs_game.features.bodies.movement import Body, Condition, Movement, Owner, Player

NEEDS = ("spatial",)


def plugin(app: App) -> None:
    app.add_component(Owner, Body, Movement, Condition, Player)
