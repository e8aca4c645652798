"""The title screen: who is playing, and whether to go on or start afresh."""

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
    difficulty_choice,
    file_buttons,
    help_screen,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.mode import QUEST
from ecs_game.games.calcula.state import MODE
from ecs_game.games.calcula.view.learner import Report, attempt, check_profiles, topics_screen
from ecs_game.games.calcula.view.scenery import (
    draw_scenery,
    draw_standing,
)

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
        height, scale = self.menu.height + 20, 3 if zoom == 1 else 4
        top = (canvas.height - height + 14 * scale) // 2
        y = top - 14 * scale - 4
        canvas.text("Calcula Chronicles", middle, y, Theme.BRIGHT, align="centre", scale=scale)
        self.draw_menu(canvas, top, _WIDTH)

    def items(self) -> list[Item]:
        shell, name = self.shell, self._name
        saved = SaveSlot(MODE, name).saved_at is not None
        return [
            *([Button("Continue", lambda: shell.resume(MODE, name))] if saved else []),
            Button("New game", partial(attempt, shell, self._start)),
            Button("Player", partial(attempt, shell, self._choose_player), name or profiles.GUEST),
            difficulty_choice(shell),
            Button("Topics", lambda: shell.push(topics_screen(shell, name))),
            *file_buttons(shell, QUEST),
            Button("Report", lambda: shell.push(Report(shell, name))),
            Button("Help", lambda: shell.push(help_screen(shell, "calcula"))),
            Button("Back", lambda: shell.close(self)),
        ]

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
            text = f"The saved game and the report of {self._name} will be gone for good."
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
