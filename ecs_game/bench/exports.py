"""A benchmark's times as files for other tools: a trace, and a plot of a sweep."""

import json
import math
from typing import Any
from xml.sax.saxutils import escape

from ecs_game.bench.measuring import Samples

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 420, 64, 560, 40, 370
# A key of the result, a label, a colour and a pattern of dashes.
_LINES = (
    ("baseline_tick_ms", "per-entity tick", "#c9393f", "2 3"),
    ("tick_ms", "whole tick", "#2f4d9e", "none"),
    ("physics_step_ms", "physics step", "#357a42", "8 4"),
    ("outside_physics_ms", "all else", "#b0501f", "8 3 2 3"),
)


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


def plot(results: list[dict[str, Any]]) -> bytes:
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

    title = escape(
        f"{results[0]['scenario']}: median ms a tick, on {results[0]['machine']['processor']}"
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" font-size="13">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<text x="{_LEFT}" y="22" font-size="15">{title}</text>',
        f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_BOTTOM + 40}" text-anchor="middle">entities</text>',
    ]
    for ms in (step * 10.0**power for power in range(low, high + 1) for step in (1, 2, 5)):
        if ms <= 10.0**high:
            parts.append(f'<path d="M{_LEFT} {y(ms)}H{_RIGHT}" stroke="#ddd"/>')
            parts.append(f'<text x="{_LEFT - 8}" y="{y(ms) + 4}" text-anchor="end">{ms:g}</text>')
    parts += [
        f'<text x="{x(size)}" y="{_BOTTOM + 20}" text-anchor="middle">{size:,}</text>'
        for size in sizes
    ]
    for number, (key, label, colour, dashes) in enumerate(lines):
        points = [(x(result["enemies"]), y(result[key]["p50"])) for result in results]
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        parts.append(f'<polyline points="{" ".join(f"{a},{b}" for a, b in points)}" {style}/>')
        parts += [f'<circle cx="{a}" cy="{b}" r="3" fill="{colour}"/>' for a, b in points]
        parts.append(f'<path d="M{_RIGHT + 10} {_TOP + 10 + 22 * number}h34" {style}/>')
        parts.append(f'<text x="{_RIGHT + 50}" y="{_TOP + 14 + 22 * number}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"]).encode()
