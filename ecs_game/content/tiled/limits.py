"""Bounds on the work that one map can ask for, since maps come from strangers."""

from collections import Counter
from typing import NamedTuple

from ecs_game.core.errors import InputError


class Limit(NamedTuple):
    most: int
    unit: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.error()

    def error(self) -> InputError:
        return InputError(f"exceeds the limit of {self.most:,} {self.unit}")


SIDE = Limit(4096, "cells on a side")
AREA = Limit(2048 * 2048, "cells in a layer")
NESTING = Limit(32, "levels of nesting")
TILES = Limit(65_536, "different tiles in use")

# These count a map together with its tile sets and templates.
FILES = Limit(1024, "files")
TEXT = Limit(16 * 2**20, "bytes of text")
IMAGE_BYTES = Limit(512 * 2**20, "bytes of images")
ELEMENTS = Limit(300_000, "XML tags or JSON lists and objects")
ATTRIBUTES = Limit(500_000, "XML attributes")
LAYERS = Limit(256, "layers")
CHUNKS = Limit(65_536, "chunks")
CELLS = Limit(4096 * 4096, "cells in all layers")
OBJECTS = Limit(50_000, "objects")
SHAPES = Limit(50_000, "collision shapes in tiles")
# These are counted at each use of a template or tile, or a small file could multiply a large one.
POINTS = Limit(200_000, "polygon points")
FRAMES = Limit(200_000, "animation frames")
PROPERTIES = Limit(200_000, "properties")

# These bound the work of turning collision shapes into walls.
PLACED_SHAPES = Limit(100_000, "collision shapes to turn into walls")
OUTLINE = Limit(2**20, "cells along the outlines of collision shapes")
COVERED = Limit(2**26, "cells under collision shapes")
COLLIDER_EDGES = Limit(2**19, "edges of solid tiles and shapes to turn into colliders")


class Budget:
    """What one map has used so far. Spend before the work, so that a refusal costs nothing."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int = 1) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit])
