"""Status effects, such as poison, freeze and stun.

Stacking: different statuses run side by side, and the strongest slow counts. A status that is
applied again gains a stack, up to `max_stacks`, and its time follows its `stacking` rule. Its
pulses keep their beat, so repeated bites neither hasten nor delay them.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import table
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_code, name_of
from ecs_game.core.schema import NonNegative, Positive, Share, SpriteId
from ecs_game.core.world import World
from ecs_game.features.appearance import Colour
from ecs_game.features.health import Condition, Hit

_REFRESH, _EXTEND, _IGNORE = range(3)


@dataclass(frozen=True, kw_only=True)
class StatusType:
    """A `[status.NAME]` table."""

    seconds: Positive
    damage: NonNegative = 0.0
    """For each stack, at the end of each interval."""
    interval: Positive = 1.0
    slow: Share = 0.0
    disables: bool = False
    """Stops attacks, and breaks off one that has begun."""
    stacking: Literal["refresh", "extend", "ignore"] = "refresh"
    """Applied again, its time starts over, is added on, or is left as it is."""
    max_stacks: Annotated[int, Meta(ge=1, le=1000)] = 1
    immunity: NonNegative = 0.0
    """Seconds after it ends in which it cannot be applied again."""
    mark: SpriteId = ""
    tint: Colour = (255, 255, 255)


@table("daedalus:Affliction")
@dataclass
class Affliction:
    """One status on one entity. It is active while `ticks_left` is above zero."""

    target: int = 0
    row: int = 0
    source: int = 0
    status: str = ""
    ticks_left: int = 0
    """Counts on below zero, through the immunity."""
    next_pulse: int = 0
    """Ticks."""
    stacks: int = 1
    potency: float = 1.0


_RULE = np.dtype(
    [(name, np.int64) for name in ("status", "ticks", "interval", "stacking", "stacks", "immunity")]
    + [("damage", np.float64), ("slow", np.float64), ("disables", np.bool_)],
    align=True,
)


def _compile_rules(world: World) -> Columns:
    return np.array(
        [
            (
                name_code(id),
                max(1, to_ticks(status.seconds)),
                max(1, to_ticks(status.interval)),
                ("refresh", "extend", "ignore").index(status.stacking),
                status.max_stacks,
                to_ticks(status.immunity),
                status.damage,
                status.slow,
                status.disables,
            )
            for id, status in world.catalog.all(StatusType).items()
        ],
        _RULE,
    )


def statuses(world: World, entity: int) -> list[str]:
    """The ids of the statuses active on an entity."""
    rows = world.table(Affliction).columns()
    active = rows["status"][(rows["target"] == entity) & (rows["ticks_left"] > 0)]
    return sorted(map(name_of, active.tolist()))


def cure(world: World, entity: int) -> None:
    """Ends every status on an entity."""
    afflictions = world.table(Affliction)
    afflictions.remove(afflictions.columns()["target"] == entity)


def afflict(world: World, hits: Columns, landed: Rows) -> None:
    """Applies the statuses that these hits carry."""
    carriers = landed[hits["status"][landed] != 0]
    if not len(carriers):
        return
    afflictions = world.table(Affliction)
    known = len(afflictions)
    afflictions.add(len(carriers))
    rules, conditions = world.cache(_compile_rules), world.columns(Condition)
    used = _afflict(hits, carriers, afflictions.columns(), known, rules, conditions)
    if used < 0:
        world.catalog.get(StatusType, name_of(-used))  # raises, with a suggestion
    afflictions.remove(np.arange(len(afflictions)) >= used)


def pulse_statuses(world: World) -> None:
    afflictions = world.table(Affliction)
    if not len(afflictions):
        return
    rows = afflictions.columns()
    over, pulses = _count_down(rows, world.cache(_compile_rules), world.entities)
    due = pulses.nonzero()[0]
    if len(due):
        world.table(Hit).add(
            len(due),
            target=rows["target"][due],
            row=rows["row"][due],
            source=rows["source"][due],
            amount=pulses[due],
            lingering=True,
        )
    afflictions.remove(over)


def update_conditions(world: World) -> None:
    rows = world.rows(Condition)
    if len(rows):
        afflictions, rules = world.table(Affliction).columns(), world.cache(_compile_rules)
        conditions, present = world.columns(Condition), world.mask(Condition)
        _sum_up(rows, conditions, present, afflictions, rules, world.entities)


@kernel
def _find_rule(rules: Columns, status: int) -> int:
    for index in range(len(rules)):
        if rules[index].status == status:
            return index
    return -1


@kernel
def _afflict(
    hits: Columns,
    carriers: Rows,
    afflictions: Columns,
    used: int,
    rules: Columns,
    conditions: Columns,
) -> int:
    """Returns how many rows of `afflictions` are now in use, or minus an unknown status."""
    # Chain each entity's afflictions, so that finding one does not search the table.
    first = np.full(len(conditions), -1, np.int32)
    following = np.empty(len(afflictions), np.int32)
    for index in range(used):
        row = afflictions[index].row
        if 0 <= row < len(first):
            following[index], first[row] = first[row], index
    for carrier in carriers:
        hit = hits[carrier]
        found = _find_rule(rules, hit.status)
        if found < 0:
            return -int(hit.status)
        rule = rules[found]
        ticks = rule.ticks
        if rule.disables or rule.slow > 0:
            ticks = round(ticks * (1 - conditions[hit.row].resistance))
        if ticks <= 0:
            continue
        index = first[hit.row]
        while index >= 0 and (
            afflictions[index].status != hit.status or afflictions[index].target != hit.target
        ):
            index = following[index]
        if index < 0:
            fresh = afflictions[used]
            fresh.target, fresh.row, fresh.source = hit.target, hit.row, hit.source
            fresh.status, fresh.potency = hit.status, hit.potency
            fresh.ticks_left, fresh.next_pulse = ticks, rule.interval
            following[used], first[hit.row] = first[hit.row], used
            used += 1
        elif afflictions[index].ticks_left > 0:
            old = afflictions[index]
            old.source, old.potency = hit.source, max(old.potency, hit.potency)
            old.stacks = min(old.stacks + 1, rule.stacks)
            if rule.stacking == _REFRESH:
                old.ticks_left = max(old.ticks_left, ticks)
            elif rule.stacking == _EXTEND:
                old.ticks_left += ticks
    return used


@kernel
def _count_down(
    afflictions: Columns, rules: Columns, entities: NDArray[np.int64]
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Returns, for each affliction, whether it is over and the damage that it does now."""
    over = np.ones(len(afflictions), np.bool_)
    pulses = np.zeros(len(afflictions))
    for index in range(len(afflictions)):
        affliction = afflictions[index]
        found = _find_rule(rules, affliction.status)
        row = affliction.row
        if found < 0 or not 0 <= row < len(entities) or entities[row] != affliction.target:
            continue
        rule = rules[found]
        affliction.next_pulse -= 1
        if affliction.ticks_left > 0 and affliction.next_pulse <= 0:
            affliction.next_pulse = rule.interval
            pulses[index] = rule.damage * affliction.stacks * affliction.potency
        affliction.ticks_left -= 1
        over[index] = affliction.ticks_left <= -rule.immunity
    return over, pulses


@kernel
def _sum_up(
    rows: Rows,
    conditions: Columns,
    present: NDArray[np.bool_],
    afflictions: Columns,
    rules: Columns,
    entities: NDArray[np.int64],
) -> None:
    for row in rows:
        conditions[row].slow, conditions[row].disabled, conditions[row].status = 0.0, False, 0
    for index in range(len(afflictions)):
        affliction = afflictions[index]
        found, row = _find_rule(rules, affliction.status), affliction.row
        if found < 0 or affliction.ticks_left <= 0 or not 0 <= row < len(entities):
            continue
        if present[row] and entities[row] == affliction.target:
            rule, condition = rules[found], conditions[row]
            condition.slow = max(condition.slow, rule.slow)
            if rule.disables or not condition.disabled:
                condition.status = affliction.status
            condition.disabled = condition.disabled or rule.disables
