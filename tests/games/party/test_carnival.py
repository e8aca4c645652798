"""The Carnival's rules. profiling/party.py measures its balance."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_game.api import Checkpoint, Command, InputError, Outcome, Setup, Simulation
from ecs_game.api.testing import events_of, play_out
from ecs_game.games.party.carnival.content import CarnivalItem
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import Carnival, Decision, Report
from ecs_game.games.party.content import MiniGame
from ecs_game.games.party.match import Match
from ecs_game.games.party.state import Waiting

BOARDS = ("bay", "fair", "peak")


class Fair:
    """A carnival past its first card, played a choice at a time."""

    def __init__(self, app, seed=0, extras=None, **options):
        self.simulation = Simulation(
            app, Setup("party:carnival", seed, options=options, extras=extras or {})
        )
        self.world = self.simulation.world
        self.game, self.layout = self.world.resource(Carnival), layout_of(self.world)
        self.do("confirm")
        self.me = self.game.player

    def do(self, *actions, text=""):
        command = Command.of(actions=actions, text=str(text))
        self.simulation.step(*(command if n == self.game.seat else Command() for n in range(4)))

    def choose(self, choice):
        assert str(choice) in self.game.choices and self.game.waiting is Waiting.CHOICE
        self.do(text=choice)

    def roll(self, *dice):
        """Uses up the player's rolls until these come."""
        die = self.world.random(f"party:die:{self.game.seat}")
        while tuple(copy.deepcopy(die).integers(1, 7, 3)[: len(dice)]) != dice:
            die.integers(1, 7, 3)
        self.choose("roll")

    def ahead(self, steps):
        (square,) = self.layout.ends(self.game, self.me.square, steps)
        return square

    def land_on(self, kind):
        self.game.squares[self.ahead(1)] = f"party:{kind}"
        self.roll(1, 2)
        self.choose(1)

    def use(self, item, rival=None):
        self.me.items.append(f"party:{item}")
        self.game.choices.append(f"party:{item}")
        self.choose(f"party:{item}")
        if rival is not None:
            self.choose(rival)

    def finish_round(self, places=(1, 2, 3, 4)):
        """The mini game is given its result unplayed."""
        while self.game.waiting is not Waiting.MINI_GAME:
            play_out(self.simulation, ticks=1)
        self.world.resource(Match).places = list(places)
        self.simulation.step()


@pytest.fixture
def fair(games):
    return Fair(games)


def test_a_roll_offers_either_die_or_both_and_nothing_else_is_taken(fair):
    fair.roll(1, 3)
    assert fair.game.choices == ["1", "3", "4"]
    fair.do(text="2")
    assert fair.me.square == 0
    goal = fair.ahead(3)
    fair.choose(3)
    assert fair.me.square == goal


def test_a_walk_waits_at_a_fork_and_goes_on_the_chosen_way(fair):
    fair.roll(6, 1)
    fair.choose(7)
    assert (fair.game.decision, len(fair.game.choices)) == (Decision.FORK, 2)
    way = fair.game.choices[1]
    fair.choose(way)
    assert fair.me.square == int(way)


@pytest.mark.parametrize(
    ("kind", "coins"), [("gain", 13), ("lose", 7), ("lava", 4), ("gem", 19), ("start", 15)]
)
def test_squares_pay_and_take(fair, kind, coins):
    fair.land_on(kind)
    assert fair.me.coins == coins


def test_sums_and_words_are_of_the_seats_own_difficulty_and_pay_alike(games):
    asked = {}
    for level in ("beginner", "insane"):
        levels = {f"level_{n}": level for n in range(1, 5)}
        sums, words = Fair(games, **levels), Fair(games, **levels)
        sums.land_on("sum")
        words.land_on("word")
        words.do("confirm")
        asked[level] = sums.game.question.tier, len(words.game.word)
        sums.do(text=sums.game.question.answer)
        words.do(text=words.game.word)
        assert sums.me.coins == words.me.coins == 16
    assert asked["beginner"] <= (1, 4) and asked["insane"] >= (4, 9)


@pytest.mark.parametrize(
    ("coins", "items", "trophies", "left"),
    [(29, [], 0, 29), (31, [], 1, 1), (23, ["party:coupon"], 1, 1)],
)
def test_passing_the_trophy_buys_it_if_it_can_be_paid_for_and_then_it_moves(
    fair, coins, items, trophies, left
):
    fair.game.trophy, fair.me.coins, fair.me.items = (spot := fair.ahead(1)), coins, list(items)
    fair.game.squares[fair.ahead(2)] = "party:vane"
    fair.roll(2, 2)
    fair.choose(2)
    assert (fair.me.trophies, fair.me.coins, fair.me.items) == (trophies, left, [])
    assert (fair.game.trophy != spot) == bool(trophies)


def test_the_shop_sells_what_the_player_can_afford_of_at_least_ten_items(fair, games):
    fair.me.coins = 4
    fair.land_on("shop")
    stock = games.catalog.all(CarnivalItem)
    assert len(stock) >= 10
    assert fair.game.choices == ["leave", *(id for id, item in stock.items() if item.price <= 4)]
    fair.choose("party:skates")
    assert (fair.me.coins, fair.me.items) == (1, ["party:skates"])


@pytest.mark.parametrize(
    ("item", "moves"),
    [
        ("skates", [5, 8, 10]),
        ("rocket", [9, 12, 14]),
        ("die", [2, 5, 6, 13]),
        ("compass", [*range(1, 9)]),
    ],
)
def test_items_change_the_roll(fair, item, moves):
    fair.use(item)
    assert fair.game.choices == ["roll"]
    fair.roll(2, 5, 6)
    assert (fair.game.choices, fair.me.items) == ([str(move) for move in moves], [])


def test_the_kite_flies_to_the_trophy_and_the_fan_blows_it_away(games):
    kite, fan = Fair(games), Fair(games)
    kite.use("kite")
    fan.use("fan")
    assert kite.game.trophy in kite.layout.ends(kite.game, kite.me.square, 2)
    assert fan.game.trophy != kite.game.trophy


@pytest.mark.parametrize("shielded", [False, True])
@pytest.mark.parametrize("item", ["magpie", "rod", "mirror", "toffee"])
def test_a_rival_can_be_hindered_unless_they_have_an_umbrella(fair, item, shielded):
    rival = fair.game.players[seat := fair.game.order[1]]
    rival.square, rival.items = 3, ["party:fan", *["party:umbrella"] * shielded]
    fair.use(item, seat)
    got = {
        "magpie": (fair.me.coins, rival.coins) == (18, 2),
        "rod": (fair.me.items, rival.items) == (["party:fan"], []),
        "mirror": (fair.me.square, rival.square) == (3, 0),
        "toffee": rival.slowed,
    }
    assert [name for name, done in got.items() if done] == ([] if shielded else [item])
    assert "party:umbrella" not in rival.items


def test_toffee_leaves_only_the_lowest_die_once(fair):
    fair.me.slowed = True
    fair.roll(5, 2)
    assert (fair.game.choices, fair.me.slowed) == (["2"], False)


def test_a_mud_pie_stops_the_next_rival_and_takes_a_toll(fair):
    fair.me.square = spot = fair.ahead(2)
    fair.use("mud")
    fair.game.squares[spot] = "party:vane"
    fair.land_on("gain")
    rival = fair.game.player
    fair.roll(4, 4)
    fair.choose(4)
    assert (rival.square, rival.coins, fair.me.coins, fair.game.traps) == (spot, 4, 19, [])


def test_a_mini_game_pays_by_place_and_a_piggy_bank_doubles_that(fair):
    fair.use("piggy")
    while fair.game.waiting is not Waiting.MINI_GAME:
        play_out(fair.simulation, ticks=1)
    before = [player.coins for player in fair.game.players]
    fair.finish_round()
    paid = [player.coins - had for player, had in zip(fair.game.players, before, strict=True)]
    assert paid == [
        prize * (2 if p is fair.me else 1)
        for p, prize in zip(fair.game.players, (10, 5, 3, 1), strict=True)
    ]


@pytest.mark.parametrize(("lead", "helped"), [(1, False), (2, True)])
def test_whoever_is_last_by_two_trophies_picks_a_present(fair, lead, helped):
    for seat in (0, 1, 3):
        fair.game.players[seat].trophies = lead
    fair.finish_round()
    assert (fair.game.decision is Decision.HELP) == helped
    if helped:
        coins = fair.game.players[2].coins
        fair.choose("coins")
        assert fair.game.players[2].coins == coins + 7


def test_high_tide_shuts_the_causeways_and_washes_players_off(fair):
    fair.finish_round()
    causeway, shore = next(iter(fair.layout.shore.items()))
    assert causeway in fair.layout.exits(fair.game, shore)
    while fair.game.waiting is not Waiting.MINI_GAME:
        play_out(fair.simulation, ticks=1)
    fair.me.square = causeway
    fair.finish_round()
    assert fair.me.square == shore and causeway not in fair.layout.exits(fair.game, shore)


def test_a_weather_vane_turns_everyone_round(games):
    fair = Fair(games, board="fair")
    fair.land_on("vane")
    assert fair.layout.exits(fair.game, fair.me.square) == [0]


def test_lava_falls_and_cools_into_gems(games):
    fair, seen = Fair(games, board="peak"), []
    for _ in range(2):
        fair.finish_round()
        fair.finish_round()
        seen.append(
            {
                kind: {n for n, each in enumerate(fair.game.squares) if each == f"party:{kind}"}
                for kind in ("lava", "gem")
            }
        )
    assert len(seen[0]["lava"]) == 6 and seen[0]["gem"] == set()
    assert seen[1]["gem"] == seen[0]["lava"] != seen[1]["lava"]


@pytest.mark.parametrize(("board", "rounds"), list(zip(BOARDS, (10, 15, 20), strict=True)))
def test_a_whole_game_has_a_mini_game_each_round_none_early_again_and_three_bonuses(
    games, board, rounds
):
    fair, saved = Fair(games, board=board, rounds=rounds), {1}
    fair.simulation.watch(Checkpoint, lambda world, _: saved.add(fair.game.turn))
    reports = events_of(fair.simulation, Report)
    for _ in range(rounds):
        fair.finish_round()
    stats, said = fair.simulation.stats(), [report.what for report in reports]
    played = stats["mini_games"]
    assert (
        len(played) == rounds
        and len(set(played[:10])) == 10
        and len(set(played[10:])) == rounds - 10
    )
    assert saved == set(range(1, 4 * rounds + 1))
    assert said.count("bonus_won") == 3
    assert sum(stats["trophies"]) == said.count("trophy") + 3
    assert stats["trophies"][stats["winner"]] == max(stats["trophies"])


def quick(games):
    """Overrides that leave one mini game, of a second."""
    only = {
        f"mini_game.{id}.teams": "" for id in games.catalog.all(MiniGame) if id != "party:sweeper"
    }
    return only | {"mini_game.party:sweeper.seconds": 1}


@settings(max_examples=3, deadline=None)
@given(seed=st.integers(0, 999), tick=st.integers(1, 2400), board=st.sampled_from(BOARDS))
def test_a_continued_game_has_the_same_coming_rolls_and_the_same_end(games, seed, tick, board):
    def rest_of(simulation):
        reports = events_of(simulation, Report)
        assert play_out(simulation) == Outcome.FINISHED
        return [
            each.after.dice for each in reports if each.what == "rolled"
        ], simulation.state_hash()

    simulation = Simulation(
        games, Setup("party:carnival", seed, options={"board": board}, overrides=quick(games))
    )
    play_out(simulation, ticks=tick)
    assert rest_of(Simulation.load(games, simulation.save())) == rest_of(simulation)


def test_no_choice_changes_a_coming_roll(games):
    def rolls(player):
        simulation = Simulation(games, Setup("party:carnival", 4, overrides=quick(games)))
        reports = events_of(simulation, Report)
        assert play_out(simulation, player) == Outcome.FINISHED
        return [each.after.dice[:2] for each in reports if each.what == "rolled"]

    assert rolls("bot") == rolls("random")


LOOP = """
[carnival_board.loop]
title = "Loop"
junctions.gate = { at = [200, 180], square = "party:start" }
junctions.bend = { at = [440, 180], square = "party:shop" }
roads = [
    { start = "gate", end = "bend", via = [[320, 90]], squares = ["party:gain", "party:sum"] },
    { start = "bend", end = "gate", via = [[320, 270]], squares = ["party:word"], tidal = false },
]
"""


def test_a_mod_adds_a_board(modded):
    fair = Fair(modded(LOOP), extras={"boards": "mine:loop"})
    for _ in range(10):
        fair.finish_round()
    assert fair.world.outcome == Outcome.FINISHED


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('end = "gate"', 'end = "gat"', "'gat', which is no junction"),
        ("false", "true", "no dry road leads from 'bend' to 'gate'"),
    ],
)
def test_a_board_with_a_dead_end_is_refused(modded, old, new, cause):
    with pytest.raises(InputError, match=cause):
        modded(LOOP.replace(old, new))
