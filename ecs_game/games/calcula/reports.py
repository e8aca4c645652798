"""How each learner is doing, by topic, and the same as a spreadsheet."""

import csv
import io
import re
import sys
from hashlib import sha256
from pathlib import Path

from ecs_game.api import Catalog, InputError, user_folder, write_atomically
from ecs_game.api.teaching import plain_line
from ecs_game.games.calcula.profiles import GUEST, Profile, Record, read, title_of


def report(catalog: Catalog, profile: Profile) -> list[tuple[str, Record]]:
    """The topics that were asked about, weakest first."""
    rows = [(title_of(catalog, topic), record) for topic, record in profile.records.items()]
    return sorted(rows, key=lambda row: (row[1].percent, row[0]))


def export(catalog: Catalog, *profiles: str) -> Path:
    """Writes the report of one learner or of several as CSV, and returns where."""
    text = io.StringIO()
    # With every text in quotes, a spreadsheet that splits at semicolons finds no new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("profile", "topic", "asked", "right", "accuracy_percent"))
    for name in profiles:
        for topic, record in report(catalog, read(name)):
            cells = inert(name or GUEST), inert(topic), record.asked, record.right, record.percent
            writer.writerow(cells)
    stem = f"report-{_file_name(profiles[0] or GUEST)}" if len(profiles) == 1 else "everyone"
    return write_report(f"{stem}.csv", text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def write_report(name: str, data: bytes) -> Path:
    path = user_folder("reports") / f"calcula-{name}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    write_atomically(path, data)
    return path


def inert(text: str) -> str:
    """An apostrophe goes before any sign that could begin a formula, after a separator too."""
    return re.sub(r"(^|[,;])([\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])", r"\1'\2", plain_line(text))


def _file_name(name: str) -> str:
    """Without signs, or letters that the system's encoding lacks. Each name still gets its own."""
    encoding = sys.getfilesystemencoding()
    plain = re.sub(r"\W", "_", name.encode(encoding, "replace").decode(encoding))
    return plain if plain == name else f"{plain}-{sha256(name.encode()).hexdigest()[:6]}"
