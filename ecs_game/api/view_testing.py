"""Drives the real window from a test, a frame at a time. It needs a display."""

from ecs_game.frontend.driver import WindowDriver

__all__ = ["WindowDriver"]
