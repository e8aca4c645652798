"""The terminal's face: reads a line, takes a turn, saves, and prints a page."""

from contextlib import suppress
from dataclasses import replace

from ecs_game.api import (
    App,
    Command,
    InputError,
    Outcome,
    SaveSlot,
    Setup,
    Simulation,
    enter_scores,
    new_seed,
)
from ecs_game.api.teaching import all_topics, plain_line
from ecs_game.games.calcula import page, profiles, reports
from ecs_game.games.calcula.asking import Answered, Lessons
from ecs_game.games.calcula.console import NoReaderError, read_line, uninterrupted, write
from ecs_game.games.calcula.state import MODE, Cue, Quest


def play_in_terminal(app: App, setup: Setup) -> Simulation:
    """Raises InputError if the first profile's game is blocked, and no other is opened."""
    terminal = _Terminal(app, setup)
    try:
        with suppress(NoReaderError):
            with suppress(KeyboardInterrupt):
                terminal.run()
            write(terminal.farewell())
    finally:
        terminal.close()
    if terminal.blocked:
        raise terminal.blocked
    return terminal.game


class _Terminal:
    game: Simulation

    def __init__(self, app: App, setup: Setup) -> None:
        self._app, self._setup = app, setup
        self._events: list[Cue | Answered] = []
        self._saved = True
        self._name, self._slot = "", SaveSlot(MODE)
        self.blocked: InputError | None = None
        """Why there is no game yet."""

    def run(self) -> None:
        with uninterrupted():
            messages = ["Calcula Chronicles. Type h for help.", *profiles.check()]
            try:
                messages += self._open("")
            except InputError as error:
                self.blocked = error
                messages.append(f"The game of {profiles.GUEST} cannot be opened: {error}.")
        while Cue("quit") not in self._events:
            self._show(messages)
            if not self.blocked and self.game.world.outcome != Outcome.RUNNING:
                return
            write("> ")
            try:
                line = read_line()
                if line is None:
                    return
                with uninterrupted():
                    messages = self._obey(line)
            except InputError as error:
                messages = [str(error)]

    def farewell(self) -> str:
        if self.blocked:
            return "\n"
        if self.game.world.outcome != Outcome.RUNNING:
            lessons = self.game.world.resource(Lessons)
            return f"You answered {lessons.right} of {lessons.asked} rightly.\n"
        return "\nYour game is saved. Goodbye!\n" if self._saved else "\nIt could not be saved.\n"

    def close(self) -> None:
        self._slot.release()

    def _show(self, messages: list[str]) -> None:
        if self.blocked:
            write("\n".join([*messages, "Type profile NAME to play as someone else.", ""]))
        else:
            write(page.render(self.game.world, messages, pictures=self._pictures) + "\n")

    def _open(self, name: str) -> list[str]:
        """Resumes a profile's game, or starts one."""
        slot, pictures = SaveSlot(MODE, name), profiles.read(name).pictures
        slot.claim()
        try:
            game = slot.load(self._app)
        except InputError:
            slot.release()
            raise
        self._slot.release()
        self._name, self._slot, self._pictures = name, slot, pictures
        messages = list(slot.notices)
        if game and self._has_other_pack(game) and not game.world.resource(Lessons).asked:
            game = None  # nothing is lost, so the teacher's file comes first
        if game is None or game.world.outcome != Outcome.RUNNING:
            self._begin(self._setup)
        else:
            self._adopt(game)
            messages.append("Welcome back. Your saved game goes on.")
            if self._has_other_pack(game):
                messages.append("It has other questions. Type reset for a game with your file's.")
        messages += self.game.world.resource(Quest).messages
        command = profiles.topics_command(name, self.game.world)
        if command:
            messages += (f'{s.speaker}: "{s.text}"' for s in self.game.world.resource(Quest).story)
        return messages + (self._take_turn(command) if command else self._save())

    def _has_other_pack(self, game: Simulation) -> bool:
        return self._setup.extras.get("questions") not in (
            None,
            game.world.setup.extras.get("questions"),
        )

    def _begin(self, setup: Setup) -> None:
        self._adopt(Simulation(self._app, profiles.fitted(setup, self._name), record=True))

    def _adopt(self, game: Simulation) -> None:
        self.game, self.blocked = game, None
        game.watch(Cue, lambda world, cue: self._events.append(cue))
        game.watch(Answered, lambda world, answered: self._events.append(answered))

    def _obey(self, line: str) -> list[str]:
        """The commands about the learner are the terminal's own; the rest are the game's."""
        word, _, rest = line.partition(" ")
        catalog = self._app.catalog
        match word.casefold(), rest.casefold():
            case "profile" | "profiles", "":
                known = plain_line(", ".join(name or profiles.GUEST for name in profiles.names()))
                return [f"You are {self._name or profiles.GUEST}. Profiles: {known}."]
            case "profile", _:
                self._setup = replace(self._setup, seed=new_seed())
                messages = self._open(profiles.find_or_add(rest))
                return [f"Hello, {self._name or profiles.GUEST}!", *messages]
            case "q" | "quit", "" if self.blocked:
                self._events.append(Cue("quit"))
                return []
            case "pictures", "" | "on" | "off":
                self._pictures = wanted = rest.casefold() == "on" if rest else not self._pictures
                profiles.change(self._name, lambda profile: setattr(profile, "pictures", wanted))
                return ["Pictures are on." if wanted else "Pictures are off. Type look to explore."]
            case "topics", "" if not self.blocked:
                chosen = self.game.world.resource(Lessons).chosen
                return [
                    f"{number}. {topic.title}{'' if not chosen or id in chosen else ' (off)'}"
                    for number, (id, topic) in enumerate(all_topics(catalog).items(), 1)
                ] + ["Choose with topics 1 2 3, or topics all."]
            case "report", "":
                return [
                    f"{topic}: {record.right} of {record.asked} right, {record.percent}%"
                    for topic, record in reports.report(catalog, profiles.read(self._name))
                ] or ["No questions have been answered yet."]
            case "export", "" | "all":
                who = profiles.names() if rest else [self._name]
                return [f"The report is in {reports.export(catalog, *who)}"]
        if self.blocked:
            return ["No game is open. Type profiles for the names, or q to quit."]
        return self._take_turn(line)

    def _take_turn(self, line: str) -> list[str]:
        self._events.clear()
        self.game.step(Command.of(text=line))
        if Cue("reset") in self._events and self._has_other_pack(self.game):
            self._begin(self._setup)
        world = self.game.world
        messages = [*world.resource(Quest).messages, *self._enter_score(), *self._save()]
        try:
            for event in self._events:
                if isinstance(event, Answered):
                    profiles.note_answer(self._name, event)
                elif event.name == "topics":
                    profiles.note_topics(self._name, world)
        except InputError as error:
            messages.append(f"Your profile was not saved. {error}")
        return [page.HELP, *messages] if Cue("help") in self._events else messages

    def _enter_score(self) -> list[str]:
        try:
            return enter_scores(self.game, self._name)
        except InputError as error:
            return [f"The score was not saved. {error}"]

    def _save(self) -> list[str]:
        self._saved = False
        try:
            if self.game.world.outcome == Outcome.RUNNING:
                self._slot.save(self.game)
            else:
                self._slot.delete()
        except InputError as error:
            return [f"The game was not saved. {error}"]
        self._saved = True
        return []
