"""Multiplayer: who sits in each seat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ecs_game.api import DIFFICULTIES
from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Choice,
    Dialog,
    Item,
    MenuScene,
    Prompt,
    Shell,
    Theme,
)
from ecs_game.games.party.content import Character
from ecs_game.games.party.seats import COLOURS, MAX_NAME_LENGTH
from ecs_game.games.party.view.widgets import draw_plaque, draw_sky


@dataclass
class Guest:
    """What has been chosen for one seat."""

    colour: str
    human: bool = False
    name: str = ""
    level: str = "same"


def guests_with(humans: int) -> list[Guest]:
    return [Guest(colour, number < humans) for number, colour in enumerate(COLOURS[:4])]


class TableScreen(MenuScene):
    music = "party:board"

    def __init__(self, shell: Shell, guests: list[Guest], games: Callable[[], list[Item]]) -> None:
        super().__init__(shell)
        self._guests, self._games = guests, games

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas, self.shell)
        middle, top = canvas.width // 2, max(2, (canvas.height - 234) // 2)
        if top > 30:
            canvas.text("Who is playing?", middle, top - 30, Theme.BRIGHT, align="centre", scale=2)
        for number, guest in enumerate(self._guests):
            box, on = Box(middle - 190 + 96 * number, top, 92, 90), self.menu.focus == number
            character, x = self._character(guest), box.x + box.width / 2
            draw_plaque(canvas, *box, character.colour if on else Theme.EDGE)
            canvas.sprite(character.sprite, x, top + 57, "cheer" if on else "idle", scale=2)
            name = self._name(number)
            canvas.text(name, x, top + 61, character.colour, align="centre", max_width=86)
            canvas.text(self._role(guest), x, top + 73, Theme.MUTED, align="centre")
            canvas.hotspot(box, partial(self._edit, number))
        self.draw_menu(canvas, top + 94, 260)

    def items(self) -> list[Item]:
        seats = [
            Button(f"Seat {number + 1}", partial(self._edit, number), value=self._name(number))
            for number in range(len(self._guests))
        ]
        return [*seats, *self._games(), Button("Back", lambda: self.shell.close(self))]

    def _character(self, guest: Guest) -> Character:
        return self.shell.app.catalog.get(Character, f"party:{guest.colour}")

    def _name(self, number: int) -> str:
        guest = self._guests[number]
        return guest.name or (
            f"Player {number + 1}" if guest.human else self._character(guest).name
        )

    def _role(self, guest: Guest) -> str:
        level = self.shell.settings.difficulty if guest.level == "same" else guest.level
        return f"{'Human' if guest.human else 'Bot'}, {level}"

    def _edit(self, number: int) -> None:
        guest, shell = self._guests[number], self.shell
        before = [each.colour for each in self._guests]

        def set_human(human: bool) -> None:
            others = any(each.human for each in self._guests if each is not guest)
            guest.human = human or not others
            if not (human or others):
                shell.notify("A party needs at least one human.")
            dialog.refresh()

        def set_colour(colour: str) -> None:
            """Whoever has that colour swaps, and gets it back if the choice moves on."""
            for other, had in zip(self._guests, before, strict=True):
                other.colour = before[number] if had == colour else had
            guest.colour = colour
            dialog.refresh()

        def rename() -> None:
            def accept(name: str) -> None:
                guest.name = " ".join(name.split())
                dialog.refresh()

            shell.push(Prompt(shell, "Name", accept, text=guest.name, longest=MAX_NAME_LENGTH))

        def items() -> list[Item]:
            return [
                Choice(
                    "Played by",
                    (True, False),
                    lambda: guest.human,
                    set_human,
                    show=lambda human: "Human" if human else "Bot",
                    hint="Humans share this computer, and take turns.",
                ),
                Button(
                    "Name",
                    rename,
                    value=self._name(number),
                    hint=f"Up to {MAX_NAME_LENGTH} letters.",
                ),
                Choice(
                    "Colour",
                    COLOURS,
                    lambda: guest.colour,
                    set_colour,
                    show=lambda colour: f"{colour.capitalize()} {self._character(guest).name}",
                    hint="If someone else has it, the two of you swap.",
                ),
                Choice(
                    "Difficulty",
                    ("same", *DIFFICULTIES),
                    lambda: guest.level,
                    partial(setattr, guest, "level"),
                    show=lambda level: "As the game" if level == "same" else level.capitalize(),
                    hint="How big a human's numbers and words are, or how good a bot is.",
                ),
            ]

        dialog = Dialog(shell, f"Seat {number + 1}", items, back="Done")
        shell.push(dialog)
