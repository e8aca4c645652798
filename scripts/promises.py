"""Lists all that programs, mods and saves may rely on, one promise to a line.

Running it adds the new lines to tests/promises.txt. It never takes one away: a test fails for each
line that no longer holds.
"""

import ast
from collections.abc import Iterator
from typing import Any

import typer
from api_reference import ROOT, api_modules, entries, members
from msgspec import inspect as types

from ecs_game.api import App, create_app
from ecs_game.cli import cli

LIST = ROOT / "tests/promises.txt"


def promised() -> set[str]:
    return set(LIST.read_text("utf-8").splitlines())


def present() -> set[str]:
    app = create_app()
    command = typer.main.get_command(cli)
    return {*_python(), *_commands(command, "ecs-game"), *_names(app), *_data(app)}


def _python() -> Iterator[str]:
    for module in api_modules():
        for entry in entries(module):
            name = f"python {module}.{entry.name}"
            yield from _definition(name, entry.node)
            if isinstance(entry.node, ast.ClassDef):
                for member in members(entry.node):
                    yield from _definition(f"{name}.{member.name}", member.node)


def broken(promised: set[str], present: set[str]) -> list[str]:
    """The lines that no longer hold. A parameter that was required may have become optional."""

    def holds(line: str) -> bool:
        name, _, required = line.removesuffix(")").partition("(")
        parameters = required.split(", ")
        kept = [each for each in parameters if f"{name}(...) takes {each}" not in present]
        return f"{name}({', '.join(kept)})" in present

    return sorted(line for line in promised - present if not (line.endswith(")") and holds(line)))


def _definition(name: str, node: ast.stmt) -> Iterator[str]:
    """What a call needs on one line, and each thing that it may add on its own."""
    parameters = _parameters(node)
    if parameters is None:
        yield name
        return
    yield f"{name}({', '.join(each for each, required in parameters if required)})"
    yield from (f"{name}(...) takes {each}" for each, required in parameters if not required)


def _parameters(node: ast.stmt) -> list[tuple[str, bool]] | None:
    """Each as "place:name", or "name=" if it has no place, and whether it is required."""
    decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))
    if isinstance(node, ast.ClassDef) and "dataclass" in decorators:
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        public = {member.name for member in members(node)}
        return [
            (f"{name}=" if "kw_only=True" in decorators else f"{place}:{name}", not field.value)
            for place, field in enumerate(fields, 1)
            if (name := ast.unparse(field.target)) in public
        ]
    if not isinstance(node, ast.FunctionDef) or "property" in decorators or "setter" in decorators:
        return None
    given = node.args
    placed = [
        each.arg for each in given.posonlyargs + given.args if each.arg not in ("self", "cls")
    ]
    needed = len(placed) - len(given.defaults)
    return [
        *((f"{place}:{name}", place <= needed) for place, name in enumerate(placed, 1)),
        *((f"{a.arg}=", not b) for a, b in zip(given.kwonlyargs, given.kw_defaults, strict=True)),
        *([("*more", False)] if given.vararg else []),
        *([("**more", False)] if given.kwarg else []),
    ]


def _commands(command: Any, path: str) -> Iterator[str]:
    yield f"command {path}"
    for parameter in command.params:
        if not getattr(parameter, "hidden", False):
            yield from (f"command {path} {flag}" for flag in parameter.opts)
    for name, inner in getattr(command, "commands", {}).items():
        if not inner.hidden:
            yield from _commands(inner, f"{path} {name}")


def _names(app: App) -> Iterator[str]:
    """Mods, saves and recordings refer to these by name."""
    yield from (f"system {system.name}" for system in app.registry.systems)
    for id, mode in app.modes.items():
        yield f"mode {id}"
        yield from (f"mode {id} option {name}" for name in mode.options)
        yield from (f"mode {id} action {name}" for name in mode.actions)
    for section, cls in app.catalog.data.sections.items():
        yield from (f"content {section} {id}" for id in app.catalog.all(cls))


def _data(app: App) -> Iterator[str]:
    """A renamed field would silently lose what was saved in it."""
    for id, declared in app.registry.declarations.items():
        yield f"{declared.kind} {id}"
        yield from _fields(f"{declared.kind} {id}", types.type_info(declared.cls), ())
    for section, cls in app.catalog.data.sections.items():
        if section != "entity":
            yield from _fields(f"key {section}", types.type_info(cls), ())


def _fields(path: str, info: types.Type, within: tuple[type, ...]) -> Iterator[str]:
    match info:
        case types.DataclassType() | types.StructType() if info.cls not in within:
            for field in info.fields:
                yield f"{path}.{field.encode_name}"
                yield from _fields(f"{path}.{field.encode_name}", field.type, (*within, info.cls))
        case types.UnionType(types=parts) | types.TupleType(item_types=parts):
            for part in parts:
                yield from _fields(path, part, within)
        case (
            types.Metadata(type=held)
            | types.CollectionType(item_type=held)
            | types.DictType(value_type=held)
        ):
            yield from _fields(path, held, within)


if __name__ == "__main__":
    lines = sorted(promised() | present())
    LIST.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
