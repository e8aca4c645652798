"""PyInstaller's recipe for the players' folder. `building.py` runs it."""

import hashlib
import os
import shutil
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from string import Template

import msgspec
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from ecs_game.content.shipped import is_shipped, shipped_folder
from ecs_game.mods.discovery import GAMES
from ecs_game.packaging.libraries import DISTRIBUTION, unneeded_modules
from ecs_game.packaging.notices import PYTHONS_LIBRARIES, write_notices
from ecs_game.packaging.recipe import BUNDLE_FILE, GAME_FOLDER, RECIPE_VARIABLE, Recipe

RECIPE = msgspec.json.decode(bytes.fromhex(os.environ[RECIPE_VARIABLE]), type=Recipe)
HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
FOLDER = Path(CONF["distpath"]) / RECIPE.name
OWN, KINDS = RECIPE.bundle, ("resources", "maps")
SHIPPED_GAMES = OWN.games if OWN else GAMES

LEFT_OUT = [
    # They would bring libraries under the GPL, or others that no game needs.
    *("readline", "dbm.gnu", "dbm.ndbm", "_gdbm", "_dbm", "nis", "crypt", "_crypt", "_uuid"),
    *("curses", "_curses", "_curses_panel", "tkinter", "_tkinter", "turtle", "turtledemo"),
    *("PIL.ImageTk", "PIL._imagingtk", "PIL.ImageQt", "PIL.AvifImagePlugin", "PIL._avif"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),
    # Tools for Python's own developers and packagers.
    *("antigravity", "this", "idlelib", "lib2to3", "ensurepip", "venv", "msilib"),
    *("pydoc_data", "test", "setuptools", "pkg_resources", "pip", "PyInstaller"),
    *("pymunk.examples", "pymunk.tests", "pymunk.pymunk_extension_build"),
    *("cffi._shimmed_dist_utils", "numba.pycc"),
    # From Python 3.12 it is PyInstaller's alias for a part of setuptools, and cannot be excluded.
    *({"distutils"} & sys.stdlib_module_names),
    *unneeded_modules(RECIPE.imports),
    *(f"ecs_game.games.{id}" for id in GAMES if id not in SHIPPED_GAMES),
    *("ecs_game.packaging.libraries", "ecs_game.packaging.notices", "altgraph"),
]
LEFT_OUT = [name for name in LEFT_OUT if name not in RECIPE.imports]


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


def own_files():
    """In a checkout, the resources and the maps lie beside the package."""
    yield from collect_data_files("ecs_game", excludes=["resources", "maps", "packaging"])
    for name in ("resources/engine", *(f"{kind}/{id}" for id in SHIPPED_GAMES for kind in KINDS)):
        if shipped_folder(name).is_dir():
            yield str(shipped_folder(name)), f"ecs_game/{name}"
    if OWN:
        (WORK / BUNDLE_FILE).write_bytes(msgspec.json.encode(OWN))
        yield from ((str(WORK / BUNDLE_FILE), "."), (RECIPE.game, GAME_FOLDER))


# Games, views and the libraries' back ends are imported by name, and a mod may import anything.
by_name = modules_in(
    "ecs_game", "pyglet", "pymunk", "PIL", "chardet", *sorted(sys.stdlib_module_names)
)
analysis = Analysis(
    [str(HERE / "launch.py")],
    hiddenimports=[*RECIPE.imports, *(name for name in by_name if not is_left_out(name))],
    excludes=LEFT_OUT,
    hookspath=[str(HERE / "hooks")],
    datas=[
        *own_files(),
        *collect_data_files("chardet"),
        (digest_of_the_engine(), "."),
        *(each for name in ("numpy", "numba", "esper", "pymunk") for each in copy_metadata(name)),
        *copy_metadata(DISTRIBUTION),
    ],
    # Numba caches a kernel only if its source is there. The LGPL lets a player replace bidi.
    module_collection_mode={"ecs_game": "pyz+py", "bidi": "py"},
)
# That file holds the path of the builder's checkout.
analysis.datas = [entry for entry in analysis.datas if not entry[0].endswith("direct_url.json")]
analysis.datas = [entry for entry in analysis.datas if "__pycache__" not in Path(entry[0]).parts]
if sys.platform == "linux":
    # The player's graphics driver needs the player's own libstdc++, X11 and OpenGL.
    analysis.exclude_system_libraries(list_of_exceptions=PYTHONS_LIBRARIES)

modules = PYZ(analysis.pure)
icon = RECIPE.icon if sys.platform == "win32" else None
consoles = ["ecs-game"] if not OWN else [f"{RECIPE.name} console"] * (sys.platform == "win32")
executables = [
    EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)
    for name, console in ((RECIPE.name, False), *((name, True) for name in consoles))
]
COLLECT(*executables, analysis.binaries, analysis.datas, name=FOLDER.name)

taken = [
    Path(source)
    for _, source, kind in (*analysis.pure, *analysis.binaries, *analysis.datas)
    if kind != "SYMLINK" and source != "-"
]
made_here = [WORK, Path(RECIPE.game)] if OWN else [WORK]
write_notices(
    (path for path in taken if not (is_shipped(path) or any(map(path.is_relative_to, made_here)))),
    FOLDER / "licences",
)
readme = (HERE / ("README-game.txt" if OWN else "README-daedalus.txt")).read_text("utf-8")
readme = Template(readme).substitute(name=RECIPE.name, title=(OWN and OWN.title) or RECIPE.name)
(FOLDER / "README.txt").write_text(readme, "utf-8")
for file in distribution(DISTRIBUTION).files:
    if file.name in ("LICENSE", "CREDITS.md"):
        shutil.copy(file.locate(), FOLDER / "licences" if OWN else FOLDER)
