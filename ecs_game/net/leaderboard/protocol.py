"""What the game and the score server say to each other, as JSON."""

import unicodedata
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ecs_game.core.errors import InputError
from ecs_game.storage.scores import MAX_NAME_LENGTH

DEFAULT_PORT = 8460
MAX_RECORDING_BYTES = 8 * 2**20  # bytes
MAX_REQUEST_BYTES = MAX_RECORDING_BYTES * 4 // 3 + 4096  # the recording travels as base64
MAX_TABLE_NAME_LENGTH = 40
MAX_PLACES = 1000
MAX_TABLES_LISTED = 60

_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji are spelt with them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"

Value = Annotated[float, Meta(ge=0, le=1e12)]
Tiebreak = Annotated[float, Meta(ge=-1e12, le=1e12)]
TableName = Annotated[str, Meta(max_length=MAX_TABLE_NAME_LENGTH)]
_Id = Annotated[str, Meta(min_length=1, max_length=100)]


class TableId(NamedTuple):
    mode: str
    difficulty: str
    table: str = ""


class Submission(Struct, frozen=True, omit_defaults=True):
    """The body of `POST /v1/scores`."""

    mode: _Id
    difficulty: _Id
    name: str
    score: Value
    tiebreak: Tiebreak | None = None
    table: TableName = ""
    run_id: _Id | None = None
    replay: bytes | None = None

    @property
    def table_id(self) -> TableId:
        return TableId(self.mode, self.difficulty, self.table)


class Receipt(Struct, frozen=True):
    """The score is on the server's disk."""

    run_id: str
    verified: bool
    status: str
    reason: str = ""


class Refusal(Struct, frozen=True):
    reason: str


class Row(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    score: Value
    verified: bool
    tiebreak: Tiebreak | None = None
    day: Annotated[str, Meta(max_length=10)] = ""
    pending: bool = False
    """Its recording has yet to be rerun."""
    edition: Annotated[int, Meta(ge=1, le=10**6)] = 1
    """Of the rules that it was scored under."""


class Standings(Struct, frozen=True):
    """The answer to `GET /v1/scores`."""

    scores: Annotated[list[Row], Meta(max_length=MAX_PLACES)]
    """Best first. Verified scores have the first claim to these places."""
    displaced: Annotated[list[Row], Meta(max_length=MAX_PLACES)] = []
    """Unverified scores that would be among them, but for that claim."""
    tables: Annotated[list[TableName], Meta(max_length=MAX_TABLES_LISTED)] = []
    """The further tables of this mode and difficulty."""


def checked_name(name: str) -> str:
    """The name as it is stored. Markup is welcome, since it is only ever text."""
    check_plain("name", name)
    name = unicodedata.normalize("NFC", name).strip()
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"name: it must have 1 to {MAX_NAME_LENGTH} characters")
    if all(
        unicodedata.category(char)[0] in "MZ" or char in _JOINERS + _BLANK_LETTERS for char in name
    ):
        raise InputError("name: it must have a character that can be seen")
    return name


def check_plain(field: str, text: str) -> None:
    """Refuses what could break a line, or turn the text around it backwards."""
    if len(text) > 1000:
        raise InputError(f"{field}: it is too long")
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS:
            raise InputError(f"{field}: it cannot hold the control character U+{ord(char):04X}")
