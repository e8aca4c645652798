"""Prepares a world's sprites for the GPU. Needs no window, so it can be timed headless."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.names import name_of
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Sprite
from ecs_game.features.appearance.styles import DrawOrder
from ecs_game.features.bodies.movement import Condition, Movement
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.health.hits import Health
from ecs_game.features.spatial.position import Position
from ecs_game.frontend.graphics.quads import Quads
from ecs_game.frontend.graphics.sheets import Sheets
from ecs_game.frontend.graphics.sprite_kernels import (
    MAX_QUADS_PER_SPRITE,
    TELEPORT,
    FrameState,
    lay_out_shots,
    lay_out_sprites,
)
from ecs_game.frontend.graphics.sprite_styles import SpriteStyles
from ecs_game.frontend.graphics.sprite_tables import build_tables

_PREVIOUS = np.dtype([("entity", np.int64), ("x", np.float64), ("y", np.float64)])


class SpriteLayout:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets
        self._tables = build_tables(sheets, TICK_RATE)
        self._quads = Quads.empty(0)
        self._previous = np.zeros(0, _PREVIOUS)
        self._offsets = np.zeros((0, 2))
        self._styles = SpriteStyles()
        self._layers = np.zeros(0, np.int16)

    def remember(self, world: World) -> None:
        """Call before each tick: the picture is drawn between these positions and the next."""
        self._fit(world)
        positions = world.columns(Position)
        previous = self._previous[: len(positions)]
        previous["entity"], previous["x"], previous["y"] = (
            world.entities,
            positions["x"],
            positions["y"],
        )
        self._styles.remember(world)

    def shown_at(self, world: World, entity: int, between: float) -> tuple[float, float]:
        self._fit(world)
        now = world.require(entity, Position)
        was, x, y = self._previous.item(world.row_of(entity))
        if was != entity or abs(now.x - x) + abs(now.y - y) >= TELEPORT:
            return now.x, now.y
        return now.x - (now.x - x) * (1 - between), now.y - (now.y - y) * (1 - between)

    def shown_angle(self, world: World, entity: int, between: float) -> float:
        self._fit(world)
        row = world.row_of(entity)
        return self._styles.angle(world, row, between if self._was_there(row, entity) else 1.0)

    def offsets(self, world: World) -> NDArray[np.float64]:
        """For each row, px to shift its picture by in the next frame."""
        self._fit(world)
        return self._offsets[: len(world.entities)]

    def sprites(self, world: World, moment: FrameState, only: int = 0) -> tuple[Quads, int]:
        """The quads, good until the next call, and how many of them there are."""
        rows, offsets = world.rows(Sprite), self.offsets(world)
        if only:
            rows = np.array([world.row_of(only)], np.intp)
            rows.flags.writeable = False  # or the kernel would be compiled a second time
        columns = [world.columns(cls) for cls in (Position, Sprite, Movement, Health, Condition)]
        styles = self._styles.gather(world, rows, self._previous, moment.between)
        arguments: tuple[Any, ...] = rows, world.entities, self._previous, offsets, *columns, styles
        quads, count = self._lay_out(
            len(rows) * MAX_QUADS_PER_SPRITE,
            lambda: lay_out_sprites(moment, self._tables, self._quads, self._layers, *arguments),
        )
        offsets.fill(0)
        if len(world.rows(DrawOrder)):
            order = quads.order[:count]
            order[:] = order[np.argsort(self._layers[order], kind="stable")]
        return quads, count

    def shots(self, world: World, moment: FrameState) -> tuple[Quads, int]:
        shots = world.table(Projectile).columns()
        return self._lay_out(
            len(shots), lambda: lay_out_shots(moment, self._tables, self._quads, shots)
        )

    def _lay_out(self, most: int, run: Callable[[], int]) -> tuple[Quads, int]:
        if most > len(self._quads.textures):
            self._quads, self._layers = Quads.empty(2 * most), np.zeros(2 * most, np.int16)
        while (count := run()) < 0:
            self.sheets.get(name_of(-count))
            self._tables = build_tables(self.sheets, TICK_RATE)
        return self._quads, count

    def _was_there(self, row: int, entity: int) -> bool:
        return bool(self._previous[row]["entity"] == entity)

    def _fit(self, world: World) -> None:
        missing = len(world.entities) - len(self._previous)
        if missing > 0:
            extra = missing + len(self._previous)
            self._previous = np.concatenate((self._previous, np.zeros(extra, _PREVIOUS)))
            self._offsets = np.zeros((len(self._previous), 2))
