import random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    DIFFICULTIES,
    Command,
    InputError,
    Outcome,
    Replay,
    Setup,
    Simulation,
    create_app,
    kinds_with,
)
from ecs_game.api.teaching import Question, Topic, add_topic
from ecs_game.api.testing import events_of, play_out
from ecs_game.games.calcula import bot, land, page, state
from ecs_game.games.calcula.asking import Answered, Lessons, choose_question
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.exploring import others, routes_from_hero
from ecs_game.games.calcula.kingdom import enter_region
from ecs_game.games.calcula.state import Figure, Hint, Monster, Screen

SLOW = pytest.mark.slow
ENEMIES = {"centaur": "@", "demon": "$", "dragon": "%", "goblin": "^", "gryphon": "&"}


def shown(game):
    return page.render(game.world, game.quest.messages)


def go_to(game, screen):
    game.wizard.gold, game.wizard.satchel = 30, ["calcula:tonic"]
    game.stand_by("shop" if screen is Screen.SHOP else "centaur")
    lines = {Screen.MAP: [], Screen.INVENTORY: ["i"], Screen.ENCOUNTER: ["e d"]}
    game.type(*lines.get(screen, ["e d", "fight"]))
    assert game.quest.screen is screen


SCREENS = [screen for screen in Screen if screen is not Screen.CHOICE]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_status_is_at_the_top_and_the_text_box_at_the_bottom(game, screen):
    go_to(game, screen)
    game.type("xyzzy")
    top, _, box, _ = shown(game).split("-" * page.WIDTH)
    assert top.strip().startswith("Health 100 | Gold 30 | Experience 0/")
    assert "That does nothing here. Type" in box


def test_the_grid_has_the_player_the_shop_and_a_symbol_for_each_enemy(game):
    rows = [line.split() for line in shown(game).splitlines()[4:16]]
    assert {len(row) for row in rows} == {32}
    for kind, symbol in {"wizard": "P", "shop": "#", **ENEMIES}.items():
        x, y = state.cell_of(game.world, game.find(kind))
        assert rows[y][x] == symbol


def test_each_game_has_its_own_map(new_game):
    assert len({tuple(new_game(seed).quest.ground) for seed in range(8)}) == 8


@pytest.mark.parametrize("count", [40, pytest.param(1000, marks=SLOW)])
def test_every_map_is_wholly_reachable(game, count):
    for index in range(count):
        enter_region(game.world, index % 3)
        game.type("")
        taken = set(others(game.world))
        assert len(taken) == len(game.world.query(Figure)) - 1
        cells = {
            (x, y)
            for y, row in enumerate(game.quest.ground)
            for x, mark in enumerate(row)
            if mark in ".,"
        }
        reached, frontier = set(), {game.cell}
        while frontier:
            reached |= frontier
            steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
            near = {(x + dx, y + dy) for x, y in frontier - taken for dx, dy in steps}
            frontier = near & cells - reached
        hints = {state.cell_of(game.world, entity) for entity, _ in game.world.query(Hint)}
        assert reached == cells >= taken | hints


def test_a_map_with_no_room_is_refused():
    with pytest.raises(InputError, match="no room for 200"):
        land.generate(np.random.default_rng(0), 30, 10, 200)


@pytest.mark.parametrize(
    ("line", "cell"),
    [("w", (5, 4)), ("a", (4, 5)), ("s", (5, 6)), ("d", (6, 5)), ("  D   10 ", (15, 5))],
)
def test_walking(game, line, cell):
    game.clear_ground()
    game.type(line)
    assert game.cell == cell


def test_a_long_walk_stops_and_says_so(game):
    game.clear_ground()
    game.put(game.find("demon"), (9, 5))
    assert "stop at the Demon" in game.type("d 10")
    assert game.cell == (8, 5)
    assert "stop at the edge" in game.type("w 99")
    assert game.cell == (8, 0)


@pytest.mark.parametrize("screen", SCREENS[1:])
def test_walking_and_the_inventory_are_for_the_map_only(game, screen):
    go_to(game, screen)
    before = game.cell
    game.type("a", "w 2", "i")
    assert (game.cell, game.quest.screen) == (before, screen)


@pytest.mark.parametrize("dx", [-1, 0, 1])
@pytest.mark.parametrize("dy", [-1, 0, 1, 2])
def test_e_meets_only_direct_neighbours(game, dx, dy):
    game.clear_ground()
    game.put(game.find("demon"), (5 + dx, 5 + dy))
    game.type("e")
    assert (game.quest.screen is Screen.ENCOUNTER) == (abs(dx) + abs(dy) == 1)


@pytest.mark.parametrize("choice", ["2", "d", "right"])
def test_with_several_neighbours_it_asks_which(game, choice):
    game.clear_ground()
    game.put(game.find("demon"), (4, 5))
    game.put(game.find("dragon"), (6, 5))
    assert "Which one" in game.type("e")
    assert "2. Dragon (right)" in shown(game)
    game.type(choice)
    assert game.quest.other == game.find("dragon")


@pytest.mark.parametrize("kind", [*ENEMIES, "shop", "squareroot"])
def test_an_encounter_shows_a_picture_and_run_goes_back(game, kind):
    picture = game.world.require(game.stand_by(kind), Figure).picture.strip("\n")
    game.type("e d")
    assert picture.count("\n") >= 4
    assert picture in shown(game)
    game.type("run")
    assert game.quest.screen is Screen.MAP


@pytest.mark.parametrize(("kind", "worth"), list(zip(ENEMIES, range(10, 31, 5), strict=True)))
def test_a_fight_from_first_blow_to_reward(game, kind, worth):
    enemy = game.fight(kind)
    assert (game.health, state.health_of(game.world, enemy), game.wizard.gold) == (100, worth, 0)
    missed = game.question
    assert missed.worked in game.answer(right=False)
    assert (game.health, state.health_of(game.world, enemy)) == (100 - worth, worth)
    for left in range(worth, 0, -5):
        assert state.health_of(game.world, enemy) == left
        game.answer()
    assert not game.world.exists(enemy)
    assert (game.wizard.gold, game.wizard.experience, game.health) == (
        worth,
        worth,
        100,
    )
    assert game.quest.screen is Screen.MAP
    assert (game.wizard.level, game.wizard.damage) == ((2, 6) if worth >= 20 else (1, 5))


def test_running_keeps_the_wounds_and_the_question(game):
    enemy = game.fight("dragon")
    game.answer()
    question = game.question
    game.type("run", "e d", "fight")
    assert (game.question, state.health_of(game.world, enemy)) == (question, 15)


def test_a_missed_kind_comes_back_even_from_another_monster(game):
    game.fight("dragon")
    missed = game.question
    game.answer(right=False)
    game.type("run")
    game.fight("centaur", health=99)
    game.answer()
    game.answer()
    assert (game.question.topic, game.question.tier) == (missed.topic, missed.tier)


def mean_tier(game, kind="dragon"):
    monster = game.world.require(game.find(kind), Monster)
    return mean(choose_question(game.world, monster).tier for _ in range(200))


def rising(values):
    return sorted(set(values)) == list(values)


def test_stronger_enemies_later_regions_and_harder_settings_ask_harder_questions(new_game):
    game = new_game()
    assert rising([mean_tier(game, kind) for kind in ENEMIES])
    assert rising([mean_tier(new_game(difficulty=each)) for each in DIFFICULTIES])
    by_region = []
    for game.quest.region in range(3):
        by_region.append(mean_tier(game))
    assert rising(by_region)


def test_questions_follow_accuracy(new_game):
    tiers = []
    for right in (False, None, True):
        game = new_game(difficulty="hard")
        game.set_health(game.quest.hero, 999)
        game.fight("dragon", health=999)
        for _ in range(0 if right is None else 12):
            game.answer(right)
        tiers.append(mean_tier(game))
    assert rising(tiers)


def test_a_choice_of_topics_binds_every_monster(game):
    game.fight("gryphon", health=999)
    asked = events_of(game.simulation, Answered)
    assert "Sums, Division" in game.type("topics 1, 3")
    for _ in range(20):
        game.answer()
    assert {each.question.topic for each in asked} == {"calcula:sums", "calcula:division"}


def test_a_boss_waits_until_its_region_is_cleared(game):
    game.fight("squareroot")
    assert game.quest.screen is Screen.ENCOUNTER
    assert "8 left" in game.quest.messages[0]


def test_the_shop_lists_sells_refuses_and_exits(game):
    game.wizard.gold = 19
    game.fight("shop")
    assert "1. Mint Tonic: +20 health, 10 gold" in shown(game)
    assert "6. Power Nova: +100 damage, 50 gold" in shown(game)
    game.type("1")
    assert "need 1 more" in game.type("1")
    assert (game.wizard.gold, game.wizard.satchel) == (9, ["calcula:tonic"])
    game.type("exit")
    assert game.quest.screen is Screen.MAP


def test_healing_goes_past_100_and_uses_the_item_up(game):
    game.wizard.satchel = ["calcula:tonic"]
    game.type("i", "use 1", "use 1", "close")
    assert (game.health, game.wizard.satchel, game.quest.screen) == (120, [], Screen.MAP)
    game.fight("centaur")
    game.answer(right=False)
    assert game.health == 110


def test_boosts_add_up_are_saved_survive_a_miss_and_serve_once(game, games, as_game):
    game.wizard.satchel = ["calcula:spark", "calcula:star"]
    game.type("i", "use 2", "use 1", "close")
    game = as_game(Simulation.load(games, game.simulation.save()))
    enemy = game.fight("centaur", health=100)
    game.answer(right=False)
    game.answer()
    assert state.health_of(game.world, enemy) == 45
    game.answer()
    assert state.health_of(game.world, enemy) == 40


def test_a_hint_shows_under_the_map_on_arrival_and_not_after(game):
    game.clear_ground()
    entity, hint = game.world.query(Hint)[0]
    game.put(entity, (8, 5))
    game.type("d 10")
    assert game.cell == (8, 5)
    assert shown(game).index(hint.text[:30]) > shown(game).index(" P ")
    game.type("d")
    assert hint.text[:30] not in shown(game)


def test_the_directions_of_look_lead_there(new_game):
    for seed in range(6):
        game = new_game(seed)
        game.type("look")
        line = next(each for each in game.quest.messages if each.startswith("Old Squareroot"))
        game.type(*line.rstrip(".").split(": ")[1].split(", "))
        boss = state.cell_of(game.world, game.find("squareroot"))
        assert len(routes_from_hero(game.world)[boss]) == 1


@pytest.mark.parametrize("screen", SCREENS)
def test_help_quit_and_reset_work_anywhere(game, screen):
    go_to(game, screen)
    cues, ground = events_of(game.simulation, state.Cue), game.quest.ground
    game.type("h", "HELP", "q", "reset", "no")
    assert [cue.name for cue in cues] == ["help", "help", "quit"]
    assert (game.quest.screen, game.quest.ground, game.wizard.gold) == (screen, ground, 30)
    game.type("reset", "7", "yes")
    assert (game.quest.screen, game.wizard.gold, game.wizard.satchel) == (Screen.MAP, 0, [])
    assert game.quest.ground != ground
    assert len(state.monsters(game.world)) == 9


@pytest.mark.parametrize("screen", SCREENS)
def test_bad_commands_get_advice_and_cost_nothing(game, screen):
    go_to(game, screen)
    before = game.cell, game.question, game.quest.screen
    for line in ("d 99999999999", "d -3", "d 0", "use 0", "use x", "", "4.5", "1o", "topics 99"):
        assert any(advice in game.type(line) for advice in ("Type ", "such as")), line
        assert (game.cell, game.question, game.quest.screen) == before
        assert (game.health, game.wizard.gold, len(game.wizard.satchel)) == (100, 30, 1)
    assert game.world.resource(Lessons).asked == 0


WORDS = "w a s d e i fight run exit close use 1 2 0 -1 yes no reset topics look all"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=2)))
def test_no_typing_breaks_the_game(games, lines):
    simulation = Simulation(games, Setup("calcula:quest", 2))
    while not state.question_of(simulation.world):
        simulation.step(play_well(simulation.world))
    for words in lines:
        simulation.step(Command.of(text=" ".join(words)))
        assert page.render(simulation.world, []).startswith("\nHealth ")


@pytest.mark.parametrize("seeds", [2, pytest.param(20, marks=SLOW)])
def test_right_answers_win_and_wrong_ones_lose(new_game, seeds):
    for seed in range(seeds):
        game = new_game(seed)
        assert play_out(game.simulation) == Outcome.WON
        assert (game.quest.region, game.quest.defeated, state.monsters(game.world)) == (2, 24, [])
        assert game.simulation.mode.scoring.of(game.world)[0].value == 100

        game = new_game(seed)
        for _ in range(100):
            if game.question:
                game.answer(right=False)
            else:
                game.simulation.step(play_well(game.world))
        assert (game.world.outcome, game.health) == (Outcome.LOST, 0)
        assert not game.simulation.mode.scoring.of(game.world)


def test_a_run_that_is_reloaded_after_each_command_is_the_same_run_and_replays(new_game, games):
    straight, reloaded = new_game().simulation, new_game().simulation
    for _ in range(70):
        straight.step(play_well(straight.world))
        reloaded.step(play_well(reloaded.world))
        reloaded = Simulation.load(games, reloaded.save())
        assert reloaded.state_hash() == straight.state_hash()
    replay = Replay(games, reloaded.recording())
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None


@pytest.mark.parametrize("player", ["idle", "random"])
def test_players_who_cannot_type_come_to_no_harm(game, player):
    start = game.cell
    assert play_out(game.simulation, player, 300) == Outcome.RUNNING
    assert (game.cell == start, game.health) == (player == "idle", 100)


MOD = """
[entity.troll]
Sprite = { name = "calcula:goblin" }
Health = { maximum = 40 }
Figure = { title = "Troll", symbol = "t" }
Monster = { damage = 12, per_region = [1, 2, 2], topics = ["trolls:doubles"] }

[entity.pie]
Sprite = { name = "calcula:tonic" }
Ware = { title = "Pie", price = 3, heal = 7 }
"""


def test_a_mod_adds_a_generator_a_monster_and_an_item(new_game, tmp_path):
    def doubles(random, tier):
        n = random.integers(1, 10**tier)
        return Question(f"Double {n}.", 2 * n, f"{n} + {n} = {2 * n}", "doubles", tier)

    def plugin(app):
        app.add_assets(tmp_path)
        add_topic(app, "doubles", Topic("Doubles", doubles))

    (tmp_path / "trolls.toml").write_text(MOD)
    game = new_game(app=create_app({"trolls": plugin}))
    game.fight("trolls:troll")
    assert game.question.text.startswith("Double")
    assert "hit the Troll" in game.answer()
    game.type("run")
    game.fight("shop")
    assert "1. Pie: +7 health, 3 gold" in shown(game)
    with pytest.raises(InputError, match="trolls:troll: there is no topic 'trolls:doubles'"):
        new_game(app=create_app({"trolls": lambda app: app.add_assets(tmp_path)}))


@pytest.mark.parametrize("count", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_a_pupil_who_is_mostly_right_wins_with_boosts_as_with_potions(new_game, monkeypatch, count):
    def potion(world):
        wizard, goods = state.wizard_of(world), world.cache(state.wares).values()
        offers = [(w.heal, n) for n, w in enumerate(goods, 1) if w.heal and w.price <= wizard.gold]
        return 0 if wizard.satchel else max(offers, default=(0, 0))[1]

    for buy in (bot._best_buy, potion):
        monkeypatch.setattr(bot, "_best_buy", buy)
        wins = 0
        for seed in range(count):
            game, luck = new_game(seed), random.Random(seed)
            game.simulation.recorder = None
            while game.world.outcome == Outcome.RUNNING:
                slips = game.question and luck.random() > 0.8
                game.type("-777" if slips else bot.play_well(game.world).text)
            wins += game.world.outcome == Outcome.WON
        print(buy.__name__, wins)
        assert wins >= 0.66 * count


def test_another_games_component_of_the_same_name_is_not_for_sale(games):
    assert {id.split(":")[0] for id in kinds_with(games.catalog, state.Ware)} == {"calcula"}
