"""What the server and its worker process say to each other."""

from enum import StrEnum

from msgspec import Struct

from ecs_game.net.leaderboard.protocol import Submission


class Status(StrEnum):
    PENDING = "pending"
    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    EXCLUDED = "excluded"
    """Its own recording shows that it does not belong on the tables."""


class Job(Struct, frozen=True):
    claim: Submission
    seconds: int
    megabytes: int


class Verdict(Struct, frozen=True):
    status: Status
    reason: str = ""
    tiebreak: float | None = None
    fingerprints: list[str] = []
    """One for each player of the run who made this score. A copy of the run has the same."""
