"""Starting and continuing runs, without ever losing a saved one by accident."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.simulation import Simulation
from ecs_game.frontend.menu import Button
from ecs_game.frontend.play import Play
from ecs_game.frontend.screens.dialog import Dialog
from ecs_game.storage.saves import SaveSlot

if TYPE_CHECKING:
    from ecs_game.frontend.shell import Shell


def start(shell: Shell, setup: Setup, profile: str) -> None:
    try:
        prepare = shell.app.mode(setup.mode).prepare
        simulation = Simulation(shell.app, prepare(setup) if prepare else setup, record=True)
    except InputError as error:
        shell.push(Dialog(shell, "This cannot be started", text=str(error)))
        return
    open_run(shell, simulation, profile)


def open_run(shell: Shell, simulation: Simulation, profile: str = "") -> None:
    mode = simulation.mode

    def begin() -> None:
        shell.push(Play(shell, simulation, profile=profile))

    if not mode.saves or SaveSlot(mode.id, profile).saved_at is None:
        begin()
        return

    def then(action: Callable[[], None]) -> Callable[[], None]:
        def choose() -> None:
            shell.close(dialog)
            action()

        return choose

    dialog = Dialog(
        shell,
        mode.title,
        [
            Button("Continue the saved run", then(lambda: resume(shell, mode.id, profile))),
            Button("Start again, and replace it", then(begin)),
            Button("Back", then(lambda: None)),
        ],
        text="You have a run that is not finished.",
    )
    shell.push(dialog)


def resume(shell: Shell, mode: str, profile: str) -> None:
    slot = SaveSlot(mode, profile)
    try:
        simulation = slot.load(shell.app)
    except InputError as error:
        shell.push(Dialog(shell, "This save cannot be opened", text=f"{error}. It is unchanged."))
        return
    if simulation:
        shell.push(Play(shell, simulation, profile=profile))
    if slot.notices:
        shell.push(Dialog(shell, "The save was damaged", text=" ".join(slot.notices)))
    elif simulation is None:
        shell.push(Dialog(shell, "There is no saved run"))
