"""The runs of a sweep: every combination of the values that it varies."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from operator import index
from typing import Any, Literal

from ecs_game.core.app import App
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.players import make_players
from ecs_game.core.setups import MAX_SEED, completed

MAX_RUNS = 1_000_000
MAX_COMBINATIONS = 10_000

RESULT_COLUMNS = ("ticks", "outcome", "state_hash")
LAST_COLUMNS = ("error", "recording", "sweep_id")
OWN_COLUMNS = ("seed", "difficulty", "player", *RESULT_COLUMNS, *LAST_COLUMNS)

Row = dict[str, Any]
Key = tuple[str, ...]


@dataclass(frozen=True)
class Run:
    setup: Setup
    player: str
    ticks: int
    labels: Row
    """The seed and the varied values, by column."""


@dataclass(frozen=True)
class Factor:
    """Something that a sweep varies."""

    kind: Literal["difficulty", "player", "option", "override"]
    name: str
    values: Sequence[Any]

    @property
    def column(self) -> str:
        is_taken = self.kind == "option" and self.name in OWN_COLUMNS
        return f"option.{self.name}" if is_taken else self.name

    def applied(self, setup: Setup, value: Any) -> Setup:
        match self.kind:
            case "difficulty":
                return replace(setup, difficulty=value)
            case "option":
                return replace(setup, options=setup.options | {self.name: value})
            case "override":
                return replace(setup, overrides=setup.overrides | {self.name: value})
        return setup


def as_text(value: Any) -> str:
    """A value as a cell of a CSV file holds it."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Plan:
    """Making one checks every value, so that a mistake shows before the first run."""

    def __init__(
        self,
        app: App,
        base: Setup,
        seeds: Iterable[int],
        difficulties: Iterable[str],
        player: str | Iterable[str],
        options: Mapping[str, Iterable[Any]],
        overrides: Mapping[str, Iterable[Any]],
        ticks: int | None,
    ) -> None:
        self.app, self.mode = app, app.mode(base.mode)
        self.base = replace(base, mode=self.mode.id, seed=0)
        self.ticks = self.mode.tick_limit if ticks is None else index(ticks)
        if self.ticks < 0:
            raise InputError(f"ticks must be 0 or more, not {ticks}")
        self.player = player if isinstance(player, str) else ""
        wanted = [
            *([Factor("difficulty", "difficulty", given)] if (given := _few(difficulties)) else []),
            *([] if self.player else [Factor("player", "player", _few(player))]),
            *(Factor("option", name, _few(values)) for name, values in options.items()),
            *(Factor("override", name, _few(values)) for name, values in overrides.items()),
        ]
        self.seeds = list(dict.fromkeys(map(index, islice(seeds, MAX_RUNS + 1))))
        self._check_size(math.prod(len(factor.values) for factor in wanted))
        self._checked_setup(self.base)
        if self.player:
            make_players(self.mode, self.player)
        self.factors = list(map(self._checked, wanted))
        self.varied = [factor.column for factor in self.factors]

    def __len__(self) -> int:
        return len(self.seeds) * math.prod(len(factor.values) for factor in self.factors)

    def labels(self) -> Iterator[Row]:
        """The seed changes slowest, so that a sweep that is cut short is still balanced."""
        for values in product(self.seeds, *(factor.values for factor in self.factors)):
            yield dict(zip(("seed", *self.varied), values, strict=True))

    def key(self, row: Row) -> Key:
        """What tells one run from another, in its labels or in its row."""
        return tuple(as_text(row.get(column)) for column in ("seed", *self.varied))

    def run(self, labels: Row) -> Run:
        setup = replace(self.base, seed=labels["seed"])
        for factor in self.factors:
            setup = factor.applied(setup, labels[factor.column])
        if self.mode.prepare:  # but a daily seed would make every run the same
            setup = replace(self.mode.prepare(setup), seed=setup.seed)
        return Run(setup, self.player or labels["player"], self.ticks, labels)

    def _check_size(self, combinations: int) -> None:
        if not self.seeds:
            raise InputError("a sweep needs at least one seed")
        if wrong := [seed for seed in self.seeds if not 0 <= seed <= MAX_SEED]:
            raise InputError(f"a seed must be from 0 to {MAX_SEED}, not {wrong[0]}")
        if combinations > MAX_COMBINATIONS:
            raise InputError(f"a sweep may vary at most {MAX_COMBINATIONS:,} combinations")
        if combinations * len(self.seeds) > MAX_RUNS:
            raise InputError(f"a sweep may have at most {MAX_RUNS:,} runs; split its seeds")

    def _checked(self, factor: Factor) -> Factor:
        """With each value once, and in the type that a run reads."""
        if not factor.values:
            raise InputError(f"{factor.name} needs at least one value")
        values = []
        for value in factor.values:
            setup = self._checked_setup(factor.applied(self.base, value))
            match factor.kind:
                case "player":
                    make_players(self.mode, value)
                case "difficulty":
                    value = setup.difficulty
                case "option":
                    value = setup.options[factor.name]
                case "override":
                    value = setup.overrides[factor.name]
            values.append(value)
        return replace(factor, values=list({as_text(value): value for value in values}.values()))

    def _checked_setup(self, setup: Setup) -> Setup:
        setup = completed(setup, self.mode)
        if setup.overrides and self.app.registry.override_content:
            self.app.registry.override_content(setup.overrides)
        return setup


def _few(values: Iterable[Any]) -> list[Any]:
    """One word or number stands for a list of it."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    return list(islice(values, MAX_COMBINATIONS + 1))
