"""Finding the fields of type `Entity` in a value, however deep they lie."""

from collections.abc import Callable
from typing import Any

from msgspec import inspect


def renumbered(value: Any, info: inspect.Type, new_id: Callable[[int], int]) -> Any:
    """A value in MessagePack's types, with each `Entity` in it replaced by its `new_id`."""
    match info, value:
        case inspect.Metadata(extra={"entity": True}), int():
            return new_id(value)
        case inspect.Metadata(type=inner), _:
            return renumbered(value, inner, new_id)
        case inspect.UnionType(types=options), _:
            for option in options:
                if (changed := renumbered(value, option, new_id)) != value:
                    return changed
        case ((inspect.DataclassType(fields=fields) | inspect.StructType(fields=fields)), dict()):
            types = {each.encode_name: each.type for each in fields}
            return {
                key: renumbered(item, types[key], new_id)
                for key, item in value.items()
                if key in types
            }
        case inspect.DictType(key_type=keys, value_type=items), dict():
            return {
                renumbered(key, keys, new_id): renumbered(item, items, new_id)
                for key, item in value.items()
            }
        case inspect.TupleType(item_types=places), list():
            return [renumbered(*pair, new_id) for pair in zip(value, places, strict=True)]
        case inspect.CollectionType(item_type=items), list():
            return [renumbered(item, items, new_id) for item in value]
    return value


def holds_entities(info: inspect.Type, within: tuple[type[Any], ...] = ()) -> bool:
    """`within` are the classes around it, which ends the search in a recursive one."""
    inner: tuple[inspect.Type, ...] = ()
    match info:
        case inspect.Metadata(extra={"entity": True}):
            return True
        case inspect.Metadata(type=one) | inspect.CollectionType(item_type=one):
            inner = (one,)
        case inspect.UnionType(types=several) | inspect.TupleType(item_types=several):
            inner = several
        case inspect.DictType(key_type=keys, value_type=items):
            inner = keys, items
        case inspect.DataclassType(cls, fields) | inspect.StructType(cls, fields):
            inner = () if cls in within else tuple(each.type for each in fields)
            within = (*within, cls)
    return any(holds_entities(each, within) for each in inner)
