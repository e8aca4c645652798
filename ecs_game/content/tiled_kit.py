"""What a mapper needs in Tiled: a project with the object types, the tile sets, and a first map."""

import dataclasses
import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from ecs_game.content.files import read_bytes, read_text
from ecs_game.content.images import MAX_IMAGE_BYTES
from ecs_game.content.maps import confined_to_owner
from ecs_game.content.tiled import limits
from ecs_game.content.tiled.documents import linked_path
from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog, Prototype
from ecs_game.core.errors import InputError
from ecs_game.features.levels.map_kit import MapKit

PROJECT = "daedalus.tiled-project"

_LINKED_FOLDER = "tiles"
_LINK = re.compile(r'\b(source|template)="([^"]+)"')
_LINKING_FILES = (".tsx", ".tx")
_PROPERTY_TYPES: dict[type, str] = {str: "string", bool: "bool"}


def map_kits(catalog: Catalog) -> dict[str, MapKit]:
    """Returns the first kit of each game that has one, by namespace, in the order of loading."""
    kits: dict[str, MapKit] = {}
    for id, kit in catalog.all(MapKit).items():
        kits.setdefault(id.partition(":")[0], kit)
    return kits


def tiled_project(catalog: Catalog, game: str) -> str:
    """The text of a project file. Tiled writes a property into a map only once it is changed."""
    kit = map_kits(catalog)[game]
    classes = [_class(name, "tile", "#ff535470", []) for name in ("wall", "low")]
    for id, prototype in sorted(catalog.all(Prototype).items()):
        parts = {type(part).__name__: part for part in prototype.components}
        colour = next((colour for name, colour in kit.colours.items() if name in parts), None)
        if colour and "Player" not in parts:
            members = [
                {"name": name, "type": _PROPERTY_TYPES.get(type(value), "float"), "value": value}
                for part_name, part in parts.items()
                for field, value in dataclasses.asdict(part).items()
                if (name := f"{part_name}.{field}") in kit.properties
            ]
            classes.append(
                _class(id.removeprefix(f"{game}:"), "object", f"#ff{colour[1:]}", members)
            )
    project = {
        "automappingRulesFile": "",
        "commands": [],
        "compatibilityVersion": 1100,
        "extensionsPath": "extensions",
        "folders": ["."],
        "propertyTypes": [{"id": number} | each for number, each in enumerate(classes, 1)],
    }
    return json.dumps(project, indent=1, sort_keys=True) + "\n"


def kit_files(app: App, game: str, first_map: Path) -> dict[Path, bytes]:
    """Returns a game's first map and all that it links to, so that its folder can go anywhere."""
    kit, folder = map_kits(app.catalog)[game], first_map.parent
    source = app.catalog.asset(kit.map)
    if source.suffix.lower() != ".tmx":
        raise InputError(f"{source}: the map of a map_kit must be a .tmx file")
    names: dict[Path, str] = {}
    waiting: list[Path] = []

    def name_of_copy(path: Path) -> str:
        if path not in names:
            limits.FILES.check(len(names))
            is_taken = path.name.lower() in map(str.lower, names.values())
            names[path] = f"{len(names)}-{path.name}" if is_taken else path.name
            waiting.append(path)
        return names[path]

    def relinked(path: Path, prefix: str) -> str:
        def relink(link: re.Match[str]) -> str:
            name = name_of_copy(linked_path(path.parent, unescape(link[2])))
            return f'{link[1]}="{prefix}{escape(name)}"'

        return _LINK.sub(relink, read_text(path, limits.TEXT.most))

    with confined_to_owner(app, kit.map):
        text = relinked(source, f"{_LINKED_FOLDER}/")
        text = re.sub(r'(name="title" value=)"[^"]*"', r'\1"A New Map"', text)
        files = {first_map: text.encode()}
        files[folder / PROJECT] = tiled_project(app.catalog, game).encode()
        for tileset in kit.tilesets:
            name_of_copy(app.catalog.asset(tileset))
        while waiting:
            path = waiting.pop(0)
            if path.suffix.lower() in (".json", ".tsj", ".tj"):
                raise InputError(f"{path}: the map of a map_kit may link only to XML and pictures")
            is_linking = path.suffix.lower() in _LINKING_FILES
            data = relinked(path, "").encode() if is_linking else read_bytes(path, MAX_IMAGE_BYTES)
            files[folder / _LINKED_FOLDER / names[path]] = data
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
