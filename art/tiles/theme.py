"""What a tile set has to supply."""

from collections.abc import Callable
from dataclasses import dataclass

from art.tiles.paint import Field, Ints, Picture


@dataclass(frozen=True)
class Patch:
    """A cell and its eight neighbours, 48 px square. Only the middle of a painting is kept."""

    depth: Ints
    """Px from the edge of the region, with square corners; negative outside it."""
    round_depth: Field
    """The same with rounded corners. It holds only near the edge."""
    x: Ints
    y: Ints
    """Position in a pattern that repeats every 32 px."""


@dataclass(frozen=True)
class Theme:
    floor: Picture
    paving: Picture
    """Both are seamless and 128 px square."""
    tall_face: Picture
    short_face: Picture
    """Both are 128 px wide."""
    top: Callable[[Patch], Picture]
    trim: Callable[[Patch], Picture]
    growth: Callable[[Patch], Picture]
    pool: Callable[[Patch, int], Picture]
    ripples: list[Picture]
    """Four frames, drawn on open water."""
    glints: list[Picture]
    """Four frames."""
    litter: list[Picture]
    clutter: list[Picture]
    sprouts: list[Picture]
    obstacles: list[Picture]
    monuments: list[Picture]
    columns: list[Picture]
    pilasters: list[Picture]
    murals: list[Picture]
    emblem: Picture
    relic: Picture
