"""Keeps a run's answers in its learner's records, and reads its questions aloud."""

from ecs_game.api import World
from ecs_game.api.teaching import Question
from ecs_game.api.view import Choice, Item, Play
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Marked, SettingChanged
from ecs_game.games.calcula.speech import Voice
from ecs_game.games.calcula.view.learner import reporting_errors


class Recorder:
    def __init__(self, play: Play) -> None:
        self.voice, self._shell = Voice(), play.shell
        self._learner, self._aloud = Learner(play.profile, play.world.catalog), False
        self._shown: Question | None = None
        if not play.watching:
            with reporting_errors(play.shell):
                self._aloud = self._learner.settings().get("voice") == "on"
            play.simulation.watch(Marked, self._keep)
            play.simulation.watch(SettingChanged, self._keep)

    def show(self, question: Question | None) -> None:
        """Call it with whatever the player can see."""
        if question is not self._shown:
            self._shown = question
            self._learner.start_timer()
            self.read_aloud(question if self._aloud else None)

    def read_aloud(self, question: Question | None) -> None:
        if question:
            self.voice.read(question)
        else:
            self.voice.stop()

    def items(self) -> list[Item]:
        def switch(on: bool) -> None:
            self._aloud, self._shown = on, None
            with reporting_errors(self._shell):
                self._learner.set("voice", "on" if on else "off")

        choice = Choice("Read aloud", (False, True), lambda: self._aloud, switch)
        return [choice] if self.voice.exists else []

    def _keep(self, world: World, event: Marked | SettingChanged) -> None:
        with reporting_errors(self._shell):
            self._learner.keep(event)
