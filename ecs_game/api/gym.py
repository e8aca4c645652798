"""Environments for learning agents, which need the extra `rl`. See [Learning agents](agents.md).

Importing it registers `daedalus/TheseusEndless-v0` and `daedalus/TheseusHorde-v0` with Gymnasium.
"""

try:
    from gymnasium import register

    from ecs_game.experiments.environments import ModeEnv, ParallelModeEnv
    from ecs_game.experiments.episodes import EnvSettings
except ModuleNotFoundError as error:
    error.msg += '; pip install "daedalus-ecs-game[rl]" brings it'
    raise

__all__ = ["EnvSettings", "ModeEnv", "ParallelModeEnv"]

register("daedalus/TheseusEndless-v0", f"{__name__}:ModeEnv", kwargs={"mode": "theseus:endless"})
register("daedalus/TheseusHorde-v0", f"{__name__}:ModeEnv", kwargs={"mode": "theseus:horde"})
