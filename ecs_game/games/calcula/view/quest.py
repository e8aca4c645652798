"""The view of a quest: decides what is on show, and when the next command may run."""

from collections.abc import Sequence

from ecs_game.api import Command, Damaged, Outcome, World
from ecs_game.api.teaching import parse_answer
from ecs_game.api.view import (
    Button,
    Canvas,
    Item,
    ModeView,
    Nav,
    Play,
    Summary,
    help_screen,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.asking import Answered, Lessons
from ecs_game.games.calcula.land import DIRECTIONS
from ecs_game.games.calcula.state import (
    Cue,
    Monster,
    Quest,
    Screen,
    health_of,
    question_of,
    wizard_of,
)
from ecs_game.games.calcula.view.battle import Blow
from ecs_game.games.calcula.view.input import KEYS, Gesture, Input, on_the_map
from ecs_game.games.calcula.view.learner import (
    Report,
    check_profiles,
    reporting_errors,
    topics_screen,
)
from ecs_game.games.calcula.view.offers import GO_ON
from ecs_game.games.calcula.view.recording import Recorder
from ecs_game.games.calcula.view.screen import QuestScreen, bout_of

_WATCHED_PACE, _WATCHED_READING = 0.3, 2.5  # seconds for a move and for a speech, in a replay
_SILENT_CUES = ("reset", "topics", "help", "quit")


class QuestView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._input = Input(self.shell.audio.play, self.controls.by_position)
        self._screen = screen = QuestScreen(self.shell, self._input, self._queue)
        self._overworld, self._battle, self._story = screen.overworld, screen.battle, screen.story
        self._story.add(self.world.resource(Quest).story)
        self._cues: list[str] = []
        self._idle = 0.0  # seconds since the last command, or the last line of the story
        self._tick = self.world.tick
        self._place = self._where()
        self._topics_may_differ = not play.watching
        self._input.start_screen(self.world)
        self._recorder = Recorder(play)
        if not play.watching:
            check_profiles(self.shell)
        play.simulation.watch(Cue, lambda world, cue: self._cues.append(cue.name))
        play.simulation.watch(Answered, self._on_answer)
        play.simulation.watch(Damaged, self._on_damage)

    # Input

    @property
    def typing(self) -> bool:
        return True  # every letter is a command, so none may be taken for navigation

    @property
    def takes_back(self) -> bool:
        screen, confirming = self._where()
        if self._battle.blow:
            return False
        if screen is Screen.FIGHT and not confirming:
            return bool(self._input.typed)
        return bool(self._story) or confirming or self._input.line_is_open or screen != Screen.MAP

    def on_text(self, text: str) -> None:
        for char in text:
            self._queue(char)

    def on_nav(self, nav: Nav) -> None:
        self._queue(nav)

    def _queue(self, gesture: Gesture) -> None:
        key = KEYS.get(gesture) if isinstance(gesture, Nav) else gesture
        if isinstance(gesture, str):
            key = self.controls.by_position(gesture)
        walking = self._overworld.walking and on_the_map(self.world)
        if isinstance(key, str) and key in DIRECTIONS and walking:
            action = f"daedalus:{DIRECTIONS[key]}"
            repeats = self.controls.held(action) and not self.controls.tapped(action)
            if (repeats or self.controls.using_gamepad) and not self._input.line_is_open:
                return  # a held key would outrun the hero
        self._input.queue(gesture, self.controls.using_gamepad)

    @property
    def holding(self) -> bool:
        watched = self.play.watching and self._idle < _WATCHED_PACE and self.world.tick > 0
        return bool(self._battle.blow or self._story) or watched

    def commands(self) -> Sequence[Command] | None:
        line = None
        if self._tick != self.world.tick or self.run_is_over:
            return None  # the last command has not been saved and shown yet
        if self._topics_may_differ:
            self._topics_may_differ = False
            with reporting_errors(self.shell):
                line = profiles.topics_command(self.play.profile, self.world) or None
        while line is None and self._input.waiting:
            line = self._input.read(self.world, *self._input.waiting.popleft())
        if line is None and self._input.route and not self._overworld.walking:
            line = self._input.route.popleft()
        return None if line is None else [Command.of(text=line)]

    def pause_items(self) -> Sequence[Item]:
        shell, name = self.shell, self.play.profile

        def choose_topics() -> None:
            self._topics_may_differ = True
            shell.push(topics_screen(shell, name))

        def reset() -> None:
            shell.close(shell.scene)
            self._story.skip()
            self._input.route.append("reset")

        return [
            Button("Topics", choose_topics),
            Button("Report", lambda: shell.push(Report(shell, name))),
            Button("Start again", reset),
            *self._recorder.items(),
        ]

    # What the simulation did

    def _on_answer(self, world: World, answered: Answered) -> None:
        given = parse_answer(world.commands[0].text)
        self._battle.begin(Blow(bout_of(world), answered.question, given))
        if not self.play.watching:
            with reporting_errors(self.shell):
                profiles.note_answer(self.play.profile, answered)

    def _on_damage(self, world: World, damaged: Damaged) -> None:
        if self._battle.blow:
            self._battle.blow.amount += damaged.amount
            self._battle.blow.hero_falls = health_of(world, world.resource(Quest).hero) <= 0

    def _where(self) -> tuple[Screen, bool]:
        quest = self.world.resource(Quest)
        return quest.screen, quest.confirming_reset

    def update(self, seconds: float) -> None:
        self._idle += seconds
        if self._tick != self.world.tick:
            self._follow_command()
        self._screen.update(self.world, seconds)
        if blow := self._battle.blow:
            if blow.finished and (blow.right or self._moving_on()):
                self._battle.blow, self._idle, self._screen.verdict_is_read = None, 0.0, True
                self._input.start_screen(self.world)
                if self._story:  # so that a key pressed in excitement does not skip it
                    self._input.waiting.clear()
        elif self._story and (gesture := self._moving_on()):
            (self._story.skip if gesture is Nav.BACK else self._story.go_on)()
            self._idle = 0.0
            self.shell.audio.play("calcula:talk")
        if not self._battle.blow:
            self.shell.audio.play_music(self._music())
            self._recorder.show(question_of(self.world))
        while self._cues and not (self._battle.blow and not self._battle.blow.landed):
            self._act_on(self._cues.pop(0))

    def _follow_command(self) -> None:
        world = self.world
        self._tick, self._idle, self._screen.verdict_is_read = world.tick, 0.0, False
        self._story.add(world.resource(Quest).story, then_bow=world.outcome == Outcome.WON)
        if self._place != self._where():
            if self._place[0] is Screen.MAP and self._where()[0] is Screen.ENCOUNTER:
                self.shell.fade_in()
            self._place = self._where()
            self._input.start_screen(world)

    def _moving_on(self) -> Gesture | None:
        """How the player has ended their reading. A key that means more keeps its meaning."""
        if self.play.watching:
            return GO_ON if self._idle > _WATCHED_READING else None
        if not self._input.waiting:
            return None
        gesture, _ = self._input.waiting[0]
        if self.run_is_over or gesture in (Nav.CONFIRM, Nav.BACK, " ", GO_ON):
            self._input.waiting.popleft()
        return gesture

    def _act_on(self, cue: str) -> None:
        if cue not in _SILENT_CUES:
            self.shell.audio.play("daedalus:ui_error" if cue == "no" else f"calcula:{cue}")
            if cue in ("level_up", "potion"):
                self._screen.celebrate()
        elif self.play.watching:
            return
        elif cue == "help":
            self.shell.push(help_screen(self.shell, "calcula"))
        elif cue == "quit":
            self.shell.quit()
        elif cue == "topics":
            with reporting_errors(self.shell):
                profiles.note_topics(self.play.profile, self.world)

    def _music(self) -> str | None:
        quest = self.world.resource(Quest)
        if self.world.outcome == Outcome.LOST:
            return None
        if monster := self.world.get(quest.other, Monster):
            return "calcula:boss" if monster.boss else "calcula:battle"
        return "calcula:shop" if quest.other else "calcula:overworld"

    def draw(self, canvas: Canvas) -> None:
        self._screen.draw(canvas, self.world, self.play.reserve)

    def summary(self) -> Summary:
        world, won = self.world, self.world.outcome == Outcome.WON
        lessons = world.resource(Lessons)
        self.shell.audio.play("daedalus:victory" if won else "daedalus:defeat")
        rows = [
            ("Right answers", f"{lessons.right} of {lessons.asked}"),
            ("Most in a row", str(lessons.best_streak)),
            ("Monsters defeated", str(world.resource(Quest).defeated)),
            ("Level", str(wizard_of(world).level)),
        ]
        return Summary("Calcula is saved!" if won else "Game over", rows)
