"""What every mode does in a terminal: read a line, take a turn, save, and print a page."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

from ecs_game.api import App, Command, InputError, Outcome, SaveSlot, Setup, Simulation, new_seed
from ecs_game.api.teaching import Question, plain_line
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Marked, SettingChanged
from ecs_game.games.calcula.speech import Voice
from ecs_game.games.calcula.state import Cue
from ecs_game.games.calcula.terminal import teaching
from ecs_game.games.calcula.terminal.console import NoReaderError, read_line, uninterrupted, write

_HELP = """\
About you
  profile NAME   play as someone else; profile alone lists everyone
  year 4         your school year, as a grade from 1 to 8
  difficulty D   beginner, easy, hard or insane
  pictures       turn pictures off or on, for a screen reader
  voice, say     read every question aloud, or this one
  skills, history, missed, facts     how you are doing
  teacher        the commands for teachers"""


class Session(ABC):
    game: Simulation
    help: str

    def __init__(self, app: App, setup: Setup) -> None:
        self.app, self.setup = app, setup
        self.events: list[object] = []
        self.learner, self.pictures = Learner("", app.catalog), True
        self._slot, self._voice = SaveSlot(setup.mode), Voice()
        self._saved, self._aloud = True, False
        self._shown: Question | None = None
        self.blocked: InputError | None = None  # why there is no game yet

    @abstractmethod
    def render(self, messages: list[str]) -> str: ...

    @abstractmethod
    def messages(self) -> list[str]:
        """Those of the last command."""

    @abstractmethod
    def question(self) -> Question | None: ...

    @abstractmethod
    def new_setup(self) -> Setup: ...

    @abstractmethod
    def result(self) -> str: ...

    def open_game(self, saved: Simulation | None) -> list[str]:
        """Goes on with a saved game, or starts one."""
        if saved is None:
            self.begin()
        else:
            self.adopt(saved)
        welcome = ["Welcome back. Your saved game goes on."] if saved else []
        return [*welcome, *self.messages(), *self.save()]

    def own_command(self, word: str, rest: str) -> list[str] | None:
        return None

    def after_turn(self) -> list[str]:
        return []

    def play(self) -> Simulation:
        """Raises InputError if the first profile's game is blocked, and no other is opened."""
        try:
            with suppress(NoReaderError):
                with suppress(KeyboardInterrupt):
                    self._run()
                write(self._farewell())
        finally:
            self._slot.release()
            self._voice.stop()
        if self.blocked:
            raise self.blocked
        return self.game

    def _run(self) -> None:
        with uninterrupted():
            messages = ["Calcula Chronicles. Type h for help.", *profiles.check()]
            try:
                messages += self._open("")
            except InputError as error:
                self.blocked = error
                messages.append(f"The game of {profiles.GUEST} cannot be opened: {error}.")
        while Cue("quit") not in self.events:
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

    def _farewell(self) -> str:
        if self.blocked:
            return "\n"
        if self.game.world.outcome != Outcome.RUNNING:
            return f"{self.result()}\n"
        return "\nYour game is saved. Goodbye!\n" if self._saved else "\nIt could not be saved.\n"

    def _show(self, messages: list[str]) -> None:
        if self.blocked:
            write("\n".join([*messages, "Type profile NAME to play as someone else.", ""]))
            return
        write(self.render(messages) + "\n")
        if (question := self.question()) is not self._shown:
            self._shown = question
            self.learner.start_timer()
            if question and self._aloud:
                self._voice.read(question, picture_too=not self.pictures)

    def _open(self, name: str) -> list[str]:
        slot, pictures = SaveSlot(self.setup.mode, name), profiles.read(name).pictures
        learner = Learner(name, self.app.catalog)
        aloud = learner.settings().get("voice") == "on"
        slot.claim()
        try:
            game = slot.load(self.app)
        except InputError:
            slot.release()
            raise
        self._slot.release()
        self.learner, self._slot, self.pictures, self._aloud = learner, slot, pictures, aloud
        is_running = game and game.world.outcome == Outcome.RUNNING
        return [*slot.notices, *self.open_game(game if is_running else None)]

    def begin(self) -> None:
        self.adopt(Simulation(self.app, self.new_setup(), record=True))

    def adopt(self, game: Simulation) -> None:
        self.game, self.blocked = game, None
        for kind in (Cue, Marked, SettingChanged):
            game.watch(kind, lambda world, event: self.events.append(event))

    def _obey(self, line: str) -> list[str]:
        """The commands about the learner are the terminal's own; the rest are the game's."""
        word, _, rest = line.partition(" ")
        word, name = word.casefold(), self.learner.name
        match word, rest.casefold():
            case "profile" | "profiles", "":
                known = plain_line(", ".join(each or profiles.GUEST for each in profiles.names()))
                return [f"You are {name or profiles.GUEST}. Profiles: {known}."]
            case "profile", _:
                self.setup = replace(self.setup, seed=new_seed())
                messages = self._open(profiles.find_or_add(rest))
                return [f"Hello, {self.learner.name or profiles.GUEST}!", *messages]
            case "q" | "quit", "" if self.blocked:
                self.events.append(Cue("quit"))
                return []
            case "pictures", "" | "on" | "off":
                self.pictures = wanted = rest.casefold() == "on" if rest else not self.pictures
                profiles.change(name, lambda profile: setattr(profile, "pictures", wanted))
                return [f"Pictures are {'on' if wanted else 'off. They are told in words'}."]
            case "voice" | "say", _ if not self._voice.exists:
                return ["This computer has no voice. On Linux, install espeak-ng."]
            case "voice", "" | "on" | "off":
                self._aloud = rest.casefold() == "on" if rest else not self._aloud
                self.learner.set("voice", "on" if self._aloud else "off")
                self._shown = None
                return [f"The voice is {'on' if self._aloud else 'off'}."]
            case "say", "" if not self.blocked and (question := self.question()):
                self._voice.read(question, picture_too=not self.pictures)
                return []
        answer = teaching.obey(self.app.catalog, self.learner, word, rest)
        answer = self.own_command(word, rest.casefold()) if answer is None else answer
        if answer is None and self.blocked:
            return ["No game is open. Type profiles for the names, or q to quit."]
        return self.take_turn(line) if answer is None else answer

    def take_turn(self, line: str) -> list[str]:
        """The records are written before the save, so that a kill between them loses nothing."""
        self.events.clear()
        self.game.step(Command.of(text=line))
        trouble = []
        try:
            for event in self.events:
                if isinstance(event, Marked | SettingChanged):
                    self.learner.keep(event)
        except InputError as error:
            trouble.append(f"Your record was not saved. {error}")
        trouble += self.after_turn()
        messages = [*self.messages(), *trouble, *self.save()]
        return [self.help, _HELP, *messages] if Cue("help") in self.events else messages

    def save(self) -> list[str]:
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
