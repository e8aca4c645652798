"""A level under construction: solid rock, out of which rooms and passages are carved."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecs_game.games.theseus.dressing import EMBLEM, MONUMENT, RELIC, Block, Ground, chance

Cell = tuple[int, int]


@dataclass(frozen=True)
class Thing:
    type: str
    x: int
    y: int
    properties: dict[str, str] = field(default_factory=dict)


class Plan:
    """Positions are (x, y) in cells. Boxes are left, top, right, bottom, all inclusive."""

    def __init__(self, title: str, tiles: str, width: int, height: int, seed: int) -> None:
        self.title, self.tiles, self.seed = title, tiles, seed
        self.cells = np.full((height, width), Ground.WALL, np.uint8)
        self.things: list[Thing] = []
        self.decals: list[tuple[Block, int, int]] = []
        self._y, self._x = np.indices((height, width), dtype=np.int64)

    def box(
        self,
        left: int,
        top: int,
        right: int,
        bottom: int,
        ground: Ground = Ground.FLOOR,
        cut: int = 0,
    ) -> None:
        """A rectangle, with a square of `cut` cells left out of each corner."""
        self.cells[top + cut : bottom + 1 - cut, left : right + 1] = ground
        self.cells[top : bottom + 1, left + cut : right + 1 - cut] = ground

    def cave(
        self, x: int, y: int, across: float, down: float, ground: Ground = Ground.FLOOR
    ) -> None:
        """A rough oval with these radii. It steps two cells at a time, to keep walls bold."""
        step = 2 if ground in (Ground.FLOOR, Ground.WALL) else 1
        u, v = self._x // step * step + (step - 1) / 2, self._y // step * step + (step - 1) / 2
        rough = chance(self._x // 2, self._y // 2, self.seed) * 0.3
        inside = ((u - x) / across) ** 2 + ((v - y) / down) ** 2 < 0.92 + rough
        # Keep whole 2x2 squares only: a spur of one cell looks like a mistake.
        inside &= np.roll(inside, -1, 0)
        inside &= np.roll(inside, -1, 1)
        inside |= np.roll(inside, 1, 0)
        self.cells[inside | np.roll(inside, 1, 1)] = ground

    def path(self, width: int, *points: Cell, ground: Ground = Ground.FLOOR) -> None:
        """A passage through the points. It carves rock and covers floor, and leaves the rest."""
        open_to = np.isin(self.cells, (Ground.WALL, Ground.FLOOR))
        brush: NDArray[np.bool_] = np.zeros(self.cells.shape, bool)
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = max(abs(x1 - x0), abs(y1 - y0))
            for step in range(steps + 1):
                x, y = x0 + (x1 - x0) * step // steps, y0 + (y1 - y0) * step // steps
                left, top = x - width // 2, y - width // 2
                brush[top : top + width, left : left + width] = True
        self.cells[brush & open_to] = ground

    def columns(self, *tops: Cell) -> None:
        for x, y in tops:
            self.box(x, y, x, y + 1, Ground.WALL)

    def monuments(self, *corners: Cell, kind: int = 0) -> None:
        """Either of the tile set's two, as `kind` is 0 or 1."""
        block = MONUMENT._replace(left=MONUMENT.left + 2 * kind, width=2)
        for x, y in corners:
            self.box(x, y, x + 1, y + 1, Ground.OBSTACLE)
            self.decals.append((block, x, y))

    def obstacles(self, *cells: Cell) -> None:
        for x, y in cells:
            self.cells[y, x] = Ground.OBSTACLE

    def emblem(self, x: int, y: int) -> None:
        self.decals.append((EMBLEM, x - 2, y - 2))

    def relics(self, *corners: Cell) -> None:
        self.decals += [(RELIC, x, y) for x, y in corners]

    def put(self, kind: str, *cells: Cell) -> None:
        self.things += [Thing(kind, x, y) for x, y in cells]

    def sign(self, x: int, y: int, text: str) -> None:
        self.things.append(Thing("sign", x, y, {"Sign.text": text}))

    def shrine(self, x: int, y: int, spirit: str) -> None:
        self.things.append(Thing("shrine", x, y, {"Shrine.spirit": f"theseus:spirit_{spirit}"}))

    def gate(self, kind: str, x: int, top: int, bottom: int) -> None:
        self.put(kind, *((x, y) for y in range(top, bottom + 1)))
