"""Collects the tiles that a map uses, each under one id."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from ecs_game.content.tiled import limits
from ecs_game.content.tiled.model import ID_MASK, MapTile
from ecs_game.content.tiled.tilesets import Sources, TileIndex, Tileset


class TileTable:
    """A tile keeps the map's own id if it has one, and otherwise gets a spare one.

    Those without are an image layer's picture, a tile that only a template knows, and a frame in
    a sheet that has grown past the next set's first id since the map was saved.
    """

    def __init__(self, index: TileIndex, in_cells: Collection[int], sources: Sources) -> None:
        self.index = index
        self.tiles: dict[int, MapTile] = {}
        self.origins: dict[int, tuple[Tileset, int]] = {}
        """The set and the local id of each tile that has a set."""
        self._ids: dict[tuple[Tileset, int], int] = {}
        self._sources = sources
        self._spare_ids = (
            id for id in count(ID_MASK, -1) if id not in in_cells and id not in self.tiles
        )

    def add(self, tileset: Tileset, local_id: int, wanted_id: int) -> int:
        """Adds a tile with its animation's frames, and returns its id; 0 if it does not exist."""
        waiting: list[int] = []
        first_id = wanted_id - local_id
        result = self._number(tileset, local_id, wanted_id, waiting)
        while waiting:
            id = waiting.pop()
            tile = self.tiles[id]
            self._sources.budget.spend(limits.FRAMES, len(tile.animation))
            frames = []
            for frame, duration in tile.animation:
                if frame_id := self._number(tileset, frame, first_id + frame, waiting):
                    frames.append((frame_id, duration))
                else:
                    self._sources.warn(f"an animation loses a frame: {tileset.lacks(frame)}")
            self.tiles[id] = replace(tile, animation=tuple(frames))
        return result

    def add_picture(self, tile: MapTile) -> int:
        """Adds a tile that is in no set, and returns its id."""
        id = next(self._spare_ids)
        self.tiles[id] = tile
        return id

    def _number(self, tileset: Tileset, local_id: int, wanted_id: int, waiting: list[int]) -> int:
        origin = tileset, local_id
        if self.origins.get(wanted_id) == origin:
            return wanted_id
        is_free = wanted_id not in self.tiles and self.index.holds(wanted_id, tileset, local_id)
        if not is_free and origin in self._ids:
            return self._ids[origin]
        if (tile := tileset.tile(local_id)) is None:
            return 0
        id = wanted_id if is_free else next(self._spare_ids)
        self.tiles[id], self.origins[id], self._ids[origin] = tile, origin, id
        limits.TILES.check(len(self.tiles))
        if tile.animation:
            waiting.append(id)
        return id
