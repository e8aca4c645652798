"""Anki's "Notes in Plain Text": lines such as "#separator:tab", and then one note a row."""

import html
import re

from ecs_game.content.spreadsheets.delimited import parse_delimited
from ecs_game.content.spreadsheets.model import Row

_HEADER = re.compile(
    r'^"?#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)$',
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_LENGTH = 4_000  # characters in which headers are looked for
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_MEDIA = re.compile(r"<img\b[^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE)
_LINE_BREAK = re.compile(r"</?(br|div|p|li|hr|tr|td)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z0-9]*(\s[^<>]*)?/?>", re.IGNORECASE)


def is_export(text: str) -> bool:
    return bool(_HEADER.search(text, 0, _HEADER_LENGTH))


def parse_export(text: str, warnings: list[str]) -> tuple[list[Row], str]:
    """Returns the notes' fields as plain text, and the separator. It adds to `warnings`."""
    found = list(_HEADER.finditer(text, 0, _HEADER_LENGTH))
    # A spreadsheet that saves the file again pads these lines with separators.
    headers = {each[1].lower(): each[2].lower().strip('\t ;,"') or each[2][:1] for each in found}
    declared = headers.get("separator", "")
    separator = declared if declared in _SEPARATORS.values() else _SEPARATORS.get(declared)
    end = found[-1].end()
    rows, separator = parse_delimited(_HEADER.sub("", text[:end]) + text[end:], separator)

    bookkeeping = {value for key, value in headers.items() if key.endswith(" column")}
    notes, with_media = [], 0
    for row in rows:
        fields = [cell for n, cell in enumerate(row.cells, 1) if str(n) not in bookkeeping]
        if headers.get("html") != "false":
            with_media += any(map(_MEDIA.search, fields))
            fields = list(map(without_html, fields))
        while fields and not fields[-1]:
            fields.pop()
        if fields:
            notes.append(Row(row.number, fields, len(fields)))
    if with_media:
        warnings.append(f"Pictures and sounds are left out, from {with_media:,} of the notes.")
    return notes, separator


def without_html(text: str) -> str:
    """Returns the text that a piece of HTML shows. A power keeps its meaning, as in "5^2"."""
    text = re.sub(r"<sup\b[^<>]*>", "^", _MEDIA.sub(" ", text), flags=re.IGNORECASE)
    text = re.sub(r"<sub\b[^<>]*>", "_", text, flags=re.IGNORECASE)
    text = _TAG.sub("", _LINE_BREAK.sub(" ", text))
    # Python refuses to convert a character reference of thousands of digits.
    return html.unescape(re.sub(r"&#\d{10,};?", "", text)).strip()
