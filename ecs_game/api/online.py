"""Online play for a mode, headless. The window's half is `ecs_game.api.online_view`."""

from ecs_game.net.mode import OnlineMode, add_online_mode
from ecs_game.net.protocol import Board, Stage, Standing

__all__ = ["Board", "OnlineMode", "Stage", "Standing", "add_online_mode"]
