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

from ecs_game.core.catalog import ref
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import table
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_code, name_of
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import AHEAD, prefetch, prefetch_after
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import NonNegative, Positive, Share
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Colour, SpriteId
from ecs_game.features.bodies.movement import Condition
from ecs_game.features.health.hits import Hit

StatusId = Annotated[str, ref("status")]
"""The id of a `[status.NAME]` table."""

_REFRESH, _EXTEND, _IGNORE = range(3)


@dataclass(frozen=True, kw_only=True)
class StatusType:
    """A `[status.NAME]` table: an effect that lasts a while, such as poison or a stun."""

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
    """Returns the ids of an entity's active statuses."""
    rows = world.table(Affliction).columns()
    active = rows["status"][(rows["target"] == entity) & (rows["ticks_left"] > 0)]
    return sorted(map(name_of, active.tolist()))


def cure(world: World, entity: int) -> None:
    """Removes every status from an entity."""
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
    used = _afflict(afflictions.columns(), hits, carriers, known, rules, conditions)
    if used < 0:
        world.catalog.get(StatusType, name_of(-used))  # raises, with a suggestion
    afflictions.truncate(used)


def pulse_statuses(world: World) -> None:
    afflictions = world.table(Affliction)
    if not len(afflictions):
        return
    rows = afflictions.columns()
    over, pulses, endings, due = _count_down(rows, world.cache(_compile_rules), world.entities)
    if due:
        _describe_pulses(rows, pulses, world.table(Hit).add(due))
    if endings:
        afflictions.remove(over)


@only_with(Condition)
def update_conditions(world: World) -> None:
    afflictions, rules = world.table(Affliction).columns(), world.cache(_compile_rules)
    _sum_up(world.rows(Condition), world.columns(Condition), afflictions, rules, world.entities)


@uncounted_kernel
def _find_rule(rules: Columns, status: int) -> int:
    for index in range(len(rules)):
        if rules[index].status == status:
            return index
    return -1


@fixed_types
@kernel(parallel=True)
def _afflict(
    afflictions: Columns,
    hits: Columns,
    carriers: Rows,
    used: int,
    rules: Columns,
    conditions: Columns,
) -> int:
    """Returns how many rows of `afflictions` are now in use, or minus an unknown status."""
    is_hit, concerned = np.zeros(len(conditions), np.bool_), np.empty(used, np.bool_)
    for carrier in carriers:
        is_hit[hits[carrier].row] = True
    for each in prange(used):
        prefetch_after(afflictions, each)
        own = afflictions[each].row
        concerned[each] = 0 <= own < len(is_hit) and is_hit[own]
    # Chain each target's afflictions, so that finding one does not search the table.
    first = np.full(len(conditions), -1, np.int32)
    following = np.empty(len(afflictions), np.int32)
    for index in range(used):
        if concerned[index]:
            row = afflictions[index].row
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


@uncounted_kernel
def _rule_of(afflictions: Columns, index: int, rules: Columns, entities: NDArray[np.int64]) -> int:
    """-1 if its status is unknown or its target is gone."""
    prefetch_after(afflictions, index)
    prefetch(entities, afflictions[min(int(np.intp(index)) + AHEAD // 2, len(afflictions) - 1)].row)
    affliction = afflictions[index]
    row = affliction.row
    is_there = 0 <= row < len(entities) and entities[np.uintp(row)] == affliction.target
    return _find_rule(rules, affliction.status) if is_there else -1


@fixed_types
@kernel(parallel=True)
def _count_down(
    afflictions: Columns, rules: Columns, entities: NDArray[np.int64]
) -> tuple[NDArray[np.bool_], NDArray[np.float64], int, int]:
    """Returns for each whether it is over and the damage that it does now, and how many of each."""
    over, pulses = np.empty(len(afflictions), np.bool_), np.empty(len(afflictions))
    is_due = np.empty(len(afflictions), np.bool_)
    for index in prange(len(afflictions)):
        affliction, damage, is_over = afflictions[index], 0.0, True
        found = _rule_of(afflictions, index, rules, entities)
        if found >= 0:
            rule = rules[found]
            affliction.next_pulse -= 1
            if affliction.ticks_left > 0 and affliction.next_pulse <= 0:
                affliction.next_pulse = rule.interval
                damage = rule.damage * affliction.stacks * affliction.potency
            affliction.ticks_left -= 1
            is_over = affliction.ticks_left <= -rule.immunity
        over[index], pulses[index], is_due[index] = is_over, damage, damage != 0
    endings = due = 0
    for each in range(len(over)):
        endings, due = endings + over[each], due + is_due[each]
    return over, pulses, endings, due


@fixed_types
@uncounted_kernel
def _describe_pulses(afflictions: Columns, pulses: NDArray[np.float64], hits: Columns) -> None:
    count = 0
    for index in range(len(pulses)):
        if pulses[index] != 0:
            hit, affliction = hits[count], afflictions[index]
            hit.target, hit.row, hit.source = affliction.target, affliction.row, affliction.source
            hit.amount, hit.lingering = pulses[index], True
            count += 1


@fixed_types
@kernel(parallel=True)
def _sum_up(
    rows: Rows,
    conditions: Columns,
    afflictions: Columns,
    rules: Columns,
    entities: NDArray[np.int64],
) -> None:
    """The one step that threads cannot share works on small arrays, which fit in the cache."""
    active = np.empty((len(afflictions), 2), np.int32)  # a row, and a rule or -1
    for index in prange(len(afflictions)):
        found = _rule_of(afflictions, index, rules, entities)
        active[index, 0] = afflictions[index].row
        active[index, 1] = found if afflictions[index].ticks_left > 0 else -1
    chosen = _choose_rules(active, rules, len(entities))
    for each in prange(len(rows)):
        row = np.uintp(rows[each])
        prefetch_after(conditions, row)
        condition, slowest, shown = conditions[row], chosen[row, 0], chosen[row, 1]
        slow, disabled, status = 0.0, False, 0
        if shown >= 0:
            slow, disabled, status = rules[slowest].slow, rules[shown].disables, rules[shown].status
        if (condition.slow, condition.disabled, condition.status) != (slow, disabled, status):
            condition.slow, condition.disabled, condition.status = slow, disabled, status


@kernel
def _choose_rules(active: NDArray[np.int32], rules: Columns, rows: int) -> NDArray[np.int32]:
    """For each row, the rule that slows it most and the one to show; -1 for none."""
    chosen = np.full((rows, 2), -1, np.int32)
    for index in range(len(active)):
        prefetch(chosen, active[min(index + AHEAD, len(active) - 1), 0])
        row, found = np.uintp(active[index, 0]), active[index, 1]
        if found >= 0:
            slowest, shown = chosen[row, 0], chosen[row, 1]
            if slowest < 0 or rules[found].slow > rules[slowest].slow:
                chosen[row, 0] = found
            if shown < 0 or rules[found].disables or not rules[shown].disables:
                chosen[row, 1] = found
    return chosen
