"""A mode is one way to play; a setup is everything that is fixed when a run of it starts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ecs_game.core.adapters import EnvAdapter
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.options import Option
from ecs_game.difficulties import DEFAULT_DIFFICULTY, DIFFICULTIES

if TYPE_CHECKING:
    from numpy.random import Generator

    from ecs_game.core.app import App
    from ecs_game.core.simulation import Simulation
    from ecs_game.core.skills import Skill
    from ecs_game.core.world import World

MAX_SEATS = 256

Controller = Callable[["World"], Command]
"""A function that plays one seat: it reads the world, and returns the next `Command`."""


class Outcome(StrEnum):
    """Whether a run has ended, and how. A contest between players ends as FINISHED."""

    RUNNING = "running"
    WON = "won"
    LOST = "lost"
    FINISHED = "finished"


@dataclass(frozen=True)
class Setup:
    """What a run starts from. The same setup and commands always give the same run."""

    mode: str
    """The id of a `Mode`."""
    seed: int = 0
    difficulty: str = DEFAULT_DIFFICULTY
    """One of `Mode.difficulties`. If the mode has no "easy", that stands for its first."""
    map: str | None = None
    """The path of a Tiled map to play instead of the mode's own."""
    options: dict[str, Any] = field(default_factory=dict)
    """A number or word for each of the mode's options. One that is left out takes its default."""
    extras: dict[str, str] = field(default_factory=dict)
    """Any other text that shapes the run, such as a word list. It goes into the recording."""
    overrides: dict[str, Any] = field(default_factory=dict)
    """Changes to the content for this run alone, each as "SECTION.ID.FIELD" with its value, such
    as `{"entity.mine:bat.Health.maximum": 5}`. Saves and recordings keep them."""


@dataclass(frozen=True, kw_only=True)
class Score:
    """One player's result."""

    value: float
    tiebreak: float = 0.0
    """Orders scores of equal value."""
    who: str = ""
    """Tells players apart when a run has several scores."""
    table: str = ""
    """Keeps apart runs of one mode and difficulty that cannot be compared."""


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """How a mode's runs are scored, sorted and shown."""

    of: Callable[[World], Sequence[Score]]
    """Returns the scores of a run that has ended. A run with none gets into no table."""
    describe: Callable[[float, float], str]
    """Returns a value and its tiebreak as text."""
    lowest_first: bool = False
    lowest_tiebreak_first: bool = False
    edition: int = 1
    """The earliest edition of the rules whose scores compare with today's. Scores of an earlier one
    are kept apart, and marked."""

    def rank(self, value: float, tiebreak: float) -> tuple[float, float]:
        """Returns a sort key that puts the best score first."""
        return (
            value if self.lowest_first else -value,
            tiebreak if self.lowest_tiebreak_first else -tiebreak,
        )


@dataclass(frozen=True)
class Checkpoint:
    """An event that asks the window to save the run. It does nothing in a headless run."""


@dataclass(frozen=True, kw_only=True)
class Mode:
    """A way to play: how a run starts, who plays it, and how it is shown and scored."""

    id: str
    """Such as "mine:arena"."""
    title: str
    start: Callable[[World], None]
    """Fills the empty world of a new run."""
    description: str = ""
    seats: int = 1
    """The number of players, each of whom gives one `Command` a tick."""
    actions: tuple[str, ...] = ()
    """The actions that its commands may hold."""
    options: Mapping[str, Option] = field(default_factory=dict)
    """The choices that it offers before a run, by name."""
    prepare: Callable[[Setup], Setup] | None = None
    """Fixes what depends on the outside world, such as the date, when a person starts a run."""
    bot: Callable[[int], Controller] | None = None
    """Makes a bot for a seat."""
    skilled_bot: Callable[[int, Skill, Generator], Controller] | None = None
    """Makes the "novice", "regular" or "expert" player for a seat, with a generator of its own.
    Without it, those are `bot` with late commands and a shaky aim."""
    env_adapter: EnvAdapter | None = None
    """Opens it to learning agents, through `ecs_game.api.gym`."""
    stats: Callable[[World], dict[str, Any]] | None = None
    """Returns figures about a run, as values that JSON can hold."""
    scoring: Scoring | None = None
    saves: bool = False
    """Whether a run can be suspended and continued."""
    turn_based: bool = False
    """Its ticks are turns. A recording then keeps the state after each new command, and not every
    few seconds, so that it can be watched after the rules have changed."""
    files: Mapping[str, Callable[[Path], str]] = field(default_factory=dict)
    """Readers of the files that it takes, each giving one of `Setup.extras`. A `FileType` can be
    picked in the window too."""
    view: str | None = None
    """Its `ModeView`, as "module:Class": a name, so that a headless run never imports it."""
    lobby: str | None = None
    """Engine only. A `Scene`, as "module:Class", that a player gets instead of a new run."""
    benchmark: bool = False
    """It is a scenario for `ecs-game bench`, and is kept out of the launcher."""
    terminal: Callable[[App, Setup], Simulation | None] | None = None
    """Plays it as text, for `play --text`, and returns the run for `--record`."""
    capacity: int = 50_000
    """The most entities at once."""
    tick_limit: int = 30 * 60 * TICK_RATE
    """Where a headless run that has not ended is stopped."""
    difficulties: tuple[str, ...] = DIFFICULTIES
    """The values that `Setup.difficulty` may have, easiest first. Each has its own scores."""

    @property
    def default_difficulty(self) -> str:
        """Engine only. For a run that names none: "easy", or else the mode's first."""
        has_default = DEFAULT_DIFFICULTY in self.difficulties
        return DEFAULT_DIFFICULTY if has_default else self.difficulties[0]

    def difficulty_or_default(self, wanted: str) -> str:
        """Engine only. Returns `wanted` if the mode has it, and otherwise its default."""
        return wanted if wanted in self.difficulties else self.default_difficulty
