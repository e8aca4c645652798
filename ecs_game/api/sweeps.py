"""Many headless runs at once, as `ecs-game sweep` plays them. See [Sweeps](sweeps.md)."""

from ecs_game.experiments.summaries import Estimate
from ecs_game.experiments.sweeps import SweepResult, sweep

__all__ = ["Estimate", "SweepResult", "sweep"]
