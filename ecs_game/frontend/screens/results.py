"""The screen after a run: its summary, and names for the best scores."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Score
from ecs_game.core.simulation import new_seed
from ecs_game.frontend.menu import Button
from ecs_game.frontend.scene import Nav
from ecs_game.frontend.screens.dialog import Dialog, Prompt
from ecs_game.frontend.screens.scores import scores_screen
from ecs_game.storage.scores import LONGEST_NAME, ScoreBook, ScoreEntry, clean_name

if TYPE_CHECKING:
    from ecs_game.frontend.play import Play


@dataclass(frozen=True)
class Entered:
    score: Score
    entry: ScoreEntry


def enter_scores(play: Play) -> list[Entered]:
    """Writes the run's good scores down at once, under a name that can be changed afterwards."""
    mode, difficulty = play.simulation.mode, play.world.setup.difficulty
    book, entered = ScoreBook(), []
    try:
        for score in mode.scoring.of(play.world) if mode.scoring else ():
            if book.place_for(mode, difficulty, score):
                name = score.who or play.shell.settings.name or "Player"
                recording = play.simulation.recording() if play.simulation._recording else None
                entered.append(Entered(score, book.add(mode, difficulty, score, name, recording)))
    except InputError as error:
        play.shell.notify(f"The score or its recording was not saved. {error}")
    return entered


class Results(Dialog):
    def __init__(self, play: Play, entered: list[Entered]) -> None:
        self._play = play
        self._unnamed = list(entered)
        self._table = entered[0].score.table if entered else ""
        summary = play.view.summary()
        super().__init__(play.shell, summary.title, self._buttons, rows=summary.rows, width=260)

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.shell.close(self._play)
        else:
            super().on_nav(nav)

    def _buttons(self) -> list[Button]:
        shell, play, setup = self.shell, self._play, self._play.world.setup
        leave = Button("Leave", lambda: shell.close(play))
        if play.watching:
            return [leave]
        if self._unnamed:
            return [Button("A top ten score! Enter your name", self._ask_for_name)]
        scores = Button(
            "Scores",
            lambda: shell.push(scores_screen(shell, setup.mode, setup.difficulty, self._table)),
        )
        return [
            Button("Play again", self._play_again),
            *([scores] if play.simulation.mode.scoring else []),
            leave,
        ]

    def _play_again(self) -> None:
        self.shell.close(self._play)
        self.shell.start(
            dataclasses.replace(self._play.world.setup, seed=new_seed()), self._play.profile
        )

    def _ask_for_name(self) -> None:
        score, entry = self._unnamed[0].score, self._unnamed[0].entry
        scoring = self._play.simulation.mode.scoring
        result = scoring.describe(score.value, score.tiebreak) if scoring else ""
        question = f"{score.who}: {result}" if score.who else result
        self.shell.audio.play("daedalus:new_record")
        self.shell.push(
            Prompt(
                self.shell,
                "Your name",
                self._name,
                question=question,
                text=entry.name,
                longest=LONGEST_NAME,
            )
        )

    def _name(self, name: str) -> None:
        entered = self._unnamed.pop(0)
        try:
            ScoreBook().rename(entered.entry.run_id, name)
        except InputError as error:
            self.shell.notify(f"The name was not saved. {error}")
        if clean_name(name) and not entered.score.who:
            self.shell._change_settings(
                lambda settings: setattr(settings, "name", clean_name(name))
            )
        self.refresh()
        if self._unnamed:
            self._ask_for_name()
