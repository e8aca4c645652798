"""Dice Party's own main menu."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ecs_game.api import Mode, SaveSlot
from ecs_game.api.view import (
    Button,
    Canvas,
    Dialog,
    Item,
    MenuScene,
    Shell,
    Theme,
    difficulty_choice,
    help_screen,
    options_screen,
    scores_screen,
)
from ecs_game.games.party.content import Character, MiniGame
from ecs_game.games.party.modes import ADVENTURE, CARNIVAL, CUP, PRACTICE
from ecs_game.games.party.view.starting import Starter
from ecs_game.games.party.view.table import Guest, TableScreen, guests_with
from ecs_game.games.party.view.widgets import draw_plaque, draw_sea


class PartyMenu(MenuScene):
    music = "party:board"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guests = guests_with(humans=2)
        self._starter = Starter(shell)

    def draw(self, canvas: Canvas) -> None:
        middle, top = canvas.width // 2, (canvas.height - 206) // 2
        draw_sea(canvas, self.shell)
        canvas.sprite("party:board_teleport", middle - 320, canvas.height // 2 - 180)
        if self.shell.scene is not self:
            return
        canvas.dim(0.25)
        canvas.sprite("party:logo", middle, top + 12 + 2 * math.sin(canvas.time * 2))
        self.draw_menu(canvas, top + 60, 116)
        cast = list(self.shell.app.catalog.all(Character).values())[:4]
        for number, (character, x) in enumerate(zip(cast, (-94, 94, -156, 156), strict=False)):
            jump = 14 * max(0.0, math.sin(canvas.time * 4 - x / 70)) ** 2
            y, clip = top + 156 - number // 2 * 14, "cheer" if jump > 2 else "idle"
            square = ("yellow", "red", "blue", "green")[number]
            canvas.sprite(f"party:square_{square}", middle + x, y, scale=2)
            canvas.sprite(character.sprite, middle + x, y + 2 - jump, clip, scale=2)
        width = canvas.measure(self.menu.hint) + 16
        draw_plaque(canvas, middle - width // 2, top + 183, width, 20, Theme.EDGE)
        canvas.text(self.menu.hint, middle, top + 186, align="centre")

    def items(self) -> list[Item]:
        shell, saved = self.shell, self._saved()
        return [
            Button(
                "Start", self._choose_game, hint="Carnival, Adventure, Mini Game or Multiplayer."
            ),
            Button(
                "Continue",
                self._continue,
                hint="Go on with the unfinished game." if saved else "No game is unfinished.",
                enabled=bool(saved),
            ),
            Button(
                "Score",
                lambda: shell.push(scores_screen(shell, CARNIVAL.id)),
                hint="The ten best scores.",
            ),
            Button("Help", self._help, hint="The rules, and a practice round of every stage."),
            Button(
                "Options",
                lambda: shell.push(options_screen(shell)),
                hint="Difficulty, detail, full screen, sound and keys.",
            ),
            Button("Exit", lambda: shell.close(self), hint="Leave Dice Party."),
        ]

    def _ask(
        self, title: str, items: Sequence[Item], choices: Callable[[], Sequence[Item]] = tuple
    ) -> None:
        """A dialog that closes when one of `items` is used. `choices` follow, and leave it open."""

        def use(action: Callable[[], object]) -> None:
            dialog.close()
            action()

        for item in items:
            if isinstance(item, Button):
                item.action = partial(use, item.action)
        dialog = Dialog(self.shell, title, lambda: [*items, *choices()], back="Back", width=260)
        self.shell.push(dialog)

    def _mini_games(self, *, practice: bool = False) -> list[Mode]:
        app = self.shell.app
        ids = [
            (practice and game.practice) or game.mode for game in app.catalog.all(MiniGame).values()
        ]
        return [app.modes[id] for id in ids if id in app.modes]

    def _saved(self) -> list[Mode]:
        modes = (CARNIVAL, ADVENTURE, CUP, *self._mini_games())
        return [mode for mode in modes if mode.saves and SaveSlot(mode.id).saved_at is not None]

    def _continue(self) -> None:
        saved = self._saved()
        self._one_of("Continue", saved, lambda mode: self.shell.resume(mode.id))

    def _one_of(self, title: str, modes: list[Mode], then: Callable[[Mode], object]) -> None:
        if len(modes) == 1:
            then(modes[0])
        else:
            self._ask(title, _buttons(modes, then))

    def _games_for(self, guests: list[Guest]) -> list[Item]:
        start = partial(self._starter.start, guests)
        return [
            Button("Carnival", partial(self._set_up, guests, CARNIVAL), hint=CARNIVAL.description),
            Button("Adventure", partial(start, ADVENTURE), hint=ADVENTURE.description),
            Button(
                "Mini Game",
                partial(self._pick_mini_game, guests),
                hint="One quick game, or a Cup of several.",
            ),
        ]

    def _set_up(self, guests: list[Guest], mode: Mode) -> None:
        go = Button("Play", partial(self._starter.start, guests, mode), hint=mode.description)
        self._ask(mode.title, [go], partial(self._starter.choices, mode))

    def _pick_mini_game(self, guests: list[Guest]) -> None:
        cup = Button(CUP.title, partial(self._set_up, guests, CUP), hint=CUP.description)
        self._ask(
            "Mini Game", [cup, *_buttons(self._mini_games(), partial(self._starter.start, guests))]
        )

    def _choose_game(self) -> None:
        shell, games = self.shell, partial(self._games_for, self._guests)
        together = Button(
            "Multiplayer",
            lambda: shell.push(TableScreen(shell, self._guests, games)),
            hint="Up to four at this computer, each with a name, a colour and a difficulty.",
        )
        alone = self._games_for(guests_with(humans=1))
        self._ask(
            "Start",
            [*alone, together, difficulty_choice(shell)],
            partial(self._starter.choices, ADVENTURE),
        )

    def _help(self) -> None:
        practise, hint = (
            partial(self._starter.start, guests_with(humans=1)),
            "A short round, for no score.",
        )
        stages = [
            Button(f"Practise {stage}", partial(practise, PRACTICE, stage=stage.lower()), hint=hint)
            for stage in ("Teleport", "Math", "Words")
        ]
        rules = Button(
            "Rules and controls",
            lambda: self.shell.push(help_screen(self.shell, "party")),
            hint="With every special square.",
        )
        games = _buttons(self._mini_games(practice=True), practise)
        mini_game = Button("Practise a mini game", partial(self._ask, "Practise", games), hint=hint)
        self._ask("Help", [rules, *stages, mini_game])


def _buttons(modes: list[Mode], then: Callable[[Mode], object]) -> list[Item]:
    return [Button(mode.title, partial(then, mode), hint=mode.description) for mode in modes]
