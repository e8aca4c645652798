"""The parts of Tiled's JSON format that the engine reads, under Tiled's own field names.

XML files are first rewritten in this shape, so both formats share every later step.
"""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from ecs_game.core.errors import InputError

T = TypeVar("T")

Gid = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
Size = Annotated[int, Meta(ge=1, le=2**31)]
CellPosition = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Real = Annotated[float, Meta(ge=-1e12, le=1e12)]  # the bounds also keep out NaN


class Property(Struct):
    name: str = ""
    type: str = ""
    value: Any = ""


# Before Tiled 1.2, JSON files held properties as one object.
Properties = list[Property] | dict[str, Any]


class Point(Struct):
    x: Real = 0.0
    y: Real = 0.0


class Object(Struct):
    """A field is None where the file leaves it to the template."""

    id: Count = 0
    x: Real = 0.0
    y: Real = 0.0
    template: str = ""
    name: str | None = None
    type: str | None = None
    class_: str | None = field(default=None, name="class")  # `type`, as Tiled 1.9 spells it
    gid: Gid | None = None
    width: Real | None = None
    height: Real | None = None
    rotation: Real | None = None
    visible: bool | None = None
    opacity: Real | None = None
    point: bool | None = None
    ellipse: bool | None = None
    capsule: bool | None = None
    text: dict[str, Any] | None = None
    polygon: list[Point] | None = None
    polyline: list[Point] | None = None
    properties: Properties = []


class Chunk(Struct):
    x: CellPosition
    y: CellPosition
    width: Count
    height: Count
    data: list[Gid] | str


class Layer(Struct):
    type: str
    name: str = ""
    class_: str = field(default="", name="class")
    visible: bool = True
    opacity: Real = 1.0
    offsetx: Real = 0.0
    offsety: Real = 0.0
    parallaxx: Real = 1.0
    parallaxy: Real = 1.0
    tintcolor: str = ""
    mode: str = "normal"
    x: Real = 0.0
    y: Real = 0.0
    width: Count = 0
    height: Count = 0
    encoding: str = "csv"
    compression: str = ""
    data: list[Gid] | str = ""
    chunks: list[Chunk] = []
    objects: list[Object] = []
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = []
    properties: Properties = []


class Frame(Struct):
    tileid: Count
    duration: Count


class Shapes(Struct):
    objects: list[Object] = []


class Tile(Struct):
    id: Count = 0
    type: str = ""
    class_: str = field(default="", name="class")
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []
    objectgroup: Shapes | None = None
    properties: Properties = []


class Tileset(Struct):
    """A tile set, or only `firstgid` and the `source` file that holds the rest."""

    firstgid: Size = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str = ""
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tileoffset: Point = field(default_factory=Point)
    # Before Tiled 1.2, JSON files keyed tiles by id, and kept their properties apart.
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, dict[str, Any]] = {}


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class Map(Struct):
    width: Count
    height: Count
    tilewidth: Size
    tileheight: Size
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    backgroundcolor: str = ""
    parallaxoriginx: Real = 0.0
    parallaxoriginy: Real = 0.0
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
    properties: Properties = []


def convert(value: object, shape: type[T]) -> T:
    """Checks `value` against a shape, reading numbers and booleans from XML's strings."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`", "").partition(" - at $")
        # Every XML value starts as a string, so "got str" would mislead.
        cause = cause.removesuffix(", got str").replace("Object missing", "Missing")
        cause = cause[0].lower() + cause[1:]
        raise InputError(f"{place.lstrip('.')}: {cause}" if place else cause) from None
