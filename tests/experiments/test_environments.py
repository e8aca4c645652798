"""Modes as Gymnasium and PettingZoo environments."""

import pickle
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from ecs_game.api import (
    AI,
    TILE,
    EnvAdapter,
    InputError,
    Mode,
    Position,
    Recording,
    Replay,
    Setup,
    Simulation,
    UsageError,
    Velocity,
    create_app,
)
from ecs_game.api.gym import ModeEnv, ParallelModeEnv
from ecs_game.games.theseus.api import hero_of

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def play(env, steps, seed=0):
    env.action_space.seed(seed)
    return [env.step(env.action_space.sample()) for _ in range(steps)]


@pytest.mark.parametrize(("name", "observation"), [("Endless", "vector"), ("Horde", "grid")])
def test_gymnasiums_check_passes(name, observation):
    check_env(gymnasium.make(f"daedalus/Theseus{name}-v0", observation=observation).unwrapped)


@pytest.mark.parametrize("observation", ["vector", "grid"])
def test_pettingzoos_checks_pass(games, observation):
    def make():
        return ParallelModeEnv("theseus:duel", app=games, observation=observation, ticks=400)

    parallel_api_test(make(), num_cycles=200)
    parallel_seed_test(make, num_cycles=20)


def test_a_mods_own_mode_passes_too_and_its_rewards_add_up():
    env = ModeEnv("bricks:play", mods=[EXAMPLES / "mods/bricks"])
    check_env(env, skip_render_check=True)
    env.reset(seed=1)
    rewards = [reward for _, reward, *_ in play(env, 300)]
    assert sum(rewards) == env.simulation.stats()["points"] > 0
    assert pickle.loads(pickle.dumps(env)).observation_space == env.observation_space


def test_an_episode_is_the_run_of_its_seed_and_replays_from_its_recording(games):
    env = ModeEnv("theseus:duel", app=games, frame_skip=7, ticks=300, opponent="expert")
    env.reset(seed=5)
    assert env.simulation.state_hash() == Simulation(games, Setup("theseus:duel", 5)).state_hash()
    steps = play(env, 43)
    assert [info["tick"] for *_, info in steps] == [*range(7, 300, 7), 300]
    assert [truncated for *_, truncated, _ in steps] == [False] * 42 + [True]
    assert all(observation in env.observation_space for observation, *_ in steps)
    replay = Replay(games, Recording.from_bytes(env.recording().to_bytes()))
    while not replay.finished:
        replay.step()
    assert replay.simulation.state_hash() == env.simulation.state_hash()
    env.reset()
    assert env.simulation.world.setup.seed != 5


def test_an_agent_that_stands_still_dies_and_is_told(games):
    env = ModeEnv("theseus:endless", app=games, frame_skip=60, options={"wave": 12})
    env.reset(seed=0)
    steps = [env.step([0] * 5) for _ in range(60)]
    _, _, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["outcome"]) == (True, False, "lost")
    assert sum(step[1] for step in steps) == pytest.approx(
        -info["stats"]["damage_taken"] / 20, 0.01
    )


def test_the_duels_rewards_sum_to_nothing(games):
    env, rewards = ParallelModeEnv("theseus:duel", app=games), []
    seen, _ = env.reset(seed=0)
    for step in range(400):
        dx, dy = seen["player_0"][15:17]  # to the rival
        swerve = step // 10 % 3 - 1  # round what is in the way
        chase = [1 + round(np.arctan2(dy, dx) / (np.pi / 4) + swerve) % 8, not swerve, 1]
        seen, reward, *_ = env.step({"player_0": chase})
        rewards.append((reward["player_0"], reward["player_1"]))
    assert np.sum(rewards, axis=1) == pytest.approx(0)
    assert np.sum(rewards, axis=0)[0] > 0


def test_both_observations_show_where_the_enemies_are(games):
    envs = [ModeEnv("theseus:horde", app=games, observation=kind) for kind in ("vector", "grid")]
    vector, grid = ((env.reset(seed=2), play(env, 150))[1][-1][0] for env in envs)
    world = envs[0].simulation.world
    hero = world.require(hero_of(world), Position)
    places = np.array([(at.x, at.y) for _, _, at in world.query(AI, Position)])
    offsets = places - (hero.x, hero.y)
    nearest = offsets[np.hypot(*offsets.T).argsort()[:8]]
    assert vector[13:53].reshape(8, 5)[:, 1:3] * 288 == pytest.approx(nearest, abs=0.01)
    cells = (places // TILE - np.array((hero.x, hero.y)) // TILE + 18).astype(int).tolist()
    inside = {(y, x) for x, y in cells if 0 <= x < 37 and 0 <= y < 37}
    assert set(map(tuple, np.argwhere(grid[1]).tolist())) == inside
    assert 0 < grid[0].mean() < 128


def test_a_bare_ecs_needs_only_an_adapter():
    mode = Mode(id="mine:a", title="A", start=lambda w: w.spawn(Position(144, 0), Velocity(0, 900)))
    app = create_app({"mine": lambda app: app.add_mode(mode)}, features=())
    adapter = EnvAdapter(score=lambda world, seat: world.tick, layers={"a": Velocity}, nearest=2)
    env = ModeEnv("mine:a", app=app, adapter=adapter, render_mode="rgb_array")
    observation, reward, *_ = env.step([0])
    assert (observation.tolist(), reward) == ([1] * 8 + [1, 0.5, 0, 0, 1] + [0] * 5, 4)
    picture = env.render()
    assert picture[288, 432].tolist() != picture[288, 144].tolist()


def test_mistakes_are_named(games):
    for settings, cause in (
        ({"observation": "gird"}, "grid"),
        ({"frame_skip": 0}, "frame_skip"),
        ({"difficulty": "hrad"}, "hard"),
    ):
        with pytest.raises(InputError, match=cause):
            ModeEnv("theseus:endless", app=games, **settings)
    with pytest.raises(InputError, match="no env_adapter"):
        ModeEnv("calcula:quest", app=games)
    for action in ([9, 0, 0, 0, 0], [-1, 0, 0, 0, 0], [0.5, 0, 0, 0, 0], 3):
        with pytest.raises(UsageError, match=r"below \[9, 17, 3, 2, 4\]"):
            ModeEnv("theseus:endless", app=games).step(action)


FRAMES = """
import gymnasium, ecs_game.api.gym
env = gymnasium.make("daedalus/TheseusEndless-v0", render_mode="rgb_array", picture="game")
frames = []
for steps in (0, 5, 0):
    env.reset(seed=1)
    for _ in range(steps):
        env.step([1, 0, 0, 1, 0])
    frames.append(env.render().astype(int))
env.close()
print(frames[0].shape, frames[0].std() > 10, *(abs(f - frames[0]).mean() > 3 for f in frames[1:]))
"""


@pytest.mark.slow
def test_a_picture_can_be_the_games_real_frame(display):
    done = subprocess.run([sys.executable, "-c", FRAMES], capture_output=True, text=True)
    assert done.stdout.strip() == "(544, 960, 3) True True False", done.stderr


def test_the_example_learner_searches_and_its_policy_acts(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    learner = import_module("learn_endless")
    for name, value in (("POPULATION", 4), ("ELITE", 2), ("TICKS", 600)):
        monkeypatch.setattr(learner, name, value)
    weights = learner.learn(SimpleNamespace(map=map), 1)
    assert (weights.shape, weights.all()) == (learner.SHAPE, True)
    fencer = np.zeros(learner.SHAPE)
    fencer[4, -1] = 1  # always the sword
    assert learner.play(fencer, 0)[0] > learner.play(fencer * 0, 0)[0]


@pytest.mark.slow
def test_the_example_learner_beats_the_random_player_on_unseen_seeds():
    done = subprocess.run(
        [sys.executable, EXAMPLES / "learn_endless.py"], capture_output=True, text=True, check=True
    )
    assert int(re.search(r"better on (\d+) of 20", done.stdout)[1]) >= 17
