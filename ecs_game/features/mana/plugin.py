"""The feature "mana"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.mana.regeneration import Mana, regenerate_mana

NEEDS: tuple[str, ...] = ()


def plugin(app: App) -> None:
    app.add_component(Mana)
    app.add_system(regenerate_mana, Phase.ACT)
