"""The Mods screen. A change takes effect at once."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ecs_game.assembly import players_app, switch_mod
from ecs_game.core.errors import InputError
from ecs_game.frontend.asset_check import check_mods_assets
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.screens.loading import Loading
from ecs_game.frontend.ui.menu import Button, Item
from ecs_game.mods.discovery import Mod, enabled_ids, installed_mods
from ecs_game.mods.order import with_requirements
from ecs_game.mods.warming import needs_warming
from ecs_game.storage.folders import user_folder

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_WIDTH = 370
_WARNING = "Mods with code are not sandboxed: they can do anything that you can."


class ModsScreen(Dialog):
    def __init__(self, shell: Shell) -> None:
        self._mods: dict[str, Mod] = {}
        super().__init__(shell, "Mods", self._list, text=_WARNING, width=_WIDTH, back="Back")

    def _list(self) -> list[Item]:
        installed, enabled = installed_mods(), enabled_ids()
        self._mods, loaded = installed.mods, dict(self.shell.app.mods)
        items: list[Item] = [
            Button(f"{id} {version}", lambda: None, "On", "Loaded with --mod.", enabled=False)
            for id, version in loaded.items()
            if id not in enabled
        ]
        for id, mod in self._mods.items():
            if id in enabled or id not in loaded:
                state = "On" if id in loaded else "Did not load" if id in enabled else "Off"
                label = f"{mod.title} {mod.manifest.version}{' (has code)' if mod.module else ''}"
                action = partial(self._switch if id in enabled else self._ask, mod)
                items.append(Button(label, action, state, _about(mod)))
        for name, fault in installed.faults.items():
            explain = partial(self._tell, "This mod cannot be used", fault)
            items.append(Button(name[:36], explain, "Faulty", "Choose it to see why."))
        empty = "" if items else "No mod is installed. "
        where = f"{empty}Put a mod's folder or zip in {user_folder('mods')}"
        return [
            *items,
            Button("Look for new mods", self._rescan, hint=where),
        ]

    def _rescan(self) -> None:
        known = set(self._mods)
        try:
            user_folder("mods").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.shell.notify(f"The mods folder cannot be made: {error}")
        self.refresh()
        if new := sorted(self._mods.keys() - known):
            title = self._mods[new[0]].title
            labels = [item.label for item in self.menu.items]
            self.menu.focus = next((n for n, each in enumerate(labels) if title in each), 0)
        else:
            self.shell.notify("There is no new mod.")

    def _ask(self, mod: Mod) -> None:
        """No code runs, not even that of a mod that this one needs, without a yes."""
        needed = with_requirements([mod.id], self._mods) - set(enabled_ids())
        with_code = [self._mods[id].title for id in sorted(needed) if self._mods[id].module]
        if not with_code:
            self._switch(mod)
            return

        def agree() -> None:
            question.close()
            self._switch(mod)

        question = Dialog(
            self.shell,
            "Run its code?",
            [Button("Leave it off", lambda: question.close()), Button("Turn it on", agree)],
            text=f"This runs the code of {', '.join(with_code)}. Code is not sandboxed: it can "
            "read and change your files. Turn on only what you trust.",
            width=300,
        )
        self.shell.push(question)

    def _switch(self, mod: Mod) -> None:
        shell, before = self.shell, set(enabled_ids())
        on, given = mod.id not in before, shell.app.load_log.given_mods
        try:
            app = switch_mod(mod.id, on, given, check_mods_assets)
            shell.internals.set_app(
                app or players_app(given, on_fault=shell.notify, try_out=check_mods_assets)
            )
        except InputError as error:
            self._tell(f"It was not turned {'on' if on else 'off'}", str(error))
            return
        if others := sorted((before ^ set(enabled_ids())) - {mod.id}):
            reason = "on, since it is needed" if on else "off, since it needs that one"
            shell.notify(f"Also turned {reason}: {', '.join(others)}")
        self.refresh()
        if on and needs_warming(shell.app):
            shell.push(Loading(shell, lambda: shell.internals.stack.show_top(fade=True)))

    def _tell(self, title: str, fault: str) -> None:
        shorter = fault.replace(str(user_folder("mods").resolve()), "mods")
        self.shell.push(Dialog(self.shell, title, text=shorter, width=_WIDTH))


def _about(mod: Mod) -> str:
    manifest = mod.manifest
    author = f"By {manifest.author}." if manifest.author else ""
    needs = f"Needs {', '.join(manifest.requires)}." if manifest.requires else ""
    return " ".join(filter(None, (manifest.description, author, needs)))
