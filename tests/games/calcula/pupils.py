"""Simulated learners, and a Journey that is played from sitting to sitting.

Their model is not the estimator's. They have a normal ogive with slips and lucky guesses, a scale
on which grades draw together, strong and weak strands, a quirk for each skill, and they learn.
"""

from collections import Counter
from statistics import NormalDist

import msgspec
import numpy as np

from ecs_game.api import Command, Outcome, Setup, Simulation
from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.journey.commands import is_asking, journey_well
from ecs_game.games.calcula.journey.state import JOURNEY, Sitting, Stage, foe_of
from ecs_game.games.calcula.learning.estimate import Estimate
from ecs_game.games.calcula.learning.tutor import PUPIL, Pupil
from ecs_game.games.calcula.skills.curriculum import Curriculum, level_of


class SimulatedLearner:
    def __init__(self, catalog, reach, seed):
        """`reach` is the grade whose skills go right about half of the time."""
        self.random, self.skills = np.random.default_rng(seed), Curriculum(catalog).skills
        strands = {
            name: self.random.normal(0, 0.35)
            for name in sorted({s.strand for s in self.skills.values()})
        }
        self.leads = {
            id: 1.25 * (reach**0.8 - skill.grade**0.8)
            + strands[skill.strand]
            + self.random.normal(0, 0.3)
            for id, skill in self.skills.items()
        }
        self.practice = Counter()

    def chance(self, skill, level=2):
        lead = self.leads[skill] + 0.25 * np.log1p(self.practice[skill]) - 0.4 * (level - 2)
        return 0.02 + 0.94 * NormalDist().cdf(lead)

    def __call__(self, world):
        desk, sitting = world.resource(Desk), world.resource(Sitting)
        if not is_asking(world) or (
            sitting.fight
            and foe_of(world, sitting.fight).trick in ("exact", "mirror", "steals")
            and not journey_well(world).text[-1].isdigit()
        ):
            return journey_well(world)
        if (
            sitting.fight
            and not foe_of(world, sitting.fight).trick
            and sitting.spell != "calcula:spark"
        ):
            return Command.of(text="spark")
        question = desk.question
        right = self.random.random() < self.chance(question.topic, level_of(question))
        self.practice[question.topic] += 1
        return Command.of(text=str(question.answer + (not right)))


def sitting_of(app, pupil, seed=0, difficulty="easy"):
    extras = {PUPIL: msgspec.json.encode(pupil).decode()}
    return Simulation(app, Setup(JOURNEY, seed, difficulty, extras=extras))


def placed(grade=3, **settings):
    estimate = Estimate(grade=grade, placed=grade, placement_answers=12)
    return Pupil(estimate, 1000, settings={name: str(value) for name, value in settings.items()})


def sittings(app, player, grade, seed=0, before_each=lambda world: None):
    """Yields the world at the end of each, one a day."""
    pupil = Pupil(Estimate(grade=grade), day=1000)
    for day in range(400):
        run = sitting_of(app, pupil, 1000 * seed + day)
        while run.world.outcome == Outcome.RUNNING:
            assert run.world.tick < 1000 and run.world.resource(Sitting).stage is not Stage.GRADE
            before_each(run.world)
            run.step(player(run.world))
        yield run.world
        pupil = run.world.resource(Pupil)
        pupil.day += 1
