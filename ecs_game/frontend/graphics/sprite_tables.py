"""The loaded sheets as arrays, for the kernel that lays sprites out."""

import math
from typing import NamedTuple

import numpy as np

from ecs_game.core.layout import Columns
from ecs_game.core.names import name_code
from ecs_game.features.health.status import StatusType
from ecs_game.frontend.graphics.sheets import Frame, Sheets

ANY_DIRECTION, SIDE, UP, DOWN = range(4)
_DIRECTIONS = {"side": SIDE, "up": UP, "down": DOWN}


def _dtype(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_SPRITE = _dtype(
    code=np.int64,
    first_clip=np.int32,
    end_clip=np.int32,
    shadow=np.int32,
    stature=np.float32,
    reach=np.float32,  # px from the anchor to the furthest corner of any frame
    rotates=np.bool_,
    mirrors=np.bool_,
)
_CLIP = _dtype(
    code=np.int64,
    way=np.int32,
    first_frame=np.int32,
    frames=np.int32,
    per_tick=np.float32,  # frames; 0 if they have their own durations
    loop=np.bool_,
)
_FRAME = _dtype(
    **dict.fromkeys((*Frame._fields, "end"), np.float32)
)  # it ends at a tick of its clip
_STATUS = _dtype(code=np.int64, mark=np.int64, red=np.uint8, green=np.uint8, blue=np.uint8)


class SpriteTables(NamedTuple):
    sprites: Columns
    """Sorted by code."""
    clips: Columns
    """Each sprite's begin with its idle clip."""
    frames: Columns
    """The first is plain white."""
    statuses: Columns
    """Sorted by code."""


def build_tables(sheets: Sheets, tick_rate: int) -> SpriteTables:
    statuses = sheets.catalog.all(StatusType)
    for status in statuses.values():
        if status.mark:
            sheets.get(status.mark)
    sprites: list[tuple[float, ...]] = []
    clips: list[tuple[float, ...]] = []
    frames: list[tuple[float, ...]] = [(*sheets.white, 0)]
    for id, sheet in sorted(sheets.loaded.items(), key=lambda item: name_code(item[0])):
        first_clip, first_frame = len(clips), len(frames)
        for name, animation in (("idle", sheet.clip("idle")), *sheet.clips.items()):
            base, _, suffix = name.rpartition("_")
            way = _DIRECTIONS.get(suffix, ANY_DIRECTION)
            code = name_code(name if way == ANY_DIRECTION else base)
            clips.append(
                (
                    code,
                    way,
                    len(frames),
                    len(animation.frames),
                    0 if animation.ends else animation.fps / tick_rate,
                    animation.loop,
                )
            )
            ends = animation.ends or [0] * len(animation.frames)
            frames += [
                (*frame, end * tick_rate) for frame, end in zip(animation.frames, ends, strict=True)
            ]
        reach = max(
            math.hypot(abs(x) + width / 2, abs(y) + height / 2)
            for _, width, height, x, y, _ in frames[first_frame:]
        )
        shadow = len(frames) if sheet.shadow else -1
        frames += [(*sheet.shadow, 0)] if sheet.shadow else []
        sprites.append(
            (
                name_code(id),
                first_clip,
                len(clips),
                shadow,
                sheet.stature,
                reach,
                sheet.type.rotates,
                sheet.type.mirrors,
            )
        )
    return SpriteTables(
        np.array(sprites, _SPRITE),
        np.array(clips, _CLIP),
        np.array(frames, _FRAME),
        np.array(
            sorted(
                (name_code(id), name_code(each.mark), *each.tint) for id, each in statuses.items()
            ),
            _STATUS,
        ),
    )
