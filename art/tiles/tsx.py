"""Describe a tile sheet to Tiled."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from art.tiles.paint import TILE
from ecs_game.games.theseus import dressing as layout

_TYPES = {
    "wall": (layout.FACE, layout.PARAPET, layout.TOP, layout.INNER, layout.COLUMN),
    "low": (layout.POOL, layout.OPEN_POOL, layout.OBSTACLE, layout.MONUMENT),
}


def tileset_xml(name: str) -> bytes:
    root = Element("tileset", version="1.10", name=name, tilewidth=str(TILE), tileheight=str(TILE))
    root.set("tilecount", str(layout.COLUMNS * layout.ROWS))
    root.set("columns", str(layout.COLUMNS))
    image = SubElement(root, "image", source=f"../../resources/theseus/tiles/{name}.png")
    image.set("width", str(layout.COLUMNS * TILE))
    image.set("height", str(layout.ROWS * TILE))

    tiles: dict[int, Element] = {}

    def tile(block: layout.Block, x: int, y: int) -> Element:
        number = int(block.gid(x, y)) - 1
        return tiles.setdefault(number, Element("tile", id=str(number)))

    for kind, blocks in _TYPES.items():
        for block in blocks:
            for cell in range(block.width * block.height):
                tile(block, cell % block.width, cell // block.width).set("type", kind)
    for block in (layout.POOL, layout.OPEN_POOL, layout.GLINT):
        for x in range(block.width):
            # Glints rest for different times, or the whole room would blink at once.
            times = (1100 + 700 * x, 140, 180, 140) if block is layout.GLINT else (280,) * 4
            animation = SubElement(tile(block, x, 0), "animation")
            for frame, time in enumerate(times):
                number = int(block.gid(x, frame)) - 1
                SubElement(animation, "frame", tileid=str(number), duration=str(time))
    root.extend(tiles[number] for number in sorted(tiles))
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
