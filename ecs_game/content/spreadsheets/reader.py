"""Tells a workbook from text, and refuses other formats by name."""

import re
from pathlib import Path

from ecs_game.content.encodings import decode_text
from ecs_game.content.files import read_bytes
from ecs_game.content.spreadsheets import anki
from ecs_game.content.spreadsheets.delimited import parse_delimited
from ecs_game.content.spreadsheets.model import MAX_BYTES, Sheet, Spreadsheet
from ecs_game.content.spreadsheets.workbooks import read_workbook
from ecs_game.core.errors import InputError

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
"""Of the files worth listing. It is a file's content that decides how it is read."""

_ADVICE = "save it as plain text, CSV or xlsx, and give that file"
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_SUFFIXES = {
    suffix: name
    for name, suffixes in {
        "a Word document": ".doc .docx .docm .dotx",
        "a Rich Text (RTF) document": ".rtf",
        "an OpenDocument text (ODT)": ".odt",
        "a Pages document": ".pages",
        "a Numbers document": ".numbers",
        "a presentation": ".ppt .pptx .odp .key",
        "a PDF document": ".pdf",
        "a web page (HTML)": ".htm .html .mht .mhtml",
        "an XML document": ".xml .fods",
        "a JSON document": ".json .jsonl",
        "a YAML document": ".yaml .yml",
        "a Moodle GIFT quiz": ".gift",
        "a link to a Google document": ".gsheet .gdoc",
        "an Anki package (Anki can export Notes in Plain Text)": ".apkg .colpkg .anki2",
        "a picture": ".png .jpg .jpeg .gif .bmp .webp .heic .svg .tif .tiff",
        "an archive": ".zip .7z .rar .gz .tar",
    }.items()
    for suffix in suffixes.split()
}
# How the same formats begin, for a file that has been renamed.
_OTHER_OPENINGS = {
    ".rtf": re.compile(r"\s*\{\\rtf"),
    ".html": re.compile(r"\s*<(!doctype html|html|head|meta|table)\b", re.IGNORECASE),
    ".xml": re.compile(r"\s*<\?xml"),
    ".json": re.compile(r'\s*(\{\s*"|\[\s*["{\[])'),
}
_OTHER_SIGNATURES = {".pdf": (b"%PDF-",), ".png": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")}


def read_spreadsheet(path: Path, encoding: str | None = None) -> Spreadsheet:
    """Reads a workbook (xlsx, xls, ods), a CSV file, a plain list, or an Anki or Quizlet export.

    The separator of a text file is detected, and so is its encoding unless one is given. Raises
    InputError for any other format, and past 16 MB, 110,000 rows or 1,000,000 cells.
    """
    data = read_bytes(path, MAX_BYTES)
    try:
        if path.suffix.lower() in _OTHER_SUFFIXES:
            raise _refusal(path.suffix.lower())
        if data.startswith((_ZIP, _COMPOUND_FILE)):
            return read_workbook(data)
        return _read_text(data, encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """Returns the number and the cells of each row of the first sheet of `read_spreadsheet`."""
    sheets = read_spreadsheet(path).sheets
    return [(row.number, row.cells) for row in sheets[0].rows] if sheets else []


def _read_text(data: bytes, encoding: str | None) -> Spreadsheet:
    for suffix, signatures in _OTHER_SIGNATURES.items():
        if data.startswith(signatures):
            raise _refusal(suffix)
    decoded = decode_text(data, encoding)
    for suffix, opening in _OTHER_OPENINGS.items():
        if opening.match(decoded.text):
            raise _refusal(suffix)
    warnings = decoded.warnings()
    if is_anki := anki.is_export(decoded.text):
        rows, separator = anki.parse_export(decoded.text, warnings)
    else:
        rows, separator = parse_delimited(decoded.text)
    sheets = [Sheet("", rows)] if rows else []
    return Spreadsheet(sheets, "anki" if is_anki else "text", decoded.encoding, separator, warnings)


def _refusal(suffix: str) -> InputError:
    return InputError(f"is {_OTHER_SUFFIXES[suffix]}; {_ADVICE}")
