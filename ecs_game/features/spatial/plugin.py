"""The feature "spatial"."""

from ecs_game.core.app import App
from ecs_game.core.hierarchy import ChildOf
from ecs_game.core.schedule import Phase
from ecs_game.features.spatial.following import ParentPosition, follow_parents, note_parents
from ecs_game.features.spatial.motion import Kinematic, apply_velocities
from ecs_game.features.spatial.position import Rotation

NEEDS: tuple[str, ...] = ()


def plugin(app: App) -> None:
    app.add_component(Kinematic, ParentPosition, Rotation)
    app.registry.add_hooks.setdefault(ChildOf, []).append(note_parents)
    app.add_system(apply_velocities, Phase.MOVE)
    app.add_system(follow_parents, Phase.FINISH)
