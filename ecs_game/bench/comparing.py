"""Compares two result files, and calls a difference real only if it stands out from the noise."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from ecs_game.bench.results import RESULT_VERSION
from ecs_game.content.files import read_text
from ecs_game.core.errors import InputError

_MAX_FILE_BYTES = 64 * 2**20  # bytes
_MIN_CHANGE = 0.05  # two runs of the same code on a quiet machine differ by less
_MIN_MS = 0.02  # a smaller difference is the clock's
_MIN_TURNS = 5
_MAX_MS = 1e9

_Times = Annotated[list[Annotated[float, Meta(ge=0, le=_MAX_MS)]], Meta(min_length=1)]


class _Versioned(msgspec.Struct):
    version: int


class _Result(_Versioned):
    scenario: str
    enemies: int
    projectiles: int
    seed: int
    ticks: int
    warm_up: int
    repeat_p50_ms: _Times
    turn_ms: dict[str, _Times]
    machine: dict[str, Any]

    @property
    def work(self) -> str:
        size = f"{self.enemies} + {self.projectiles}"
        return f"{self.scenario}, {size}, seed {self.seed}, {self.warm_up} + {self.ticks} ticks"

    @property
    def spread(self) -> float:
        """How far its repeats were apart, as a share."""
        return max(self.repeat_p50_ms) / max(min(self.repeat_p50_ms), 1e-9) - 1


@dataclass(frozen=True)
class Change:
    name: str
    old_ms: float
    new_ms: float
    ratio: float
    verdict: Literal["faster", "slower", "same"]


def compare_files(old_path: Path, new_path: Path) -> tuple[list[Change], list[str]]:
    """The whole tick's change and then each system's, and any warnings."""
    old, new = _read(old_path), _read(new_path)
    if old.work != new.work:
        raise InputError(f"{old_path} and {new_path} time different work: {old.work}; {new.work}")
    if min(len(result.turn_ms["tick"]) for result in (old, new)) < _MIN_TURNS:
        raise InputError(
            "the runs are too short to tell a change from noise; use more --ticks or --repeats"
        )
    noise = max(_MIN_CHANGE, old.spread, new.spread)
    changes = [
        _change(name, times, new.turn_ms[name], noise)
        for name, times in old.turn_ms.items()
        if name in new.turn_ms
    ]
    differing = [key for key in old.machine if old.machine[key] != new.machine.get(key)]
    return changes, [
        f"the runs differ in {key}: {old.machine[key]}, {new.machine.get(key)}" for key in differing
    ]


def _change(name: str, old: list[float], new: list[float], noise: float) -> Change:
    """Real means beyond the noise at the median, and the same way in four turns of five."""
    turns = min(len(old), len(new))
    ratios = (np.array(new[:turns]) + 1e-6) / (np.array(old[:turns]) + 1e-6)
    low, ratio, high = np.percentile(ratios, (20, 50, 80)).tolist()
    old_ms, new_ms = float(np.median(old[:turns])), float(np.median(new[:turns]))
    verdict: Literal["faster", "slower", "same"] = "same"
    if name == "tick" or abs(new_ms - old_ms) >= _MIN_MS:
        if ratio > 1 + noise and low > 1:
            verdict = "slower"
        elif ratio < 1 / (1 + noise) and high < 1:
            verdict = "faster"
    return Change(name, old_ms, new_ms, ratio, verdict)


def _read(path: Path) -> _Result:
    text = read_text(path, _MAX_FILE_BYTES)
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > RESULT_VERSION:
            raise InputError(f"{path}: is of version {version}; update the game to read it")
        result = msgspec.json.decode(text, type=_Result)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not the output of `bench --json`: {error}") from None
    if "tick" not in result.turn_ms:
        raise InputError(f"{path}: has no times for the whole tick")
    return result
