"""Finds the image rectangle, type and properties behind a tile id."""

import io
import re
import warnings
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ecs_game.content.files import read_bytes
from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.documents import linked_path, load
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import ID_MASK, MapTile
from ecs_game.content.tiled.properties import read_properties, tidy_name
from ecs_game.core.errors import InputError


class Tileset:
    """A sheet cut into a grid, or a collection of images. Tiles have local ids, from 0."""

    def __init__(self, source: schema.Tileset, folder: Path, label: str, budget: Budget) -> None:
        self.source = source
        self._folder = folder
        self._label = label
        self._budget = budget
        self._tiles: dict[int, MapTile] = {}
        self._details = (
            {tile.id: tile for tile in source.tiles}
            if isinstance(source.tiles, list)
            else dict(source.tiles)
        )
        for local_id, properties in source.tileproperties.items():
            details = self._details.get(local_id, schema.Tile())
            self._details[local_id] = replace(details, properties=properties)

    def tile(self, local_id: int) -> MapTile:
        """The frames of the tile's animation have local ids too."""
        if local_id not in self._tiles:
            with within(f"{self._label}: tile {local_id}"):
                self._budget.spend(limits.TILES)
                self._tiles[local_id] = self._make_tile(local_id)
        return self._tiles[local_id]

    def _make_tile(self, local_id: int) -> MapTile:
        details = self._details.get(local_id, schema.Tile())
        if details.image:
            image = linked_path(self._folder, details.image)
            x, y, width, height = self._rectangle_in_collection(details, image)
        elif self.source.image:
            image = self._sheet
            x, y, width, height = self._rectangle_in_sheet(local_id)
        else:
            raise InputError("does not exist, or has no image file")
        return MapTile(
            image,
            x,
            y,
            width,
            height,
            type=tidy_name(details.type or details.class_),
            transparent=_colour(details.transparentcolor or self.source.transparentcolor),
            properties=read_properties(details.properties, self._budget),
            animation=tuple((frame.tileid, frame.duration) for frame in details.animation),
        )

    def _rectangle_in_collection(self, tile: schema.Tile, image: Path) -> tuple[int, int, int, int]:
        width, height = tile.width or tile.imagewidth, tile.height or tile.imageheight
        if not (width and height):
            width, height = _measure_image(image, self._budget)
        return tile.x, tile.y, width, height

    def _rectangle_in_sheet(self, local_id: int) -> tuple[int, int, int, int]:
        sheet = self.source
        columns, count = self._columns_and_count
        if local_id >= count:
            raise InputError(f"does not exist; the set has {count} tiles")
        row, column = divmod(local_id, columns)
        x = sheet.margin + column * (sheet.tilewidth + sheet.spacing)
        y = sheet.margin + row * (sheet.tileheight + sheet.spacing)
        return x, y, sheet.tilewidth, sheet.tileheight

    @cached_property
    def _sheet(self) -> Path:
        return linked_path(self._folder, self.source.image)

    @cached_property
    def _columns_and_count(self) -> tuple[int, int]:
        sheet = self.source
        if not (sheet.tilewidth and sheet.tileheight):
            raise InputError("the set has no tilewidth or no tileheight")
        if sheet.columns and sheet.tilecount:
            return sheet.columns, sheet.tilecount
        width, height = sheet.imagewidth, sheet.imageheight
        if not (width and height):
            width, height = _measure_image(self._sheet, self._budget)
        # As in Tiled, only the top and left margins need to be there.
        columns = (width - sheet.margin + sheet.spacing) // (sheet.tilewidth + sheet.spacing)
        rows = (height - sheet.margin + sheet.spacing) // (sheet.tileheight + sheet.spacing)
        if columns < 1 or rows < 1:
            raise InputError(f"the image of {width}x{height} px is too small for one tile")
        columns = sheet.columns or columns
        return columns, sheet.tilecount or columns * rows


class TileIndex:
    """The tile sets of a map or template, each loaded when one of its tiles is first used."""

    def __init__(
        self,
        entries: list[schema.Tileset],
        folder: Path,
        budget: Budget,
        files: dict[Path, Tileset],
    ) -> None:
        """`files` holds the tile set files loaded so far, which a map and its templates share."""
        self._entries = {entry.firstgid: entry for entry in entries}
        self._first_ids = sorted(self._entries)
        if len(self._entries) < len(entries):
            raise InputError("two tile sets have the same firstgid")
        self._folder = folder
        self._budget = budget
        self._files = files
        self._loaded: dict[int, Tileset] = {}

    def locate(self, gid: int) -> tuple[Tileset, int]:
        """The set that a tile id, flipped or not, belongs to, and its local id there."""
        tile_id = gid & ID_MASK
        position = bisect_right(self._first_ids, tile_id)
        if position == 0:
            raise InputError(f"tile id {tile_id} is in no tile set")
        first_id = self._first_ids[position - 1]
        if first_id not in self._loaded:
            self._loaded[first_id] = self._load(self._entries[first_id])
        return self._loaded[first_id], tile_id - first_id

    def _load(self, entry: schema.Tileset) -> Tileset:
        if not entry.source:
            return Tileset(entry, self._folder, f"tile set {quoted(entry.name)}", self._budget)
        path = linked_path(self._folder, entry.source)
        if path not in self._files:
            source = load(path, schema.Tileset, self._budget)
            self._files[path] = Tileset(source, path.parent, str(path), self._budget)
        return self._files[path]


def _colour(text: str) -> tuple[int, int, int] | None:
    if not text:
        return None
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise InputError(f"the transparent colour {quoted(text)} is not of the form #rrggbb")
    red, green, blue = bytes.fromhex(text[-6:])  # alpha, if there, comes first
    return red, green, blue


def _measure_image(path: Path, budget: Budget) -> tuple[int, int]:
    """Reads an image's size from its header, for the old files that do not state it."""
    from PIL import Image  # slow to import, and seldom needed

    budget.spend(limits.FILES)
    data = read_bytes(path, limits.IMAGE_BYTES.most)
    budget.spend(limits.IMAGE_BYTES, len(data))
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as image,
        ):
            return image.width, image.height
    except Image.DecompressionBombError:
        raise InputError(f"{path}: has too many pixels") from None
    except (OSError, ValueError):
        raise InputError(f"{path}: is not a PNG, JPEG, GIF, BMP or WebP image") from None
