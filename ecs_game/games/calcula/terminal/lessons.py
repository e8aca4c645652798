"""The Journey and the drills in a terminal."""

from dataclasses import replace

from ecs_game.api import App, Outcome, Setup, Simulation, World
from ecs_game.api.teaching import Question
from ecs_game.games.calcula import page
from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.drill import ROUND, round_title
from ecs_game.games.calcula.journey import commands, tricks
from ecs_game.games.calcula.journey.state import (
    Sitting,
    Stage,
    foe_of,
    full_hearts,
    lands,
    place_of,
    stars,
)
from ecs_game.games.calcula.learning.estimate import PLACEMENT_QUESTIONS
from ecs_game.games.calcula.learning.learners import LEARNER, prepare
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.terminal.session import Session
from ecs_game.games.calcula.terminal.teaching import facts_grid


def play_journey(app: App, setup: Setup) -> Simulation:
    return _JourneySession(app, setup).play()


def play_drill(app: App, setup: Setup) -> Simulation:
    return _DrillSession(app, setup).play()


class _LessonSession(Session):
    def messages(self) -> list[str]:
        return self.game.world.resource(Desk).messages

    def new_setup(self) -> Setup:
        return prepare(replace(self.setup, extras=self.setup.extras | {LEARNER: self.learner.name}))

    def result(self) -> str:
        desk = self.game.world.resource(Desk)
        return f"You answered {desk.right} of {desk.asked} rightly."

    def _asked(self) -> list[str]:
        question = self.question()
        return page.question_lines(question, self.pictures) if question else []


class _DrillSession(_LessonSession):
    help = "In a drill\n  a number       your answer\n  q              save and quit"

    def question(self) -> Question | None:
        return self.game.world.resource(Desk).question

    def open_game(self, saved: Simulation | None) -> list[str]:
        """Every answer is in the records, so a round of another table can simply be left."""
        is_same = saved and self.setup.options.items() <= saved.world.setup.options.items()
        return super().open_game(saved if is_same else None)

    def render(self, messages: list[str]) -> str:
        world = self.game.world
        desk, scene = world.resource(Desk), []
        if world.outcome != Outcome.RUNNING:
            scene = facts_grid(self.learner.pupil().estimate, world.option("kind")).split("\n")
        status = f"{round_title(world)} | Answered {desk.asked} of {ROUND} | Right {desk.right}"
        return page.frame(status, scene, [*messages, *self._asked()], self.pictures)


class _JourneySession(_LessonSession):
    help = """\
On the Journey
  a number       your answer, or your choice from a list
  hint           a hint, in a fight
  spark, mend    choose that spell; you will earn more
  camp           go back to camp, and lose nothing
  q              save and quit (every command is saved anyway)"""

    def question(self) -> Question | None:
        world = self.game.world
        return world.resource(Desk).question if commands.is_asking(world) else None

    def result(self) -> str:
        return f"That is today's sitting done. {super().result()}"

    def render(self, messages: list[str]) -> str:
        world = self.game.world
        sitting, said = world.resource(Sitting), list(messages)
        ward = " and a ward" if sitting.warded else ""
        status = f"Hearts {sitting.hearts} of {full_hearts(world)}{ward} | Stars {stars(world)}"
        if world.outcome != Outcome.RUNNING:
            return page.frame(status, [commands.goal_of(world)], said, self.pictures)
        if not any(commands.possible_here(world) in each for each in said):
            said.append(commands.possible_here(world))
        return page.frame(status, _scene(world), [*said, *self._asked()], self.pictures)


def _scene(world: World) -> list[str]:
    sitting, picks = world.resource(Sitting), commands.picks(world)
    if sitting.stage is Stage.PLACEMENT:
        done = world.resource(Pupil).estimate.placement_answers
        return [f"Question {done + 1} of {PLACEMENT_QUESTIONS}"]
    if sitting.stage is Stage.FIGHT and (fight := sitting.fight):
        chosen = commands.spell_title(world).casefold()
        spells = (f"{p.label}{' (chosen)' * (p.command == chosen)}" for p in picks[:-1])
        health = f"{foe_of(world, fight).title}: health {fight.health} of {fight.most}"
        lines = (health, tricks.reminder(world, fight), f"Spells and damage: {', '.join(spells)}")
        return list(filter(None, lines))
    listed = [f"{n}. {pick.label}. {pick.detail}".strip() for n, pick in enumerate(picks, 1)]
    if sitting.stage is Stage.CAMP:
        here = place_of(world).number
        states = ["done"] * here + ["you are here"]
        states += [f"opens at {land.stars} stars" for land in lands(world)[here + 1 :]]
        atlas = [f"{land.title}: {state}" for land, state in zip(lands(world), states, strict=True)]
        return [*atlas, "", commands.goal_of(world), *listed]
    return [commands.goal_of(world), *listed] if sitting.stage is Stage.FORK else listed
