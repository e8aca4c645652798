import numpy as np
import pytest

from ecs_game.api import Outcome, SaveSlot, Setup
from ecs_game.api.teaching import Question, all_topics
from ecs_game.games.calcula import profiles, state
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.state import MODE, Hint, Monster, Screen

SLOW = pytest.mark.slow


@pytest.fixture
def start(open_window, as_game):
    def begin(size=(800, 480), large_text=True):
        window = open_window(size=size)
        window.shell.settings.large_text = large_text
        window.shell.start(Setup(MODE, 1))
        window.frames(2)
        assert window.shows("Abacus")
        assert not window.layout_faults()
        window.press("ESCAPE")
        return window, as_game(window.play.simulation)

    return begin


def keys(window, text):
    window.type(text)
    window.frames(3 * len(text))


def submit(window, text):
    window.type(text)
    window.press("ENTER")
    window.frames(3)


def settle(window):
    window.frames(110)


def test_keys_act_at_once_and_enter_opens_a_command_line(start):
    window, game = start()
    game.clear_ground()
    keys(window, "dds")
    window.press("UP")
    window.frames(3)
    assert game.cell == (7, 5)
    window.press("ENTER")
    submit(window, "d 10")
    assert game.cell == (17, 5)
    keys(window, "h")
    assert window.shows("Journey and drills")


def test_real_keys_play_and_q_saves_and_quits(start, xdotool, games, as_game):
    window, game = start()
    game.stand_by("centaur")
    xdotool("mousemove", "--window", window.window._window, 400, 10)
    xdotool("windowfocus", window.window._window)
    xdotool("key", "e", "f", "9", "9", "9", "Return")
    window.until(lambda: window.shows("Working:"))
    xdotool("key", "q")
    window.until(lambda: window.program.exiting)
    saved = as_game(SaveSlot(MODE).load(games))
    assert (saved.health, saved.question) == (90, game.question)


def test_a_fight_by_mouse_alone_is_saved_as_it_goes(start, games, as_game):
    window, game = start((1280, 720), large_text=False)
    game.clear_ground()
    game.put(game.find("centaur"), (16, 5))
    window.frames(40)
    x, y = 2 * (16 * 20 + 10), 720 - 2 * (39 + 5 * 20 + 10)
    window.window.on_mouse_press(x, y, 1, 0)
    window.window.on_mouse_release(x, y, 1, 0)
    window.until(lambda: window.shows("Fight!"))
    window.click("Fight!")
    window.frames(3)
    game.world.require(game.quest.other, Monster).question = Question("Sixty-six?", 66, "", "T", 0)
    window.click("6")
    window.window.on_mouse_press(*_pointer(window), 1, 0)
    window.click("OK")
    window.frames(3)
    assert window.shows("Right!")
    assert state.health_of(as_game(SaveSlot(MODE).load(games)).world, game.quest.other) == 5
    assert profiles.read("").records["T"].right == 1


def _pointer(window):
    x, y = window.shell.pointer
    return int(2 * x), 720 - int(2 * y)


def test_a_fight_and_the_inventory_by_gamepad_alone(start):
    window, game = start()

    def pad(*buttons):
        for button in buttons:
            window.shell.internals.router.press(button, 0)
            window.shell.internals.router.release(button, 0)
            window.frames(3)

    enemy = game.stand_by("centaur")
    pad("a", "a")
    game.world.require(enemy, Monster).question = Question("One?", 1, "", "T", 0)
    pad("dpright", "a", "dpleft", "a")
    settle(window)
    assert state.health_of(game.world, enemy) == 5
    game.wizard.satchel = ["calcula:tonic"]
    pad("b", "x", "a", "b")
    assert (game.health, game.quest.screen) == (120, Screen.MAP)


def test_enter_submits_wherever_the_mouse_rests(start):
    window, game = start()
    game.stand_by("centaur")
    keys(window, "ef")
    game.world.require(game.quest.other, Monster).question = Question("Seven?", 7, "", "T", 0)
    window.frames()
    window.click("7")
    window.press("ENTER")
    window.frames(3)
    assert game.world.resource(Lessons).asked == 1


def test_the_window_resumes_a_fight_from_the_shared_save(window, game):
    game.fight("dragon")
    game.answer()
    SaveSlot(MODE).save(game.simulation)
    window.shell.resume(MODE)
    window.frames(2)
    assert window.shows("15/20")
    submit(window, str(game.question.answer))
    settle(window)
    assert window.shows("10/20")


def test_a_death_shows_the_working_then_the_summary_and_deletes_the_save(start):
    window, game = start()
    game.set_health(game.quest.hero, 5)
    game.stand_by("centaur")
    keys(window, "ef")
    submit(window, "-777")
    settle(window)
    assert window.shows("Working:") and window.shows(", not −777")
    assert SaveSlot(MODE).saved_at is None
    window.press("ENTER")
    window.until(lambda: window.shows("Right answers"))


def test_enter_starts_a_fight_and_the_last_answer_leaves_with_its_question(start):
    window, game = start()
    game.stand_by("dragon")
    keys(window, "e")
    window.press("ENTER")
    window.frames(3)
    submit(window, "-777")
    settle(window)
    assert window.shows("Working:")
    window.press("ENTER")
    window.frames(3)
    assert game.question and not window.shows("Working:") and not window.shows("the answer is")


@pytest.mark.parametrize(
    "size",
    [
        (800, 480),
        (1152, 648),
        *(pytest.param(s, marks=SLOW) for s in ((800, 600), (1280, 720), (1920, 1080))),
    ],
    ids=str,
)
def test_every_screen_fits(start, games, size):
    window, game = start(size, large_text=size == (800, 480))

    def check(words):
        window.frames(3)
        assert window.shows(words), window.texts()
        assert window.shows("XP ")
        assert not window.layout_faults()

    game.wizard.gold, game.wizard.satchel = 999, ["calcula:elixir"] * 12
    game.put(game.quest.hero, state.cell_of(game.world, game.world.query(Hint)[0][0]))
    check("Hint: ")
    keys(window, "i")
    check("Hundred Elixir")
    keys(window, "i")
    game.stand_by("shop")
    keys(window, "e")
    check("See the goods")
    keys(window, "f6")
    check("Power Nova")
    window.press("ESCAPE")
    window.frames(3)
    monster = game.world.require(game.stand_by("goblin"), Monster)
    keys(window, "e")
    check("Asks about")
    keys(window, "f")
    random = np.random.default_rng(0)
    for topic in all_topics(games.catalog).values():
        samples = [topic.generate(random, tier) for tier in (1, 3, 5) for _ in range(9)]
        monster.question = max(samples, key=lambda question: len(question.text))
        check(topic.title)
    monster.question = Question("Twelve words " * 12, 1, "Because so " * 14, "T" * 24, 3)
    check("Twelve")
    submit(window, "2")
    settle(window)
    check("Working:")
    submit(window, "reset")
    check("Yes, start again")


def test_the_lobby_makes_a_profile_with_its_own_topics_save_and_report(open_window, home):
    from ecs_game.games.calcula.view.lobby import Lobby

    window = open_window(size=(800, 480))
    window.shell.settings.large_text = True
    window.shell.push(Lobby(window.shell))
    window.choose("Player")
    window.choose("New player")
    submit(window, "Ada")
    assert window.shows("Ada")
    assert not window.layout_faults()
    for label in ("Quest", "Topics", "Turn all off", "Roots", "Done", "Report", "Export as CSV"):
        window.choose(label)
        assert not window.layout_faults()
    assert (home / "reports" / "calcula-report-Ada.csv").exists()
    window.press("ESCAPE", "ESCAPE")
    window.choose("New game")
    window.press("ESCAPE")
    window.until(lambda: window.shows("Topics chosen: Roots"))
    assert SaveSlot(MODE, "Ada").saved_at
    assert SaveSlot(MODE).saved_at is None


@pytest.mark.parametrize("way_in", ["lobby", "direct"])
def test_damaged_profiles_are_reported(window, home, way_in):
    (home / "calcula").mkdir(parents=True, exist_ok=True)
    (home / "calcula" / "profiles.json").write_text("{oops")
    if way_in == "lobby":
        window.click("Calcula")
    else:
        window.shell.start(Setup(MODE, 1))
    assert window.shows("profiles.json"), window.texts()


@SLOW
def test_the_whole_game_through_the_windows_command_line(start):
    window, game = start()
    while game.world.outcome == Outcome.RUNNING:
        line, tick = play_well(game.world).text, game.world.tick
        if not game.question:
            window.type("/")
        submit(window, line)
        assert game.world.tick == tick + 1
        assert not window.layout_faults()
        if window.play.view.holding:
            settle(window)
            for _ in game.quest.story:
                assert not window.layout_faults()
                window.press("ENTER")
    window.frames(200)
    assert window.shows("You win!") and not window.shows("Calcula is saved!")
    window.press("ENTER")
    window.until(lambda: window.shows("Calcula is saved!"))
