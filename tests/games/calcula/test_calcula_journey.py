"""The Journey and the drills."""

import pytest

from ecs_game.api import Command, InputError, Outcome, Setup, Simulation
from ecs_game.games.calcula import drill
from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.journey import commands, tricks
from ecs_game.games.calcula.journey.content import Foe, Land
from ecs_game.games.calcula.journey.state import Sitting, Stage, hero_sprite, place_of, stars
from ecs_game.games.calcula.learning.estimate import FACT, Mark
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.skills.curriculum import Curriculum

from .pupils import placed, sitting_of, sittings

FIGHTS = 29  # in a land


class Player:
    def __init__(self, run):
        self.run, self.world = run, run.world

    desk = property(lambda self: self.world.resource(Desk))
    sitting = property(lambda self: self.world.resource(Sitting))
    fight = property(lambda self: self.sitting.fight)

    def type(self, *lines):
        for line in lines:
            self.run.step(Command.of(text=str(line)))
        return " ".join(self.desk.messages)

    def hit(self, spell=None):
        """Returns the damage."""
        self.type(*[spell] * bool(spell))
        fight, before = self.fight, self.fight.health
        self.type(self.desk.question.answer)
        return before - fight.health

    def miss(self):
        return self.type(-777, -777)


@pytest.fixture
def fighting(games):
    def start(boss=None, **settings):
        bosses = [land.boss for land in games.catalog.all(Land).values()]
        if boss:
            settings = {"journey": FIGHTS * (bosses.index(f"calcula:{boss}") + 1) - 1, "stars": 35}
        player = Player(sitting_of(games, placed(**settings)))
        player.type("go", 1)
        return player

    return start


def test_a_first_sitting_asks_the_year_and_places_the_learner(games):
    player = Player(Simulation(games, Setup("calcula:journey")))
    assert "does nothing" in player.type("9") and player.sitting.stage is Stage.GRADE
    player.type("4")
    for _ in range(12):
        player.type(-777)
    estimate = player.world.resource(Pupil).estimate
    assert (player.sitting.stage, estimate.grade, estimate.placed) == (Stage.CAMP, 4, 1)


def test_a_miss_brings_its_explanation_a_hint_and_a_second_try(fighting):
    player = fighting()
    while not player.desk.question.mistakes:
        player.hit()
    question, hearts = player.desk.question, player.sitting.hearts
    wrong, why = question.mistakes[0]
    said = player.type(wrong)
    assert why in said and question.hint in said and player.desk.question == question
    assert question.worked in player.type(wrong) and player.sitting.hearts == hearts - 1
    assert player.desk.asked - player.desk.right == 1


def test_a_defeat_leads_to_camp_with_nothing_lost(fighting):
    player = fighting(journey=5, stars=1)
    player.hit()
    fight = player.fight.foe, player.fight.health
    while player.sitting.stage is Stage.FIGHT:
        player.miss()
    assert (player.sitting.stage, player.sitting.hearts) == (Stage.CAMP, 4)
    player.type("go")
    assert (player.fight.foe, player.fight.health) == fight
    assert (place_of(player.world).fight, stars(player.world)) == (5, 1)


def test_spells_and_companions_are_earned_and_do_what_they_say(fighting):
    assert "does nothing" in fighting().type("frost")
    player = fighting(stars=9, companion="calcula:fox")
    player.fight.foe, player.fight.health = "calcula:gryphon", 999
    assert [player.hit(spell) for spell in ("spark", "comet", "spark", "frost")] == [4, 5, 6, 3]
    assert "ward" in player.miss() and player.sitting.hearts == 5
    player.miss()
    player.type("spark", "hint")
    assert (player.hit(), player.sitting.hearts) == (2, 4)
    assert (player.hit("mend"), player.sitting.hearts) == (1, 5)


def test_each_boss_has_a_trick_of_its_own(fighting, games):
    foes = games.catalog.all(Foe).values()
    assert (
        len({foe.trick for foe in foes if foe.trick}) == 8 and sum(not f.trick for f in foes) >= 20
    )
    tree = fighting("squareroot")
    tree.hit()
    tree.miss()
    assert tree.fight.most - tree.fight.health == 5 - 3
    queen = fighting("queen")
    assert [queen.hit() for _ in range(4)] == [1, 1, 1, 5]
    kraken = fighting("kraken")
    assert [kraken.hit() for _ in range(4)] == [0, 0, 0, 5]
    obtuse = fighting("obtuse")
    assert [obtuse.hit() for _ in range(4)] == [5, 5, 10, 5]
    sphinx = fighting("sphinx")
    missed = sphinx.desk.question.topic
    sphinx.miss()
    assert sphinx.desk.question.topic == missed
    clock = fighting("clock")
    assert [clock.hit("spark"), clock.hit("mend"), clock.hit("spark")] == [10, 6, 5]
    knight = fighting("knight")
    assert [knight.hit(spell) for spell in ("spark", "spark", "comet")] == [5, 0, 5]
    count = fighting("count_zero")
    count.fight.health = 3
    assert tricks.damage_of(count.world, count.fight, "calcula:frost") == 3
    assert [count.hit("spark"), count.hit("frost")] == [0, 3]
    assert "Calcula is saved" in " ".join(count.desk.messages)


def test_the_next_land_opens_with_stars_and_until_then_there_is_a_patrol(games, fighting):
    shut, opened = (fighting(journey=FIGHTS, stars=count) for count in (0, 5))
    assert [place_of(each.world).number for each in (shut, opened)] == [0, 1]
    assert "next land opens: 5" in commands.goal_of(shut.world)
    shut.fight.health = 1
    shut.hit()
    assert place_of(shut.world).is_cleared and shut.sitting.stage is Stage.FORK


def test_every_look_has_its_picture(games):
    from ecs_game.api import SpriteType

    player = Player(sitting_of(games, placed()))
    player.type("look")
    looks = set()
    for line in (
        (["hair"] * 2 + ["skin"]) * 3 + ["robe"],
        *([(["hair"] * 2 + ["skin"]) * 3 + ["robe"]] * 5),
    ):
        for each in line:
            player.type(each)
            looks.add(hero_sprite(player.world))
    assert len(looks) == 36 and looks <= set(games.catalog.all(SpriteType))


@pytest.mark.slow
@pytest.mark.parametrize("grade", [1, 4, 8])
def test_the_best_play_takes_1500_questions_in_sittings_of_about_30(games, grade):
    lengths = []
    for world in sittings(games, commands.journey_well, grade):
        lengths.append(world.resource(Desk).asked)
        if (place := place_of(world)).number == 7 and place.is_cleared:
            break
    print(sum(lengths), "questions in", len(lengths), "sittings")
    assert (
        place.is_cleared and sum(lengths[:-1]) >= 1500 and 27 <= sum(lengths) / len(lengths) <= 36
    )


def test_a_sitting_that_is_reloaded_after_each_command_is_the_same(games):
    straight, reloaded = (Simulation(games, Setup("calcula:journey", 3)) for _ in range(2))
    while straight.world.outcome == Outcome.RUNNING:
        reloaded.step(command := commands.journey_well(straight.world))
        straight.step(command)
        reloaded = Simulation.load(games, reloaded.save())
    assert reloaded.state_hash() == straight.state_hash()


def test_a_drill_asks_its_table_and_a_missed_fact_comes_back(games):
    player = Player(Simulation(games, Setup(drill.DRILL, options={"table": 7})))
    asked = [player.desk.question]
    assert asked[0].worked in player.type(-1)
    while player.world.outcome == Outcome.RUNNING:
        asked.append(player.desk.question)
        player.type(asked[-1].answer)
    assert len(asked) == 20 and asked[3] == asked[0]
    assert {(q.text, q.answer) for q in asked} == {(f"7 × {n} = ?", 7 * n) for n in range(1, 13)}
    with pytest.raises(InputError, match="go up to 10"):
        Simulation(games, Setup(drill.DRILL, options={"kind": "add", "table": 12}))


def test_a_fact_is_known_when_it_is_right_again_and_quickly():
    estimate, states = placed().estimate, []
    for right, seconds in ((True, 1), (True, 9), (True, 2), (False, 1)):
        mark = Mark(day=1, topic=FACT, text="56 ÷ 7 = ?", right=right, seconds=seconds)
        estimate.note(Curriculum(), mark)
        states.append(drill.STATES[drill.grid(estimate, "divide")[6][7]])
    assert states == ["right", "right", "known", "missed"]
