"""Episodes of a mode for learning agents: all that the Gymnasium and PettingZoo classes share."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ecs_game.assembly import create_app
from ecs_game.core import maths
from ecs_game.core.adapters import EnvAdapter
from ecs_game.core.app import App
from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError, UsageError, suggest
from ecs_game.core.modes import Controller, Outcome, Setup
from ecs_game.core.overlays import overlay_types, with_bots_answer
from ecs_game.core.players import make_players
from ecs_game.core.recording import Recording
from ecs_game.core.simulation import Simulation
from ecs_game.difficulties import DEFAULT_DIFFICULTY
from ecs_game.experiments.diagrams import draw_diagram
from ecs_game.experiments.observations import COMPASS, Observer

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.capture import Follower

_MOVES = [(0.0, 0.0), *map(tuple, COMPASS.tolist())]
_AIMS = [(maths.cos(at * math.tau / 16), maths.sin(at * math.tau / 16)) for at in range(16)]
_AIM_DISTANCE = 100.0  # px
_FRAME_SIZE = (960, 544)  # px; video encoders want multiples of 16


@dataclass(frozen=True, kw_only=True)
class EnvSettings:
    """The arguments of `ModeEnv` and `ParallelModeEnv`, and so those of `gymnasium.make`."""

    mode: str
    """The id of a `Mode`."""
    observation: str = "vector"
    """Either "vector" or "grid"."""
    frame_skip: int = 4
    """The ticks of one step, through which its action is held."""
    difficulty: str = DEFAULT_DIFFICULTY
    options: Mapping[str, Any] | None = None
    overrides: Mapping[str, Any] | None = None
    map: str | None = None
    """These four are as in `Setup`."""
    ticks: int | None = None
    """Where an episode is truncated; by default at `Mode.tick_limit`."""
    opponent: str = "bot"
    """The kind of player in each seat that has no agent."""
    adapter: EnvAdapter | None = None
    """In place of the mode's own."""
    mods: Iterable[Path | str] = ()
    app: App | None = None
    """In place of `create_app(mods=mods)`."""
    render_mode: str | None = None
    """Either "rgb_array" or None."""
    picture: str = "diagram"
    """What `render` returns: a "diagram" of what the agent sees, or the real frame of the "game",
    which needs a display."""


class Episodes:
    """Agents have the first `agents` seats, or all of them."""

    def __init__(self, settings: EnvSettings, agents: int | None) -> None:
        _check(settings)
        self.settings, self._app = settings, settings.app or create_app(mods=settings.mods)
        mode = self._app.mode(settings.mode)
        adapter = settings.adapter or mode.env_adapter
        if adapter is None:
            raise InputError(f"{mode.id} has no env_adapter; pass adapter=EnvAdapter(...)")
        self._adapter, self.seats = adapter, range(agents or mode.seats)
        self._ticks = mode.tick_limit if settings.ticks is None else settings.ticks
        groups = [[each] for each in mode.actions] if adapter.buttons is None else adapter.buttons
        self._buttons = [("", *([each] if isinstance(each, str) else each)) for each in groups]
        self._choices = [len(_MOVES), *[1 + len(_AIMS)] * adapter.aims, *map(len, self._buttons)]
        options, overrides = dict(settings.options or {}), dict(settings.overrides or {})
        self._setup = Setup(mode.id, 0, settings.difficulty, settings.map, options, {}, overrides)
        self._follower: Follower | None = None
        self.reset(0)  # which finds any mistake now, and the shape of an observation
        self._shape = self.observe(0).shape

    def observation_space(self) -> spaces.Box:
        if self.settings.observation == "grid":
            return spaces.Box(0, 255, self._shape, np.uint8)
        return spaces.Box(-1, 1, self._shape, np.float32)

    def action_space(self) -> spaces.MultiDiscrete:
        return spaces.MultiDiscrete(self._choices)

    def reset(self, seed: int) -> None:
        setup, mode = replace(self._setup, seed=seed), self._app.mode(self._setup.mode)
        setup = replace(mode.prepare(setup), seed=seed) if mode.prepare else setup
        self.simulation = Simulation(self._app, setup)
        self._opponents: list[Controller] = []
        if len(self.seats) < mode.seats:
            self._opponents = make_players(mode, self.settings.opponent, seed)[len(self.seats) :]
        self._observers = [Observer(self._adapter, seat) for seat in self.seats]
        self._scores = self._scores_now()
        self._history: list[tuple[Command, ...]] = []

    def step(self, actions: Iterable[ArrayLike | None]) -> list[float]:
        """Returns the reward of each agent."""
        world = self.simulation.world
        held = tuple(self._command(seat, action) for seat, action in enumerate(actions))
        for _ in range(self.settings.frame_skip):
            if self.terminated or self.truncated:
                break
            commands = held
            if world.cache(overlay_types):
                commands = tuple(with_bots_answer(world, *each) for each in enumerate(held))
            commands += tuple(opponent(world) for opponent in self._opponents)
            self._history.append(commands)
            self.simulation.step(*commands)
        before, self._scores = self._scores, self._scores_now()
        return [now - then for now, then in zip(self._scores, before, strict=True)]

    @property
    def terminated(self) -> bool:
        return self.simulation.world.outcome != Outcome.RUNNING

    @property
    def truncated(self) -> bool:
        return not self.terminated and self.simulation.world.tick >= self._ticks

    def observe(self, seat: int) -> NDArray[Any]:
        observer, world = self._observers[seat], self.simulation.world
        return (
            observer.grid(world) if self.settings.observation == "grid" else observer.vector(world)
        )

    def info(self) -> dict[str, Any]:
        world = self.simulation.world
        info: dict[str, Any] = {"tick": world.tick}
        if self.terminated or self.truncated:
            info |= {"outcome": world.outcome.value, "stats": self.simulation.stats()}
        return info

    def recording(self) -> Recording:
        """It is played again for this, so an episode that no one asks for costs nothing."""
        again = Simulation(self._app, self.simulation.world.setup, record=True)
        for commands in self._history:
            again.step(*commands)
        return again.recording()

    def render(self) -> NDArray[np.uint8] | None:
        if self.settings.render_mode is None:
            return None
        if self.settings.picture == "diagram":
            return draw_diagram(self.simulation.world, self._observers[0])
        if self._follower is None:
            from ecs_game.frontend.desktop.display import open_program

            program = open_program(self._app, _FRAME_SIZE, for_player=False)

            from ecs_game.frontend.desktop.capture import Follower

            self._follower = Follower(program)
        return np.array(self._follower.frame(self.simulation.world.setup, self._history))

    def close(self) -> None:
        if self._follower:
            self._follower.close()
            self._follower = None

    def _scores_now(self) -> list[float]:
        return [float(self._adapter.score(self.simulation.world, seat)) for seat in self.seats]

    def _command(self, seat: int, action: ArrayLike | None) -> Command:
        if action is None:
            return Command()
        chosen = np.ravel(action).tolist()
        if len(chosen) != len(self._choices) or not all(
            choice in range(count) for choice, count in zip(chosen, self._choices, strict=False)
        ):
            raise UsageError(f"an action is whole numbers below {self._choices}, not {action!r}")
        move, *rest = map(int, chosen)
        aim = None
        if self._adapter.aims and (direction := rest.pop(0)):
            (x, y), (dx, dy) = (
                self._observers[seat].centre(self.simulation.world),
                _AIMS[direction - 1],
            )
            aim = x + dx * _AIM_DISTANCE, y + dy * _AIM_DISTANCE
        held = [group[at] for group, at in zip(self._buttons, rest, strict=True) if at]
        return Command.of(_MOVES[move], aim, held)


def _check(settings: EnvSettings) -> None:
    for name, value, allowed in (
        ("observation", settings.observation, ("vector", "grid")),
        ("picture", settings.picture, ("diagram", "game")),
        ("render_mode", settings.render_mode or "rgb_array", ("rgb_array",)),
    ):
        if value not in allowed:
            raise InputError(f"{name} cannot be {value!r}{suggest(str(value), allowed)}")
    for name, number in (("frame_skip", settings.frame_skip), ("ticks", settings.ticks)):
        if number is not None and not (isinstance(number, int | np.integer) and number >= 1):
            raise InputError(f"{name} must be a whole number from 1, not {number!r}")
    if settings.app and settings.mods:
        raise InputError("give either app or mods: an app has its mods already")
