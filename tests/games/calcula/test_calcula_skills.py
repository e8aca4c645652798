"""The curriculum: every skill's questions, its graph, and skills that mods add."""

import re
from collections import Counter

import numpy as np
import pytest

from ecs_game.api import InputError, create_app
from ecs_game.games.calcula import page
from ecs_game.games.calcula.skills.curriculum import GRADES, LEVELS, Curriculum
from ecs_game.games.calcula.skills.pictures import HEIGHT, WIDTH, picture_of
from ecs_game.games.calcula.speech import in_words

from .solving import solve

FILLERS = (
    "Penny|Abacus|(An?|The) (goblin|centaur|wizard|gryphon|imp)|"
    "gems|acorns|shells|scrolls|feathers|plums|buttons|candles"
)
OWN = """
[skill.own]
title = "Own"
code = "3.X"
grade = 3
strand = "number"
hint = "Think of {a}."
%s
[[skill.own.forms]]
let = '''%s'''
text = "Double {a}."
answer = "2 * a"
worked = "{a} + {a} = {2 * a}"
"""


@pytest.fixture(scope="module")
def curriculum(games):
    return Curriculum(games.catalog)


@pytest.mark.parametrize("count", [24, pytest.param(5001, marks=pytest.mark.slow)])
@pytest.mark.parametrize("grade", GRADES)
def test_each_answer_is_found_again_from_the_question_as_shown(curriculum, grade, count):
    random = np.random.default_rng(grade)
    for id, skill in curriculum.skills.items():
        levels = LEVELS * (count // 3) * (skill.grade == grade)
        questions = {curriculum.question(id, level, random) for level in levels}
        for each in questions:
            *picture, _ = page.question_lines(each, pictures=True)
            assert solve(each.text, "".join(picture)) == each.answer, each
            assert str(each.answer) in each.worked.replace("−", "-").replace(",", ""), each
            assert each.hint and each.answer not in dict(each.mistakes)
            assert not re.search(r"[−+×÷=/√²]", in_words(each.text)), each
            if drawn := picture_of(each.picture):
                corners = [(x + dx, y + dy) for x, y, dx, dy, _ in drawn.boxes]
                assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in corners), each
        if count > 5000 and questions and not skill.facts:
            # Another name or another kind of thing does not make another question.
            plain = {(re.sub(FILLERS, "", q.text), q.picture) for q in questions}
            assert len(plain) >= 100, (id, len(plain))


def test_the_skills_cover_eight_grades_and_build_on_earlier_ones(curriculum):
    skills = curriculum.skills
    assert len(skills) >= 70 and min(Counter(s.grade for s in skills.values()).values()) >= 8
    for skill in skills.values():
        assert re.fullmatch(rf"{skill.grade}\.[A-Z]+\.[A-D]\.\d+[a-d]?", skill.code)
        assert all(skills[each].grade <= skill.grade for each in skill.needs)
        assert skill.needs or skill.grade == 1
        assert all(form.mistakes for form in skill.forms)


def test_a_higher_level_has_larger_numbers(curriculum):
    random, rising = np.random.default_rng(0), 0
    for id in curriculum.skills:
        sizes = [
            sum(
                sum(
                    np.log1p(int(n))
                    for n in re.findall("[0-9]+", f"{q.text} {q.picture} {q.answer}")
                )
                for q in (curriculum.question(id, level, random) for _ in range(12))
            )
            for level in (1, 3)
        ]
        rising += sizes[0] < sizes[1]
    assert rising > 0.85 * len(curriculum.skills)


def test_skills_are_found_by_title_or_code(curriculum):
    assert curriculum.find(" 3.nf ") == ["calcula:fraction_parts", "calcula:fraction_line"]
    assert curriculum.find("reading a clock") == curriculum.find("2.MD.C.7") == ["calcula:clocks"]
    with pytest.raises(InputError, match="did you mean 'Perimeter'"):
        curriculum.find("perimiter")


@pytest.fixture
def own_question(tmp_path):
    def ask(let, more=""):
        (tmp_path / "own.toml").write_text(OWN % (more, let))
        app = create_app({"mine": lambda app: app.add_assets(tmp_path)})
        return Curriculum(app.catalog).question("mine:own", 3, np.random.default_rng(0))

    return ask


def test_a_mod_adds_a_skill_with_no_code(own_question):
    question = own_question("a = between(1, 9) * level; a > 24", 'needs = ["calcula:clocks"]')
    assert (question.text, question.answer, question.hint) == ("Double 27.", 54, "Think of 27.")
    with pytest.raises(InputError, match="wait for each other: mine:own"):
        own_question("a = 1", 'needs = ["own"]')


@pytest.mark.parametrize(
    ("let", "cause"),
    [
        ("a = __import__('os')", "is not allowed"),
        ("a = (1).real", "is not allowed"),
        ("a = 9 ** 9 ** 9", "an exponent is from"),
        ("a = 'x' * 999999", "cannot be worked out"),
        ("a = 1 // 0", "by zero"),
        ("a = 1; a > 2", "hardly ever met"),
        ("import os", "only assignments and conditions"),
    ],
)
def test_a_formula_is_only_arithmetic(curriculum, let, cause):
    from dataclasses import replace

    broken, skill = Curriculum(), curriculum.skills["calcula:count_on"]
    broken.skills["mine:own"] = replace(skill, forms=(replace(skill.forms[0], let=let),))
    with pytest.raises(InputError, match=f"skill mine:own: .*{cause}"):
        broken.question("mine:own", 1, np.random.default_rng(0))
