"""Dice Party in the real window, played by what the screen says."""

import operator
import re
from types import SimpleNamespace

import pytest

from ecs_game.api import Command, Mode, Player, Position, SaveSlot, Setup, user_folder
from ecs_game.api.testing import events_of, play_out
from ecs_game.games.party import SEAT_OPTIONS, pawn_of, seats_of
from ecs_game.games.party.events import Rolled, WordEnded
from ecs_game.games.party.state import Adventure, Waiting

SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}
ALL_HUMAN = {f"player_{n}": "human" for n in range(1, 5)}


def game_of(window):
    return window.play.world.resource(Adventure)


def wait(window, seconds):
    window.frames(round(seconds * 10), 0.1)


def begin(window, board, **options):
    window.shell.start(Setup("party:adventure", 1, options=options, extras={"boards": board}))
    wait(window, 0.5)
    window.press("ENTER")


def act_on_the_screen(window):
    """Does what it asks of a human, if it asks anything."""
    texts = window.texts()
    if window.shows("Type the answer"):
        a, sign, b = next(
            filter(None, (re.match(r"(\d+) (.) (\d+) = ", t) for t in texts))
        ).groups()
        window.type(str(SIGNS[sign](int(a), int(b))))
        window.press("ENTER")
    elif window.shows("type this word"):
        heading = next(index for index, text in enumerate(texts) if "type this word" in text)
        window.type(texts[heading + 1].upper())
    elif window.shows("pick a path"):
        window.press("LEFT", "ENTER")
    elif window.shows("Enter"):
        window.press("ENTER")
    wait(window, 1.5)


def play_until(window, text):
    for _ in range(2000):
        assert window.layout_faults() == []
        if window.shows(text):
            return
        act_on_the_screen(window)
    raise AssertionError(f"{text!r} never came; the screen shows {window.texts()}")


@pytest.mark.slow
def test_two_humans_play_an_adventure_from_the_menu_to_the_name_entry(open_small, seeded):
    window = open_small((800, 480))
    window.click("Dice Party")
    for label in ("Start", "Multiplayer", "Seat 2", "Name"):
        window.choose(label)
    window.type("Junior")
    window.press("ENTER", "DOWN", "LEFT", "LEFT", "DOWN", "ESCAPE")
    window.choose("Adventure")
    seats = seats_of(window.play.world)
    assert [(s.name, s.human) for s in seats[:3]] == [
        ("Player 1", True),
        ("Junior", True),
        ("Frog", False),
    ]
    assert seats[1].character.name == "Rabbit"
    window.hold("TAB")
    for text in ("Stage 1 of 3", "Standings", "Stage 2 of 3", "Stage 3 of 3", "Enter your name"):
        play_until(window, text)
    points = window.play.simulation.stats()["points"]
    assert SaveSlot("party:adventure").saved_at is None
    window.press("ENTER")
    for name in ("Winner", "Runner-up"):
        assert window.shows("Your name")
        window.type(name)
        window.press("ENTER")
    window.choose("Scores")
    assert re.findall("Winner|Runner-up", " ".join(window.texts()))[:2] == ["Winner", "Runner-up"]
    assert window.shows(f"{max(points[:2])} points")


def test_the_menu_has_its_entries_and_they_lead_somewhere(window):
    window.click("Dice Party")
    labels = [item.label for item in window.shell.scene.menu.items if item.enabled]
    assert labels == ["Start", "Score", "Help", "Options", "Exit"]
    for entry, texts in {
        "Start": ("Carnival", "Adventure", "Mini Game", "Multiplayer"),
        "Score": ("Dice Party: Carnival",),
        "Options": ("Difficulty", "Detail", "Full screen"),
        "Help": ("Rules and controls",),
    }.items():
        window.click(entry)
        assert all(map(window.shows, texts)), window.texts()
        window.press("ESCAPE")
    window.click("Exit")
    assert window.shows("Theseus")


@pytest.mark.parametrize(
    "size",
    [
        (1280, 720),
        (800, 480),
        *(pytest.param(s, marks=pytest.mark.slow) for s in ((800, 600), (1152, 648), (1920, 1080))),
    ],
)
def test_the_menus_help_and_practice_cards_fit(open_small, size):
    window = open_small(size)

    def visit(*labels):
        for label in labels:
            window.choose(label)
            assert window.layout_faults() == []

    window.click("Dice Party")
    visit("Start", "Multiplayer", "Seat 1", "Done", "Back", "Help", "Rules")
    for _ in range(7):
        assert window.layout_faults() == []
        window.press("ENTER")
    for stage in ("Teleport", "Math", "Words", "a mini game"):
        visit("Help", f"Practise {stage}", *["Squares"] * ("mini" in stage))
        wait(window, 0.5)
        window.press("ENTER")
        wait(window, 1)
        assert window.layout_faults() == []
        window.shell.close(window.play)


def test_practice_can_be_finished_and_touches_no_save_or_score(open_small, seeded):
    window = open_small((800, 600))
    window.click("Dice Party")
    window.choose("Help")
    window.choose("Practise Math")
    play_until(window, "Play again")
    assert not list(user_folder().rglob("*.ecs*"))


def test_continue_comes_back_to_the_same_turn_and_roll(open_window, games):
    window = open_window()
    begin(window, "party:teleport", **ALL_HUMAN)
    window.press("ENTER")
    window.until(lambda: window.shows("Your turn"))
    prompt = [text for text in window.texts() if "Your turn" in text]
    on_disk = SaveSlot("party:adventure").load(games)  # as after a power cut
    coming = events_of(on_disk, Rolled)
    on_disk.step(*[Command.of(actions=["confirm"])] * 4)

    window = open_window()
    window.click("Dice Party")
    window.choose("Continue")
    assert [text.split("!")[0] for text in window.texts() if "Your turn" in text] == [
        prompt[0].split("!")[0]
    ]
    rolls = events_of(window.play.simulation, Rolled)
    window.press("ENTER")
    assert rolls == coming != []


def test_neither_pausing_nor_quitting_gives_another_look_at_a_word(open_window):
    window = open_window()
    begin(window, "party:words", **ALL_HUMAN)
    window.press("ENTER")
    window.frames(60)
    word, left = game_of(window).word, game_of(window).ticks_left
    assert window.shows(word)
    window.press("ESCAPE")
    window.frames(30)
    drawn = []
    window.play.view.draw(Notepad(drawn))
    assert "? ? ?" in drawn and word not in drawn
    window.choose("Save and leave")

    window.shell.resume("party:adventure")
    window.frames()
    assert game_of(window).ticks_left == left - 1
    assert window.shows("from memory") and not window.shows(word)
    window.type(f"{word[:-1]}#")
    window.press("BACKSPACE")
    window.type(word[-1])
    assert game_of(window).waiting is Waiting.ROLL


class Notepad:
    """A canvas that only notes text: the driver sees none that lies beneath a dialog."""

    width, height, time = 640, 360, 0

    def __init__(self, texts):
        self._texts = texts

    def text(self, text, *where, **how):
        self._texts.append(text)
        return 0

    def highlight(self, *arguments, **more):
        return SimpleNamespace(x=0, width=0)

    def __getattr__(self, name):
        return lambda *arguments, **more: 0


def test_a_word_that_is_not_typed_runs_out_after_six_seconds(window):
    begin(window, "party:words", **ALL_HUMAN)
    ended = events_of(window.play.simulation, WordEnded)
    window.press("ENTER")
    window.frames(350)
    assert ended == []
    window.frames(12)
    assert window.shows("Time is up")


def test_the_mouse_alone_picks_a_path_and_answers(window):
    begin(window, "party:math", **ALL_HUMAN)
    for _ in range(4):
        window.click("Addition")
        wait(window, 1.2)
    pawn = pawn_of(window.play.world, game_of(window).seat)
    keys = dict(window.shell.internals.canvas.drawn_texts)
    for key in (*str(game_of(window).question.answer), "OK"):
        window.shell.internals.canvas.drawn_texts = [
            (key, keys[key])
        ]  # a digit is in other words as well
        window.click(key)
    assert (pawn.path, pawn.step) == (2, 1)


class Pad:
    """Stands in for a gamepad's driver: all that has not been set is at rest."""

    dpad = SimpleNamespace(x=0, y=0)

    def open(self):
        pass

    def __getattr__(self, name):
        return 0


def test_a_gamepad_alone_spells_a_word_and_runs(window):
    def tap(control, amount=1):
        for value in (amount, 0):
            setattr(pad, control, value)
            window.window.on_update(1 / 60)

    pad = Pad()
    window.shell.internals.router.gamepads.connect(pad)
    extras = {"boards": "party:words", "words": "да"}
    window.shell.start(Setup("party:adventure", options=ALL_HUMAN, extras=extras))
    wait(window, 0.5)
    for step in ("a", "a", -1, -1, "a", -1, "a"):  # the keys are the two letters, erase and OK
        tap("a") if step == "a" else tap("leftx", step)
    wait(window, 1)
    assert window.shows("Press A to roll")

    window.shell.close(window.play)
    window.shell.start(Setup("party:squares", options={"player_3": "human"}))
    window.frames()
    assert window.shows("Player 3 runs with W A S D or gamepad 1")
    tap("a")
    pad.lefty = 1
    window.frames(2)
    assert [window.play.world.commands[seat].move for seat in (0, 2)] == [(0, 0), (0, 1)]


def test_bots_can_be_hurried_and_run_fast_once_the_humans_are_home(window):
    def turns_in_ten_seconds():
        before = game_of(window).turn
        wait(window, 10)
        return game_of(window).turn - before

    begin(window, "party:teleport", player_1="bot")
    usual = turns_in_ten_seconds()
    window.hold("TAB")
    assert turns_in_ten_seconds() > 2.5 * usual
    window.shell.close(window.play)

    SaveSlot("party:adventure").delete()
    begin(window, "party:teleport")
    pawn_of(window.play.world, 0).home = True
    game_of(window).ranking.append(0)
    game_of(window).to_play[:] = [seat for seat in game_of(window).to_play if seat]
    window.press("ENTER")
    wait(window, 4)
    assert turns_in_ten_seconds() > 5 * usual


def test_each_human_has_keys_in_the_mini_game_and_it_ends_in_a_score(open_small):
    window = open_small((800, 480))
    window.shell.start(Setup("party:squares", 1, options=ALL_HUMAN))
    window.frames()
    assert window.shows("Player 2 runs with W A S D") and window.layout_faults() == []
    window.press("ENTER")
    window.frames(185)
    players = {who.seat: at for _, who, at in window.play.world.query(Player, Position)}
    for seat, (left, right) in enumerate((("LEFT", "RIGHT"), "AD", "JL", "FH")):
        before = players[seat].x
        key = right if before > 0 else left
        window.hold(key)
        window.frames(10)
        window.release(key)
        assert abs(players[seat].x) > abs(before) + 5
    play_until(window, "Enter your name")


def test_a_lone_human_runs_with_the_arrows_or_wasd(window):
    window.shell.start(Setup("party:squares", 1))
    window.frames()
    assert window.shows("or W A S D")
    window.press("ENTER")
    for key, move in (("LEFT", (-1, 0)), ("S", (0, 1))):
        window.hold(key)
        window.frames(2)
        window.release(key)
        assert window.play.world.commands[0].move == move


def test_the_menu_offers_a_mods_board_and_mini_game_and_the_players_word_lists(open_window, modded):
    tag = Mode(id="mine:tag", title="Tag", start=lambda world: None, seats=4, options=SEAT_OPTIONS)
    app = modded(
        """
        [mini_game.tag]
        mode = "mine:tag"
        [board.lane]
        extends = "party:teleport"
        title = "Plain Lane"
        picture = ""
        """,
        lambda app: app.add_mode(tag),
    )
    user_folder("words").mkdir(parents=True)
    (user_folder("words") / "week.txt").write_text("one\ntwo\n")
    window = open_window(app)
    window.click("Dice Party")
    for label in ("Start", "Stage 1", "Word list", "week.txt", "Use this file", "Adventure"):
        window.choose(label)
    assert window.shows("Plain Lane")
    assert window.play.world.setup.extras["words"] == "one\ntwo"
    window.shell.close(window.play)
    for label in ("Start", "Multiplayer", "Mini Game", "Tag"):
        window.choose(label)
    assert [seat.human for seat in seats_of(window.play.world)] == [True, True, False, False]


def test_tapping_space_neither_skips_the_standings_nor_picks_a_path(window):
    def tap_for(seconds):
        for _ in range(seconds * 3):
            window.press("SPACE")
            window.frames(3, 0.1)

    begin(window, "party:teleport_practice party:math", **ALL_HUMAN)
    while game_of(window).waiting is not Waiting.STANDINGS:
        play_out(window.play.simulation, ticks=1)
    while not window.shows("Standings"):
        window.frames(100, 0.1)
        window.press("SPACE")
    tap_for(4)
    assert window.shows("Standings")
    for _ in range(2):
        wait(window, 1)
        window.press("SPACE")
    tap_for(2)
    assert game_of(window).waiting is Waiting.PATH and window.shows("10 pts")
    assert game_of(window).seat == game_of(window).order[0]


def test_a_press_each_second_leaves_the_podium_at_half_speed(window):
    window.shell.settings.game_speed = 0.5
    window.shell.start(Setup("party:squares", 1))
    play_out(window.play.simulation)
    for _ in range(16):
        if window.shell.scene is window.play:
            window.press("ENTER")
            wait(window, 1)
    assert window.shell.scene is not window.play


def test_a_wrong_answer_stays_on_show_above_its_correction(window):
    begin(window, "party:math", **ALL_HUMAN)
    while game_of(window).waiting is not Waiting.ANSWER:
        play_out(window.play.simulation, ticks=1)
    wait(window, 5)
    question = game_of(window).question
    window.type("999")
    window.press("ENTER")
    assert window.shows(question.text.replace("?", "999"))
    assert window.shows(f"The answer is {question.answer}.")


def test_no_points_are_not_hailed_and_play_again_is_there_while_a_name_is_asked(window):
    window.shell.start(Setup("party:squares", 1))
    window.frames()
    window.press("ENTER")
    window.hold("LEFT")
    play_until(window, "Enter your name")
    assert window.play.simulation.stats()["points"][0] == 0
    assert not window.shows("top ten")
    window.choose("Play again")
    assert window.play.world.tick == 0
