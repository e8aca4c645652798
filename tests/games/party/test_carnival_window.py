"""The Carnival and the Cup in the real window, played by what the screen says."""

import re
from random import Random

import pytest

from ecs_game.api import SaveSlot, Setup
from ecs_game.games.party.api import contestants, seats_of
from ecs_game.games.party.carnival.state import Carnival
from ecs_game.games.party.match import Match

from .test_mini_games import NEW
from .test_party_window import ALL_HUMAN, SIGNS

pytestmark = pytest.mark.usefixtures("seeded")


@pytest.fixture
def small(open_small):
    return open_small((800, 480))


def wait(window, seconds):
    window.frames(round(seconds * 12), 1 / 12)  # a frame runs five ticks at the most


class Family:
    """Plays every human's seat. The pauses stand for reading and thinking, in seconds."""

    def __init__(self, window):
        self.window, self.seconds, self._chance = window, 0.0, Random(1)

    def play_until(self, text):
        faults = set()
        while not self.window.shows(text):
            faults.update(self.window.layout_faults())
            assert self.seconds < 3600, self.window.texts()
            self._act(self.window.texts())
        assert sorted(faults) == []

    def _pause(self, seconds):
        self.seconds += seconds
        wait(self.window, seconds)

    def _act(self, texts):
        window = self.window
        if window.shows("Type the answer"):
            a, sign, b = next(
                filter(None, (re.match(r"(\d+) (.) (\d+) = ", t) for t in texts))
            ).groups()
            self._pause(7)
            window.type(str(SIGNS[sign](int(a), int(b))))
        elif window.shows("type this word"):
            self._pause(3)
            window.type(texts[next(n for n, t in enumerate(texts) if "type this word" in t) + 1])
        elif window.shows("← → and Enter"):
            self._pause(4)
            window.press(*["RIGHT"] * self._chance.choice((0, 0, 1)))
        elif window.shows("Practise"):
            self._pause(10)
            window.press(*["LEFT"] * window.shows("→ Practise"))
        elif window.shows("Turn order"):
            self._pause(10)
        elif window.shows("Enter"):
            self._pause(2)
        else:
            keys = [self._chance.choice(each) for each in (("UP", "DOWN", "LEFT", "RIGHT"), "WASD")]
            in_mini_game = window.play.world.resource(Match).game
            for key in (*keys, "Q", "RSHIFT") if in_mini_game else ():
                window.hold(key)
            self._pause(2 if in_mini_game else 0.5)
            for key in (*keys, "Q", "RSHIFT") if in_mini_game else ():
                window.release(key)
            return
        window.press("ENTER")


def start_from_the_menu(window, *labels):
    window.click("Dice Party")
    for label in ("Start", "Multiplayer", *labels, "Play"):
        assert window.layout_faults() == []
        window.choose(label)
    return Family(window)


@pytest.mark.slow
@pytest.mark.parametrize("humans", [2, 4])
def test_humans_play_a_carnival_from_the_menu_to_the_podium(small, humans):
    more = [step for seat in range(2, humans) for step in (f"Seat {seat + 1}", "Played by", "Done")]
    family = start_from_the_menu(small, *more, "Carnival")
    for text in ("Last round!", "Bonus trophy", "wins!"):
        family.play_until(text)
    print(f"{family.seconds / 60:.1f} minutes")
    stats = small.play.simulation.stats()
    assert small.shows(f"{seats_of(small.play.world)[stats['winner']].name} wins!")
    assert len(set(stats["mini_games"])) == 10
    assert SaveSlot("party:carnival").saved_at is None
    family.play_until("Play again")


def test_two_humans_play_a_round_and_practise_its_mini_game(small):
    start_from_the_menu(small, "Carnival").play_until("Practise")
    carnival = small.play
    before, match = carnival.simulation.state_hash(), carnival.world.resource(Match)
    small.click("Practise")
    assert small.play is not carnival and small.play.simulation.mode.id.startswith(match.game)
    assert small.play.world.resource(Match).teams in (match.teams, [])
    small.press("ENTER")
    wait(small, 4)
    small.shell.close(small.play)
    small.frames()
    assert small.play is carnival and carnival.simulation.state_hash() == before
    small.click("→ Play")
    wait(small, 4)
    assert match.clock > 0


@pytest.mark.slow
def test_two_humans_play_a_cup(small):
    family = start_from_the_menu(small, "Mini Game", "Cup")
    for text in ("Next: game 2 of 5", "Play again"):
        family.play_until(text)
    assert small.shows("Enter your name")


def test_continue_comes_back_to_the_same_dice_and_tapping_picks_none(open_window):
    window = open_window()
    window.shell.start(Setup("party:carnival", 1, options=ALL_HUMAN))
    Family(window).play_until("roll the dice")
    for _ in range(16):
        window.press("SPACE")
        wait(window, 0.2)
    assert window.shows("move by one die")
    game = window.play.world.resource(Carnival)

    window = open_window()  # as after a power cut
    window.click("Dice Party")
    window.choose("Continue")
    assert window.play.world.resource(Carnival) == game and window.shows("move by one die")


@pytest.mark.parametrize("name", NEW)
def test_four_share_a_keyboard_in_each_mini_game_and_its_card_and_field_fit(small, name):
    small.shell.start(Setup(f"party:{name}", 1, "insane", options=ALL_HUMAN))
    small.frames()
    assert small.shows("Player 4: T F G H and Y") and small.layout_faults() == []
    small.press("ENTER")
    wait(small, 3.1)
    for key in ("LEFT", "D", "I", "G", "O"):
        small.hold(key)
    small.frames(2)
    players = sorted(
        (each for _, each, _, _ in contestants(small.play.world)), key=lambda p: p.seat
    )
    assert [each.move for each in players] == [(-1, 0), (1, 0), (0, -1), (0, 1)]
    assert [each.held for each in players] == [False, False, True, False]
    wait(small, 1)
    assert small.layout_faults() == []


def test_the_mouse_alone_gets_past_every_card(window):
    window.shell.start(Setup("party:carnival", 1, options=ALL_HUMAN))
    wait(window, 1)
    window.click("Turn order")
    wait(window, 4)
    window.click("Roll")
    wait(window, 2)
    assert window.shows("move by one die")

    window.shell.start(Setup("party:cup", 1))
    wait(window, 1)
    window.click("→ Play")
    window.play.world.resource(Match).places = [1, 4, 4, 1]
    for card in ("to go on", "Standings"):
        wait(window, 4)
        window.click(card)
    assert window.shows("Practise")

    window.shell.start(Setup("party:tubs", 1))
    window.frames()
    window.click("to start")
    assert window.shows("3")
