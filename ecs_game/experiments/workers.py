"""What a worker is sent, and what it does: it builds the same app, and plays runs on it."""

import io
import pickle
import struct
import sys
import threading
import zipfile
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from ecs_game.assembly import assemble
from ecs_game.core.app import App
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.kernels import kernel
from ecs_game.core.load_log import Recipe
from ecs_game.core.names import known_names, name_code
from ecs_game.core.parallel import ParallelKernel, use_one_thread
from ecs_game.experiments.fingerprints import app_fingerprint, game_version
from ecs_game.experiments.plans import Plan, Run
from ecs_game.experiments.running import Result, play
from ecs_game.mods.discovery import read_mod
from ecs_game.mods.packages import files_of

_lock = threading.Lock()  # a Dask worker may have several threads
_loaded: dict[str, App] = {}


@dataclass(frozen=True)
class _Contents:
    recipe: Recipe
    zips: dict[str, bytes]
    """The mods, by id, for a worker that cannot see their folders."""
    names: list[str]
    """Those whose `name_code` a plugin may hold."""
    map: str | None
    fingerprint: dict[str, str]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """The components and kernels of a script or a notebook cannot be imported, so they go whole."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, struct.Struct):
            return struct.Struct, (value.format,)
        if isinstance(value, ParallelKernel):
            return partial(kernel, parallel=True), (value.serial.py_func,)
        return super().reducer_override(value)


def pack(plan: Plan, *, with_files: bool) -> tuple[str, bytes]:
    """A name and a parcel, from which a worker builds the plan's app."""
    recipe, map_file = plan.app.load_log.recipe, plan.base.map
    zips = {id: _zipped(folder) for id, folder in recipe.mods.items()} if with_files else {}
    if with_files:
        recipe = replace(recipe, mods={}, packages={})
    names, parcel = known_names() if recipe.plugins else [], io.BytesIO()
    contents = _Contents(recipe, zips, names, map_file, app_fingerprint(plan.app, map_file))
    try:
        _Pickler(parcel).dump(contents)
    except (pickle.PicklingError, TypeError) as error:
        hint = "put it in a module or a mod, or pass jobs=1"
        raise UsageError(f"a plugin cannot be sent to a worker ({error}); {hint}") from None
    return sha256(parcel.getvalue()).hexdigest(), parcel.getvalue()


def work(version: str, name: str, parcel: bytes, run: Run) -> Result:
    """Runs in the worker. Raises InputError if it could not give the sender's rows."""
    if version != game_version():
        raise InputError(other_version("a worker", game_version(), version))
    with _lock:
        if name not in _loaded:
            _loaded.clear()
            with redirect_stdout(sys.stderr):
                _loaded[name] = _build(pickle.loads(parcel))  # code from `pack`, and no one's data
        return play(_loaded[name], run)


def other_version(worker: str, theirs: str, ours: str) -> str:
    return f"{worker} has another version of the game ({theirs}, not {ours}); install the same"


def _build(contents: _Contents) -> App:
    use_one_thread()  # the other cores have workers of their own
    for name in contents.names:
        name_code(name)
    recipe = contents.recipe
    mods = [read_mod(folder, recipe.packages.get(id, "")) for id, folder in recipe.mods.items()]
    with TemporaryDirectory() as folder:  # a zip is unpacked into the user's cache
        for id, data in contents.zips.items():
            (path := Path(folder, f"{id}.zip")).write_bytes(data)
            mods.append(read_mod(path))
        try:
            app = assemble(mods, recipe.games, recipe.plugins, recipe.features)
        except InputError as error:  # as when it lacks a library that a mod imports
            raise InputError(f"a worker cannot load the mods: {error}") from None
    found = app_fingerprint(app, contents.map)
    for part, wanted in contents.fingerprint.items():
        if found.get(part) != wanted:
            hint = f"it needs {contents.map} there too" if part == "the map" else "was it edited?"
            raise InputError(f"a worker does not have {part} as this sweep does; {hint}")
    return app


def _zipped(folder: Path) -> bytes:
    """With no dates in it, so that a worker unpacks the same files only once."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in files_of(folder):
            member = zipfile.ZipInfo(path.relative_to(folder.resolve()).as_posix())
            archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()
