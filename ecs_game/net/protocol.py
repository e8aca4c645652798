"""The messages of online play. Each is one binary WebSocket message, in MessagePack.

A client sends `Hello`, then `ListRooms` or `Enter`. Nothing that it can send holds any state of
the game: only commands.
"""

import hashlib
import unicodedata
from enum import IntEnum
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Struct, msgpack

from ecs_game.core.app import App
from ecs_game.core.catalog import Prototype
from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Outcome
from ecs_game.features.combat.weapons import WeaponType

VERSION = 2
DEFAULT_PORT = 7654
MAX_SEATS = 16
MAX_NAME_LENGTH = 16
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ23456789"  # none that looks like another, and no words
CODE_LENGTH = 5
TICKS_PER_PACKET = 2
"""Both ways: snapshots and commands travel at 30 Hz."""

_Number = Annotated[int, Meta(ge=0, lt=2**32)]
_Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
_Size = Annotated[int, Meta(ge=2, le=MAX_SEATS)]
_Text = Annotated[str, Meta(max_length=100)]

RoomOptions = Annotated[dict[_Text, int | float | _Text], Meta(max_length=16)]


class _Message(Struct, array_like=True):
    pass


class AnyHello(_Message, tag=0):
    """How `Hello` begins in every version, so that any two can tell that they differ."""

    version: int


class Hello(AnyHello, tag=0):
    mode: _Text
    mods: Annotated[tuple[_Text, ...], Meta(max_length=64)]
    content: _Text
    name: _Text


class ListRooms(_Message, tag=2):
    pass


class Enter(_Message, tag=3):
    way: Literal["quick", "public", "private", "code"]
    """Any public room of that size; a new room; or the room with the code."""
    size: _Size = 2
    code: _Text = ""
    token: _Text = ""
    """With a code: takes back the seat that this token was given for."""
    options: RoomOptions = {}
    """Of a new room, and of the one that a quick match looks for."""


class Input(_Message, tag=4):
    first: _Number
    """The number of the first command. They count up from 1."""
    seen: _Number
    """The room's tick that was on the screen at the last of them."""
    commands: Annotated[tuple[Command, ...], Meta(min_length=1, max_length=8)]


class Ping(_Message, tag=5):
    sent: _Number
    """On the client's own clock; it is only echoed."""
    last_ms: Annotated[int, Meta(ge=0, le=9999)] = 0
    """The client's measure so far. It is shown on the scoreboard, and used for nothing else."""


class Rematch(_Message, tag=6):
    pass


class Leave(_Message, tag=7):
    pass


class Refused(_Message, tag=1):
    """The last message of a connection. Its tag and first field are the same in every version."""

    reason: Annotated[str, Meta(max_length=1000)]
    may_rejoin: bool = False


class Stage(IntEnum):
    """The state of an online room's match, as `Board.stage` gives it."""

    WAITING = 0
    """Fewer than `min_players` are present. They can play, but nothing counts."""
    PLAYING = 1
    """A match is under way."""
    OVER = 2
    """The match has ended. The next starts when the players have asked for a rematch."""


class Listing(_Message):
    code: _Text
    host: _Text
    players: _Number
    size: _Size
    options: RoomOptions = {}


class Rooms(_Message, tag=8):
    rooms: tuple[Listing, ...]


class Joined(_Message, tag=9):
    code: _Text
    token: _Text
    seat: _Seat
    size: _Size
    seed: _Number
    rejoin_seconds: _Number
    options: RoomOptions = {}


class Standing(_Message):
    """One player's line on the scoreboard of an online room."""

    seat: _Seat
    """The player's seat, from 0: the `seat` of their entity's `Player`."""
    name: _Text
    """The player's name, with a number added if another in the room has the same."""
    points: int = 0
    """The first value that `OnlineMode.standing` returns."""
    deaths: int = 0
    """The second value that `OnlineMode.standing` returns."""
    ping: int = 0
    """The round trip to the server in ms, as the player's game reports it; 0 until it has."""
    present: bool = True
    """False while the player's connection is lost and the server keeps their seat."""
    ready: bool = False
    """Whether the player has asked for a rematch."""


class Board(_Message, tag=10):
    """The scoreboard of an online room. The server sends it to every player when it changes."""

    stage: Stage = Stage.WAITING
    """Whether the room is waiting for players, playing a match, or between matches."""
    match: int = 0
    """How many matches the room has started."""
    standings: Annotated[tuple[Standing, ...], Meta(max_length=MAX_SEATS)] = ()
    """One for each player: the most points first, and of equal points the fewest deaths."""
    winner: _Text = ""
    """The winner's name while the stage is OVER, and otherwise ""."""
    winner_seat: int = -1
    """The winner's seat while the stage is OVER and they are in the room, and otherwise -1."""
    outcome: Outcome = Outcome.RUNNING
    """How the match ended, while the stage is OVER. A cooperative one has this, and no winner."""

    def is_won_by(self, seat: int) -> bool:
        """Engine only. Whether this player has won the match, alone or with the rest."""
        return self.winner_seat == seat or (not self.winner and self.outcome is Outcome.WON)


_Index = Annotated[int, Meta(ge=0, lt=2**16)]
_Entity = Annotated[int, Meta(ge=1, lt=2**32)]


class Changes(Struct, omit_defaults=True):
    """What differs from all that this client has been told. `replicated` gives the values' form."""

    world_tick: _Number | None = None
    """If given, the client first goes back to the world that `start` makes, with this tick."""
    gone: list[_Entity] = []
    entities: dict[_Entity, dict[_Index, bytes | None]] = {}
    """The components of each new or changed entity, by number; None for one that it has lost."""
    poses: bytes = b""
    shared: dict[_Index, bytes] = {}
    """Resources and tables."""
    overlays: Annotated[list[_Text], Meta(max_length=64)] | None = None
    """Those that are open for this client's seat."""


class Snapshot(_Message, tag=11):
    """The layouts of the bytes are in `replication`."""

    tick: _Number
    done: _Number
    """The number of this client's latest command that has been carried out."""
    own: bytes
    actors: bytes
    shots: bytes
    events: list[list[Any]]
    cast: list[_Entity] | None
    """Who the actors are, in their order. It is sent only when it changes."""
    changes: Changes | None = None


class Pong(_Message, tag=12):
    sent: _Number


Request = ListRooms | Enter | Input | Ping | Rematch | Leave
Reply = Refused | Rooms | Joined | Board | Snapshot | Pong

DECODE_ERRORS = (DecodeError, UnicodeError, RecursionError)
"""What decoding raises for malformed data."""

encode = msgpack.Encoder().encode
decode_request = msgpack.Decoder(Request).decode
decode_reply = msgpack.Decoder(Reply).decode


def hello_from(app: App, mode: str, name: str) -> Hello:
    mods = tuple(f"{id} {version}" for id, version in sorted(app.mods))
    return Hello(VERSION, mode, mods, _digest_of_content(app), name)


def _digest_of_content(app: App) -> str:
    """Of all that a client predicts with, and that snapshots refer to by number."""
    prototypes = {id: kind.components for id, kind in app.catalog.all(Prototype).items()}
    replicated = {id: each.replicated for id, each in app.registry.declarations.items()}
    replicated = {id: fields for id, fields in replicated.items() if fields is not None}
    content = prototypes, dict(app.catalog.all(WeaponType)), replicated
    data = msgpack.encode(content, order="deterministic", enc_hook=repr)
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not (1 <= len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise InputError(f"a name must have 1 to {MAX_NAME_LENGTH} printable characters")
    return name


def clean_code(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()
