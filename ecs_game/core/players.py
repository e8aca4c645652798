"""Stand-ins for a person, for headless runs."""

import numpy as np

from ecs_game.core.commands import MAX_ACTIONS, Command
from ecs_game.core.errors import InputError, suggest
from ecs_game.core.modes import Controller, Mode
from ecs_game.core.overlays import with_bots_answer
from ecs_game.core.skills import SKILLS, Handicapped
from ecs_game.core.world import World

PLAYER_KINDS = ("bot", "idle", "random", *SKILLS)


def make_players(mode: Mode, kind: str = "bot", seed: int = 0) -> list[Controller]:
    """Returns a `Controller` for each seat of a mode.

    `kind` is "bot" for the mode's own, "idle" for one that does nothing, "random", or, in a
    real-time mode, "novice", "regular" or "expert", who play as people of that `Skill` would.
    All but the idle one answer overlays, through each overlay's `bot`. Raises InputError if the
    mode has no such player.
    """
    seats = range(mode.seats)
    if kind == "idle":
        return [lambda world: Command() for _ in seats]
    if kind not in PLAYER_KINDS:
        raise InputError(f"there is no player {kind!r}{suggest(kind, PLAYER_KINDS)}")
    return [_answering(_player(mode, kind, seed, seat), seat) for seat in seats]


def _player(mode: Mode, kind: str, seed: int, seat: int) -> Controller:
    if kind == "random":
        return _ButtonMasher(mode, np.random.default_rng([seed, seat]))
    if kind in SKILLS and mode.skilled_bot:
        return mode.skilled_bot(seat, SKILLS[kind], np.random.default_rng([seed, seat]))
    if mode.bot is None:
        raise InputError(f"{mode.id} has no bot; choose the idle or random player")
    if kind == "bot":
        return mode.bot(seat)
    if mode.turn_based:
        raise InputError(f"{mode.id} is turn-based, and has no {kind}; choose bot, idle or random")
    return Handicapped(mode.bot(seat), SKILLS[kind], np.random.default_rng([seed, seat]))


def _answering(play: Controller, seat: int) -> Controller:
    return lambda world: with_bots_answer(world, seat, play(world))


class _ButtonMasher:
    """Holds each random command for a while, so that it really gets somewhere."""

    def __init__(self, mode: Mode, random: np.random.Generator) -> None:
        self._actions = mode.actions
        self._random = random
        self._command = Command()
        self._ticks_left = 0

    def __call__(self, world: World) -> Command:
        if self._ticks_left == 0:
            random = self._random
            self._ticks_left = int(random.integers(1, 60))
            move_x, move_y = random.uniform(-1.5, 1.5, 2).tolist()
            aim_x, aim_y = random.uniform(-2000, 4000, 2).tolist()
            self._command = Command.of(
                (move_x, move_y),
                (aim_x, aim_y) if random.random() < 0.7 else None,
                [action for action in self._actions if random.random() < 0.3][:MAX_ACTIONS],
            )
        self._ticks_left -= 1
        return self._command
