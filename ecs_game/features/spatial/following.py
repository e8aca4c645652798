"""Children move as far as their parents do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import batches
from ecs_game.core.declarations import component
from ecs_game.core.errors import UsageError
from ecs_game.core.hierarchy import ChildOf
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.schedule import only_with
from ecs_game.core.storage import Storage
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position

_WAITING, _ON_STACK = 1, 2


@component("daedalus:ParentPosition", columns=True)
@dataclass
class ParentPosition:
    """Where a child's parent was when the child last followed it."""

    parent: int = 0
    row: int = 0
    """The parent's."""
    x: float = 0.0
    y: float = 0.0


def note_parents(storage: Storage, rows: Rows) -> None:
    """As `ChildOf` is added, so that no move of the parent's from then on is missed."""
    positions, parents = storage.store(Position), storage.stores[ChildOf].fields["parent"][rows]
    placed = np.array([parent in positions.owners for parent in parents.tolist()], np.bool_)
    rows, parents = rows[placed], parents[placed]
    batches.add_batch(storage, storage.entities[rows], [ParentPosition()])
    noted, parent_rows = storage.stores[ParentPosition], batches.rows_of(storage, parents.tolist())
    noted.fields["parent"][rows], noted.fields["row"][rows] = parents, parent_rows
    for axis in "xy":
        noted.fields[axis][rows] = positions.fields[axis][parent_rows]


@only_with(ChildOf, ParentPosition)
def follow_parents(world: World) -> None:
    if len(former := world.rows(ParentPosition, without=(ChildOf,))):
        world.remove_batch(world.entities[former], ParentPosition)
    rows = world.rows(ChildOf)
    if not len(rows):
        return
    parents, noted = world.columns(ChildOf)["parent"][rows], world.columns(ParentPosition)
    is_noted = parents == noted["parent"][rows]
    in_a_loop = _follow(
        rows[is_noted], world.entities, world.mask(Position), world.columns(Position), noted
    )
    if in_a_loop:
        raise UsageError(f"entity {in_a_loop} is its own ancestor; remove its ChildOf")
    if not is_noted.all():  # the field was written to, or the parent had no Position
        noted["parent"][rows[~is_noted]] = 0
        note_parents(world.internals.storage, rows[~is_noted])


@kernel
def _follow(
    rows: Rows,
    entities: NDArray[np.int64],
    has_position: NDArray[np.bool_],
    positions: Columns,
    noted: Columns,
) -> int:
    """Moves each child after its parent. Returns an entity that is its own ancestor, or 0."""
    states = np.zeros(len(entities), np.int8)
    for row in rows:
        parent = noted[row].row
        if noted[row].parent and 0 <= parent < len(entities) and has_position[parent]:
            states[row] = _WAITING if entities[parent] == noted[row].parent else 0
    stack = np.empty(len(rows), np.intp)
    for row in rows:
        depth, ancestor = 0, row
        while states[ancestor] == _WAITING:
            states[ancestor], stack[depth] = _ON_STACK, ancestor
            depth += 1
            ancestor = noted[ancestor].row
        if states[ancestor] == _ON_STACK:
            return int(entities[ancestor])
        for child in stack[:depth][::-1]:
            was, now = noted[child], positions[noted[child].row]
            if has_position[child] and (now.x != was.x or now.y != was.y):
                positions[child].x = now.x + (positions[child].x - was.x)
                positions[child].y = now.y + (positions[child].y - was.y)
            was.x, was.y, states[child] = now.x, now.y, 0
    return 0
