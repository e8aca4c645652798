"""From columns to quads: interpolate, cull, animate and sort, in one pass over the rows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK
from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_code
from ecs_game.features.appearance.styles import MAX_Z
from ecs_game.frontend.graphics.quads import Quads
from ecs_game.frontend.graphics.sprite_tables import DOWN, SIDE, UP, SpriteTables

NEUTRAL = 64
"""The colour that leaves a sprite as it is. They are drawn with a gain, so more is a flash."""

MAX_QUADS_PER_SPRITE = 5
TELEPORT = 48.0  # px in one tick; a longer move is not interpolated
SHOT_HEIGHT = 6  # px above the ground

_IDLE, _MOVE, _HURT = name_code("idle"), name_code("move"), name_code("hurt")
_MARGIN = 80  # px around the view in which any sprite is drawn, however small
_BOSS_STATURE = 44  # px; one so tall has its bar in the interface
_FLASH_TICKS, _HURT_TICKS, _BAR_TICKS = 4, 12, 240
_FLOOR, _SHADOWS, _STANDING = 0, 1, 2  # depths; those that stand add their y


class FrameState(NamedTuple):
    """What is in view, and when."""

    left: float
    top: float
    width: float
    height: float
    tick: int
    between: float
    """How far the picture is from the previous tick's state to the present one, 0 to 1."""
    shadows: bool
    flashes: bool
    health_bars: bool = True
    snaps: bool = True
    """Whether sprites lie on whole px of the world."""
    side_view: bool = False
    """Whether y is a height, which then sorts nothing."""


@uncounted_kernel
def _find_code(table: Columns, code: int) -> int:
    low, high = 0, len(table)
    while low < high:
        middle = (low + high) // 2
        if table[middle].code < code:
            low = middle + 1
        else:
            high = middle
    return low if low < len(table) and table[low].code == code else -1


@uncounted_kernel
def _find_clip(clips: Columns, first: int, end: int, code: int, way: int) -> int:
    found = first
    for index in range(first, end):
        if clips[index].code == code:
            if clips[index].way == way:
                return index
            if clips[index].way <= SIDE:
                found = index
    return found


@uncounted_kernel
def _frame_at(clips: Columns, frames: Columns, index: int, ticks: float) -> int:
    clip = clips[index]
    if clip.per_tick > 0:
        frame = max(0, int(ticks * clip.per_tick))
        return int(
            clip.first_frame + (frame % clip.frames if clip.loop else min(frame, clip.frames - 1))
        )
    at, last = int(clip.first_frame), int(clip.first_frame + clip.frames - 1)
    if clip.loop and ticks > 0:
        ticks %= frames[last].end
    while at < last and frames[at].end <= ticks:
        at += 1
    return at


@kernel
def lay_out_sprites(
    moment: FrameState,
    tables: SpriteTables,
    out: Quads,
    layers: NDArray[np.int16],
    rows: Rows,
    entities: NDArray[np.int64],
    previous: Columns,
    offsets: NDArray[np.float64],
    positions: Columns,
    sprites: Columns,
    movements: Columns,
    healths: Columns,
    conditions: Columns,
    styles: Columns,
) -> int:
    """Returns how many quads it wrote, or minus the code of a sprite that is not loaded.

    Unless `styles` is empty, it has one for each row, and `layers` gets the z of each quad.
    """
    kinds, clips, frames, statuses = tables
    places, sizes, colours, textures, order = out
    top_depth = _STANDING + int(moment.height) + 2 * _MARGIN + 1
    depths = np.empty(len(textures), np.int32)
    is_styled = len(styles) > 0
    furthest = 0.0
    for index in range(len(kinds)):
        furthest = max(furthest, kinds[index].reach)
    half_width, half_height = moment.width / 2, moment.height / 2

    # Inside the kernel, because passing arrays to a call would cost more than the call's work.
    def put(at: int, index: int, x: float, y: float, across: float, depth: int) -> None:
        frame = frames[index]
        places[at, 0], places[at, 1], places[at, 3] = x + frame.x * across, y + frame.y, 0
        sizes[at, 0], sizes[at, 1] = frame.width * across, -frame.height
        textures[at], depths[at] = frame.texture, depth
        colours[at, 0] = colours[at, 1] = colours[at, 2] = NEUTRAL
        colours[at, 3] = 255

    count = 0
    code, found = 0, -1
    for row in rows:
        x, y = positions[row].x, positions[row].y
        if previous[row].entity == entities[row]:
            dx, dy = x - previous[row].x, y - previous[row].y
            if abs(dx) + abs(dy) < TELEPORT:
                x, y = x - dx * (1 - moment.between), y - dy * (1 - moment.between)
        sprite = sprites[row]
        outside = max(abs(x - moment.left - half_width) - half_width, 0.0)
        outside = max(abs(y - moment.top - half_height) - half_height, outside)
        size = styles[row].size if is_styled else 1.0
        # Written so that a position which is not a number fails it.
        if not (outside < max(_MARGIN, furthest * size) and x == x and y == y and sprite.name):
            continue
        if sprite.name != code:
            code, found = sprite.name, _find_code(kinds, sprite.name)
            if found < 0:
                return -int(code)
        kind, movement, health = kinds[found], movements[row], healths[row]
        if outside >= max(_MARGIN, kind.reach * size) or size == 0:
            continue
        line = 0 if moment.side_view else int(y - moment.top + _MARGIN)
        depth = _FLOOR if sprite.flat else min(_STANDING + max(0, line), top_depth - 1)
        x, lift = x + offsets[row, 0], offsets[row, 1]
        if moment.snaps:
            x, y, lift = np.rint(x), np.rint(y), np.rint(lift)
        first = count
        if moment.shadows and kind.shadow >= 0:
            put(count, kind.shadow, x, y + 1, 1.0, _SHADOWS)
            count += 1
        y += lift

        facing_x, facing_y = movement.facing_x, movement.facing_y
        is_moving = movement.x != 0 or movement.y != 0
        stature = kind.stature * 1.0
        if is_styled:
            style = styles[row]
            stature *= abs(style.scale_y)
            if style.faces:
                facing_x, facing_y, is_moving = style.facing_x, style.facing_y, style.moving

        now = moment.tick + moment.between
        since_hurt = moment.tick - health.hurt_at if health.maximum > 0 else _BAR_TICKS
        if conditions[row].disabled and not health.dead:
            wanted, elapsed = _IDLE, 0.0
        elif sprite.clip and moment.tick <= sprite.until:
            wanted, elapsed = sprite.clip, now - sprite.since - 1
        elif since_hurt < _HURT_TICKS and moment.flashes:
            wanted, elapsed = _HURT, now - health.hurt_at - 1
        else:
            wanted = _MOVE if is_moving else _IDLE
            elapsed = now + entities[row] * 7  # out of step with its neighbours
        way = SIDE
        if abs(facing_y) > 1.2 * abs(facing_x):
            way = DOWN if facing_y > 0 else UP
        clip = _find_clip(clips, kind.first_clip, kind.end_clip, wanted, way)
        mirrored = kind.mirrors and facing_x < 0 and clips[clip].way <= SIDE
        body, shown = count, _frame_at(clips, frames, clip, elapsed)
        across = -1.0 if mirrored else 1.0
        put(body, shown, x, y, across, depth)
        count += 1

        afflicted = _find_code(statuses, conditions[row].status)
        if afflicted >= 0 and not health.dead:
            status = statuses[afflicted]
            colours[body, 0] = (status.red + 1) // 4
            colours[body, 1] = (status.green + 1) // 4
            colours[body, 2] = (status.blue + 1) // 4
            mark = _find_code(kinds, status.mark)
            if mark >= 0:
                sign = _frame_at(clips, frames, kinds[mark].first_clip, now)
                put(count, sign, x, y - np.rint(stature) - 9, 1.0, top_depth)
                count += 1
        if since_hurt < _FLASH_TICKS and moment.flashes:
            colours[body, 0] = colours[body, 1] = colours[body, 2] = 200
        elif moment.tick < health.safe_until and not health.dead:
            colours[body, 3] = 110 if moment.flashes and moment.tick % 8 < 4 else 200

        wounded = since_hurt < _BAR_TICKS and health.team == 0
        if moment.health_bars and wounded and kind.stature < _BOSS_STATURE:
            filled = math.ceil(14 * min(1.0, health.current / health.maximum))
            bar_y = y - np.rint(stature) - 3
            put(count, 0, x, bar_y, 1.0, top_depth)
            put(count + 1, 0, x - 7 + filled / 2, bar_y, 1.0, top_depth)
            sizes[count, 0], sizes[count, 1] = 16, -4
            sizes[count + 1, 0], sizes[count + 1, 1] = filled, -2
            colours[count, 0] = colours[count, 1] = colours[count, 2] = 4
            colours[count + 1, 1], colours[count + 1, 2] = 24, 22
            count += 2

        if is_styled:
            style, frame = styles[row], frames[shown]
            right, down = frame.x * across * style.scale_x, frame.y * style.scale_y
            places[body, 0] = x + right * style.cos - down * style.sin
            places[body, 1] = y + right * style.sin + down * style.cos
            places[body, 3] = -style.degrees
            sizes[body, 0] *= style.scale_x
            sizes[body, 1] *= style.scale_y
            for part in range(4):
                colours[body, part] = min(255.0, colours[body, part] * style.tint[part] + 0.5)
            if first < body:  # its shadow
                sizes[first, 0] *= abs(style.scale_x)
                sizes[first, 1] *= abs(style.scale_x)
                colours[first, 3] = 255 * style.tint[3]
            for index in range(first, count):
                layers[index] = style.z if index <= body else MAX_Z

    # Depths are small whole numbers, so counting them sorts in linear time.
    starts = np.zeros(top_depth + 2, np.int32)
    for index in range(count):
        starts[depths[index] + 1] += 1
    starts = starts.cumsum().astype(np.int32)
    for index in range(count):
        order[starts[depths[index]]] = index
        starts[depths[index]] += 1
    return count


@kernel
def lay_out_shots(moment: FrameState, tables: SpriteTables, out: Quads, shots: Columns) -> int:
    """Returns as `lay_out_sprites` does."""
    count = 0
    code, found = 0, -1
    for index in range(len(shots)):
        shot = shots[index]
        back = (1 - moment.between) * TICK
        x, y = shot.x - shot.speed_x * back, shot.y - shot.speed_y * back
        y -= 0 if moment.side_view else SHOT_HEIGHT
        in_view = -_MARGIN < x - moment.left < moment.width + _MARGIN
        if not (in_view and -_MARGIN < y - moment.top < moment.height + _MARGIN and shot.sprite):
            continue
        if shot.sprite != code:
            code, found = shot.sprite, _find_code(tables.sprites, shot.sprite)
            if found < 0:
                return -int(code)
        kind = tables.sprites[found]
        frame = tables.frames[_frame_at(tables.clips, tables.frames, kind.first_clip, moment.tick)]
        angle = math.atan2(shot.speed_y, shot.speed_x) if kind.rotates else 0.0
        cos, sin = math.cos(angle), math.sin(angle)
        if moment.snaps:
            x, y = np.rint(x), np.rint(y)
        out.places[count, 0] = x + frame.x * cos - frame.y * sin
        out.places[count, 1] = y + frame.x * sin + frame.y * cos
        out.places[count, 3] = -math.degrees(angle)
        out.sizes[count, 0], out.sizes[count, 1] = frame.width, -frame.height
        out.colours[count] = 255
        out.textures[count], out.order[count] = frame.texture, count
        count += 1
    return count
