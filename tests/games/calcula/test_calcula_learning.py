"""Placement, the estimate and review, with simulated learners."""

from itertools import islice

import numpy as np
import pytest

from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.learning.estimate import Mark
from ecs_game.games.calcula.learning.tutor import Pupil, Task, next_question
from ecs_game.games.calcula.skills.curriculum import Curriculum

from .pupils import SimulatedLearner, placed, sitting_of, sittings

# A school year, and the grade that the learner has really reached.
LEARNERS = [(grade, grade + lead) for grade in range(1, 9) for lead in (-1.5, -0.5, 0.5, 1.5)]
LEARNERS = [(grade, reach) for grade, reach in LEARNERS if 1.5 <= reach <= 8.5]


def rank_correlation(first, second):
    return np.corrcoef(*(np.argsort(np.argsort(each)) for each in (first, second)))[0, 1]


@pytest.mark.parametrize(
    "learners",
    [
        [(2, 2.5, 0), (6, 4.5, 0)],
        pytest.param(
            [(*each, seed) for each in LEARNERS for seed in range(4)], marks=pytest.mark.slow
        ),
    ],
    ids=["two", "all"],
)
def test_learners_get_most_right_and_meet_skills_in_order_and_are_ranked_well(games, learners):
    curriculum, figures = Curriculum(games.catalog), []
    for number, (grade, reach, seed) in enumerate(learners):
        learner, met = SimulatedLearner(games.catalog, reach, (number, seed)), set()

        def check_order(world, met=met):
            question, estimate = world.resource(Desk).question, world.resource(Pupil).estimate
            if question and question.topic not in met:
                met.add(question.topic)
                for need in curriculum.skills[question.topic].needs:
                    taught = curriculum.skills[need].grade < estimate.starting_grade
                    assert taught or estimate.standing(need).asked >= 4, (question.topic, need)

        asked = right = 0
        for world in islice(sittings(games, learner, grade, number, check_order), 10):
            asked, right = asked + world.resource(Desk).asked, right + world.resource(Desk).right
        estimate = world.resource(Pupil).estimate
        ranks = [
            rank_correlation(
                [estimate.chance(curriculum, id) for id in ids], [*map(learner.chance, ids)]
            )
            for ids in (list(curriculum.skills), sorted(met))
        ]
        figures.append((right / asked, *ranks, abs(estimate.placed - reach)))
    print(
        "right, ranks of all, of those met, misplacement",
        np.percentile(figures, (0, 50, 100), axis=0).round(2),
    )
    assert all(0.70 <= share <= 0.85 and ranks >= 0.8 for share, ranks, _, _ in figures)


def test_a_mastered_skill_comes_back_after_longer_and_longer_and_sooner_after_a_miss(games):
    curriculum, estimate, skill = Curriculum(games.catalog), placed().estimate, "calcula:clocks"

    def answer(day, right=True):
        estimate.note(curriculum, Mark(day=day, topic=skill, right=right))
        return estimate.standing(skill).due - day

    assert [answer(1000) for _ in range(12)][-1] == 1 and estimate.stars() == 2
    assert [answer(estimate.standing(skill).due) for _ in range(3)] == [3, 7, 14]
    assert (answer(estimate.standing(skill).due, right=False), estimate.stars()) == (1, 3)
    for day, is_due in ((1001, False), (2000, True)):
        world = sitting_of(games, Pupil(estimate, day)).world
        assert (next_question(world).topic == skill) == is_due


def test_an_assigned_skill_comes_first_but_after_what_it_builds_on(games):
    def topics(skill):
        pupil = placed(3)
        pupil.tasks = [Task(1, "Own", 10, [f"calcula:{skill}"])]
        world = sitting_of(games, pupil).world
        return [next_question(world).topic.removeprefix("calcula:") for _ in range(40)]

    assert topics("fraction_parts").count("fraction_parts") > 24
    later = topics("fraction_line")
    assert "fraction_line" not in later and later.count("fraction_parts") > 24


def test_the_quest_follows_the_learners_year_and_has_no_factorials_unless_asked(games, new_game):
    from ecs_game.api import Setup
    from ecs_game.api.testing import events_of, play_out
    from ecs_game.games.calcula import profiles
    from ecs_game.games.calcula.asking import Answered
    from ecs_game.games.calcula.learning.learners import Learner

    def topics(name):
        setup = profiles.fitted(Setup("calcula:quest"), name)
        game = new_game(extras=setup.extras, difficulty=setup.difficulty)
        answers = events_of(game.simulation, Answered)
        play_out(game.simulation)
        return setup.difficulty, [each.question.topic for each in answers]

    skills = Curriculum(games.catalog).skills
    for name, grade, difficulty in (("Ada", 1, "beginner"), ("Bo", 6, "hard")):
        Learner(name, games.catalog).set("grade", str(grade))
        Learner(name, games.catalog).set("difficulty", difficulty)
        own, asked = topics(name)
        assert own == difficulty and {
            grade - 2 <= skills[id].grade <= grade for id in asked[:6]
        } == {True}
    assert not {"calcula:factorials", "calcula:combinations"} & set(topics("")[1])
