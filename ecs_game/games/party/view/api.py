"""What a mini game's view is written with."""

from ecs_game.games.party.view.field import MiniGameView

__all__ = ["MiniGameView"]
