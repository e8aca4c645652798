"""The components, tables and resources that are replicated, and their values as bytes.

A value is the MessagePack of its replicated fields, in order, with the server's ids of entities.
"""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import inspect

from ecs_game.core import codec
from ecs_game.core.app import App
from ecs_game.core.declarations import Declaration, declaration_of
from ecs_game.core.entity_fields import holds_entities, renumbered
from ecs_game.core.errors import UsageError
from ecs_game.core.names import name_code, name_of
from ecs_game.core.world import World

MAX_VALUE_BYTES = 32 * 1024
_MAX_TABLE_ROWS = MAX_VALUE_BYTES

LocalId = Callable[[int], int]
"""Gives the client's id of an entity from the server's, or 0."""


class ReplicatedType:
    def __init__(self, declaration: Declaration) -> None:
        self.id, self.cls, self.layout = declaration.id, declaration.cls, declaration.layout
        self.kind, self.fields = declaration.kind, declaration.replicated or ()
        info = inspect.type_info(self.cls)
        assert isinstance(info, inspect.DataclassType)
        self.entity_fields = {
            field.name: field.type
            for field in info.fields
            if field.name in self.fields and holds_entities(field.type)
        }
        self.extensions: list[ReplicatedType] = []
        """Of a table."""

    def encode(self, instance: Any, hidden: tuple[str, ...] = ()) -> bytes:
        """A `hidden` field is sent as its default."""
        values = [getattr(instance, name) for name in self.fields]
        for field in dataclasses.fields(self.cls) if hidden else ():
            if field.name in hidden:
                values[self.fields.index(field.name)] = field.default
        return self._packed(values)

    def decode(self, data: bytes, local: LocalId) -> Any:
        """Returns an instance. Raises ValueError or TypeError for a value that does not fit."""
        values = dict(zip(self.fields, codec.decode(data, list[Any]), strict=True))
        for name, info in self.entity_fields.items():
            values[name] = renumbered(values[name], info, local)
        if self.layout is None:
            return codec.decode(codec.encode(values), self.cls)
        instance = object.__new__(self.cls)  # columns are held to no range, as in a save
        for field in dataclasses.fields(self.cls):
            setattr(instance, field.name, values.get(field.name, field.default))
        if not all(isinstance(values.get(name, ""), str) for name in self.layout.text_names):
            raise TypeError("a text field holds no text")
        self.layout.pack(vars(instance))
        return instance

    def encode_shared(self, world: World) -> bytes:
        """Of a resource, or of a table with its extensions."""
        if self.kind == "resource":
            return self.encode(world.resource(self.cls))
        table, columns = world.table(self.cls), []
        for part in (self, *self.extensions):
            for name in part.fields:
                values = table.columns(part.cls)[name].tolist()
                columns.append(list(map(name_of, values)) if part.is_text(name) else values)
        return self._packed([len(table), columns])

    def apply_shared(self, world: World, data: bytes, local: LocalId) -> None:
        if self.kind == "resource":
            self.copy_fields(self.decode(data, local), world.resource(self.cls))
            return
        count, columns = codec.decode(data, tuple[int, list[list[Any]]])
        if not 0 <= count <= _MAX_TABLE_ROWS:
            raise ValueError("an impossible number of rows")
        table = world.table(self.cls)
        table.clear()
        table.add(count)
        places = [(part, name) for part in (self, *self.extensions) for name in part.fields]
        for (part, name), values in zip(places, columns if count else (), strict=False):
            if name in part.entity_fields:
                values = [renumbered(each, part.entity_fields[name], local) for each in values]
            column = table.columns(part.cls)[name]
            column[:] = np.array(list(map(name_code, values)) if part.is_text(name) else values)

    def copy_fields(self, source: Any, target: Any, hidden: tuple[str, ...] = ()) -> None:
        for name in self.fields:
            if name not in hidden:
                setattr(target, name, getattr(source, name))

    def is_text(self, name: str) -> bool:
        return self.layout is not None and name in self.layout.text_names

    def _packed(self, values: list[Any]) -> bytes:
        data = codec.encode_state(self.id, values, Any)
        if len(data) > MAX_VALUE_BYTES:
            raise UsageError(
                f"{self.id} takes {len(data):,} bytes, and at most {MAX_VALUE_BYTES:,} can be "
                "replicated; name fewer of its fields in replicated="
            )
        return data


class ReplicatedTypes:
    """An app's, each known by its place in a list. Both sides work out the same."""

    def __init__(self, app: App) -> None:
        declared = sorted(app.registry.declarations.items())
        every = {
            each.cls: ReplicatedType(each) for _, each in declared if each.replicated is not None
        }
        self.components = [each for each in every.values() if each.kind == "component"]
        self.shared: list[ReplicatedType] = []
        """The resources and tables."""
        for each in every.values():
            if owner := declaration_of(each.cls, each.kind).extends:
                every[owner].extensions.append(each)
            elif each.kind != "component":
                self.shared.append(each)
        self.numbers = {each.cls: number for number, each in enumerate(self.components)}
