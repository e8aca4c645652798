"""Tells a deliberate press from the tapping of someone who has been rolling, or jumping."""

from ecs_game.api.view import Shell

_QUIET = 0.6  # real seconds without a press, after which the next one is meant


class PressGuard:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._quiet = shell, _QUIET

    def update(self, seconds: float) -> None:
        self._quiet += seconds / self._shell.settings.game_speed

    def press(self) -> bool:
        """Notes a press, and returns whether it is deliberate."""
        quiet, self._quiet = self._quiet, 0.0
        return quiet >= _QUIET

    def trust(self) -> None:
        """The player has shown that they are looking, as by moving the focus."""
        self._quiet = _QUIET
