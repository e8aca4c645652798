"""The names and properties by which games commonly mark walls. docs/map-formats.md lists them."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from ecs_game.content.tiled import MapLayer


class Mark(Enum):
    """What a name or a set of properties says of walls."""

    NONE = auto()
    PASSABLE = auto()
    LIKELY = auto()
    """A name such as "walls", which may be meant for the art alone."""
    BLOCKS = auto()
    COLLISION = auto()
    """It blocks, and is there for nothing else, so it is not drawn."""


_COLLISION = {"collision", "collisions", "collider", "colliders"}
_BLOCKING = _COLLISION | {"collide", "collides", "collidable", "colliding", "impassable"}
_BLOCKING |= {"blocking", "blocked", "blocker", "blockers", "unwalkable"}
_SOLID = {"solid", "solids"}
_LIKELY = {"wall", "walls", "obstacle", "obstacles", "barrier", "barriers", "platform", "platforms"}
_NEGATIONS = {"no", "non", "not", "without"}
_FILLERS = {"layer", "map", "mask", "tile", "tiles", "object", "objects", "shape", "shapes"}
_FILLERS |= {"box", "boxes", "area", "areas", "line", "lines", "is", "has", "can", "ge"}
_PASSABLE = {"walkable", "passable"}
_SENSORS = {"sensor", "trigger"}
_ONE_WAY = {"oneway", "enter", "enterfrom", "exitfrom", "exitto", "continue", "endure"}
_TRUE, _FALSE = ("true", "t", "yes", "1", "1.0", ""), ("false", "f", "no", "0", "0.0")


def name_mark(name: str) -> Mark:
    """Returns what the name or class of a layer, an object or a tile says."""
    words = _words(name)
    if not words:
        return Mark.NONE
    bare = {re.sub("^non?", "", word) for word in words}
    if bare & (_BLOCKING | _SOLID) and (words & _NEGATIONS or not words & (_BLOCKING | _SOLID)):
        return Mark.PASSABLE
    if words <= _COLLISION:
        return Mark.COLLISION
    if words & _BLOCKING or words <= _SOLID:
        return Mark.BLOCKS
    return Mark.LIKELY if words <= _LIKELY | _SOLID else Mark.NONE


def property_mark(properties: dict[str, Any]) -> Mark:
    """Returns BLOCKS for properties such as `collides = true`, and PASSABLE for the opposite."""
    mark = Mark.NONE
    for name, value in properties.items():
        text = str(value).strip().lower() if isinstance(value, str | int | float) else "?"
        words = _words(name)
        if text not in _TRUE + _FALSE or len(words) != 1:
            continue
        if words <= _SENSORS and text in _TRUE:
            return Mark.PASSABLE
        if words <= _PASSABLE | _BLOCKING | _SOLID | {"wall", "obstacle"}:
            if (text in _TRUE) == (words <= _PASSABLE):
                mark = Mark.PASSABLE if mark is Mark.NONE else mark
            else:
                mark = Mark.BLOCKS
    return mark


def is_one_way(properties: dict[str, Any]) -> bool:
    """Returns whether properties say that a shape can be crossed from some sides."""
    return any(
        re.sub("[^a-z]", "", name.lower()) in _ONE_WAY and str(value).lower() not in ("", *_FALSE)
        for name, value in properties.items()
    )


def layer_mark(layer: MapLayer) -> Mark:
    """Returns what a layer's properties say, or else its name, its class or a group's name."""
    marks = (name_mark(name) for name in (layer.name, layer.type, *layer.groups))
    named = next((mark for mark in marks if mark is not Mark.NONE), Mark.NONE)
    stated = property_mark(layer.properties)
    return named if stated is Mark.NONE or (named, stated) == _BOTH_BLOCK else stated


_BOTH_BLOCK = Mark.COLLISION, Mark.BLOCKS


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    """Splits "isSolid", "Collision Layer 2" and "trees_blocking" alike, and drops the fillers."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return frozenset(re.findall(r"[^\W\d_]+", spaced.lower())) - _FILLERS
