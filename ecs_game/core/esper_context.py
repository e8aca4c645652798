"""Lends esper, whose tables are module globals, to one world at a time.

A world takes esper while its systems and handlers run, under a lock, and then gives it back to
the world or the program that had it. If the program has never used esper for itself, the world
keeps it instead, so that direct esper calls between ticks reach the world that ran last.
"""

import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import esper

from ecs_game.core.errors import UsageError

Handler = tuple[str, Callable[..., None]]

_PREFIX = "daedalus-"
_globals = vars(esper)
_lock = threading.RLock()
_numbers = itertools.count()
_returns_to: list[str | None] = []  # for each entry under way; None if the world keeps esper


class EsperContext:
    """A context manager that can be entered again, and from any thread."""

    def __init__(
        self, tables: Mapping[str, Any], handlers: Iterable[Handler] = (), *, keeps: bool = True
    ) -> None:
        self.name = f"{_PREFIX}{next(_numbers)}"
        self._tables = {**tables, "_processors": _NoProcessors(), "event_registry": _Events()}
        self._handlers = list(handlers)
        self._keeps = keeps

    def __enter__(self) -> None:
        _lock.acquire()
        current = esper.current_world
        if current == self.name:
            _returns_to.append(None)
            return
        is_free = not _returns_to and (current.startswith(_PREFIX) or _is_unused_default())
        _returns_to.append(None if is_free and self._keeps else current)
        self.activate()

    def __exit__(self, *_: object) -> None:
        try:
            if previous := _returns_to.pop():
                esper.switch_world(previous)
                if self.name not in _returns_to:
                    esper.delete_world(self.name)
        finally:
            _lock.release()

    def activate(self) -> None:
        """While it is entered, undoes a system's own `esper.switch_world`."""
        if esper.current_world == self.name:
            return
        esper.switch_world(self.name)
        _globals.update(self._tables)
        for name in esper.list_worlds():  # esper would keep the worlds that ran before alive
            if name.startswith(_PREFIX) and name != self.name and name not in _returns_to:
                esper.delete_world(name)
        while self._handlers:
            esper.set_handler(*self._handlers.pop(0))


@contextmanager
def collecting_handlers(handlers: list[Handler]) -> Iterator[None]:
    """While a plugin runs: what it gives to `esper.set_handler` is kept for every world."""
    with EsperContext({}, keeps=False):
        events = _globals["event_registry"] = _Events(keep_alive=[])
        for handler in handlers:
            esper.set_handler(*handler)
        yield
        handlers[:] = [(name, ref()) for name, refs in events.items() for ref in refs]


def _is_unused_default() -> bool:
    tables = ("_entities", "_processors", "event_registry")
    return esper.current_world == "default" and not any(map(_globals.get, tables))


class _NoProcessors(list[Any]):
    """The schedule runs systems, so one given to esper itself would silently never run."""

    def append(self, processor: Any) -> None:
        raise UsageError(
            "esper.add_processor has no effect here; call app.add_system(processor), "
            'or esper.switch_world("a name") for one that is no world\'s'
        )


class _Handlers:
    """In the place of esper's set of weak references, whose order differs from run to run."""

    def __init__(self, keep_alive: list[Any] | None) -> None:
        self._refs: list[Any] = []
        self._keep_alive = keep_alive

    def add(self, ref: Any) -> None:
        handler = ref()
        if self._keep_alive is not None:
            self._keep_alive.append(handler)
        # A new reference, since the callback of esper's looks in whichever context is current.
        self._refs = list(self)
        if (own := type(ref)(handler)) not in self._refs:
            self._refs.append(own)

    def remove(self, ref: Any) -> None:
        self._refs.remove(ref)

    def __iter__(self) -> Iterator[Any]:
        return (ref for ref in tuple(self._refs) if ref() is not None)

    def __len__(self) -> int:
        return len(self._refs)


class _Events(dict[str, _Handlers]):
    def __init__(self, keep_alive: list[Any] | None = None) -> None:
        self._keep_alive = keep_alive

    def __setitem__(self, name: str, _: object) -> None:
        super().__setitem__(name, _Handlers(self._keep_alive))
