"""What the server and its worker process say to each other."""

from enum import StrEnum

from msgspec import Struct

from ecs_game.core.tape import RULES_EDITION
from ecs_game.net.leaderboard.protocol import Submission

OPENING = b"opening the recording\n"
"""The worker's first line, once it has shown that it can start the mode. The verdict follows."""


class Status(StrEnum):
    PENDING = "pending"
    """As a verdict: the server may be at fault, so the recording is kept for another attempt."""
    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    EXCLUDED = "excluded"
    """Its own recording shows that it does not belong on the tables."""


class Job(Struct, frozen=True):
    claim: Submission
    seconds: int
    """Of processor time."""
    megabytes: int


class Verdict(Struct, frozen=True):
    status: Status
    reason: str = ""
    tiebreak: float | None = None
    fingerprints: list[str] = []
    """One for each player of the run who made this score. A copy of the run has the same."""
    timed_out: bool = False
    opened: bool = True
    """False if the worker failed before it read the recording."""
    edition: int = RULES_EDITION
    """Of the rules that the recording began under."""
