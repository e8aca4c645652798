"""Learns to play Endless, by a cross-entropy search over a linear policy.

    pip install -e ".[rl]"
    python examples/learn_endless.py [GENERATIONS] [RECORDING]

It then plays seeds that it has never seen, beside the random player.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import gymnasium
import numpy as np

import ecs_game.api.gym  # noqa: F401 - registers the environments
from ecs_game.api import Setup, Simulation, create_app
from ecs_game.api.testing import play_out

TICKS, OPTIONS = 30 * 60, {"wave": 6}  # the first waves are too easy to tell players apart
POPULATION, ELITE = 32, 6
UNSEEN_SEEDS = range(10_000, 10_020)
# The status, the walls, and the nearest enemy and attacker. See docs/agents.md for the layout.
SEEN = np.r_[0:3, 5:13:2, 13:16, 53:56]
SCALE = np.r_[[1] * 7, [1, 4, 4] * 2]  # what is near matters most
SHAPE = (5, len(SEEN) + 1)  # to a direction, and a wish for each of: no attack, shoot, melee


@cache
def environment():
    return gymnasium.make("daedalus/TheseusEndless-v0", frame_skip=6, ticks=TICKS, options=OPTIONS)


def act(weights, observation):
    x, y, *attacks = weights @ np.append(observation[SEEN] * SCALE, 1)
    move = 1 + round(np.arctan2(y, x) / (np.pi / 4)) % 8 if np.hypot(x, y) > 0.5 else 0
    return [move, 0, np.argmax(attacks), 1, 0]  # an aim of 0 leaves aiming to the game


def play(weights, seed):
    """Returns an episode's reward and its number of steps."""
    env, total, steps, is_over = environment(), 0.0, 0, False
    observation, _ = env.reset(seed=seed)
    while not is_over:
        observation, reward, terminated, truncated, _ = env.step(act(weights, observation))
        total, steps, is_over = total + reward, steps + 1, terminated or truncated
    return total, steps


def learn(pool, generations):
    random = np.random.default_rng(0)
    mean, spread, steps, started = np.zeros(SHAPE), np.ones(SHAPE), 0, time.perf_counter()
    for generation in range(generations):
        candidates = mean + spread * random.standard_normal((POPULATION, *SHAPE))
        rewards, lengths = np.array(list(pool.map(play, candidates, [generation] * POPULATION))).T
        elite = candidates[np.argsort(-rewards, kind="stable")[:ELITE]]
        mean, spread, steps = elite.mean(axis=0), elite.std(axis=0) + 0.1, steps + lengths.sum()
        print(f"generation {generation + 1}: mean reward {rewards.mean():.1f}")
    seconds = time.perf_counter() - started
    print(f"{steps:,.0f} steps in {seconds:.0f} s: {steps / seconds:,.0f} a second")
    return mean


def play_at_random(seed):
    """The player of `ecs-game simulate --player random`, scored as the agent is."""
    simulation = Simulation(create_app(), Setup("theseus:endless", seed, options=OPTIONS))
    play_out(simulation, "random", TICKS)
    return simulation.mode.env_adapter.score(simulation.world, 0)


def main(generations="16", recording=None):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        weights = learn(pool, int(generations))
        episodes = pool.map(play, [weights] * len(UNSEEN_SEEDS), UNSEEN_SEEDS)
        learnt = np.array([reward for reward, _ in episodes])
        at_random = np.array(list(pool.map(play_at_random, UNSEEN_SEEDS)))
    print(f"unseen seeds: reward {learnt.mean():.1f}, and the random player {at_random.mean():.1f}")
    print(f"better on {(learnt > at_random).sum()} of {len(UNSEEN_SEEDS)}")
    if recording:
        play(weights, UNSEEN_SEEDS[0])
        Path(recording).write_bytes(environment().unwrapped.recording().to_bytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
