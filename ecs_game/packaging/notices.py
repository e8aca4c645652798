"""Gathers the licence of everything in the players' folder, and refuses what has none."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_LICENCE = re.compile(r"licen[cs]e|copying|notice|\.cyclonedx\.json$", re.IGNORECASE)

PYTHONS_LIBRARIES = (
    *("libpython3*", "python3*.dll", "python", "libssl*", "libcrypto*", "libffi*", "libexpat*"),
    *("libz.*", "zlib*", "libbz2*", "liblzma*", "libmpdec*", "*sqlite3*"),
    *("vcruntime*", "msvcp*", "vcomp*", "ucrtbase.dll", "api-ms-win-*"),
)
"""Those that Python's licence or licences/ cover. SQLite and liblzma are in the public domain."""


class UnknownLicenceError(Exception):
    pass


def write_notices(sources: Iterable[Path], folder: Path) -> None:
    """`sources` are the files that went into the build, at the places they were taken from."""
    folder.mkdir()
    for text in (_HERE / "licences").iterdir():
        shutil.copyfile(text, folder / text.name)
    shutil.copy(_pythons_licence(), folder / "Python.txt")
    # PyInstaller's bootloader is in each executable.
    for package in [*bundled_packages(sources), distribution("pyinstaller")]:
        texts = _licence_texts(package)
        if not texts:
            raise UnknownLicenceError(f"{package.name} has no licence text in its metadata")
        target = folder / f"{package.name}-{package.version}.txt"
        target.write_text("\n\n".join(texts), encoding="utf-8")


def bundled_packages(sources: Iterable[Path]) -> list[Distribution]:
    owners = {
        Path(str(file.locate())).resolve(): package
        for package in distributions()
        for file in package.files or ()
    }
    found: dict[str, Distribution] = {}
    unknown = []
    for source in sorted({source.resolve() for source in sources}):
        if package := owners.get(source):
            found[package.name] = package
        elif not _is_pythons(source):
            unknown.append(str(source))
    if unknown:
        raise UnknownLicenceError(
            f"no licence is known for {', '.join(unknown)}; leave it out in folder.spec, or "
            "put its licence in ecs_game/packaging/licences and its name in PYTHONS_LIBRARIES"
        )
    return list(found.values())


def _is_pythons(source: Path) -> bool:
    if any(fnmatch(source.name.lower(), pattern) for pattern in PYTHONS_LIBRARIES):
        return True
    is_module = source.suffix in (".py", ".pyd") or ".cpython-" in source.name
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "DLLs"))
    is_standard = is_module and any(source.is_relative_to(home.resolve()) for home in homes)
    return is_standard or "Python.framework" in source.parts[-5:]


def _pythons_licence() -> Path:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):
            if (path := Path(folder, name)).is_file():
                return path
    raise UnknownLicenceError(f"the Python in {sys.base_prefix} has no LICENSE.txt")


def _licence_texts(package: Distribution) -> list[str]:
    # Beside the code lie the licences of what it has taken in. Arcade's are for art left out.
    files = [
        file
        for file in package.files or ()
        if _LICENCE.search(file.name)
        and file.suffix not in (".py", ".pyc")
        and "assets" not in file.parts
    ]
    texts = [f"==== {file}\n\n{file.read_binary().decode(errors='replace')}" for file in files]
    # Some put the whole text where its name belongs.
    return texts + [text for text in package.metadata.get_all("License", []) if len(text) > 500]
