"""The feature "crowds"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.crowds.stepping import choose_solvers, step_crowd

NEEDS = ("physics",)


def plugin(app: App) -> None:
    app.add_system(choose_solvers, Phase.MOVE, before="daedalus:push_bodies")
    app.add_system(step_crowd, Phase.MOVE)
