"""A benchmark's times as files for other tools: a trace, and plots of a run and of a sweep."""

import json
import math
from typing import Any
from xml.sax.saxutils import escape

import numpy as np

from ecs_game.bench.measuring import Samples
from ecs_game.experiments.plots import round_step

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 760, 420, 64, 560, 40, 370
# A key of the result, a label, a colour and a pattern of dashes.
_LINES = (
    ("baseline_tick_ms", "per-entity tick", "#c9393f", "2 3"),
    ("tick_ms", "whole tick", "#2f4d9e", "none"),
    ("physics_step_ms", "physics step", "#357a42", "8 4"),
    ("outside_physics_ms", "all else", "#b0501f", "8 3 2 3"),
)
# Neighbours differ in lightness too. The last is for all the systems that are not named.
_BANDS = ("#2f4d9e", "#e69f00", "#357a42", "#56b4e9", "#b0501f", "#cc79a7", "#5b3a8c", "#bbbbbb")


def trace(samples: Samples) -> bytes:
    """In the Trace Event format, which Perfetto opens. Ticks are laid end to end."""
    events: list[dict[str, Any]] = []

    def add(name: str, start: int, end: int) -> None:
        events.append(
            {"name": name, "ph": "X", "pid": 1, "tid": 1, "ts": start, "dur": end - start}
        )

    now = 0  # whole microseconds, so that rounding cannot make a system stick out of its tick
    for index, seconds in enumerate(samples.ticks):
        within, end = now, now + math.ceil(seconds * 1e6)
        add("tick", now, end)
        for name, times in samples.systems.items():
            start, within = within, min(end, within + int(times[index] * 1e6))
            add(name, start, within)
        now = end
    return json.dumps({"traceEvents": events, "displayTimeUnit": "ms"}).encode()


def plot_sweep(results: list[dict[str, Any]]) -> bytes:
    """An SVG of the median times against the size, on logarithmic axes."""
    lines = [
        line for line in _LINES if all(result.get(line[0], {}).get("p50") for result in results)
    ]
    if not any(key == "physics_step_ms" for key, *_ in lines):
        lines = [line for line in lines if line[0] != "outside_physics_ms"]
    sizes = [result["enemies"] for result in results]
    times = [result[key]["p50"] for result in results for key, *_ in lines]
    low, high = math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 1

    def x(size: float) -> float:
        share = math.log(size / min(sizes)) / (math.log(max(sizes) / min(sizes)) or 1)
        return round(_LEFT + 16 + share * (_RIGHT - _LEFT - 32), 1)

    def y(ms: float) -> float:
        return round(_BOTTOM - (math.log10(ms) - low) / (high - low) * (_BOTTOM - _TOP), 1)

    parts = _frame(results[0], "median ms a tick", "entities")
    marks = (step * 10.0**power for power in range(low, high + 1) for step in (1, 2, 5))
    parts += [_level(ms, y(ms)) for ms in marks if ms <= 10.0**high]
    parts += [_mark(size, x(size)) for size in sizes]
    for number, (key, label, colour, dashes) in enumerate(lines):
        points = [(x(result["enemies"]), y(result[key]["p50"])) for result in results]
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        parts.append(f'<polyline points="{" ".join(f"{a},{b}" for a, b in points)}" {style}/>')
        parts += [f'<circle cx="{a}" cy="{b}" r="3" fill="{colour}"/>' for a, b in points]
        parts.append(f'<path d="M{_RIGHT + 10} {_TOP + 10 + 22 * number}h34" {style}/>')
        parts.append(f'<text x="{_RIGHT + 50}" y="{_TOP + 14 + 22 * number}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"]).encode()


def plot_run(result: dict[str, Any], samples: Samples) -> bytes:
    """An SVG of every tick, with the times of the costliest systems stacked."""
    ticks = np.array(samples.ticks) * 1000
    costliest = sorted(samples.systems, key=lambda name: -sum(samples.systems[name]))
    bands = {name: np.array(samples.systems[name]) * 1000 for name in costliest[: len(_BANDS) - 1]}
    colours = [*_BANDS[: len(bands)], _BANDS[-1]]
    bands["all else"] = np.maximum(ticks - sum(bands.values()), 0)
    # Where ticks outnumber pixels, each pixel shows its slowest, so that no spike is lost.
    groups = np.array_split(np.arange(len(ticks)), min(len(ticks), _RIGHT - _LEFT))
    shown = [group[ticks[group].argmax()] for group in groups]
    edges = np.linspace(_LEFT, _RIGHT, len(shown) + 1).round(1)
    step = round_step(ticks.max() / 6)
    levels = np.arange(math.floor(ticks.max() / step) + 2) * step

    def y(ms: Any) -> Any:
        return np.round(_BOTTOM - ms / levels[-1] * (_BOTTOM - _TOP), 1)

    parts = _frame(result, "ms in each tick, by system", "tick")
    parts += [_level(ms, y(ms)) for ms in levels]
    for tick in range(0, len(ticks) + 1, max(1, round(round_step(len(ticks) / 6)))):
        parts.append(_mark(tick, round(_LEFT + tick / len(ticks) * (_RIGHT - _LEFT), 1)))
    tops = np.cumsum([times[shown] for times in bands.values()], axis=0)
    layers = list(zip(bands, tops, colours, strict=True))
    for number, (name, top, colour) in enumerate(reversed(layers)):
        steps = "".join(f"V{level}H{edge}" for level, edge in zip(y(top), edges[1:], strict=True))
        parts.append(f'<path d="M{_LEFT} {_BOTTOM}{steps}V{_BOTTOM}Z" fill="{colour}"/>')
        at, label = _TOP + 22 * number, escape(name.rpartition(":")[2])
        parts.append(f'<path d="M{_RIGHT + 12} {at}h14v14h-14Z" fill="{colour}"/>')
        parts.append(f'<text x="{_RIGHT + 32}" y="{at + 12}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"]).encode()


def _frame(result: dict[str, Any], what: str, across: str) -> list[str]:
    title = escape(f"{result['scenario']}: {what}, on {result['machine']['processor']}")
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" font-size="13">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<text x="{_LEFT}" y="22" font-size="15">{title}</text>',
        f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_BOTTOM + 40}" text-anchor="middle">{across}</text>',
    ]


def _level(ms: float, y: float) -> str:
    return (
        f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>'
        f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{ms:g}</text>'
    )


def _mark(number: int, x: float) -> str:
    return f'<text x="{x}" y="{_BOTTOM + 20}" text-anchor="middle">{number:,}</text>'
