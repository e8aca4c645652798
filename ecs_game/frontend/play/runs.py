"""Starting and continuing runs, without ever losing a saved one by accident."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import Simulation
from ecs_game.frontend.play.play_scene import Play, RunScreens
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.scenes.missing_fonts import describe_missing, missing_letters
from ecs_game.frontend.scenes.pending_writes import FailedWrite
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.ui.menu import Button
from ecs_game.storage.saves import SaveSlot

_WIDTH = 340  # px, for words with a path in them


class Runs:
    def __init__(self, shell: Shell, screens: RunScreens) -> None:
        self.record_to: Path | None = None
        """Where the next run's recording goes."""
        self._shell, self._screens = shell, screens

    def start(self, setup: Setup, profile: str) -> None:
        try:
            prepare = self._shell.app.mode(setup.mode).prepare
            simulation = Simulation(
                self._shell.app, prepare(setup) if prepare else setup, record=True
            )
        except InputError as error:
            self._shell.push(Dialog(self._shell, "This cannot be started", text=str(error)))
            return
        self.open(simulation, profile)

    def open(self, simulation: Simulation, profile: str = "") -> None:
        mode = simulation.mode

        def begin(*, replacing: bool = False) -> None:
            play = self._show(simulation, profile)
            if (
                replacing
            ):  # now, so that a save that cannot be replaced is known before hours of play
                play.save()

        unsaved = partial(self._show, simulation, profile, saves=False)
        if not mode.saves or _is_practice(simulation):
            unsaved()
            return
        slot = SaveSlot(mode.id, profile)
        if slot.saved_at is None:
            self._with_lock(slot, begin)
            return

        def then(action: Callable[[], object]) -> Callable[[], None]:
            def choose() -> None:
                self._shell.close(dialog)
                action()

            return choose

        replace = partial(self._with_lock, slot, partial(begin, replacing=True))
        dialog = Dialog(
            self._shell,
            mode.title,
            [
                Button("Continue the saved run", then(lambda: self.resume(mode.id, profile))),
                Button("Start again, and replace it", then(replace)),
                Button("Play without saving", then(unsaved)),
            ],
            text="You have a run that is not finished.",
            back="Back",
        )
        self._shell.push(dialog)

    def resume(self, mode: str, profile: str) -> None:
        self._shell.internals.pending_writes.retry()  # a crash may have left a later save waiting
        slot = SaveSlot(mode, profile)
        self._with_lock(slot, partial(self._load, slot, profile))

    def _load(self, slot: SaveSlot, profile: str) -> None:
        try:
            simulation = slot.load(self._shell.app)
        except InputError as error:
            text = f"{error}. It is unchanged."
            self._shell.push(
                Dialog(self._shell, "This save cannot be opened", text=text, width=_WIDTH)
            )
            return
        if simulation:
            self._show(simulation, profile)
        if slot.notices:
            self._shell.push(
                Dialog(
                    self._shell, "The save was damaged", text=" ".join(slot.notices), width=_WIDTH
                )
            )
        elif simulation is None:
            self._shell.push(Dialog(self._shell, "There is no saved run"))

    def _with_lock(self, slot: SaveSlot, begin: Callable[[], object]) -> None:
        """Keeps other copies of the game off a save until the `Play` has a claim of its own."""
        try:
            slot.claim()
        except InputError:
            text = "This run is open in another copy of the game. Leave it there first."
            self._shell.push(Dialog(self._shell, "Already being played", text=text))
            return
        try:
            begin()
        finally:
            slot.release()

    def _show(self, simulation: Simulation, profile: str, *, saves: bool = True) -> Play:
        play = Play(self._shell, simulation, self._screens, profile=profile, saves=saves)
        play.internals.saver.record_to, self.record_to = self.record_to, None
        self._shell.push(play)
        extras = simulation.world.setup.extras
        files = "".join(extras.get(name, "") for name in simulation.mode.files)
        if missing := missing_letters(self._shell, files):  # as in a save from another computer
            title, text = "This run's file cannot all be shown", describe_missing(missing)
            self._shell.push(Dialog(self._shell, title, text=text, width=_WIDTH))
        return play

    def watch(self, replay: Replay) -> None:
        self._shell.push(Play(self._shell, replay.simulation, self._screens, replay=replay))

    def save_all(self, *, closing_anyway: bool) -> list[FailedWrite]:
        """Returns what would be lost. If that is nothing, the runs are ready to be closed."""
        internals = self._shell.internals
        plays = [scene for scene in internals.stack.scenes if isinstance(scene, Play)]
        failures = [play.save_on_leaving() for play in plays if play.internals.saver.saves_on_close]
        internals.pending_writes.retry()
        lost = [*filter(None, failures), *internals.pending_writes.failed.values()]
        for play in plays if closing_anyway or not lost else ():
            play.internals.saver.saves_on_close = False
        return lost


def _is_practice(simulation: Simulation) -> bool:
    return any(
        option.practice and simulation.world.option(name) != option.default
        for name, option in simulation.mode.options.items()
    )
