"""Finds the image rectangle, type and properties behind a tile id."""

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
from ecs_game.content.tiled.properties import read_colour, read_properties, tidy_name
from ecs_game.core.errors import InputError

Rectangle = tuple[int, int, int, int]
"""Left, top, width and height."""


class Sources:
    """What a map shares with its templates while it is read: files, budget and warnings."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.tilesets: dict[Path, Tileset] = {}
        self.warnings: dict[str, None] = {}
        self._sizes: dict[Path, tuple[int, int] | str] = {}

    def warn(self, message: str) -> None:
        self.warnings[message] = None

    def measure(self, image: Path) -> tuple[int, int] | str:
        """Returns a picture's real size, or else the reason why it cannot be read."""
        # Pillow is slow to import, and a refusal should not wait for it.
        from ecs_game.content.images import MAX_IMAGE_BYTES, image_size

        if image not in self._sizes:
            data = b""
            try:
                data = read_bytes(image, MAX_IMAGE_BYTES)
                self._sizes[image] = image_size(data, image)
            except InputError as error:
                self._sizes[image] = str(error)
            self.budget.spend(limits.IMAGE_BYTES, len(data))
        return self._sizes[image]


class Tileset:
    """A sheet cut into a grid, or a collection of images. Tiles have local ids, from 0.

    As in Tiled, a picture's real size counts. The stated one serves if it cannot be read.
    """

    def __init__(self, source: schema.Tileset, folder: Path, label: str, sources: Sources) -> None:
        self.source = source
        self.folder = folder
        self.label = label
        self._sources = sources
        self._tiles: dict[int, MapTile | None] = {}
        self._details = (
            {tile.id: tile for tile in source.tiles}
            if isinstance(source.tiles, list)
            else dict(source.tiles)
        )
        for local_id, properties in source.tileproperties.items():
            details = self._details.get(local_id, schema.Tile())
            self._details[local_id] = replace(details, properties=properties)

    def tile(self, local_id: int) -> MapTile | None:
        """Returns a tile, or None if it has been cut from the sheet or the collection.

        It has no shapes yet, and the frames of its animation have local ids.
        """
        if local_id not in self._tiles:
            with within(f"{self.label}: tile {local_id}"):
                self._sources.budget.spend(limits.TILES)
                self._tiles[local_id] = self._make_tile(local_id)
        return self._tiles[local_id]

    def shapes(self, local_id: int) -> list[schema.Object]:
        details = self._details.get(local_id)
        return details.objectgroup.objects if details and details.objectgroup else []

    def lacks(self, local_id: int) -> str:
        """Says that a tile does not exist."""
        size = f"; its picture holds {self._columns_and_count[1]}" if self.source.image else ""
        return f"{self.label}: tile {local_id} does not exist{size}"

    def _make_tile(self, local_id: int) -> MapTile | None:
        source, details = self.source, self._details.get(local_id, schema.Tile())
        rectangle: Rectangle | None
        if details.image:
            image = linked_path(self.folder, details.image)
            rectangle = self._rectangle_in_collection(details, image)
        elif source.image:
            image, rectangle = self._sheet, self._rectangle_in_sheet(local_id)
        elif self._is_collection:
            return None
        else:
            raise InputError("has no image file; a picture embedded in the file is not read")
        if rectangle is None:
            return None
        transparent = read_colour(details.transparentcolor or source.transparentcolor)
        return MapTile(
            image,
            *rectangle,
            type=tidy_name(details.type or details.class_),
            transparent=transparent[:3] if transparent else None,
            properties=read_properties(details.properties, self._sources.budget),
            animation=tuple((frame.tileid, frame.duration) for frame in details.animation),
            offset=(source.tileoffset.x, source.tileoffset.y),
            fills_cell=source.tilerendersize == "grid",
            keeps_aspect=source.fillmode == "preserve-aspect-fit",
        )

    def _rectangle_in_collection(self, tile: schema.Tile, image: Path) -> Rectangle:
        if tile.width and tile.height:
            return tile.x, tile.y, tile.width, tile.height
        return tile.x, tile.y, *self._size_of(image, tile.imagewidth, tile.imageheight)

    def _rectangle_in_sheet(self, local_id: int) -> Rectangle | None:
        sheet = self.source
        columns, count = self._columns_and_count
        if local_id >= count:
            if self._is_measured:
                return None
            raise InputError(f"does not exist; the set has {count} tiles")
        row, column = divmod(local_id, columns)
        x = sheet.margin + column * (sheet.tilewidth + sheet.spacing)
        y = sheet.margin + row * (sheet.tileheight + sheet.spacing)
        return x, y, sheet.tilewidth, sheet.tileheight

    def _size_of(self, image: Path, stated_width: int, stated_height: int) -> tuple[int, int]:
        size = self._sources.measure(image)
        if not isinstance(size, str):
            return size
        if stated_width and stated_height:
            return stated_width, stated_height
        raise InputError(size)

    @cached_property
    def _sheet(self) -> Path:
        return linked_path(self.folder, self.source.image)

    @cached_property
    def _is_collection(self) -> bool:
        return any(tile.image for tile in self._details.values())

    @property
    def _is_measured(self) -> bool:
        return not isinstance(self._sources.measure(self._sheet), str)

    @cached_property
    def _columns_and_count(self) -> tuple[int, int]:
        sheet = self.source
        if not (sheet.tilewidth and sheet.tileheight):
            raise InputError("the set has no tilewidth or no tileheight")
        if sheet.columns and sheet.tilecount and not self._is_measured:
            return sheet.columns, sheet.tilecount
        width, height = self._size_of(self._sheet, sheet.imagewidth, sheet.imageheight)
        # As in Tiled, only the top and left margins need to be there.
        columns = (width - sheet.margin + sheet.spacing) // (sheet.tilewidth + sheet.spacing)
        rows = (height - sheet.margin + sheet.spacing) // (sheet.tileheight + sheet.spacing)
        if columns > 0 and rows > 0:
            return columns, columns * rows
        if self._is_measured:
            return 0, 0
        raise InputError(f"the image of {width}x{height} px is too small for one tile")


class TileIndex:
    """The tile sets of a map or template, each loaded when one of its tiles is first used."""

    def __init__(self, entries: list[schema.Tileset], folder: Path, sources: Sources) -> None:
        # Tiled gives an empty set the same firstgid as the next one, which then counts.
        self._entries = {entry.firstgid: entry for entry in entries}
        self._first_ids = sorted(self._entries)
        self._folder = folder
        self._sources = sources
        self._loaded: dict[int, Tileset] = {}

    def locate(self, gid: int) -> tuple[Tileset, int]:
        """Returns the set that a tile id, flipped or not, belongs to, and its local id there."""
        tile_id = gid & ID_MASK
        if not (first_id := self._first_id(tile_id)):
            raise InputError(f"tile id {tile_id} is in no tile set")
        if first_id not in self._loaded:
            self._loaded[first_id] = self._load(self._entries[first_id])
        return self._loaded[first_id], tile_id - first_id

    def holds(self, tile_id: int, tileset: Tileset, local_id: int) -> bool:
        """Returns whether an id stands for that tile. It loads no tile set."""
        first_id = self._first_id(tile_id)
        is_its_set = self._loaded.get(first_id) is tileset
        return is_its_set and first_id + local_id == tile_id <= ID_MASK

    def _first_id(self, tile_id: int) -> int:
        position = bisect_right(self._first_ids, tile_id)
        return self._first_ids[position - 1] if position else 0

    def _load(self, entry: schema.Tileset) -> Tileset:
        sources = self._sources
        if not entry.source:
            return Tileset(entry, self._folder, f"tile set {quoted(entry.name)}", sources)
        path = linked_path(self._folder, entry.source)
        if path not in sources.tilesets:
            source = load(path, schema.Tileset, sources.budget)
            sources.tilesets[path] = Tileset(source, path.parent, str(path), sources)
        return sources.tilesets[path]
