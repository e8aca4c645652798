"""Defining a mode that is played online. It needs no window, so a server can import it.

The mode's view is built on `ecs_game.api.online_view`.
"""

from ecs_game.net.mode import OnlineMode, add_online_mode
from ecs_game.net.protocol import Board, Stage, Standing

__all__ = ["Board", "OnlineMode", "Stage", "Standing", "add_online_mode"]
