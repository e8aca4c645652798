"""Checks a setup against its mode, and fills in what it leaves out."""

import dataclasses
import re
from typing import Any

from ecs_game.core import codec
from ecs_game.core.errors import InputError, suggest
from ecs_game.core.modes import Mode, Setup
from ecs_game.difficulties import DEFAULT_DIFFICULTY

MAX_SEED = 2**63 - 1
MAX_OVERRIDES = 1_000


def completed(setup: Setup, mode: Mode) -> Setup:
    """Raises InputError if the mode cannot be played so."""
    if not 0 <= setup.seed <= MAX_SEED:
        raise InputError(f"the seed must be from 0 to {MAX_SEED}, not {setup.seed}")
    if setup.map and re.search("[\ud800-\udfff]", setup.map):  # a recording could not hold it
        raise InputError(f"{setup.map}: the path is not in this system's encoding; rename it")
    is_default = setup.difficulty == DEFAULT_DIFFICULTY
    difficulty = mode.default_difficulty if is_default else setup.difficulty
    check_difficulty(mode, difficulty)
    options = {name: option.default for name, option in mode.options.items()}
    for name, value in setup.options.items():
        if name not in mode.options:
            raise InputError(f"{mode.id} has no option {name!r}{suggest(name, mode.options)}")
        options[name] = mode.options[name].checked(name, value)
    if len(setup.overrides) > MAX_OVERRIDES:
        raise InputError(f"a run may have at most {MAX_OVERRIDES:,} overrides")
    overrides = {key: _as_stored(key, value) for key, value in setup.overrides.items()}
    return dataclasses.replace(setup, difficulty=difficulty, options=options, overrides=overrides)


def check_difficulty(mode: Mode, difficulty: str) -> None:
    if difficulty not in mode.difficulties:
        hint = suggest(difficulty, mode.difficulties)
        raise InputError(f"there is no difficulty {difficulty!r}{hint}")


def _as_stored(key: str, value: Any) -> Any:
    """So that a run and its recording read the very same, from a tuple or NumPy's number too."""
    if not isinstance(key, str):
        raise InputError(f'an override is named by text, "SECTION.ID.FIELD", and not by {key!r}')
    try:
        return codec.decode(codec.encode(value), Any)
    except (TypeError, OverflowError, RecursionError) as error:
        raise InputError(f"the override {key}: {error}") from None
