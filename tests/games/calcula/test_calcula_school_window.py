"""The Journey, the drills and the teacher's screens, in the real window."""

import numpy as np
import pytest

from ecs_game.api import SaveSlot
from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.journey.state import JOURNEY, Sitting, Stage
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.skills.curriculum import curriculum_of

from .pupils import placed, sitting_of


@pytest.fixture
def lobby(open_window):
    window = open_window(size=(800, 480))
    window.click("Calcula")
    return window


def desk(window):
    return window.play.world.resource(Desk)


def answer(window, right=True):
    window.type(str(desk(window).question.answer + (not right)))
    window.press("ENTER")
    window.frames(1)
    for _ in range(19):
        window.window.on_update(0.1)
    window.frames(1)
    assert not window.layout_faults()


def test_a_sitting_from_the_year_to_its_summary_is_recorded(lobby, games):
    lobby.choose("Journey")
    lobby.click("Grade 2")
    for _ in range(12):
        answer(lobby)
    for label in ("Your look", "Robe", "Back", "Companions", "Back", "Spells and gear", "Back"):
        lobby.click(label)
        lobby.frames(2)
        assert not lobby.layout_faults()
    lobby.press("ENTER", "ENTER")
    lobby.frames(3)
    question = desk(lobby).question
    answer(lobby, right=False)
    assert lobby.shows("Try again") and desk(lobby).question == question
    answer(lobby, right=False)
    assert lobby.shows("The answer is")
    lobby.press("ENTER")
    lobby.frames(2)
    assert not lobby.shows("The answer is") and lobby.shows("Type your answer")
    saved = SaveSlot(JOURNEY).load(games).world
    assert saved.resource(Pupil).estimate == Learner("").pupil().estimate
    desk(lobby).asked, lobby.play.world.resource(Sitting).fight.health = 40, 1
    answer(lobby)
    lobby.until(lambda: lobby.shows("Enough for today"))
    assert Learner("").settings() | {"journey": "1", "robe": "red"} == Learner("").settings()


@pytest.mark.parametrize("count", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_every_skills_longest_question_fits_the_smallest_window(open_window, games, count):
    window, run = open_window(size=(800, 480)), sitting_of(games, placed(stars=60, journey=231))
    window.program.open(run)
    window.press("ENTER", "ENTER")
    window.frames(3)
    assert run.world.resource(Sitting).stage is Stage.FIGHT
    curriculum, random = curriculum_of(run.world), np.random.default_rng(0)
    for id in list(curriculum.skills)[:: 1 if count > 1 else 3] * count:
        question = max(
            (curriculum.question(id, 3, random) for _ in range(5)), key=lambda q: len(q.text)
        )
        desk(window).question, desk(window).hinted = question, True
        desk(window).messages = [
            *[why for _, why in question.mistakes][:1],
            "Try again! Hint:",
            question.hint,
        ]
        window.frames(1)
        assert not window.layout_faults(), question


def test_a_drill_fills_the_grid(lobby):
    lobby.choose("Drill")
    lobby.press("DOWN", "DOWN", *["RIGHT"] * 7)
    lobby.choose("Start")
    lobby.frames(2)
    assert lobby.shows("The 7 times table")
    for _ in range(3):
        answer(lobby)
    assert list(Learner("").pupil().estimate.facts.values()) == [1, 1, 1]


def test_a_teacher_adds_a_class_assigns_prints_and_merges(lobby, games, home, tmp_path):
    def use(*labels):
        for label in labels:
            lobby.choose(label)
            assert not lobby.layout_faults(), label

    (tmp_path / "class.csv").write_text(
        "Name,Grade\n" + "".join(f"Pupil {n:02},4\n" for n in range(35))
    )
    use("For teachers")
    lobby.drop(tmp_path / "class.csv")
    use("Class list", "Use this file")
    assert lobby.shows("New here: 35")
    use("OK", "Assignments", "Assign skills", "3.NF.A.1", "Assign", "OK", "How far")
    assert lobby.shows("0/10") and Learner("Pupil 07").pupil().tasks[0].title == "Parts of a whole"
    lobby.press("ESCAPE", "ESCAPE")
    use("Print a worksheet", "3.NF.A.2", "Print", "OK", "Print a report", "OK", "Export", "OK")
    assert sorted(path.suffix for path in home.glob("reports/*")) == [
        ".csv",
        ".html",
        ".html",
        ".json",
    ]
    use("Merge records", "calcula-records", "Use this file")
    assert lobby.shows("Learners: 35. New answers: 0")
    use("OK", "The class")
    lobby.press(*["DOWN"] * 34, "ENTER")
    use("History")
    assert lobby.shows("History: Pupil 34")
