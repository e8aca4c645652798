"""The title screen: who is playing, and what."""

from functools import partial

from ecs_game.api import SaveSlot, Setup, new_seed
from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Dialog,
    Item,
    MenuScene,
    Prompt,
    Shell,
    Theme,
    chosen_files,
    file_buttons,
    help_screen,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.drill import DRILL
from ecs_game.games.calcula.journey.state import JOURNEY
from ecs_game.games.calcula.learning.learners import LEARNER
from ecs_game.games.calcula.mode import QUEST
from ecs_game.games.calcula.state import MODE
from ecs_game.games.calcula.view.learner import Report, attempt, check_profiles, topics_screen
from ecs_game.games.calcula.view.progress import Facts, settings_items, show_learner
from ecs_game.games.calcula.view.scenery import (
    draw_scenery,
    draw_standing,
)
from ecs_game.games.calcula.view.teachers import show_teachers

_WIDTH = 206  # px, of the menu


class Lobby(MenuScene):
    music = "calcula:overworld"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._name = ""
        check_profiles(shell)

    def draw(self, canvas: Canvas) -> None:
        whole = Box(0, 0, canvas.width, canvas.height + 1)
        zoom, floor = draw_scenery(canvas, "calcula:meadow_backdrop", whole)
        middle = canvas.width // 2
        for name, side in (("wizard", -1), ("dragon", 1)):
            x = middle + side * (_WIDTH // 2 - 8 + 54 * zoom)
            draw_standing(canvas, f"calcula:{name}_portrait", x, floor, zoom, flip=side > 0)
        if self.shell.scene is not self:
            return
        height, scale = self.menu.height + 20, 3 if zoom == 1 else 4
        top = (canvas.height - height + 14 * scale) // 2
        y = top - 14 * scale - 4
        canvas.text("Calcula Chronicles", middle, y, Theme.BRIGHT, align="centre", scale=scale)
        self.draw_menu(canvas, top, _WIDTH)

    def items(self) -> list[Item]:
        shell, name = self.shell, self._name
        return [
            Button("Journey", self._journey),
            Button("Drill", lambda: shell.push(Facts(shell, name, self._drill))),
            Button("Quest", self._quest_menu),
            Button("Player", partial(attempt, shell, self._choose_player), name or profiles.GUEST),
            Button("Progress and settings", lambda: show_learner(shell, name)),
            Button("For teachers", partial(attempt, shell, lambda: show_teachers(shell))),
            Button("Help", lambda: shell.push(help_screen(shell, "calcula"))),
            Button("Back", lambda: shell.close(self)),
        ]

    def _setup(self, mode: str, **options: str | int) -> Setup:
        difficulty, extras = self.shell.settings.difficulty, {LEARNER: self._name}
        return Setup(mode, new_seed(), difficulty, options=dict(options), extras=extras)

    def _journey(self) -> None:
        if SaveSlot(JOURNEY, self._name).saved_at is None:
            self.shell.start(self._setup(JOURNEY), self._name)
        else:
            self.shell.resume(JOURNEY, self._name)

    def _drill(self, kind: str, table: int) -> None:
        # The answers of a round that was left are in the records already.
        attempt(self.shell, SaveSlot(DRILL, self._name).delete)
        self.shell.start(self._setup(DRILL, kind=kind, table=table), self._name)

    def _quest_menu(self) -> None:
        shell, name = self.shell, self._name

        def items() -> list[Item]:
            saved = SaveSlot(MODE, name).saved_at is not None
            return [
                *([Button("Continue", lambda: shell.resume(MODE, name))] if saved else []),
                Button("New game", partial(attempt, shell, self._start)),
                *settings_items(shell, name)[:2],
                Button("Topics", lambda: shell.push(topics_screen(shell, name))),
                *file_buttons(shell, QUEST),
                Button("Report", lambda: shell.push(Report(shell, name))),
            ]

        shell.push(Dialog(shell, "Quest", items, width=270, back="Back"))

    def _start(self) -> None:
        extras = chosen_files(self.shell, QUEST)
        setup = Setup(MODE, new_seed(), self.shell.settings.difficulty, extras=extras)
        self.shell.start(profiles.fitted(setup, self._name), self._name)

    def _choose_player(self) -> None:
        shell = self.shell

        def become(name: str) -> None:
            self._name, self.menu.focus = name, 0
            dialog.close()

        def add(typed: str) -> None:
            attempt(shell, lambda: become(profiles.find_or_add(typed)))

        def delete() -> None:
            profiles.remove(self._name)
            become("")

        def confirm_deletion() -> None:
            choices = [
                Button("Keep", lambda: warning.close()),
                Button("Delete", partial(attempt, shell, delete)),
            ]
            text = f"The games and the records of {self._name} will be gone for good."
            warning: Dialog = Dialog(shell, "Delete this player?", choices, text=text)
            shell.push(warning)

        items = [
            Button(name or profiles.GUEST, partial(become, name)) for name in profiles.names()
        ] + [
            Button(
                "New player…",
                lambda: shell.push(
                    Prompt(shell, "Your name", add, longest=profiles.MAX_NAME_LENGTH)
                ),
            ),
            *([Button(f"Delete {self._name}…", confirm_deletion)] if self._name else []),
        ]
        dialog = Dialog(shell, "Who is playing?", items, back="Back")
        shell.push(dialog)
