"""Prediction, interpolation and lag compensation, over a link with 150 ms of round trip."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

from ecs_game.api import (
    TICK,
    Command,
    Damaged,
    Health,
    Mana,
    Position,
    Projectile,
    Terrain,
    WeaponUsed,
)
from ecs_game.api.testing import events_of
from ecs_game.games.theseus.hero import hero_of

SLOW = {"delay": 0.075, "jitter": 0.02}


def duel(network, **link):
    """On open ground, so that only the lag is in play."""
    ann, bob = network.join("Ann", **link), network.join("Bob")
    for world in (ann.room.world, ann.mirror.world, bob.mirror.world):
        terrain = world.resource(Terrain)
        ground = terrain.ground.copy()
        ground[1:-1, 1:-1] = 0
        world.set_resource(Terrain(ground))
    ann.put_at(100, 150)
    bob.put_at(260, 60)
    network.run(90)
    return ann, bob


def rival_as_seen_by(player):
    world = player.mirror.world
    return world.require(hero_of(world, 1 - player.mirror.seat), Position)


def test_the_ping_is_measured(network):
    ann = network.join(**SLOW)
    network.run(300)
    assert 120 < ann.client.ping < 200
    assert 120 < ann.client.board.standings[0].ping < 200


def test_a_player_s_own_movement_answers_on_the_next_tick(network):
    ann, _ = duel(network, **SLOW)
    ann.command = Command.of((1, 0))
    network.run(1)
    assert ann.on_screen(Position).x > 100.5
    assert ann.on_server(Position).x == 100


@pytest.mark.parametrize(
    ("seed", "seconds", "jitter"),
    [(0, 20, 0.02), (1, 20, 0.05)]
    + [pytest.param(seed, 90, 0.01 * seed, marks=pytest.mark.slow) for seed in range(2, 7)],
)
def test_corrections_stay_under_four_pixels(make_network, seed, seconds, jitter):
    network, whim = make_network(seed=seed), random.Random(seed)
    ann = network.join(delay=0.075, jitter=jitter)
    corrections, walked = [], 0.0
    for tick in range(seconds * 60):
        if tick % 17 == 0:
            angle = whim.uniform(0, math.tau)
            sprint = ["sprint"] * whim.randrange(2)
            ann.command = Command.of((math.cos(angle), math.sin(angle)), None, sprint)
        before = ann.on_server(Position).x
        network.run(1)
        walked += abs(ann.on_server(Position).x - before)
        corrections.append(ann.mirror.prediction.correction)
    print(f"p99 {np.quantile(corrections, 0.99):.2f} px, worst {max(corrections):.2f} px")
    assert walked > 30 * seconds
    assert np.quantile(corrections, 0.99) < 4
    assert not network.hub.offences


def test_the_server_s_word_overrides_the_prediction(network):
    ann, _ = duel(network, **SLOW)
    ann.put_at(130, 150)
    network.until(lambda: ann.mirror.prediction.correction > 29)
    assert ann.on_screen(Position).x < 115, "it is eased in, not jumped to"
    network.run(60)
    assert ann.on_screen(Position).x == pytest.approx(130, abs=0.05)


def test_others_move_smoothly_in_spite_of_jitter(network):
    ann, bob = duel(network, **SLOW)
    network.run(120)
    bob.command = Command.of((1, 0))
    network.run(40)
    places = []
    for _ in range(90):
        network.run(1)
        places.append(rival_as_seen_by(ann).x)
    steps = [after - before for before, after in pairwise(places)]
    assert steps == pytest.approx([117 * TICK] * len(steps), abs=0.5)


def test_a_shot_shows_at_once_and_only_once(network):
    ann, bob = duel(network, **SLOW)
    own, theirs = (events_of(each.mirror.simulation, WeaponUsed) for each in (ann, bob))
    shots = ann.mirror.world.table(Projectile)
    ann.command = Command.of(aim=(500, 150), actions=["shoot"])
    network.run(1)
    ann.command = Command()
    places = []
    for _ in range(50):
        assert len(shots) == 1
        assert 89.9 < ann.on_screen(Mana).current < 99
        places.append(shots.columns()["x"][0])
        network.run(1)
    assert max(abs(b - a - 250 * TICK) for a, b in pairwise(places)) < 15
    assert len(own) == len(theirs) == 1


def shoot_at_a_runner(network, ann, bob):
    """Leads the target exactly as Ann's screen shows it."""
    hits = events_of(ann.mirror.simulation, Damaged)
    bob.put_at(140, 40)
    network.run(60)
    bob.command = Command.of((0, 1))
    network.until(lambda: rival_as_seen_by(ann).y > 150 - 117 * 40 / 250)
    ann.command = Command.of(aim=(140, 150), actions=["shoot"])
    network.run(1)
    ann.command = Command()
    network.run(90)
    return hits


def test_what_hits_on_the_shooter_s_screen_hits_on_the_server(network):
    ann, bob = duel(network, delay=0.075, jitter=0.005)
    hits = shoot_at_a_runner(network, ann, bob)
    assert [hit.amount for hit in hits] == [10, 1, 1]  # and its burn
    assert bob.on_server(Health).current == bob.on_screen(Health).current == 88


def test_lag_is_made_up_for_only_to_a_quarter_of_a_second(network):
    ann, bob = duel(network, delay=0.25)
    assert not shoot_at_a_runner(network, ann, bob)
    ann.command = Command.of(aim=(500, 150), actions=["shoot"])
    shots = ann.room.world.table(Projectile)
    network.until(lambda: len(shots))
    # A room runs its ticks in pairs, so the shot is first seen one or two ticks old.
    age = (shots.columns()["x"][0] - 100) / 250 - 0.25
    assert age / TICK in (pytest.approx(1), pytest.approx(2))


def test_a_jam_is_forgiven_and_leaves_no_lasting_delay(network):
    ann, _ = duel(network)
    ann.cable.is_cut = True
    network.run(4 * 60)
    ann.cable.is_cut = False
    network.run(12 * 60)
    assert ann.client.is_seated and not network.hub.offences
    assert ann.client.commands_sent - ann.room.members[0].commands.done <= 4
    assert ann.room.tick - ann.mirror.timeline.now <= 6
