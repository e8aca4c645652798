"""Rewrites Tiled's XML (TMX, TSX and TX files) in the shape of its JSON format."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ecs_game.content.tiled import limits
from ecs_game.content.tiled.limits import Budget
from ecs_game.core.errors import InputError

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_FIELDS = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}


def parse_xml(text: str, budget: Budget) -> dict[str, Any]:
    tree = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"is not valid XML: {error}") from None
    root = tree.close()
    return _fields(root, budget) | {"type": root.tag}


def _refuse_declarations(
    name: str, system_id: str | None, public_id: str | None, has_declarations: bool
) -> None:
    # Entities and default attributes can blow a small file up, and both are declared here.
    # The bare DOCTYPE of old maps is harmless: expat fetches nothing.
    if has_declarations:
        raise InputError("declares XML entities or defaults in its DOCTYPE, which is not allowed")


def _fields(element: Element, budget: Budget) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[dict[str, Any]]] = {}
    for child in element:
        match child.tag:
            case "tileset" | "object" if element.tag == "template":
                fields[child.tag] = _fields(child, budget)
            case "tileset" | "object" | "tile":
                lists.setdefault(f"{child.tag}s", []).append(_fields(child, budget))
            case tag if tag in _LAYER_TYPES and element.tag in ("map", "group"):
                layer = _fields(child, budget) | {"type": _LAYER_TYPES[tag]}
                lists.setdefault("layers", []).append(layer)
            case "objectgroup" if element.tag == "tile":
                fields["objectgroup"] = _fields(child, budget)
            case "point" | "ellipse" | "capsule":
                fields[child.tag] = True
            case "text":
                fields["text"] = child.attrib
            case "properties":
                lists.setdefault("properties", []).extend(map(_property, child.findall("property")))
            case "animation":
                lists["animation"] = [frame.attrib for frame in child]
            case "polygon" | "polyline":
                lists[child.tag] = _points(child.get("points", ""), budget)
            case "tileoffset":
                fields["tileoffset"] = child.attrib
            case "image":
                fields |= {
                    new: child.get(old) for old, new in _IMAGE_FIELDS.items() if child.get(old)
                }
            case "data":
                fields |= _data(child)
                lists["chunks"] = [_data(chunk) for chunk in child.findall("chunk")]
    return fields | lists


def _property(element: Element) -> dict[str, Any]:
    value: object
    if element.get("type") in ("class", "list"):
        members = element.findall("properties/property") + element.findall("item")
        value = [_property(member) for member in members]
    else:
        # Text of several lines is the element's content.
        value = element.get("value", element.text or "")
    return element.attrib | {"value": value}


def _points(text: str, budget: Budget) -> list[dict[str, Any]]:
    pairs = text.split(maxsplit=limits.POINTS.most)
    limits.POINTS.check(len(pairs))
    budget.spend(limits.ELEMENTS, len(pairs))  # JSON holds an object for each
    return [{"x": x, "y": y} for x, _, y in (pair.partition(",") for pair in pairs)]


def _data(element: Element) -> dict[str, Any]:
    """The cells of a <data> or <chunk>. One <tile> for each cell becomes CSV."""
    gids = [tile.get("gid", "0") for tile in element.findall("tile")]
    return element.attrib | {"data": ",".join(gids) or element.text or ""}
