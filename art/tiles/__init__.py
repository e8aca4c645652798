"""The tile sets."""

from pathlib import Path

from PIL import Image

from art.tiles import depths, hall, nest, scales
from art.tiles.paint import RGBA
from art.tiles.sheet import paint_sheet
from art.tiles.tsx import tileset_xml

SHEETS = {
    "nest": lambda: paint_sheet(nest.theme()),
    "scales": lambda: paint_sheet(scales.theme()),
    "hall": lambda: paint_sheet(hall.theme()),
    "foundry": depths.foundry,
    "styx": depths.styx,
}


def build(root: Path) -> None:
    """Write each tile set's image and its Tiled file under the project root."""
    images, maps = root / "resources" / "theseus" / "tiles", root / "maps" / "theseus"
    for folder in (images, maps):
        folder.mkdir(parents=True, exist_ok=True)
    for name, paint in SHEETS.items():
        Image.fromarray(RGBA[paint()]).save(images / f"{name}.png", optimize=True)
        (maps / f"{name}.tsx").write_bytes(tileset_xml(name))
