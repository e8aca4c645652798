"""A mod's files, in a folder or a zip: none may lie outside it, and their size is capped."""

import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path, PurePosixPath

from filelock import FileLock

from ecs_game.content.encodings import decode_text
from ecs_game.content.files import check_file_name
from ecs_game.core.errors import InputError
from ecs_game.mods.manifest import MANIFEST, MAX_MANIFEST_BYTES
from ecs_game.storage.folders import user_folder

MAX_FILES = 10_000
MAX_MOD_BYTES = 256 * 2**20  # bytes, unpacked
MAX_DEPTH = 16  # folders

_IGNORED_NAMES = ("__pycache__", "__MACOSX")
# Python unpacks the other methods without a bound on what one read yields.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*\\\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.IGNORECASE
)


def files_of(folder: Path) -> list[Path]:
    """All but the hidden ones. Raises InputError for a link that leaves it, or past a limit."""
    root = folder.resolve()
    files: list[Path] = []
    count = size = 0
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not _is_ignored(name)]
        for path in (Path(parent, name) for name in folders + names if not _is_ignored(name)):
            if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
                raise InputError(f"{path}: is a link that leaves the mod")
            count += 1
            if path.is_file():
                files.append(path)
                size += path.stat().st_size
            _check_limits(folder, count, size, len(path.relative_to(root).parts))
    return sorted(files)


def unportable(names: Iterable[str]) -> str:
    """Why these paths in a mod could not all be unpacked on every system; "" if they could."""
    seen: dict[str, str] = {}
    for name in names:
        path = ""
        for part in name.split("/"):
            path += f"/{part}" if path else part
            if _NOT_ON_WINDOWS.search(part):
                return f"{path[:80]!r} is a name that Windows does not allow"
            other = seen.setdefault(unicodedata.normalize("NFC", path).casefold(), path)
            if other != path:
                return f"{other[:80]!r} and {path[:80]!r} are one name on Windows and macOS"
    return ""


def read_zip_index(path: Path) -> tuple[str, list[str]]:
    """A zip's manifest and the names of its files. Nothing is written."""
    with _opened(path) as (archive, members):
        name = next(name for name in members if name.lower() == MANIFEST)
        if members[name].file_size > MAX_MANIFEST_BYTES:
            raise InputError(f"{path}: {MANIFEST} is larger than {MAX_MANIFEST_BYTES:,} bytes")
        with archive.open(members[name]) as file:
            data = file.read(MAX_MANIFEST_BYTES)
    try:
        return decode_text(data).text, list(members)
    except InputError as error:
        raise InputError(f"{path / name}: {error}") from None


def unpacked(path: Path) -> Path:
    """The folder that holds a zip's files. The same zip is unpacked only once."""
    with _opened(path) as (archive, members):
        with path.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()[:16]
        folder = user_folder("unpacked") / f"{path.stem[:40]}-{digest}"
        for name in members:
            check_file_name(path / name)
        if not _is_complete(folder, members):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(".lock")):
                for name, member in members.items():
                    if not _is_complete(folder, {name: member}):
                        _unpack(archive, member, folder / name)
        return folder


def _is_complete(folder: Path, members: dict[str, zipfile.ZipInfo]) -> bool:
    """A crash, a full disk or a cleaner of caches may have left files out, or cut them short."""
    with suppress(OSError):
        sizes = [(folder / name).stat().st_size for name in members]
        return sizes == [member.file_size for member in members.values()]
    return False


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(".unpacking")  # hidden, so no file of the mod has this name
    try:
        # zipfile stops at the size that a member claims, and then its checksum fails.
        with archive.open(member) as source, temporary.open("wb") as target:
            shutil.copyfileobj(source, target)
        if temporary.stat().st_size != member.file_size:
            raise zipfile.BadZipFile(f"{member.filename[:80]!r} is shorter than it claims")
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]]:
    try:
        _check_limits(path, 0, path.stat().st_size, 0)
        with zipfile.ZipFile(path) as archive:
            yield archive, _members(path, archive)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise InputError(f"{path}: is not a valid zip file: {error}") from None
    except (OSError, RuntimeError) as error:  # zipfile's word for a password, too
        raise InputError(f"{path}: cannot be unpacked: {error}") from None


def _members(path: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their path inside the mod, which may be the zip's top or its one folder."""
    everything = archive.infolist()
    _check_limits(path, len(everything), sum(member.file_size for member in everything), 0)
    files = {}
    for member in everything:
        written = member.filename.replace("\\", "/")
        name = PurePosixPath(written)
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if name.is_absolute() or ".." in name.parts or ":" in written or is_link:
            raise InputError(f"{path}: {written[:80]!r} is a link or a path that leaves the mod")
        if member.compress_type not in _METHODS:
            raise InputError(f"{path}: {written[:80]!r} must be stored or deflated")
        _check_limits(path, 0, 0, len(name.parts))
        if not written.endswith("/") and not any(map(_is_ignored, name.parts)):
            files[name] = member
    manifests = [name for name in files if name.name.lower() == MANIFEST and len(name.parts) <= 2]
    tops = [name.parent for name in manifests if len(name.parts) == 1]
    tops = tops or [name.parent for name in manifests]
    if len(tops) != 1:
        raise InputError(f"{path}: must hold one {MANIFEST}, at its top or in one folder")
    inside = {
        str(name.relative_to(tops[0])): member
        for name, member in files.items()
        if name.is_relative_to(tops[0])
    }
    if fault := unportable(inside):
        raise InputError(f"{path}: {fault}")
    return inside


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in _IGNORED_NAMES


def _check_limits(mod: Path, count: int, size: int, depth: int) -> None:
    if count > MAX_FILES:
        raise InputError(f"{mod}: holds more than {MAX_FILES:,} files")
    if size > MAX_MOD_BYTES:
        raise InputError(f"{mod}: holds more than {MAX_MOD_BYTES >> 20} MiB")
    if depth > MAX_DEPTH:
        raise InputError(f"{mod}: its folders are nested more than {MAX_DEPTH} deep")
