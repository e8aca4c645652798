"""The world: all state of one run."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import batches
from ecs_game.core.app import App
from ecs_game.core.batches import EntityIds
from ecs_game.core.catalog import Catalog
from ecs_game.core.changes import Kind
from ecs_game.core.commands import Command
from ecs_game.core.errors import UsageError
from ecs_game.core.hierarchy import ChildOf
from ecs_game.core.internals import WorldInternals
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.modes import Outcome, Setup
from ecs_game.core.names import name_code
from ecs_game.core.queries import CachedQuery, Matches, find_components, find_rows
from ecs_game.core.storage import as_tuple
from ecs_game.core.tables import Table

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Types = Iterable[type[Any]]


class World:
    """Holds the entities, components and resources of one run.

    A `Simulation` makes it, and passes it to every system. An entity is an int that is never used
    twice; 0 means none. A method raises UsageError if it is given a class that no plugin has
    registered.

    >>> from ecs_game.api import Position, Velocity
    >>> from ecs_game.api.testing import sandbox, sandbox_app
    >>> world = sandbox(sandbox_app(features=())).world
    >>> ball = world.spawn(Position(0, 0), Velocity(3, 4))
    >>> for entity, position, velocity in world.query(Position, Velocity):
    ...     position.x += velocity.x
    >>> world.get(ball, Position)
    Position(x=3.0, y=0.0)

    The examples below each start from such an empty `world`.
    """

    def __init__(
        self, app: App, setup: Setup, capacity: int, catalog: Catalog | None = None
    ) -> None:
        """Engine only."""
        self.setup: Setup = setup
        """What the run started from: its mode, seed, difficulty and options."""
        self.catalog: Catalog = catalog or app.catalog
        """The content, with the setup's overrides."""
        self.tick: int = 0
        """How many ticks have finished."""
        self.outcome: Outcome = Outcome.RUNNING
        """Set this to end the run."""
        self.commands: tuple[Command, ...] = ()
        """This tick's command for each seat."""
        self.internals = internals = WorldInternals(app, capacity)
        """Engine only."""
        self._storage, self._events = internals.storage, internals.events
        self._stores, self._views = self._storage.stores, self._storage.views
        self._resources, self._caches = internals.resources, internals.caches
        self._queries: dict[Any, CachedQuery[Matches]] = {}
        self._row_queries: dict[Any, CachedQuery[Rows]] = {}
        self._tables: dict[type[Any], Table] = {}

    # One entity

    def spawn(self, *components: Any) -> int:
        """Makes an entity with these components and those that they require, and returns its id.

        Raises UsageError if the world is at `Mode.capacity`, or a component is another entity's.
        """
        return self._storage.spawn(components)

    def despawn(self, entity: int) -> None:
        """Marks an entity for removal at the next `flush`. Does nothing if it is already gone.

        Until then `exists` is false, but `get`, `query` and `rows` still find the entity and its
        components, so that event handlers can read them. Its children go at the flush.

        >>> ball = world.spawn(Position(1, 2))
        >>> world.despawn(ball)
        >>> world.exists(ball), world.get(ball, Position), len(world.query(Position))
        (False, Position(x=1.0, y=2.0), 1)
        >>> world.flush()
        >>> world.exists(ball), world.get(ball, Position), len(world.query(Position))
        (False, None, 0)
        """
        if entity in self._storage.rows:
            self._storage.despawned.add(int(entity))

    def exists(self, entity: int) -> bool:
        """Returns whether the entity has been spawned and not despawned."""
        return entity in self._storage.rows and entity not in self._storage.despawned

    def get(self, entity: int, cls: type[A]) -> A | None:
        """Returns the entity's component of this class, or None if it has none or is gone.

        A despawned entity keeps its components until the next `flush`.
        """
        store = self._stores.get(cls)
        return store.instances[entity] if store and entity in store.owners else None

    def require(self, entity: int, cls: type[A]) -> A:
        """Returns the entity's component of this class. Raises UsageError if there is none."""
        store = self._stores.get(cls)
        if store is None or entity not in store.owners:
            self._storage.row_of(entity)
            raise UsageError(f"entity {entity} has no {cls.__name__}; call world.get if it may not")
        component: A = store.instances[entity]
        return component

    def components(self, entity: int) -> tuple[Any, ...]:
        """Returns all of an entity's components, by id. Raises UsageError if it is gone."""
        stores = self._storage.stores_of(self._storage.row_of(entity))
        stores.sort(key=lambda store: store.declaration.id)
        return tuple(store.instances[entity] for store in stores)

    def add(self, entity: int, component: Any) -> None:
        """Gives an entity a component, in place of any of the same class.

        Raises UsageError if the entity is gone, or the component is another entity's.
        """
        self._storage.add(int(entity), component)

    def remove(self, entity: int, cls: type[A]) -> A | None:
        """Takes a component off an entity and returns it, or returns None if it has none.

        Raises UsageError if another of the entity's components requires it.
        """
        store = self._stores.get(cls)
        return self._storage.remove(entity, store) if store and entity in store.owners else None

    def children(self, entity: int) -> list[int]:
        """Returns the entities whose `ChildOf` names this one, oldest first.

        >>> tank = world.spawn()
        >>> turret = world.spawn(ChildOf(tank))
        >>> world.children(tank) == [turret]
        True
        """
        rows = self.rows(ChildOf)
        return sorted(self.entities[rows[self.columns(ChildOf)["parent"][rows] == entity]].tolist())

    def flush(self) -> None:
        """Delivers the events that have been sent, and then removes the despawned entities.

        The simulation does this after every system, so only code outside a system needs to.
        """
        if self._events.pending:
            with self.internals.esper:
                self._events.deliver(self)
        if self._storage.despawned:
            self.internals.remove_despawned()

    # Queries

    @overload
    def query(self, a: type[A], /, *, without: Types = ()) -> tuple[tuple[int, A], ...]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], /, *, without: Types = ()
    ) -> tuple[tuple[int, A, B], ...]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Types = ()
    ) -> tuple[tuple[int, A, B, C], ...]: ...
    @overload
    def query(self, *classes: type[Any], without: Types = (), optional: Types = ()) -> Matches: ...
    def query(self, *classes: type[Any], without: Types = (), optional: Types = ()) -> Matches:
        """Returns `(entity, component, ...)` for each entity with all these classes, oldest first.

        Entities with any class in `without` are left out. Each class in `optional` adds one more
        item: that component, or None. Despawned entities are included until the next `flush`. The
        result is a tuple, so the loop may spawn and despawn; it is cached until one of its classes
        is added to or removed from an entity.

        >>> rock, ball = world.spawn(Position(1, 1)), world.spawn(Position(2, 2), Velocity(0, 9))
        >>> world.query(Position, without=(Velocity,))
        ((1, Position(x=1.0, y=1.0)),)
        >>> [velocity for _, _, velocity in world.query(Position, optional=(Velocity,))]
        [None, Velocity(x=0.0, y=9.0)]
        """
        key = (classes, as_tuple(without), as_tuple(optional)) if without or optional else classes
        query = self._queries.get(key)
        if query is None:
            parts: Any = (classes,) if key is classes else key
            query = self._queries[key] = CachedQuery(self._storage, find_components, *parts)
        return query.result()

    def added(self, cls: type[Any]) -> NDArray[np.int64]:
        """Returns the entities that have gained a component since this system last ran and asked.

        The first time, that is all that have it. Outside a system, the comparison is with the
        previous such call. Ids are ascending. Raises UsageError in an event handler.

        >>> first = world.spawn(Position())
        >>> world.added(Position).tolist()
        [1]
        >>> second = world.spawn(Position())
        >>> world.added(Position).tolist()
        [2]
        """
        return self._changes(cls, "added")

    def removed(self, cls: type[Any]) -> NDArray[np.int64]:
        """Like `added`, for the entities that have lost a component, or been despawned with it."""
        return self._changes(cls, "removed")

    def changed(self, cls: type[Any]) -> NDArray[np.int64]:
        """Like `added`, for the entities that have gained a component or whose values differ.

        Writes to columns count too. A system is not told of the values that it wrote itself.

        >>> ids = world.spawn_batch(3, Position())
        >>> world.changed(Position).tolist()
        [1, 2, 3]
        >>> world.columns(Position)["x"][world.row_of(2)] = 5
        >>> world.changed(Position).tolist()
        [2]
        """
        return self._changes(cls, "changed")

    # Many entities

    def spawn_batch(self, count: int, *components: Any) -> NDArray[np.int64]:
        """Makes `count` entities, each with its own copy of the components, and returns their ids.

        A `Prototype` stands for its components. Raises UsageError, and makes none, if they would
        not fit in `Mode.capacity`.

        >>> ids = world.spawn_batch(3, Position(), Velocity(1, 0))
        >>> world.columns(Position)["x"][world.rows_of(ids)] = [10, 20, 30]
        >>> world.get(ids[1], Position)
        Position(x=20.0, y=0.0)
        """
        return batches.Blueprint(self._storage, components).spawn_many(self._storage, count)[0]

    def despawn_batch(self, entities: EntityIds) -> None:
        """Does `despawn` for each of a list or array of entities."""
        self._storage.despawned.update(self._storage.rows.keys() & batches.as_list(entities))

    def add_batch(self, entities: EntityIds, *components: Any) -> None:
        """Gives each entity its own copy of the components, in place of any of the same class.

        Raises UsageError, and changes none, if one of the entities is gone.

        >>> ids = world.spawn_batch(5, Position())
        >>> world.add_batch(ids[:3], Velocity(1, 0))
        >>> world.remove_batch(ids[:1], Velocity)
        >>> world.entities[world.rows(Velocity)].tolist()
        [2, 3]
        """
        batches.add_batch(self._storage, entities, components)

    def remove_batch(self, entities: EntityIds, *classes: type[Any]) -> None:
        """Takes components off the entities. Skips those that lack them or are gone.

        Raises UsageError, and changes none, if a component that would stay requires one of them.
        """
        batches.remove_batch(self._storage, entities, classes)

    # Columns

    def columns(self, cls: type[Any]) -> Columns:
        """Returns the array of a column component, with a row for every entity, to read or write.

        A row whose entity lacks the component is all zero, and must stay so. Call this again after
        a spawn: the array stays valid, but does not grow. Raises UsageError if the component was
        not declared with `columns=True`.
        """
        view: Columns | None = self._views.get(cls)
        if view is None:
            store = self._storage.store(cls)
            if store.declaration.is_marker:
                raise UsageError(f"{cls.__name__} has no fields; call world.rows or world.mask")
            if store.layout is None:
                raise UsageError(f"{cls.__name__} has no columns; declare it with columns=True")
            view = self._views[cls] = store.array[: self._storage.row_count]
        return view

    def rows(self, *classes: type[Any], without: Types = ()) -> Rows:
        """Returns the rows of the entities with all of these classes and none of `without`.

        The array is ascending, read-only, and cached as a `query` is.

        >>> rock, ball = world.spawn(Position()), world.spawn(Position(), Velocity())
        >>> world.columns(Position)["y"][world.rows(Position, without=(Velocity,))] = 7
        >>> world.get(rock, Position).y, world.get(ball, Position).y
        (7.0, 0.0)
        """
        key = (classes, as_tuple(without)) if without else classes
        query = self._row_queries.get(key)
        if query is None:
            parts: Any = (classes,) if key is classes else key
            query = self._row_queries[key] = CachedQuery(self._storage, find_rows, *parts)
        return query.result()

    def mask(self, cls: type[Any]) -> NDArray[np.bool_]:
        """Returns a read-only array that says, for each row, whether it has the component."""
        store = self._stores.get(cls) or self._storage.store(cls)
        view = self._views.get(store)
        return self._read_only_view(store, store.present) if view is None else view

    @property
    def entities(self) -> NDArray[np.int64]:
        """A read-only array of the entity in each row; 0 where a row is empty."""
        view = self._views.get("entities")
        return self._read_only_view("entities", self._storage.entities) if view is None else view

    def row_of(self, entity: int) -> int:
        """Returns an entity's row, which it keeps for life. Raises UsageError if it is gone."""
        return self._storage.row_of(entity)

    def rows_of(self, entities: EntityIds) -> Rows:
        """Returns the row of each entity, in the order given. Raises UsageError if one is gone."""
        return batches.rows_of(self._storage, batches.as_list(entities))

    # State that belongs to no entity

    def table(self, cls: type[Any]) -> Table:
        """Returns the world's `Table` of a `@table` class."""
        table = self._tables.get(cls)
        if table is None:
            registry = self.internals.app.registry
            declared = registry.require(cls, "table")
            if owner := declared.extends:
                raise UsageError(f"call world.table({owner.__name__}).columns({cls.__name__})")
            extensions = [part for part in registry.declared("table") if part.extends is cls]
            table = self._tables[cls] = Table([declared, *extensions])
        return table

    def resource(self, cls: type[A]) -> A:
        """Returns the world's one instance of a `@resource` class, which starts as `cls()`."""
        if cls not in self._resources:
            self.set_resource(cls())
        instance: A = self._resources[cls]
        return instance

    def set_resource(self, instance: Any) -> None:
        """Replaces the world's instance of a `@resource` class."""
        self.internals.app.registry.require(type(instance), "resource")
        self._resources[type(instance)] = instance

    def cache(self, build: Callable[["World"], A]) -> A:
        """Returns `build(world)`, calling it only once until the next save, load or clone.

        Use it for what can be worked out from the state or the content, such as a lookup table.
        """
        if build not in self._caches:
            self._caches[build] = build(self)
        cached: A = self._caches[build]
        return cached

    def random(self, stream: str) -> np.random.Generator:
        """Returns the NumPy generator of this name, which is seeded from the run's seed and saved.

        Drawing from one stream never changes what another gives.
        """
        streams = self.internals.streams
        if stream not in streams:
            streams[stream] = np.random.default_rng([self.setup.seed, name_code(stream)])
        return streams[stream]

    def option(self, name: str) -> Any:
        """Returns this run's value for one of `Mode.options`. Raises KeyError for another name."""
        return self.setup.options[name]

    def in_mode(self, id: str) -> bool:
        """Returns whether this is a run of that mode, or of one that extends it."""
        return id in self.internals.app.registry.lineage(self.setup.mode)

    # Events

    def send(self, event: Any) -> None:
        """Queues an event, which can be any object. Its handlers get it at the next `flush`."""
        if type(event) in self._events.handlers:
            self._events.pending.append(event)

    def wants(self, event: type[Any]) -> bool:
        """Returns whether an event class has a handler, so a system can skip making thousands."""
        return event in self._events.handlers

    def esper_context(self) -> AbstractContextManager[None]:
        """Returns a context manager in which esper's own functions act on this world.

        Systems and handlers run inside it already.

        >>> import esper
        >>> ball = world.spawn(Position(1, 2))
        >>> with world.esper_context():
        ...     esper.get_component(Position)
        [(1, Position(x=1.0, y=2.0))]
        """
        return self.internals.esper

    def _changes(self, cls: type[Any], kind: Kind) -> NDArray[np.int64]:
        if self._events.is_delivering:
            raise UsageError(f"world.{kind} is for systems; in a handler, use the event's fields")
        return self.internals.changes.ask(self._storage.store(cls), kind)

    def _read_only_view(self, key: object, array: NDArray[Any]) -> NDArray[Any]:
        view = self._views[key] = array[: self._storage.row_count]
        view.flags.writeable = False
        return view
