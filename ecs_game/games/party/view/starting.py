"""Turns what was chosen in the menus into a run."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ecs_game.api import Mode, Setup, new_seed
from ecs_game.api.view import Choice, Item, Shell, chosen_files, file_buttons
from ecs_game.games.party.carnival.content import CarnivalBoard
from ecs_game.games.party.content import MAIN, Board, PartyRules
from ecs_game.games.party.modes import ADVENTURE, CARNIVAL
from ecs_game.games.party.view.table import Guest


class Starter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._usual = shell.app.catalog.get(PartyRules, MAIN).stages
        self._boards = list(self._usual)
        self._chosen: dict[str, Any] = {"board": "party:bay", "rounds": 10, "games": 5}

    def choices(self, mode: Mode) -> list[Item]:
        """What is chosen for a mode besides its players."""
        items = self._stages() if mode is ADVENTURE else []
        if mode is CARNIVAL:
            boards = self._shell.app.catalog.all(CarnivalBoard)
            items.append(self._choice("board", "Board", list(boards), lambda id: boards[id].title))
        for name in ("rounds", "games"):
            if option := mode.options.get(name):
                items.append(self._choice(name, option.label, sorted(option.menu_values()), str))
        return [*items, *file_buttons(self._shell, mode)]

    def _choice(
        self, name: str, label: str, values: list[Any], show: Callable[[Any], str]
    ) -> Choice:
        get, put = partial(self._chosen.__getitem__, name), partial(self._chosen.__setitem__, name)
        return Choice(label, values, get, put, show)

    def _stages(self) -> list[Item]:
        """Only where mods have added boards."""
        boards = self._shell.app.catalog.all(Board)
        items: list[Item] = []
        for stage, usual in enumerate(self._usual):
            fitting = [id for id, b in boards.items() if b.rules == boards[usual].rules]
            if len(fitting := [id for id in fitting if not boards[id].practice]) > 1:
                get = partial(self._boards.__getitem__, stage)
                put = partial(self._boards.__setitem__, stage)
                items.append(
                    Choice(f"Stage {stage + 1}", fitting, get, put, lambda id: boards[id].title)
                )
        return items

    def start(self, guests: list[Guest], mode: Mode, **more: str) -> None:
        options: dict[str, int | str] = {**self._chosen, **more}
        extras = chosen_files(self._shell, mode)
        for n, guest in enumerate(guests, 1):
            options[f"player_{n}"] = "human" if guest.human else "bot"
            options |= {f"colour_{n}": guest.colour, f"level_{n}": guest.level}
            extras |= {f"name_{n}": guest.name} if guest.name else {}
        if mode is ADVENTURE and self._boards != list(self._usual):
            extras["boards"] = " ".join(self._boards)
        board = str(options.pop("board"))
        if mode is CARNIVAL and board.removeprefix("party:") in mode.options["board"].menu_values():
            options["board"] = board.removeprefix("party:")
        elif mode is CARNIVAL:
            extras["boards"] = board
        options = {name: value for name, value in options.items() if name in mode.options}
        difficulty = self._shell.settings.difficulty
        self._shell.start(Setup(mode.id, new_seed(), difficulty, options=options, extras=extras))
