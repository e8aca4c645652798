"""Every feature, and choosing some of them with what they need."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ecs_game.core import hierarchy
from ecs_game.core.app import App, run_plugin
from ecs_game.core.errors import InputError, suggest
from ecs_game.features.spatial.position import Position, Velocity

# Within a phase, systems run in this order, and so do the handlers of one event. It is therefore
# not the order of their needs, and changing it changes how every recording plays.
FEATURES = (
    "tiles",
    "bodies",
    "players",
    "ai",
    "navigation",
    "physics",
    "rigid_bodies",
    "crowds",
    "combat",
    "powerups",
    "mana",
    "health",
    "spawning",
    "loot",
    "levels",
    "spatial",
    "appearance",
    "audio",
    "interface",
    "questions",
)
"""The names of the engine's features, which `create_app` takes."""


def needs_of(feature: str) -> tuple[str, ...]:
    needs: tuple[str, ...] = import_module(f"ecs_game.features.{feature}.plugin").NEEDS
    return needs


def with_needs(features: Iterable[str]) -> list[str]:
    """These and all that they need, in order. Raises InputError for an unknown name."""
    chosen, waiting = set(), [features] if isinstance(features, str) else list(features)
    while waiting:
        feature = waiting.pop()
        if feature not in FEATURES:
            raise InputError(f"there is no feature {feature!r}{suggest(feature, FEATURES)}")
        if feature not in chosen:
            chosen.add(feature)
            waiting += needs_of(feature)
    return [feature for feature in FEATURES if feature in chosen]


def add_features(app: App, features: Iterable[str] = FEATURES) -> None:
    """Adds what every app has, and then these features."""
    hierarchy.plugin(app)
    app.add_component(Position, Velocity)
    chosen = with_needs(features)
    for feature in FEATURES:
        if feature in chosen:
            import_module(f"ecs_game.features.{feature}.plugin").plugin(app)
        else:
            app.registry.left_out |= dict.fromkeys(_names_in(feature), feature)


@cache
def _names_in(feature: str) -> set[str]:
    """The ids, sections and systems that a feature has beyond those of its needs."""
    return _names_with(with_needs([feature])) - _names_with(with_needs(needs_of(feature)))


def _names_with(features: list[str]) -> set[str]:
    def plugin(app: App) -> None:
        for feature in features:
            import_module(f"ecs_game.features.{feature}.plugin").plugin(app)

    app = App()
    run_plugin(app, "daedalus", plugin)
    systems = (system.name for system in app.registry.systems)
    return {*app.registry.declarations, *app.catalog.data.sections, *systems}
