"""Dress a plan and write it as a Tiled map."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import NDArray

from art.plans.plan import Plan, Thing
from art.tiles.paint import TILE
from ecs_game.games.theseus.dressing import FACE, Ground, dress

_TORCH_SPACING = 9


def map_xml(plan: Plan) -> bytes:
    layers = dress(plan.cells, plan.seed)
    for thing in plan.things:
        if plan.cells[thing.y, thing.x] in (Ground.FLOOR, Ground.PAVED):
            layers["props"][thing.y, thing.x] = 0
    for block, left, top in plan.decals:
        y, x = np.indices((block.height, block.width), dtype=np.int64)
        layers["props"][top + y, left + x] = block.gid(x, y)
    things = plan.things + _torches(layers)

    height, width = plan.cells.shape
    size = {"width": str(width), "height": str(height)}
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    root.attrib |= size | {"tilewidth": str(TILE), "tileheight": str(TILE), "infinite": "0"}
    root.attrib |= {"nextlayerid": str(len(layers) + 2), "nextobjectid": str(len(things) + 1)}
    _add_properties(root, {"title": plan.title})
    SubElement(root, "tileset", firstgid="1", source=f"{plan.tiles}.tsx")
    for number, (name, gids) in enumerate(layers.items(), 1):
        layer = SubElement(root, "layer", {"id": str(number), "name": name} | size)
        rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        SubElement(layer, "data", encoding="csv").text = f"\n{rows}\n"
    group = SubElement(root, "objectgroup", id=str(len(layers) + 1), name="things")
    for number, thing in enumerate(things, 1):
        point = SubElement(group, "object", id=str(number), type=thing.type)
        point.set("x", str(thing.x * TILE + TILE // 2))
        point.set("y", str(thing.y * TILE + TILE // 2))
        _add_properties(point, thing.properties)
        SubElement(point, "point")
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _add_properties(parent: Element, properties: dict[str, str]) -> None:
    if properties:
        group = SubElement(parent, "properties")
        for name, value in properties.items():
            SubElement(group, "property", name=name, value=value)


def _torches(layers: dict[str, NDArray[np.uint32]]) -> list[Thing]:
    """Spread along the tall wall faces, in the bays that have no mural."""
    feet = np.isin(layers["walls"], FACE.gid(np.arange(8), 1)) & (layers["props"] == 0)
    torches: list[Thing] = []
    for y, x in np.argwhere(feet).tolist():
        crowded = any(abs(x - t.x) < _TORCH_SPACING and abs(y - t.y) < 5 for t in torches)
        if x % 5 in (2, 3) and not crowded:
            torches.append(Thing("torch", x, y))
    return torches
