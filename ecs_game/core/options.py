"""The choices that a mode offers before a run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

from ecs_game.core.errors import InputError, UsageError, suggest

OptionValue = int | float | str

_MAX_STEPS = 10_000


@dataclass(frozen=True)
class FloatRange:
    """Every number from `low` to `high`, both included, as the `choices` of an `Option`."""

    low: float
    high: float
    default: float | None = None
    """`low`, if it is not given."""
    step: float | None = None
    """Between the values that a menu offers; by default a twentieth of the range."""

    def __post_init__(self) -> None:
        default = self.low if self.default is None else self.default
        if not (-math.inf < self.low <= default <= self.high < math.inf and self.low < self.high):
            raise UsageError("a FloatRange needs finite ends, low first, and a default between")
        if self.step is not None and not self.step >= (self.high - self.low) / _MAX_STEPS:
            raise UsageError(f"a FloatRange may have at most {_MAX_STEPS:,} steps")


@dataclass(frozen=True, kw_only=True)
class Option:
    """A choice that a mode offers before a run. `World.option` returns its value."""

    label: str
    """Its name in the menu."""
    choices: range | tuple[str, ...] | tuple[float, ...] | FloatRange
    """Whole numbers, a few words or numbers, or a `FloatRange`. The first is the default."""
    hint: str = ""
    """A line of help in the menu."""
    practice: bool = False
    """Any value but the default starts a practice run, which leaves the mode's save alone."""

    @property
    def default(self) -> OptionValue:
        """The value in a run that gives none."""
        choices = self.choices
        if isinstance(choices, FloatRange):
            return float(choices.low if choices.default is None else choices.default)
        return choices[0]

    def menu_values(self) -> Sequence[OptionValue]:
        """Engine only."""
        span = self.choices
        if not isinstance(span, FloatRange):
            return span
        step = span.step or (span.high - span.low) / 20
        steps = range(math.ceil((span.high - span.low) / step))
        values = {float(f"{round(span.low / step + each, 9) * step:.12g}") for each in steps}
        inside = {value for value in values if span.low < value < span.high}
        return sorted({float(span.low), *inside, float(span.high), float(self.default)})

    def checked(self, name: str, value: object) -> OptionValue:
        """Engine only. The value in its proper type. Raises InputError if it is not a choice."""
        choices = self.choices
        if isinstance(choices, FloatRange):
            if isinstance(value, Real) and choices.low <= float(value) <= choices.high:
                return float(value)
            wanted = f"a number from {choices.low:g} to {choices.high:g}"
        elif isinstance(choices, range):
            if isinstance(value, Integral) and int(value) in choices:
                return int(value)
            wanted = f"a whole number from {choices[0]} to {choices[-1]}"
        elif value in choices:
            return choices[choices.index(value)]
        else:
            hint = suggest(str(value), map(str, choices))
            raise InputError(f"the option {name} cannot be {value!r}{hint}")
        raise InputError(f"the option {name} must be {wanted}, not {value!r}")
