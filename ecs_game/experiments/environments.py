"""A mode as a Gymnasium or a PettingZoo environment. It needs the extra `rl`."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle, seeding
from numpy.typing import ArrayLike, NDArray
from pettingzoo import ParallelEnv

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.errors import UsageError
from ecs_game.core.recording import Recording
from ecs_game.core.simulation import Simulation
from ecs_game.experiments.episodes import EnvSettings, Episodes

Observation = NDArray[Any]
Info = dict[str, Any]

_SEEDS = 2**31


class ModeEnv(gymnasium.Env[Observation, NDArray[np.int64]], EzPickle):
    """A Gymnasium environment in which an agent plays a mode's first seat.

    It takes the arguments of `EnvSettings`. Raises InputError if one does not fit the mode.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(self, mode: str, **settings: Any) -> None:
        EzPickle.__init__(self, mode, **settings)
        self._episodes = episodes = Episodes(EnvSettings(mode=mode, **settings), agents=1)
        self.observation_space = episodes.observation_space()
        self.action_space = episodes.action_space()
        self.render_mode = episodes.settings.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / episodes.settings.frame_skip}

    @property
    def simulation(self) -> Simulation:
        """The run of this episode. Only read it, or its recording will not match."""
        return self._episodes.simulation

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode. A `seed` is also the run's own, as in `ecs-game simulate`."""
        super().reset(seed=seed)
        self._episodes.reset(int(self.np_random.integers(_SEEDS)) if seed is None else seed)
        return self._episodes.observe(0), self._episodes.info()

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        """Holds an action for `frame_skip` ticks. The last info has `outcome` and `stats`."""
        episodes = self._episodes
        (reward,) = episodes.step([action])
        return episodes.observe(0), reward, episodes.terminated, episodes.truncated, episodes.info()

    def render(self) -> Any:
        """Returns a picture as an array of height × width × 3, or None with no `render_mode`."""
        return self._episodes.render()

    def recording(self) -> Recording:
        """Returns this episode so far, for `ecs-game replay`."""
        return self._episodes.recording()

    def close(self) -> None:
        """Closes the hidden window, if there is one."""
        self._episodes.close()


class ParallelModeEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """A PettingZoo parallel environment with an agent in each seat: "player_0" and so on.

    It takes the arguments of `EnvSettings`. Raises InputError if one does not fit the mode.
    """

    def __init__(self, mode: str, **settings: Any) -> None:
        EzPickle.__init__(self, mode, **settings)
        self._episodes = episodes = Episodes(EnvSettings(mode=mode, **settings), agents=None)
        self._random = np.random.default_rng()
        self.possible_agents: list[str] = [f"player_{seat}" for seat in episodes.seats]
        """In the order of their seats."""
        self.agents: list[str] = []
        """All of them during an episode, and none after it."""
        self.observation_spaces = {a: episodes.observation_space() for a in self.possible_agents}
        self.action_spaces = {agent: episodes.action_space() for agent in self.possible_agents}
        self.render_mode = episodes.settings.render_mode
        fps = TICK_RATE / episodes.settings.frame_skip
        self.metadata = ModeEnv.metadata | {"name": mode.replace(":", "_"), "render_fps": fps}

    @property
    def simulation(self) -> Simulation:
        """The run of this episode. Only read it, or its recording will not match."""
        return self._episodes.simulation

    def observation_space(self, agent: str) -> gymnasium.spaces.Box:
        """Returns what an agent's observations lie in."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.MultiDiscrete:
        """Returns what an agent's actions lie in."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Starts an episode. A `seed` is also the run's own, as in `ecs-game simulate`."""
        if seed is not None:
            self._random = seeding.np_random(seed)[0]
        self._episodes.reset(int(self._random.integers(_SEEDS)) if seed is None else seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, ArrayLike]) -> tuple[dict[str, Any], ...]:
        """Holds the actions for `frame_skip` ticks. An agent that has none does nothing."""
        if unknown := actions.keys() - self.possible_agents:
            raise UsageError(f"there is no agent {min(unknown)!r} in {self.possible_agents}")
        if not self.agents:
            return {}, {}, {}, {}, {}
        episodes, agents = self._episodes, self.agents
        rewards = episodes.step(map(actions.get, agents))
        if episodes.terminated or episodes.truncated:
            self.agents = []
        return (
            self._observations(),
            dict(zip(agents, rewards, strict=True)),
            dict.fromkeys(agents, episodes.terminated),
            dict.fromkeys(agents, episodes.truncated),
            self._infos(),
        )

    def render(self) -> Any:
        """Returns a picture as an array of height × width × 3, or None with no `render_mode`."""
        return self._episodes.render()

    def recording(self) -> Recording:
        """Returns this episode so far, for `ecs-game replay`."""
        return self._episodes.recording()

    def close(self) -> None:
        """Closes the hidden window, if there is one."""
        self._episodes.close()

    def _observations(self) -> dict[str, Observation]:
        agents = enumerate(self.possible_agents)
        return {agent: self._episodes.observe(seat) for seat, agent in agents}

    def _infos(self) -> dict[str, Info]:
        return {agent: self._episodes.info() for agent in self.possible_agents}
