"""What a widget needs of the shell."""

from typing import Protocol

from ecs_game.frontend.audio import Audio
from ecs_game.storage.settings import Settings


class WidgetHost(Protocol):
    """Gives a widget its sounds and the player's options. `Shell` is one."""

    audio: Audio
    settings: Settings
