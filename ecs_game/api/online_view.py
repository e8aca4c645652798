"""Online play in the window. Import it only from a view, since it loads Arcade."""

import ecs_game.frontend.input.gamepad_backend  # noqa: F401
from ecs_game.frontend.online.view import OnlineView

__all__ = ["OnlineView"]
