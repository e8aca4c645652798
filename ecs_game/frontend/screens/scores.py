"""The tables of best scores."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from ecs_game.content.files import read_bytes
from ecs_game.core.envelope import LARGEST_FILE
from ecs_game.core.errors import InputError
from ecs_game.core.modes import DIFFICULTIES, Mode
from ecs_game.core.recording import Recording
from ecs_game.core.replay import Replay
from ecs_game.frontend.menu import Button, Choice, Item
from ecs_game.frontend.screens.dialog import Dialog
from ecs_game.frontend.screens.games import installed_games
from ecs_game.storage.scores import ScoreBook, ScoreEntry

if TYPE_CHECKING:
    from ecs_game.frontend.shell import Shell


def scores_screen(shell: Shell, mode: str = "", difficulty: str = "", table: str = "") -> Dialog:
    """The local best scores, opened at a mode's table."""
    titles = {
        each.id: f"{entry.game.title}: {each.title}"
        for entry in installed_games(shell.app)
        for each in entry.modes
        if each.scoring
    }
    if not titles:
        return Dialog(shell, "Scores", text="No game here keeps scores.")
    chosen = {
        "mode": mode if mode in titles else next(iter(titles)),
        "difficulty": difficulty or shell.settings.difficulty,
        "table": table,
    }

    def choice(label: str, key: str, values: list[str], **more: Any) -> Choice:
        def choose(value: str) -> None:
            chosen[key] = value
            dialog.refresh()

        return Choice(label, values, partial(chosen.__getitem__, key), choose, **more)

    def items() -> list[Item]:
        shown = shell.app.modes[chosen["mode"]]
        tables = _read_tables(shell, shown, chosen["difficulty"])
        if chosen["table"] not in tables:
            chosen["table"] = ""
        entries = [
            _entry_button(shell, shown, place, entry)
            for place, entry in enumerate(tables[chosen["table"]], 1)
        ]
        return [
            choice("Game", "mode", list(titles), show=titles.__getitem__),
            choice("Difficulty", "difficulty", list(DIFFICULTIES)),
            *(
                [
                    choice(
                        "Table",
                        "table",
                        list(tables),
                        show=lambda name: name.capitalize() or "Main",
                    )
                ]
                if len(tables) > 1
                else []
            ),
            *(
                entries
                or [
                    Button(
                        "No scores yet",
                        lambda: None,
                        hint="Finish a run to enter one.",
                        enabled=False,
                    )
                ]
            ),
            Button("Back", lambda: dialog.close()),
        ]

    dialog: Dialog = Dialog(shell, "Scores", items, width=340)
    return dialog


def _read_tables(shell: Shell, mode: Mode, difficulty: str) -> dict[str, list[ScoreEntry]]:
    book = ScoreBook()
    try:
        return book.tables(mode, difficulty)
    except InputError as error:
        shell.notify(str(error))
        return {"": []}
    finally:
        for notice in book.notices:
            shell.notify(notice)


def _entry_button(shell: Shell, mode: Mode, place: int, entry: ScoreEntry) -> Button:
    return Button(
        f"{place}. {entry.name}",
        partial(_watch, shell, entry),
        value=mode.scoring.describe(entry.value, entry.tiebreak) if mode.scoring else "",
        hint=f"{entry.day}. Choose it to watch the run.",
    )


def _watch(shell: Shell, entry: ScoreEntry) -> None:
    try:
        recording = Recording.from_bytes(read_bytes(entry.recording_path, LARGEST_FILE))
        replay = Replay(shell.app, recording, resync=True)
    except InputError as error:
        shell.push(Dialog(shell, "This run cannot be shown", text=str(error)))
        return
    shell._watch(replay)
