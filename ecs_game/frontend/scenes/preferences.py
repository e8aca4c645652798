"""Reads the player's settings, puts them into effect, and saves each change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.frontend.input.bindings import Bindings
from ecs_game.storage.settings import Settings, settings_document

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

Change = Callable[[Settings], object]


class Preferences:
    """Without `for_player` they are the defaults, silent, and never touch the disk."""

    def __init__(self, shell: Shell, *, for_player: bool) -> None:
        self._shell, self._for_player = shell, for_player
        self._unsaved: list[Change] = []

    def read(self) -> Settings:
        if not self._for_player:
            return Settings()
        document = settings_document()
        try:
            return document.read()
        except InputError as error:
            self._shell.notify(f"The default options are in use. {error}")
            return Settings()
        finally:
            self._shell.notify(" ".join(document.notices))

    def set(self, name: str, value: object) -> None:
        self.change(lambda settings: setattr(settings, name, value))

    def change(self, change: Change) -> None:
        """It is made to the file as it now is, so another copy of the game keeps its changes."""
        change(self._shell.settings)
        self.apply()
        if self._for_player:
            self._unsaved.append(change)
            self._shell.internals.pending_writes.write(self, "the options", self._save)

    def apply(self) -> None:
        shell, settings, window = self._shell, self._shell.settings, self._shell.internals.window
        shell.controls.internals.bindings = Bindings(shell.app.catalog, settings, window.layout)
        shell.internals.leaderboard.use(settings.score_server)
        master = settings.master_volume if self._for_player else 0.0
        shell.audio.set_volumes(master, settings.music_volume, settings.effects_volume)
        if settings.full_screen != window.fullscreen:
            try:
                window.set_fullscreen(settings.full_screen)
            except Exception as error:  # whatever the driver raises, a window still works
                settings.full_screen = window.fullscreen
                shell.notify(f"The screen mode could not be changed: {error}")

    def _save(self) -> None:
        document = settings_document()
        try:
            document.update(lambda settings: [change(settings) for change in self._unsaved])
        finally:
            self._shell.notify(" ".join(document.notices))
        self._unsaved.clear()
