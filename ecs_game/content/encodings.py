"""Turns bytes into text. Every reader of users' text comes through `decode_text`."""

import codecs
import re
from dataclasses import dataclass

from ecs_game.core.errors import InputError

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
"""Windows's code pages, or supersets of them. Given more choice, chardet errs on short files."""

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# To chardet, a short file with one stray escape or DOS end-of-file mark is binary.
_WITHOUT_STRAY_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b\x7f", b"     ")
_MAX_SAMPLE_LENGTH = 80  # characters


@dataclass(frozen=True)
class DecodedText:
    """The text of a file, and the encoding that it was read in."""

    text: str
    """Without a byte order mark, and with "\\n" for every kind of line end."""
    encoding: str
    """Python's name for the codec, such as "cp1251"."""

    def warnings(self) -> list[str]:
        """If it was not Unicode: the encoding and a line as it was read, for a person to judge."""
        found = re.search(r"[^\x00-\x7f]", self.text)
        if self.encoding in _UNICODE or found is None:
            return []
        at = found.start()
        start = max(self.text.rfind("\n", 0, at) + 1, at - _MAX_SAMPLE_LENGTH // 2)
        line = self.text[start : start + _MAX_SAMPLE_LENGTH].partition("\n")[0]
        sample = "".join(char if char.isprintable() else " " for char in line)
        number = self.text.count("\n", 0, at) + 1
        script = f" ({CODE_PAGES[self.encoding]})" if self.encoding in CODE_PAGES else ""
        return [
            f"The file is not Unicode, and was read as {self.encoding}{script}. Line {number} "
            f'reads "{sample}". If that is wrong, save it as UTF-8, or give --encoding.'
        ]


def decode_text(data: bytes, encoding: str | None = None) -> DecodedText:
    """Decodes `data` from `encoding`, or else from the encoding that chardet detects.

    Raises InputError if it is not text. The message is to follow the name of the file.
    """
    if encoding is None:
        import chardet

        encoding = chardet.detect(
            data.translate(_WITHOUT_STRAY_CONTROLS),
            max_bytes=len(data) + 1,
            include_encodings=(*_UNICODE, *CODE_PAGES),
            compat_names=False,
        )["encoding"]
    try:
        text = data.decode(encoding) if encoding is not None else None
    except UnicodeError as error:
        raise InputError(f"is not valid {encoding} text: {error}") from None
    except (LookupError, ValueError):
        raise InputError(
            f"cannot be read as {encoding!r}, which is no encoding; give one such as cp1251"
        ) from None
    if encoding is None or text is None or "\0" in text:
        raise InputError("is not a text file; if it should be, save it as UTF-8")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    name = codecs.lookup(encoding).name
    return DecodedText(text, "utf-8" if name == "ascii" else name)
