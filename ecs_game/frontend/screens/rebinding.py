"""The screens for changing keys and gamepad buttons."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ecs_game.core.own_game import is_offered, own_game
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.input.bindings import HOTKEY_ACTIONS, to_save
from ecs_game.frontend.input.navigation import MENU_CONTROLS
from ecs_game.frontend.scenes.dialog import Dialog, draw_titled_panel
from ecs_game.frontend.scenes.scene import Scene, SceneHooks
from ecs_game.frontend.screens.games import installed_games
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.menu import Button
from ecs_game.storage.settings import Settings

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_TIMEOUT_SECONDS = 5.0  # seconds; waiting is how to cancel, since every key can be bound


def controls_screen(shell: Shell) -> Dialog:
    if game := own_game():  # one list: the game's actions, those that it builds on, the engine's
        others = [name for name in shell.app.registry.plugins[::-1] if is_offered(name)]
        needed = sorted(game.hidden & shell.app.load_log.dependencies.get(game.namespace, set()))
        return _actions_screen(shell, [game.namespace, *needed, *others], "Controls")
    titles = {"daedalus": "All games"} | {
        entry.namespace: entry.game.title for entry in installed_games(shell.app)
    }
    namespaces = dict.fromkeys(id.split(":")[0] for id in shell.controls.internals.bindings.actions)

    def choose(namespace: str) -> None:
        shell.push(_actions_screen(shell, [namespace], titles.get(namespace, namespace)))

    items = [
        Button(titles.get(namespace, namespace), partial(choose, namespace))
        for namespace in namespaces
    ]
    return Dialog(shell, "Controls", items, back="Back")


def _actions_screen(shell: Shell, namespaces: list[str], title: str) -> Dialog:
    ids = [
        id
        for namespace in dict.fromkeys(namespaces)
        for id, action in shell.controls.internals.bindings.actions.items()
        if id.startswith(f"{namespace}:") and not action.hidden
    ]

    def forget(settings: Settings) -> None:
        for id in ids:
            settings.bindings.pop(id, None)

    def reset() -> None:
        shell.internals.preferences.change(forget)
        dialog.refresh()

    def items() -> list[Button]:
        return [
            *(_action_button(shell, id) for id in ids),
            Button("Reset these to the defaults", reset),
        ]

    dialog = Dialog(shell, title, items, width=340, back="Back")
    return dialog


def _action_button(shell: Shell, id: str) -> Button:
    bindings = shell.controls.internals.bindings
    title, binding, conflicts = bindings.actions[id].title, bindings.of(id), bindings.conflicts(id)
    label = bindings.label
    controls = ", ".join(
        [*map(label, binding.keys), *(f"[{label(name)}]" for name in binding.buttons)]
    )

    def bind(name: str, is_button: bool) -> None:
        if id in HOTKEY_ACTIONS and name in MENU_CONTROLS:
            shell.notify(f"{label(name)} is needed for the menus. Choose another for this.")
            return
        changed = to_save(binding.keys, [name]) if is_button else to_save([name], binding.buttons)
        shell.internals.preferences.change(
            lambda settings: settings.bindings.__setitem__(id, changed)
        )

    return Button(
        f"{title} (conflict!)" if conflicts else title,
        lambda: shell.push(_KeyCapture(shell, title, bind)),
        value=controls or "none",
        hint=f"Also bound to: {', '.join(conflicts)}"[:110]
        if conflicts
        else "Gamepad buttons are in [brackets].",
    )


class _KeyCapture(Scene, SceneHooks):
    overlay = True

    def __init__(self, shell: Shell, title: str, bind: Callable[[str, bool], None]) -> None:
        super().__init__(shell)
        self._title, self._bind = title, bind
        self._left = _TIMEOUT_SECONDS

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0:
            self.shell.close(self)

    def draw(self, canvas: Canvas) -> None:
        _, top = draw_titled_panel(canvas, self._title, 260, 28)
        middle = canvas.width // 2
        canvas.text(
            "Press a key, a mouse button or a gamepad button.", middle, top + 2, align="centre"
        )
        canvas.text(
            f"To keep it as it is, wait {math.ceil(self._left)} s.",
            middle,
            top + 14,
            Theme.MUTED,
            align="centre",
        )

    def on_raw_press(self, name: str, pad: int | None) -> bool:
        if not name.startswith("stick_"):
            self._bind(name, pad is not None)
            self.shell.close(self)
        return True
