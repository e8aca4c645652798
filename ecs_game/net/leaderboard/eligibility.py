"""Which runs may be compared with others. The game and the server apply the same rule."""

from collections.abc import Sized

from ecs_game.core.modes import Mode, Setup
from ecs_game.core.recording import Recording


def why_unranked(mode: Mode, setup: Setup, mods: Sized, *, slowed: bool = False) -> str:
    """Such as "a custom map"; "" for a fair run. A later start is left to the mode's `Scoring`."""
    if mods:
        return "mods"
    if slowed:
        return "a lower game speed"
    if setup.map is not None:
        return "a custom map"
    if setup.overrides:
        return "changed content"
    own = [name for name in mode.files if name in setup.extras]
    return f"your own {' and '.join(own)}" if own else ""


def proof_of(recording: Recording) -> bytes:
    """The recording less its later keyframes: most of its size, and of no use to a rerun."""
    return Recording(recording.tape.without_keyframes()).to_bytes()
