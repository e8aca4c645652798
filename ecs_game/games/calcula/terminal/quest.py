"""The Quest in a terminal."""

from dataclasses import replace

from ecs_game.api import App, Command, InputError, Setup, Simulation, enter_scores, new_seed
from ecs_game.api.teaching import Question, all_topics
from ecs_game.games.calcula import page, profiles, reports
from ecs_game.games.calcula.asking import Answered, Lessons
from ecs_game.games.calcula.state import Cue, Quest, question_of
from ecs_game.games.calcula.terminal.session import Session


def play_quest(app: App, setup: Setup) -> Simulation:
    return _QuestSession(app, setup).play()


class _QuestSession(Session):
    help = page.HELP

    def render(self, messages: list[str]) -> str:
        return page.render(self.game.world, messages, pictures=self.pictures)

    def messages(self) -> list[str]:
        return self.game.world.resource(Quest).messages

    def question(self) -> Question | None:
        return question_of(self.game.world)

    def new_setup(self) -> Setup:
        return profiles.fitted(self.setup, self.learner.name)

    def result(self) -> str:
        lessons = self.game.world.resource(Lessons)
        return f"You answered {lessons.right} of {lessons.asked} rightly."

    def adopt(self, game: Simulation) -> None:
        super().adopt(game)
        game.watch(Answered, lambda world, answered: self.events.append(answered))

    def open_game(self, saved: Simulation | None) -> list[str]:
        if saved and self._has_other_pack(saved) and not saved.world.resource(Lessons).asked:
            saved = None  # nothing is lost, so the teacher's file comes first
        messages = super().open_game(saved)
        if self._has_other_pack(self.game):
            messages.append("It has other questions. Type reset for a game with your file's.")
        if command := profiles.topics_command(self.learner.name, self.game.world):
            messages += (f'{s.speaker}: "{s.text}"' for s in self.game.world.resource(Quest).story)
            messages += self.take_turn(command)
        return messages

    def _has_other_pack(self, game: Simulation) -> bool:
        own = game.world.setup.extras.get("questions")
        return self.setup.extras.get("questions") not in (None, own)

    def own_command(self, word: str, rest: str) -> list[str] | None:
        catalog, name = self.app.catalog, self.learner.name
        match word, rest:
            case "topics", "" if not self.blocked:
                chosen = self.game.world.resource(Lessons).chosen
                return [
                    f"{number}. {topic.title}{'' if not chosen or id in chosen else ' (off)'}"
                    for number, (id, topic) in enumerate(all_topics(catalog).items(), 1)
                ] + ["Choose with topics 1 2 3, or topics all."]
            case "report", "":
                return [
                    f"{topic}: {record.right} of {record.asked} right, {record.percent}%"
                    for topic, record in reports.report(catalog, profiles.read(name))
                ] or ["No questions have been answered yet."]
            case "export", "" | "all":
                who = profiles.names() if rest else [name]
                return [f"The report is in {reports.export(catalog, *who)}"]
        return None

    def after_turn(self) -> list[str]:
        name, messages = self.learner.name, []
        if Cue("reset") in self.events:  # with the file, grade and difficulty of today
            self.setup = replace(self.setup, seed=new_seed())
            self.begin()
            if command := profiles.topics_command(name, self.game.world):
                self.game.step(Command.of(text=command))
        try:
            messages += enter_scores(self.game, name)
        except InputError as error:
            messages.append(f"The score was not saved. {error}")
        try:
            for event in self.events:
                if isinstance(event, Answered):
                    profiles.note_answer(name, event)
                elif event == Cue("topics"):
                    profiles.note_topics(name, self.game.world)
        except InputError as error:
            messages.append(f"Your profile was not saved. {error}")
        return messages
