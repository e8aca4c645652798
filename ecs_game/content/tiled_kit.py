"""What a mapper needs in Tiled: a project with the object types, the tile sets, and a first map."""

import dataclasses
import json
import re
from pathlib import Path
from typing import Any

from ecs_game.content.shipped import shipped_folder
from ecs_game.core.catalog import Catalog, Prototype

PROJECT = "daedalus.tiled-project"

_GAME = "theseus"
_FIRST_MAP = "arena.tmx"
_COLOURS = {  # an object with one of these components is worth placing; the first decides
    "Start": "#ff5cdb6b",
    "Boss": "#ffc9393f",
    "AI": "#fff0705f",
    "PowerUp": "#ff4585d6",
    "Chest": "#fff9b840",
    **dict.fromkeys(("Sign", "Gate", "Exit", "Shrine", "Tile"), "#ff9aa1b5"),
    "Light": "#ffffe98a",
}
_OFFERED = (
    "Sign.text",
    "Chest.loot",
    "Shrine.spirit",
    "Boss.title",
    "Health.maximum",
    "Light.radius",
)


def tiled_project(catalog: Catalog) -> str:
    """The text of a project file. Tiled writes a property into a map only once it is changed."""
    classes = [_class(name, "tile", "#ff535470", []) for name in ("wall", "low")]
    for id, prototype in sorted(catalog.all(Prototype).items()):
        parts = {type(part).__name__: part for part in prototype.components}
        colour = next((colour for name, colour in _COLOURS.items() if name in parts), None)
        if colour and "Player" not in parts:
            members = [
                {"name": name, "type": "string" if isinstance(value, str) else "float"}
                | {"value": value}
                for part_name, part in parts.items()
                for field, value in dataclasses.asdict(part).items()
                if (name := f"{part_name}.{field}") in _OFFERED
            ]
            classes.append(_class(id.removeprefix(f"{_GAME}:"), "object", colour, members))
    project = {
        "automappingRulesFile": "",
        "commands": [],
        "compatibilityVersion": 1100,
        "extensionsPath": "extensions",
        "folders": ["."],
        "propertyTypes": [{"id": number} | each for number, each in enumerate(classes, 1)],
    }
    return json.dumps(project, indent=1, sort_keys=True) + "\n"


def kit_files(catalog: Catalog, first_map: Path) -> dict[Path, bytes]:
    """A map and all that it links to, so that its folder can go anywhere."""
    source, folder = shipped_folder(f"maps/{_GAME}"), first_map.parent
    text = (source / _FIRST_MAP).read_text("utf-8")
    text = text.replace('source="', 'source="tiles/')
    text = re.sub(r'(name="title" value=)"[^"]*"', r'\1"A New Map"', text)
    files = {first_map: text.encode(), folder / PROJECT: tiled_project(catalog).encode()}
    for tile_set in sorted(source.glob("*.tsx")):
        text = tile_set.read_text("utf-8")
        for link in re.findall(r'<image source="([^"]+)"', text):
            files[folder / "tiles" / Path(link).name] = (source / link).read_bytes()
            text = text.replace(link, Path(link).name)
        files[folder / "tiles" / tile_set.name] = text.encode()
    return files


def _class(name: str, use: str, colour: str, members: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "name": name,
        "type": "class",
        "useAs": [use],
        "color": colour,
        "drawFill": True,
        "members": members,
    }
