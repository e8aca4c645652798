"""A game's list of modes, and the choices before a run."""

from __future__ import annotations

import pkgutil
from functools import partial
from typing import TYPE_CHECKING

from ecs_game.core.modes import Mode, Setup
from ecs_game.core.simulation import new_seed
from ecs_game.difficulties import DIFFICULTIES
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.screens.file_picker import chosen_files, file_buttons
from ecs_game.frontend.screens.games import GameEntry
from ecs_game.frontend.screens.options import difficulty_choice
from ecs_game.frontend.ui.menu import Button, Choice, Item
from ecs_game.storage.saves import SaveSlot

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell


def modes_screen(shell: Shell, entry: GameEntry) -> Dialog:
    def choose(mode: Mode) -> None:
        shell.push(mode_screen(shell, mode.id))

    items = [
        Button(mode.title, partial(choose, mode), hint=mode.description) for mode in entry.modes
    ]
    return Dialog(shell, entry.game.title, items, back="Back")


def mode_screen(shell: Shell, mode: str) -> Scene:
    """Returns the screen before a run: the mode's choices, or the lobby of an online mode.

    Raises InputError if there is no mode with that id.
    """
    found = shell.app.mode(mode)
    return (
        pkgutil.resolve_name(found.lobby)(shell, mode)
        if found.lobby
        else setup_screen(shell, found)
    )


def setup_screen(shell: Shell, mode: Mode) -> Dialog:
    """Continue or start a mode, with its difficulty and options."""
    chosen = {name: option.default for name, option in mode.options.items()}

    own = {"difficulty": mode.difficulty_or_default(shell.settings.difficulty)}
    shared = mode.difficulties == DIFFICULTIES  # only these are kept in the settings

    def start() -> None:
        difficulty = shell.settings.difficulty if shared else own["difficulty"]
        extras = chosen_files(shell, mode)
        shell.start(Setup(mode.id, new_seed(), difficulty, options=dict(chosen), extras=extras))

    def difficulty_items() -> list[Item]:
        if shared:
            return [difficulty_choice(shell)]
        get, choose = partial(own.__getitem__, "difficulty"), partial(own.__setitem__, "difficulty")
        choice = Choice("Difficulty", mode.difficulties, get, choose)
        return [choice] if len(mode.difficulties) > 1 else []

    def items() -> list[Item]:
        saved = mode.saves and SaveSlot(mode.id).saved_at is not None
        go_on = Button("Continue", lambda: shell.resume(mode.id), hint="Go on with your saved run.")
        return [
            *([go_on] if saved else []),
            Button("New run" if saved else "Start", start, hint=mode.description),
            *difficulty_items(),
            *file_buttons(shell, mode),
            *(
                Choice(
                    option.label,
                    option.menu_values(),
                    partial(chosen.__getitem__, name),
                    partial(chosen.__setitem__, name),
                    hint=option.hint,
                    wraps=len(option.menu_values()) < 20,
                )
                for name, option in mode.options.items()
            ),
        ]

    return Dialog(shell, mode.title, items, width=260, back="Back")
