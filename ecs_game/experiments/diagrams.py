"""A picture of what an agent can see. Unlike the game's own frame, it needs no display."""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ecs_game.core.world import World
from ecs_game.experiments.observations import Observer, cells_of
from ecs_game.features.tiles.terrain import LOW, OPEN, TILE, WALL

SIDE = 576  # px; video encoders want a multiple of 16

_GROUND = {OPEN: (24, 22, 34), LOW: (40, 66, 104), WALL: (88, 86, 104)}
_LAYERS = ("#e4572e", "#f5d547", "#3fc1a5", "#56b4e9", "#cc79a7", "#a6d96a")
_TAIL = 0.1  # seconds of a thing's motion


def draw_diagram(world: World, observer: Observer) -> NDArray[np.uint8]:
    (x, y), sight = observer.centre(world), observer.adapter.sight
    scale, corner = SIDE / (2 * sight), np.array((x - sight, y - sight))
    image = Image.fromarray(_ground(world, corner, scale))
    pen = ImageDraw.Draw(image)
    for things, colour in zip(observer.layers(world), cycle(_LAYERS)):
        places = (things[:, :2] - corner) * scale
        tails = places - things[:, 2:] * _TAIL * scale
        shown = ((places >= 0) & (places < SIDE) & (np.abs(tails) < 10 * SIDE)).all(axis=1)
        for place, tail in zip(places[shown].tolist(), tails[shown].tolist(), strict=True):
            pen.line((*place, *tail), colour)
            pen.circle(place, 4, colour)
    pen.circle((SIDE / 2, SIDE / 2), 6, "white", "black")
    pen.rectangle((0, 0, SIDE, 19), "black")
    left = 6.0
    for name, colour in zip(observer.adapter.layers, cycle(_LAYERS)):
        pen.text((left, 4), name, colour)
        left += pen.textlength(name) + 14
    pen.text((SIDE - 6, 4), f"tick {world.tick:,}", "white", anchor="ra")
    return np.array(image)


def _ground(world: World, corner: NDArray[np.float64], scale: float) -> NDArray[np.uint8]:
    cells = cells_of(world)
    bordered = np.pad(cells, 1, constant_values=WALL if cells.size else OPEN)
    columns, lines = ((corner[:, None] + np.arange(SIDE) / scale) // TILE).astype(int) + 1
    seen = bordered.take(lines, 0, mode="clip").take(columns, 1, mode="clip")
    colours = np.array([_GROUND[kind] for kind in sorted(_GROUND)])
    return np.array(colours.take(seen, 0, mode="clip"), np.uint8)
