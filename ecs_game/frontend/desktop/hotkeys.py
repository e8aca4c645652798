"""The controls that work on every screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.frontend.files import as_png, timestamp, write_in_folder
from ecs_game.storage.folders import user_folder

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.program import Program
    from ecs_game.frontend.scenes.shell import Shell


def toggle_full_screen(shell: Shell) -> None:
    shell.internals.preferences.set("full_screen", not shell.settings.full_screen)


def save_screenshot(program: Program) -> None:
    shell = program.shell
    path = user_folder("screenshots") / f"{timestamp()}.png"
    try:
        write_in_folder(path, as_png(program.screenshot()))
    except InputError as error:
        shell.notify(f"Not saved: the screenshot. {error}")
    else:
        shell.notify(f"Saved {path}")
