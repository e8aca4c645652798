"""Reads xlsx, xls and ods with calamine, in a process of its own.

Calamine allocates the whole rectangle of a sheet's cells, up to 3 GB, and aborts the process if it
cannot. A file of 2 kB with two cells far apart would end the game.
"""

import datetime
import io
import subprocess
import sys
import time
import zipfile
import zlib
from contextlib import suppress
from tempfile import TemporaryFile

import msgspec

from ecs_game.content.spreadsheets.model import RowBuilder, Sheet, Spreadsheet
from ecs_game.core.errors import InputError
from ecs_game.core.processes import own_command, own_environment

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_MEMBERS = 5_000
MAX_MEMORY = 384 * 2**20  # bytes
MAX_SECONDS = 20

_POLL_SECONDS = 0.01
_ADVICE = "copy the table into a new workbook, or save it as CSV"
_TOO_LARGE = f"is damaged, or needs more than {MAX_MEMORY >> 20} MiB to open; {_ADVICE}"
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a presentation",
    "collection.anki2": "an Anki package",
    "index/document.iwa": "a Numbers or Pages document",
}


def read_workbook(data: bytes) -> Spreadsheet:
    """Raises InputError if the bytes are no workbook, or one past the limits."""
    if data.startswith(b"PK"):
        data = _unpacked(data)
    # Files, since a pipe that another process has inherited would outlast the time limit.
    with TemporaryFile() as given, TemporaryFile() as answer:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(
            own_command("read-workbook"),
            env=own_environment(),
            stdin=given,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as worker:
            try:
                _wait_within_limits(worker)
            finally:
                worker.kill()
        answer.seek(0)
        output = answer.read()
    try:
        result: Spreadsheet | str = msgspec.msgpack.decode(output, type=Spreadsheet | str)
    except msgspec.DecodeError:
        raise InputError(_TOO_LARGE) from None
    if isinstance(result, str):
        raise InputError(result)
    return result


def _wait_within_limits(worker: subprocess.Popen[bytes]) -> None:
    import psutil

    # On Windows, a virtual environment's python.exe only starts the real one. Elsewhere the only
    # child is a console host, which Wine starts as a copy of the whole game.
    launcher = sys.platform == "win32" and sys.prefix != sys.base_prefix
    deadline = time.monotonic() + MAX_SECONDS
    while worker.poll() is None:
        if time.monotonic() > deadline:
            raise InputError(f"takes more than {MAX_SECONDS} s to open; {_ADVICE}")
        with suppress(psutil.Error):
            process = psutil.Process(worker.pid)
            family = [process, *(process.children() if launcher else ())]
            if sum(each.memory_info().rss for each in family) > MAX_MEMORY:
                raise InputError(_TOO_LARGE)
        time.sleep(_POLL_SECONDS)


def run_worker() -> None:
    """Reads a workbook from standard input, and writes its cells or the cause of a refusal."""
    try:
        from python_calamine import CalamineError, PasswordError
    except ImportError as error:
        cause = f"needs python-calamine, which did not load ({error}); save it as CSV"
        sys.stdout.buffer.write(msgspec.msgpack.encode(cause))
        return
    if sys.platform == "linux":  # which fails an allocation at once, where the parent has to poll
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    result: Spreadsheet | str
    try:
        result = _parse(sys.stdin.buffer.read())
    except InputError as error:
        result = str(error)
    except PasswordError:
        result = "is protected by a password; save a copy without one"
    except CalamineError as error:
        result = f"is not a readable xlsx, xls or ods workbook: {str(error)[:200]}"
    sys.stdout.buffer.write(msgspec.msgpack.encode(result))


def _unpacked(data: bytes) -> bytes:
    """The same archive without compression, so that no member can outgrow the size it states."""
    plain = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as target:
            members = {member.filename: member for member in source.infolist()}
            _check_members(members)
            for name, member in members.items():
                with source.open(member) as file:
                    target.writestr(name, file.read(member.file_size))
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        LookupError,
        RuntimeError,
    ) as error:
        raise InputError(f"is a damaged workbook: {str(error)[:200]}") from None
    return plain.getvalue()


def _check_members(members: dict[str, zipfile.ZipInfo]) -> None:
    names = {name.lower() for name in members}
    for name in names & _OTHER_ARCHIVES.keys():
        raise InputError(f"is {_OTHER_ARCHIVES[name]}; save it as plain text, CSV or xlsx")
    if len(members) > MAX_MEMBERS:
        raise InputError(f"has more than the limit of {MAX_MEMBERS:,} parts; {_ADVICE}")
    if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES >> 20} MiB"
        raise InputError(f"unpacks to more than the limit of {limit}; {_ADVICE}")
    # zipfile puts no bound on what one read of the other methods unpacks.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.compress_type not in usual for member in members.values()):
        raise InputError(f"is compressed in a way that workbooks are not; {_ADVICE}")


def _parse(data: bytes) -> Spreadsheet:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, builder = CalamineWorkbook.from_filelike(io.BytesIO(data)), RowBuilder()
    sheets, warnings = [], []
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            warnings.append(f"The hidden sheet {about.name[:40]!r} is not read.")
            continue
        values = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
        if rows := builder.rows(enumerate((list(map(_as_text, row)) for row in values), 1)):
            sheets.append(Sheet(about.name, rows))
    return Spreadsheet(sheets, "workbook", warnings=warnings)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that Excel keeps, so 0.1 * 3 * 10 is 3
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)
