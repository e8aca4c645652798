"""The pause menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.features.interface.content import Game
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.scenes.scene import SceneHooks
from ecs_game.frontend.screens.help import help_screen
from ecs_game.frontend.screens.options import options_screen
from ecs_game.frontend.ui.menu import Button

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play


class PauseMenu(Dialog, SceneHooks):
    def on_press(self) -> bool:
        if resumes := self.shell.controls.tapped("daedalus:pause"):
            self.close()
        return resumes


def game_with_help(play: Play) -> str:
    """The mode's own namespace or, if that has no help, that of a mode which it extends."""
    app = play.shell.app
    helped = {id.split(":")[0] for id, game in app.catalog.all(Game).items() if game.help}
    namespaces = app.registry.namespaces_of(play.simulation.mode.id)
    return next((name for name in namespaces if name in helped), namespaces[0])


def pause_menu(play: Play) -> Dialog:
    shell, setup, mode = play.shell, play.world.setup, play.simulation.mode
    difficulty = f"{setup.difficulty}, " if len(mode.difficulties) > 1 else ""

    menu: Dialog = PauseMenu(
        shell,
        "Paused",
        [
            Button("Resume", lambda: menu.close()),
            *(() if play.watching else play.view.pause_items()),
            Button("Options", lambda: shell.push(options_screen(shell))),
            Button("Help", lambda: shell.push(help_screen(shell, game_with_help(play)))),
            Button("Save and leave" if play.saves else "Leave", play.leave),
        ],
        text=f"{mode.title}, {difficulty}seed {setup.seed}",
        width=200,
    )
    return menu
