"""Creatures that hunt. A kernel thinks for all; Python runs only for those about to attack."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.declarations import component
from ecs_game.core.kernels import fixed_types, kernel, rows_where, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import prefetch_after
from ecs_game.features.ai.behaviours import BehaviourId
from ecs_game.features.combat.weapons import Weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.navigation.seeking import Seek
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import WALL, Cells, trace

_BACK_OFF_WITHIN = 0.65  # of the distance to keep
_STROLL = 50  # ticks for each leg of wandering


class Mood(IntEnum):
    """The values of `AI.mood`. A DORMANT creature does nothing until a system wakes it."""

    IDLE = 0
    HUNTING = 1
    WINDING_UP = 2
    RECOVERING = 3
    DORMANT = 4


_IDLE, _HUNTING, _WINDING_UP, _RECOVERING, _DORMANT = (mood.value for mood in Mood)


@component("daedalus:Prey", requires=(Position, Health))
@dataclass
class Prey:
    """Creatures of other teams hunt the nearest entity that has this."""


@component("daedalus:AI", columns=True, requires=(Seek, Health, Weapon))
@dataclass
class AI:
    """A component that makes an entity follow a `[behaviour]`: chase, keep away and attack."""

    behaviour: BehaviourId = ""
    mood: int = 0
    target: int = 0
    timer: int = 0
    """Ticks left of the wind-up or recovery."""
    cooldown: int = 0
    """Ticks."""
    attack: int = 0
    """Which of the behaviour's attacks is under way."""
    aim_x: float = 0.0
    aim_y: float = 0.0


@uncounted_kernel
def _find_behaviour(stances: Columns, behaviour: int) -> int:
    for index in range(len(stances)):
        if stances[index].behaviour == behaviour:
            return index
    return -1


@kernel
def _wander(entity: int, tick: int) -> tuple[float, float]:
    """Out, rest, back, rest: it stays near home without having to remember where that is."""
    leg = (tick + entity * 37) // _STROLL
    if leg % 2:
        return 0.0, 0.0
    angle = (entity * 131 + leg // 4 * 977) % 360 * math.pi / 180 + (leg % 4) / 2 * math.pi
    return maths.cos(angle), maths.sin(angle)


@fixed_types
@kernel(parallel=True)
def think(
    rows: Rows,
    prey: Rows,
    stances: Columns,
    cells: Cells,
    tick: int,
    entities: NDArray[np.int64],
    minds: Columns,
    seeks: Columns,
    positions: Columns,
    bodies: Columns,
    movements: Columns,
    healths: Columns,
    conditions: Columns,
) -> Rows:
    """Returns the rows that could start an attack now, or whose wind-up has just ended."""
    due = np.zeros(len(rows), np.bool_)
    for index in prange(len(rows)):
        row = np.uintp(rows[index])
        prefetch_after(minds, row)
        prefetch_after(movements, row)
        prefetch_after(healths, row)
        prefetch_after(conditions, row)
        mind, movement, health = minds[row], movements[row], healths[row]
        behaviour, first_stance = mind.behaviour, _find_behaviour(stances, mind.behaviour)
        if first_stance < 0:
            continue
        seeks[row].target, movement.x, movement.y = 0, 0.0, 0.0
        if mind.mood == _DORMANT or health.current <= 0:
            continue
        if conditions[row].disabled:
            if mind.mood == _WINDING_UP:
                mind.mood = _HUNTING
            continue
        if mind.mood in (_WINDING_UP, _RECOVERING):
            mind.timer -= 1
            if mind.timer <= 0 and mind.mood == _WINDING_UP:
                due[index] = True
            elif mind.timer <= 0:
                mind.mood = _HUNTING
            continue
        mind.cooldown = max(0, mind.cooldown - 1)

        phase = first_stance
        while (
            phase + 1 < len(stances)
            and stances[phase + 1].behaviour == behaviour
            and health.current / health.maximum < stances[phase + 1].below
        ):
            phase += 1
        stance = stances[phase]

        x, y = positions[row].x, positions[row].y
        nearest, distance = -1, math.inf
        for other in prey:
            away = math.sqrt((positions[other].x - x) ** 2 + (positions[other].y - y) ** 2)
            if (
                away < distance
                and healths[other].current > 0
                and healths[other].team != health.team
            ):
                nearest, distance = other, away
        mind.target = entities[nearest] if nearest >= 0 else 0
        to_x, to_y = positions[nearest].x, positions[nearest].y
        in_reach = mind.cooldown == 0 and distance - bodies[nearest].radius <= stance.reach
        matters = in_reach or distance < (
            stance.sight if mind.mood == _IDLE else stance.keep_distance
        )
        sees = matters and trace(cells, x, y, to_x, to_y, WALL) >= 1

        if mind.mood == _IDLE and ((sees and distance < stance.sight) or health.last_attacker):
            mind.mood = _HUNTING
        if mind.mood == _HUNTING and sees and in_reach:
            due[index] = True
        if mind.mood == _HUNTING and sees and 0 < distance < stance.keep_distance:
            movement.facing_x, movement.facing_y = (to_x - x) / distance, (to_y - y) / distance
            if distance < stance.keep_distance * _BACK_OFF_WITHIN:
                movement.x = -movement.facing_x * stance.pace
                movement.y = -movement.facing_y * stance.pace
        elif mind.mood == _HUNTING and stance.chase and nearest >= 0:
            seeks[row].target, seeks[row].pace = mind.target, stance.pace
        else:
            heading_x, heading_y = _wander(entities[row], tick)
            movement.x, movement.y = heading_x * stance.wander, heading_y * stance.wander
            if movement.x != 0:
                movement.facing_x, movement.facing_y = heading_x, heading_y
    return rows_where(rows, due)
