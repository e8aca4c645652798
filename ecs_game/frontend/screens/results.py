"""The screen after a run: its summary, names for its scores, and whether they have been sent."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from ecs_game.core.simulation import new_seed
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.dialog import Dialog, Prompt
from ecs_game.frontend.scenes.scene import SceneHooks
from ecs_game.frontend.screens.leaderboard import show_client_notices
from ecs_game.frontend.screens.scores import scores_screen
from ecs_game.frontend.ui.menu import Button
from ecs_game.net.leaderboard.local import kept_off_by
from ecs_game.storage.scores import MAX_NAME_LENGTH, clean_name

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play
    from ecs_game.frontend.play.score_entry import FinalScore


_INPUT_DELAY = 0.6  # seconds


class Results(Dialog, SceneHooks):
    def __init__(self, play: Play) -> None:
        self._play = play
        self._entered = entered = play.internals.saver.scores or []
        self._table = entered[0].score.table if entered else ""
        # A lesser score of someone whose name is known goes out with no question.
        self._unnamed = [
            each
            for each in entered
            if each.among_best or each.score.who or not play.shell.settings.name
        ]
        # Someone who is still firing would dismiss it unseen.
        self._deaf_for = _INPUT_DELAY if play.shell.internals.router.idle < _INPUT_DELAY else 0.0
        summary = play.view.summary()
        super().__init__(play.shell, summary.title, self._buttons, rows=summary.rows, width=260)
        for each in entered:
            if each not in self._unnamed:
                each.release()

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.shell.close(self._play)
        else:
            super().on_nav(nav)

    def on_close(self) -> None:
        for each in self._unnamed:
            each.release()

    def update(self, seconds: float) -> None:
        self._deaf_for -= seconds
        show_client_notices(self.shell)
        self.refresh()

    def on_raw_press(self, name: str, pad: int | None) -> bool:
        return self._deaf_for > 0

    def _buttons(self) -> list[Button]:
        shell, play, setup = self.shell, self._play, self._play.world.setup
        fate = self._score_status()
        leave = Button("Leave", lambda: shell.close(play), hint=fate)
        if play.watching:
            return [leave]
        again = Button("Play again", self._play_again, hint=fate)
        if self._unnamed:
            first = self._unnamed[0]
            praise = "A top ten score! " if self._is_a_feat(first) else ""
            hint = "It goes on the online leaderboard." if first.queued else ""
            leave.hint = again.hint = f"The score is entered as {first.name}."
            if first.unsaved:
                hint = leave.hint = again.hint = fate
            return [Button(f"{praise}Enter your name", self._ask_for_name, hint=hint), again, leave]
        scores = Button(
            "Scores",
            lambda: shell.push(scores_screen(shell, setup.mode, setup.difficulty, self._table)),
            hint=fate,
        )
        return [
            again,
            *([scores] if play.simulation.mode.scoring else []),
            leave,
        ]

    def _is_a_feat(self, entered: FinalScore) -> bool:
        """No points at all is none, though a table with room takes it."""
        scoring = self._play.simulation.mode.scoring
        return entered.among_best and (
            entered.score.value > 0 or bool(scoring and scoring.lowest_first)
        )

    def _score_status(self) -> str:
        client = self.shell.internals.leaderboard
        if self._play.watching:
            return ""
        if self._play.simulation.mode.scoring and (unfair := kept_off_by(self._play.simulation)):
            return f"A run with {unfair} earns no score."
        if any(each.unsaved for each in self._entered):
            return "The score is not saved yet.\nIt is held until you quit, and tried again."
        queued = {each.run_id for each in self._entered if each.queued}
        if not queued:
            return ""
        if queued <= client.delivered:
            return "Sent to the leaderboard."
        if queued & client.refused:
            return "The leaderboard refused the score."
        if client.trouble:
            return f"{client.trouble}.\nThe score is kept, to be sent later."
        return "Sending to the leaderboard…"

    def _play_again(self) -> None:
        self.shell.close(self._play)
        self.shell.start(
            dataclasses.replace(self._play.world.setup, seed=new_seed()), self._play.profile
        )

    def _ask_for_name(self) -> None:
        entered, scoring = self._unnamed[0], self._play.simulation.mode.scoring
        score = entered.score
        result = scoring.describe(score.value, score.tiebreak) if scoring else ""
        if self._is_a_feat(entered):
            self.shell.audio.play("daedalus:new_record")
        self.shell.push(
            Prompt(
                self.shell,
                "Your name",
                self._name,
                question=f"{score.who}: {result}" if score.who else result,
                text=entered.name,
                longest=MAX_NAME_LENGTH,
            )
        )

    def _name(self, typed: str) -> None:
        entered, name = self._unnamed.pop(0), clean_name(typed)
        entered.release(name)
        if name and not entered.score.who:
            self.shell.internals.preferences.set("name", name)
        self.refresh()
        if self._unnamed:
            self._ask_for_name()
