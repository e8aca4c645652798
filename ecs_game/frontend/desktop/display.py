"""Opens the window, or says in one message why it cannot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.core.app import App
from ecs_game.core.own_game import own_game
from ecs_game.frontend.audio import quiet_audio_start

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.program import Program


class DisplayError(Exception):
    pass


def open_program(
    app: App, size: tuple[int, int] | None = None, *, for_player: bool = True
) -> Program:
    """Without `for_player` the window is hidden and silent, and no file of the player's is used."""
    try:
        with quiet_audio_start():  # importing Arcade opens the sound device
            import ecs_game.frontend.input.gamepad_backend  # noqa: F401
            from ecs_game.frontend.desktop.window import Window

        window = Window(size, visible=for_player)
    except Exception as error:  # each platform and driver has exceptions of its own
        # pyglet calls the default display "None".
        cause = str(error).replace('to "None"', "to the display") or type(error).__name__
        instead = "" if own_game() else "; `simulate`, `bench` and `replay --headless` need none"
        raise DisplayError(
            f"the window cannot be opened: {cause}. It needs a display with OpenGL 3.3{instead}."
        ) from None

    from ecs_game.frontend.desktop.program import Program

    return Program(app, window, for_player=for_player)
