"""Runs PyInstaller, and puts the finished folder in its place."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from ecs_game.assembly import create_app
from ecs_game.content.icons import icon_of, square
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.own_game import Bundle, playing
from ecs_game.frontend.asset_check import check_mods_assets
from ecs_game.mods.discovery import GAMES, read_mod
from ecs_game.mods.packages import files_of, unpacked
from ecs_game.packaging.libraries import imports_in
from ecs_game.packaging.recipe import RECIPE_VARIABLE, Recipe
from ecs_game.standalone import describe_game, file_name_for, title_fault
from ecs_game.storage.writing import cannot_write

_SPEC = Path(__file__).with_name("folder.spec")
_MARK = "_internal/build-digest"
_ICON_SIDE = 256  # px


class BuildError(Exception):
    """PyInstaller failed. The message is the end of what it printed."""


def package_game(path: Path, name: str, out: Path | None) -> Path:
    """Returns the folder that it has built, in `out`. Raises InputError or BuildError."""
    if name and (fault := title_fault(name)):
        raise InputError(f"--name: {fault}")
    mod = read_mod(path)
    out = (out or mod.path.resolve().parent / "dist").resolve()
    if out.is_relative_to(mod.path.resolve()):
        raise InputError(f"--out: {out} is inside the game, which would then hold its own package")
    required = {each.id for each in mod.manifest.related("requires")}
    games = tuple(id for id in GAMES if id in required)
    app = create_app(games=games, mods=[mod.path])
    check_mods_assets(app)
    try:
        game = describe_game(app, title=name)
    except UsageError as error:
        raise InputError(f"{path}: {error}") from None
    folder = mod.path if mod.path.is_dir() else unpacked(mod.path)
    files = [each for each in files_of(folder) if each.relative_to(folder).parts[0] != "tests"]
    with TemporaryDirectory() as temporary, playing(game):
        copy, icon = Path(temporary, "game"), Path(temporary, "icon.png")
        for file in files:
            (target := copy / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        square(icon_of(app), _ICON_SIDE).save(icon)
        bundle = Bundle(id=mod.id, games=games, title=name, folder=game.folder)
        imports = imports_in(each for each in files if each.suffix == ".py")
        return build(Recipe(file_name_for(game.title), str(icon), bundle, str(copy), imports), out)


def package_daedalus(out: Path) -> Path:
    icon = shipped_folder("resources/engine") / "sprites/app_icon.png"
    return build(Recipe("Daedalus", str(icon)), out)


def build(recipe: Recipe, out: Path) -> Path:
    """An earlier build is replaced, but only once the new one is whole."""
    if getattr(sys, "frozen", False):
        raise InputError("a players' folder cannot build another; install Daedalus with pip")
    target = out / recipe.name
    if target.exists() and not (target / _MARK).is_file():
        raise InputError(f"{target}: exists and is no earlier package, so it was left as it is")
    try:
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".building-", dir=out) as temporary:
            work = Path(temporary)
            _freeze(recipe, work)
            if target.exists():
                target.rename(work / "earlier")
            (work / "dist" / recipe.name).rename(target)
    except OSError as error:
        raise cannot_write(target, error) from None
    return target


def _freeze(recipe: Recipe, work: Path) -> None:
    places = ["--distpath", str(work / "dist"), "--workpath", str(work / "work")]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "PyInstaller", "--log-level", "WARN", *places, str(_SPEC)],
        env=os.environ | {RECIPE_VARIABLE: msgspec.json.encode(recipe).hex(), "PYTHONUTF8": "1"},
        cwd=work,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BuildError("\n".join(done.stderr.strip().splitlines()[-12:]))
