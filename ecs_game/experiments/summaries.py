"""The means of a sweep's figures, with their 95% confidence intervals."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ecs_game.experiments.plans import LAST_COLUMNS, Row, as_text

_Z = statistics.NormalDist().inv_cdf(0.975)
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}  # by degrees of freedom
_MAX_ITEMS = 16  # of a list or table in the stats, for each to count as a figure
_LARGEST = 1e150  # whose square a float still holds
_ENDINGS = ("won", "lost", "finished")


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """The mean of one figure over the seeds of one combination, and its 95% confidence interval.

    The interval is Student's for a number, and Wilson's for a share, such as that of runs won.
    """

    varied: dict[str, Any]
    """The combination: a value for each varied name."""
    figure: str
    """An outcome such as "won", "ticks", or a stat. A list's items are "points.1" and so on."""
    runs: int
    """Those that gave the figure. A run that failed gives none."""
    mean: float
    low: float | None
    """None if there is only one number."""
    high: float | None


def summarise(rows: Iterable[Row], varied: Sequence[str]) -> list[Estimate]:
    good = [row for row in rows if not row.get("error")]
    endings = [ending for ending in _ENDINGS if any(row["outcome"] == ending for row in good)]
    others = ("seed", *varied, *LAST_COLUMNS)
    combinations: dict[tuple[str, ...], dict[str, Any]] = {}
    samples: dict[str, dict[tuple[str, ...], list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in good:
        key = tuple(as_text(row[name]) for name in varied)
        combinations.setdefault(key, {name: row[name] for name in varied})
        stats = {name: value for name, value in row.items() if name not in others}
        shares = {ending: row["outcome"] == ending for ending in endings if ending not in stats}
        for figure, number in _numbers(shares | stats):
            if abs(number) < _LARGEST:
                samples[figure][key].append(number)
    return [
        _estimate(combination, figure, by_key[key])
        for figure, by_key in samples.items()
        for key, combination in combinations.items()
        if key in by_key
    ]


def _numbers(stats: Row) -> Iterator[tuple[str, float]]:
    for name, value in stats.items():
        items = dict(enumerate(value, 1)) if isinstance(value, list) else value
        if isinstance(value, int | float):
            yield name, value
        elif isinstance(items, dict) and len(items) <= _MAX_ITEMS:
            numbers = ((key, each) for key, each in items.items() if isinstance(each, int | float))
            yield from ((f"{name}.{key}", number) for key, number in numbers)


def _estimate(varied: dict[str, Any], figure: str, values: list[float]) -> Estimate:
    count, mean = len(values), statistics.fmean(values)
    low = high = None
    if all(isinstance(value, bool) for value in values):
        pull = _Z**2 / count
        spread = _Z * math.sqrt((mean * (1 - mean) + pull / 4) / count)
        low = max(0.0, (mean + pull / 2 - spread) / (1 + pull)) if mean > 0 else 0.0
        high = min(1.0, (mean + pull / 2 + spread) / (1 + pull)) if mean < 1 else 1.0
    elif count > 1:
        spread = _student(count - 1) * statistics.stdev(map(float, values)) / math.sqrt(count)
        low, high = mean - spread, mean + spread
    return Estimate(varied=varied, figure=figure, runs=count, mean=mean, low=low, high=high)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Fisher's expansion is within 0.001 from 5 on."""
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    series: float = z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return _SMALL_T.get(freedom, series)
