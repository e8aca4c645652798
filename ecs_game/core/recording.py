"""A run as data: its setup, its commands, hashes to check them by, and keyframes."""

from typing import Self

from ecs_game.core.envelope import RECORDING
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.tape import MAX_RECORDING_TICKS, RULES_EDITION, Tape


class Recording:
    """The setup and every command of a run, from which `Replay` runs it again.

    Get one from `Simulation.recording` or `Recording.from_bytes`.
    """

    def __init__(self, tape: Tape) -> None:
        """Engine only."""
        self.tape = tape
        """Engine only."""
        self._ticks = tape.count_ticks()

    @property
    def setup(self) -> Setup:
        """What the run started from."""
        return self.tape.setup

    @property
    def mods(self) -> tuple[tuple[str, str], ...]:
        """The id and version of each mod that it was made with, as in `App.mods`."""
        return tuple(self.tape.mods.items())

    @property
    def edition(self) -> int:
        """The edition of the rules that the run began under: 1 for release 0.1.

        Each release that changes the rules has a new one, and may not reproduce the run.
        """
        return self.tape.edition

    @property
    def edition_mismatch(self) -> str:
        """Engine only. Why it cannot be checked, if it is of another edition; otherwise ""."""
        if self.edition == RULES_EDITION:
            return ""
        which = "an earlier" if self.edition < RULES_EDITION else "a later"
        numbers = f"{self.edition}, and this is {RULES_EDITION}"
        return f"the run began under {which} edition of the rules ({numbers})"

    @property
    def ticks(self) -> int:
        """The number of ticks recorded."""
        return self._ticks

    def to_bytes(self) -> bytes:
        """Returns the contents of a recording file."""
        return RECORDING.pack(self.tape)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Reads a recording file. Raises InputError if it is cut off, altered or too new."""
        recording = cls(RECORDING.unpack(data, Tape))
        if recording.ticks > MAX_RECORDING_TICKS:
            raise InputError("the recording is longer than 24 hours")
        if 0 not in recording.tape.keyframes or recording.ticks not in recording.tape.hashes:
            raise InputError("the recording is malformed: it lacks its first or last state")
        return recording
