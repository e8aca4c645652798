"""The first screen of a game that `run` has opened."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ecs_game.core.modes import Mode, Setup
from ecs_game.core.own_game import OwnGame
from ecs_game.core.simulation import new_seed
from ecs_game.difficulties import DIFFICULTIES
from ecs_game.features.interface.content import game_table
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.scenes.menu_scene import MenuScene
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.screens.games import offered_modes, saved_modes
from ecs_game.frontend.screens.help import credits_screen, help_screen
from ecs_game.frontend.screens.modes import setup_screen
from ecs_game.frontend.screens.options import options_screen
from ecs_game.frontend.screens.scores import scores_screen
from ecs_game.frontend.screens.title_art import draw_background, draw_title, title_height
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.menu import Button, Item

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_MENU_WIDTH, _MENU_FRAME = 132, 20  # px


class TitleScreen(MenuScene):
    def __init__(self, shell: Shell, game: OwnGame) -> None:
        super().__init__(shell)
        self._game = game
        self._table = game_table(shell.app, game.namespace)

    def on_show(self) -> None:
        before = [item.label for item in self.menu.items]
        self._table = game_table(self.shell.app, self._game.namespace)  # it may have been reloaded
        super().on_show()
        if before != [item.label for item in self.menu.items]:
            self.menu.focus = 0
        self.shell.audio.play_music(self._table.music or None)

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.menu.focus = len(self.menu.items) - 1
        else:
            self.menu.on_nav(nav)

    def items(self) -> list[Item]:
        shell = self.shell

        def opens(screen: Callable[[Shell], Scene]) -> Callable[[], None]:
            return lambda: shell.push(screen(shell))

        scored = any(mode.scoring for mode in offered_modes(shell.app))
        return [
            *self._ways_to_play(),
            *([Button("Scores", opens(scores_screen))] if scored else []),
            Button("Options", opens(options_screen)),
            Button("Help", opens(help_screen)),
            Button("Credits", opens(credits_screen)),
            Button("Quit", shell.quit),
        ]

    def _ways_to_play(self) -> Iterator[Button]:
        shell, modes = self.shell, offered_modes(self.shell.app)
        if saved := saved_modes(shell.app):
            yield Button("Continue", partial(shell.resume, saved[0].id))
        if self._table.menu:
            yield Button("Play", lambda: shell.push(pkgutil.resolve_name(self._table.menu)(shell)))
            return
        for label, online in (("Play", False), ("Play online", True)):
            if some := [mode for mode in modes if bool(mode.lobby) == online]:
                yield Button(label, partial(self._choose, label, some))

    def _choose(self, label: str, modes: list[Mode]) -> None:
        if len(modes) == 1:
            self._open(modes[0])
            return
        items = [Button(m.title, partial(self._open, m), hint=m.description) for m in modes]
        self.shell.push(Dialog(self.shell, label, items, back="Back"))

    def _open(self, mode: Mode) -> None:
        """A mode with nothing to choose starts at once. The usual difficulties are in Options."""
        shell = self.shell
        own_difficulties = len(mode.difficulties) > 1 and mode.difficulties != DIFFICULTIES
        if mode.lobby:
            shell.push(pkgutil.resolve_name(mode.lobby)(shell, mode.id))
        elif mode.options or mode.files or own_difficulties:
            shell.push(setup_screen(shell, mode))
        else:
            difficulty = mode.difficulty_or_default(shell.settings.difficulty)
            shell.start(Setup(mode.id, new_seed(), difficulty))

    def draw(self, canvas: Canvas) -> None:
        game, table, sheets = self._game, self._table, self.shell.internals.gpu.sheets
        draw_background(canvas, sheets, table)
        if self.shell.scene is not self:
            return
        lines = canvas.wrap(table.tagline, canvas.width - 40)[:2] if table.tagline else ()
        menu = self.menu.height + _MENU_FRAME
        room = canvas.height - menu - 12 * len(lines) - 24
        heading = title_height(canvas, sheets, game.title, table, room)
        spare = max(0, canvas.height - heading - 12 * len(lines) - menu)
        top = spare * 2 // 5
        draw_title(canvas, sheets, game.title, table, top, room)
        top += heading + spare // 20
        for line in lines:
            canvas.text(line, canvas.width // 2, top, align="centre")
            top += 12
        self.draw_menu(canvas, top + spare // 6, _MENU_WIDTH)
        right, bottom = canvas.width - 6, canvas.height - 15
        canvas.text(game.version, right, bottom, Theme.MUTED, align="right", max_width=120)
