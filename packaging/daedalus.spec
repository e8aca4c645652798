"""PyInstaller's recipe for the players' folder. `python scripts/build_app.py` runs it."""

import hashlib
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
FOLDER = Path(CONF["distpath"]) / "Daedalus"
sys.path.insert(0, str(HERE))

from notices import PYTHONS_LIBRARIES, write_notices  # noqa: E402

LEFT_OUT = [
    # They would bring libraries under the GPL, or others that no game needs.
    *("readline", "dbm.gnu", "dbm.ndbm", "_gdbm", "_dbm", "nis", "crypt", "_crypt", "_uuid"),
    *("curses", "_curses", "_curses_panel", "tkinter", "_tkinter", "turtle", "turtledemo"),
    *("PIL.ImageTk", "PIL._imagingtk", "PIL.ImageQt", "PIL.AvifImagePlugin", "PIL._avif"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),
    # Tools for Python's own developers and packagers.
    *("antigravity", "this", "idlelib", "lib2to3", "ensurepip", "venv", "msilib"),
    *("pydoc_data", "test", "setuptools", "pkg_resources", "pip", "packaging", "PyInstaller"),
    *("pymunk.examples", "pymunk.tests", "pymunk.pymunk_extension_build"),
    *("cffi._shimmed_dist_utils", "numba.pycc"),
    # From Python 3.12 it is PyInstaller's alias for a part of setuptools, and cannot be excluded.
    *({"distutils"} & sys.stdlib_module_names),
]


def modules_in(*packages):
    """Found without importing them, which for a view would need a display."""
    for package in packages:
        if spec := find_spec(package):
            yield package
            for folder in map(Path, spec.submodule_search_locations or ()):
                for file in folder.rglob("*.py"):
                    parts = file.relative_to(folder).with_suffix("").parts
                    if not {"__main__", "test"} & set(parts):
                        yield ".".join((package, *parts)).removesuffix(".__init__")


def is_left_out(module):
    return any(f"{module}.".startswith(f"{name}.") for name in LEFT_OUT)


def digest_of_the_engine():
    """A kernel holds code from other files than its own, so any change must renew them all."""
    sources = sorted(Path(find_spec("ecs_game").origin).parent.rglob("*.py"))
    path = WORK / "build-digest"
    path.write_text(hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest(), "ascii")
    return str(path)


# Games, views and the libraries' back ends are imported by name, and a mod may import anything.
by_name = modules_in(
    "ecs_game", "pyglet", "pymunk", "PIL", "chardet", *sorted(sys.stdlib_module_names)
)
analysis = Analysis(
    [str(HERE / "launch.py")],
    hiddenimports=["kernel_cache", *(name for name in by_name if not is_left_out(name))],
    excludes=LEFT_OUT,
    hookspath=[str(HERE / "hooks")],
    datas=[
        *collect_data_files("ecs_game"),
        *collect_data_files("chardet"),
        (digest_of_the_engine(), "."),
        *(each for name in ("numpy", "numba", "esper", "pymunk") for each in copy_metadata(name)),
        *copy_metadata("daedalus-ecs-game"),
    ],
    # Numba caches a kernel only if its source is there. The LGPL lets a player replace bidi.
    module_collection_mode={"ecs_game": "pyz+py", "bidi": "py"},
)
# That file holds the path of the builder's checkout.
analysis.datas = [entry for entry in analysis.datas if not entry[0].endswith("direct_url.json")]
if sys.platform == "linux":
    # The player's graphics driver needs the player's own libstdc++, X11 and OpenGL.
    analysis.exclude_system_libraries(list_of_exceptions=PYTHONS_LIBRARIES)

modules = PYZ(analysis.pure)
icon = (
    str(HERE.parent / "resources/engine/sprites/app_icon.png") if sys.platform == "win32" else None
)
executables = [
    EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)
    for name, console in (("Daedalus", False), ("ecs-game", True))
]
COLLECT(*executables, analysis.binaries, analysis.datas, name=FOLDER.name)

taken = [
    Path(source)
    for _, source, kind in (*analysis.pure, *analysis.binaries, *analysis.datas)
    if kind != "SYMLINK" and source != "-"
]
write_notices(
    (path for path in taken if HERE not in path.parents and WORK not in path.parents),
    FOLDER / "licences",
)
for path in (HERE / "README.txt", HERE.parent / "LICENSE", HERE.parent / "CREDITS.md"):
    shutil.copy(path, FOLDER)
