"""The list of Theseus's modes, and the screen before a Descent."""

from functools import partial

from ecs_game.api import InputError, SaveSlot, Setup, new_seed
from ecs_game.api.view import (
    Button,
    Choice,
    Dialog,
    Item,
    Scene,
    Shell,
    difficulty_choice,
    mode_screen,
)
from ecs_game.games.theseus.descent.chronicle import Chronicle, chronicle_document
from ecs_game.games.theseus.descent.rules import Hardship
from ecs_game.games.theseus.modes import DESCENT
from ecs_game.games.theseus.view.chronicle import achievements_book, bestiary_book, history_book
from ecs_game.games.theseus.view.heroes import hero_pages
from ecs_game.games.theseus.view.pages import Book

_ALONE = ("descent", "story", "horde", "endless")
_TOGETHER = ("descent_coop", "horde_coop", "endless_coop", "descent_online", "endless_online")
_AGAINST = ("duel", "online")


def theseus_menu(shell: Shell) -> Scene:
    def buttons(names: tuple[str, ...]) -> list[Button]:
        modes = (shell.app.mode(f"theseus:{name}") for name in names)
        return [
            Button(mode.title, partial(choose, mode.id), hint=mode.description) for mode in modes
        ]

    def choose(mode: str) -> None:
        shell.push(DescentMenu(shell) if mode == DESCENT.id else mode_screen(shell, mode))

    together = Button(
        "Co-op",
        lambda: shell.push(Dialog(shell, "Co-op", buttons(_TOGETHER), back="Back")),
        hint="Two to four on one side, at this computer or online.",
    )
    return Dialog(shell, "Theseus", [*buttons(_ALONE), together, *buttons(_AGAINST)], back="Back")


class DescentMenu(Dialog):
    def __init__(self, shell: Shell) -> None:
        self._hardship, self._chronicle = 0, Chronicle()
        super().__init__(shell, DESCENT.title, self._choices, width=270, back="Back")

    def on_show(self) -> None:
        document = chronicle_document()
        try:
            self._chronicle = document.read()
        except InputError as error:
            self.shell.notify(f"The chronicle cannot be read. {error}")
        self.shell.notify(" ".join(document.notices))
        super().on_show()

    def _choices(self) -> list[Item]:
        shell, chronicle = self.shell, self._chronicle
        saved = SaveSlot(DESCENT.id).saved_at is not None
        go_on = Button(
            "Continue", lambda: shell.resume(DESCENT.id), hint="Go on with your saved run."
        )
        books = (
            ("Achievements", achievements_book, "Some unlock boons."),
            ("Bestiary", bestiary_book, "Each creature that you have met, and its weakness."),
            ("History", history_book, "Your runs, and their builds."),
        )
        return [
            *([go_on] if saved else []),
            Button(
                "New run" if saved else "Start",
                partial(self._ask_who, "random"),
                hint=DESCENT.description,
            ),
            Button("Daily run", partial(self._ask_who, "daily"), hint=DESCENT.options["run"].hint),
            difficulty_choice(shell),
            *self._hardship_choice(),
            *(
                Button(label, partial(self._open, partial(book, shell, chronicle)), hint=hint)
                for label, book, hint in books
            ),
        ]

    def _open(self, book: partial[Book]) -> None:
        self.shell.push(book())

    def _hardship_choice(self) -> list[Item]:
        """There is none before the first win."""
        levels = list(self.shell.app.catalog.all(Hardship).values())[
            : self._chronicle.open_hardship
        ]

        def choose(level: int) -> None:
            self._hardship = level
            self.refresh()

        hint = "Each level adds to those before it. Each win opens the next."
        if self._hardship:
            hint = levels[self._hardship - 1].text + " And all of the levels below." * (
                self._hardship > 1
            )
        choice = Choice(
            "Hardship", range(len(levels) + 1), lambda: self._hardship, choose, hint=hint
        )
        return [choice] if levels else []

    def _ask_who(self, run: str) -> None:
        def start(hero: str) -> None:
            shell.close(book)
            options = {
                "hero": hero.removeprefix("theseus:"),
                "hardship": self._hardship,
                "run": run,
            }
            shell.start(Setup(DESCENT.id, new_seed(), shell.settings.difficulty, options=options))

        shell = self.shell
        book = Book(shell, "Who goes down?", hero_pages(shell.app.catalog, start))
        shell.push(book)
