"""Import this before Arcade, whose own import fails if pyglet's gamepad code cannot start."""

import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

import pyglet

_BACKENDS = ("linux", "macos", "win32")


class _NoBackend(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unavailable


class _Unavailable:
    def __init__(self, *_: object) -> None:
        raise OSError("the system's gamepad support did not start")


def _load() -> None:
    pyglet.options.shadow_window = False  # as in Arcade; the import would open a hidden window
    with suppress(Exception):  # each system's backend fails in its own way
        import_module("pyglet.input")
        return
    pyglet.options.win32_disable_xinput = True  # DirectInput may still work
    with suppress(Exception):
        _import_afresh()
        return
    _import_afresh(*_BACKENDS)


def _import_afresh(*without: str) -> None:
    for name in [name for name in sys.modules if name.startswith("pyglet.input.")]:
        del sys.modules[name]
    for name in without:
        sys.modules[f"pyglet.input.{name}"] = _NoBackend(name)
    import_module("pyglet.input")


_load()
