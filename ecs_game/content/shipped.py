"""Where the assets that ship with the engine lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: str) -> Path:
    """Returns the path of a folder that comes with Daedalus, such as "resources/theseus"."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def is_shipped(path: Path) -> bool:
    """Whether `path` is in the package, or in the resources or maps that come with it."""
    folders = (_PACKAGE, _PACKAGE.parent / "resources", _PACKAGE.parent / "maps")
    return any(map(path.is_relative_to, folders))
