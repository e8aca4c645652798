"""Tells a deliberate press from the tapping of someone who has been rolling, or jumping."""

_QUIET = 0.6  # seconds without a press, after which the next one is meant


class PressGuard:
    def __init__(self) -> None:
        self._quiet = _QUIET

    def update(self, seconds: float) -> None:
        self._quiet += seconds

    def press(self) -> bool:
        """Notes a press, and returns whether it is deliberate."""
        quiet, self._quiet = self._quiet, 0.0
        return quiet >= _QUIET

    def trust(self) -> None:
        """The player has shown that they are looking, as by moving the focus."""
        self._quiet = _QUIET
