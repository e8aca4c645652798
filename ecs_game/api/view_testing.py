"""Drives the real window from a test, a frame at a time. It needs a display."""

import ecs_game.frontend.input.gamepad_backend  # noqa: F401
from ecs_game.frontend.desktop.driver import WindowDriver

__all__ = ["WindowDriver"]
