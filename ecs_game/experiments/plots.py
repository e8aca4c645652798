"""A sweep's summary as an SVG picture: a panel for each figure, a line for each combination."""

import math
import re
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from ecs_game.experiments.plans import as_text
from ecs_game.experiments.summaries import Estimate

# All in px.
_PANEL, _GAP, _LINE, _LETTER, _MARGIN = 220, 36, 20, 7.4, 16
_PANELS_ACROSS = 3
_MAX_LABEL = 60  # characters
_COLOUR = "#2f4d9e"


def plot_summary(title: str, estimates: Sequence[Estimate]) -> bytes:
    figures: dict[str, dict[str, Estimate]] = {}
    for estimate in estimates:
        label = ", ".join(map(as_text, estimate.varied.values())) or "all runs"
        figures.setdefault(estimate.figure, {})[label] = estimate
    labels = list(dict.fromkeys(label for lines in figures.values() for label in lines))
    names = ", ".join(estimates[0].varied) if estimates else ""
    caption = "Means and 95% confidence intervals" + (f", by {names}" if names else "")
    left = round(2 * _MARGIN + _LETTER * min(_MAX_LABEL, max(map(len, labels), default=0)))
    panel_height = _LINE * (len(labels) + 3) + _MARGIN
    width = left + min(len(figures), _PANELS_ACROSS) * (_PANEL + _GAP)
    width = max(width, round(2 * _MARGIN + _LETTER * max(len(caption), len(title))))
    height = 64 + math.ceil(len(figures) / _PANELS_ACROSS) * panel_height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(title, _MARGIN, 26, 'font-size="15"'),
        _text(caption, _MARGIN, 46, 'fill="#555"'),
    ]
    for number, (figure, lines) in enumerate(figures.items()):
        band, place = divmod(number, _PANELS_ACROSS)
        top = 64 + band * panel_height + _LINE
        if place == 0:
            for line, label in enumerate(labels, 1):
                y = top + line * _LINE + 4
                parts.append(_text(label[:_MAX_LABEL], left - _MARGIN, y, 'text-anchor="end"'))
        shown = [lines.get(label) for label in labels]
        parts += _panel(figure, shown, left + place * (_PANEL + _GAP), top)
    return "\n".join([*parts, "</svg>\n"]).encode(errors="replace")


def round_step(least: float) -> float:
    """The first of 1, 2 or 5 times a power of ten that is no less."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def _panel(figure: str, lines: list[Estimate | None], left: int, top: int) -> Iterator[str]:
    ends = [end for e in lines if e for end in (e.low, e.mean, e.high) if end is not None]
    spread = max(max(ends) - min(ends), abs(max(ends)) / 1000)
    step = round_step(max(spread, 1e-100) / 3 if spread else 1)
    first = math.floor(min(ends) / step)
    last = max(math.ceil(max(ends) / step), first + 1)
    bottom = top + (len(lines) + 0.6) * _LINE

    def x(value: float) -> float:
        return round(left + (value / step - first) / (last - first) * _PANEL, 1)

    yield _text(figure[:32], left, top, 'font-weight="bold"')
    for mark in (step * each for each in range(first, last + 1)):
        yield f'<path d="M{x(mark)} {top + 8}V{bottom}" stroke="#ddd"/>'
        yield _text(f"{mark:,g}", x(mark), bottom + 14, 'text-anchor="middle" fill="#555"')
    for line, each in enumerate(lines, 1):
        y = top + line * _LINE
        if each and each.low is not None and each.high is not None:
            whiskers = f"M{x(each.low)} {y - 4}v8v-4H{x(each.high)}v-4v8"
            yield f'<path d="{whiskers}" fill="none" stroke="{_COLOUR}" stroke-width="1.5"/>'
        if each:
            yield f'<circle cx="{x(each.mean)}" cy="{y}" r="3.5" fill="{_COLOUR}"/>'


def _text(text: str, x: float, y: float, style: str) -> str:
    printable = re.sub(r"[\x00-\x1f]", " ", text)  # XML cannot hold these
    return f'<text x="{x}" y="{y}" {style}>{escape(printable)}</text>'
