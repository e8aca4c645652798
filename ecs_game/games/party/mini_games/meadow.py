"""Letter Meadow: everyone spells at once, each a word of their own difficulty."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ecs_game.api import App, Kinematic, Position, Velocity, World, component, to_ticks
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    keep_inside,
    spawn_contestants,
    steer,
    words_for,
)

_COLUMNS, _ROWS = 9, 3
_ACROSS, _DOWN = 40.0, 40.0  # px between flowers
_REACH = 17.0  # px
_SPEED = 125.0  # px/s
_STUN = to_ticks(1.0)
_WORD_BONUS = 2  # points, which favour the shorter words of the easier difficulties


@component("party:Flower", requires=(Position,))
@dataclass
class Flower:
    letter: str = ""


@component("party:Speller")
@dataclass
class Speller:
    word: str = ""
    done: int = 0
    """Letters of it that have been picked."""


def start(world: World) -> None:
    spots = [(x, 52.0) for x in (-144.0, -48.0, 48.0, 144.0)]
    spawn_contestants(world, spots, lambda _: (Kinematic(), Speller()))
    for index in range(_COLUMNS * _ROWS):
        row, column = divmod(index, _COLUMNS)
        world.spawn(Flower(), Position((column - 4) * _ACROSS, row * _DOWN - 58))
    words = "".join(word for seat in range(4) for word in words_for(world, seat)).lower()
    commonest = [letter for letter, _ in Counter(words).most_common(_COLUMNS * _ROWS)]
    # Spare flowers repeat the commonest letters.
    letters = world.random("party:meadow").permutation(np.resize(commonest, _COLUMNS * _ROWS))
    for (_, flower), letter in zip(world.query(Flower), letters.tolist(), strict=True):
        flower.letter = letter
    for _, each, speller in world.query(Contestant, Speller):
        _next_word(world, each.seat, speller)


def play(world: World) -> None:
    for _, each, at, velocity, speller in world.query(Contestant, Position, Velocity, Speller):
        steer(velocity, each.move, _SPEED, 16)
        keep_inside(at, -176, -66, 176, 56)
        if not each.pressed or (flower := flower_at(world, at)) is None:
            continue
        if flower.letter != speller.word[speller.done]:
            each.stunned = _STUN
            world.send(Cue("party:wrong", at.x, at.y))
            continue
        speller.done += 1
        whole = speller.done == len(speller.word)
        each.score += 1 + _WORD_BONUS * whole
        world.send(Cue("party:correct" if whole else "party:pop", at.x, at.y))
        if whole:
            _next_word(world, each.seat, speller)


def flower_at(world: World, at: Position) -> Flower | None:
    column, row = round(at.x / _ACROSS) + 4, round((at.y + 58) / _DOWN)
    if not (0 <= column < _COLUMNS and 0 <= row < _ROWS):
        return None
    _, flower, spot = world.query(Flower, Position)[row * _COLUMNS + column]
    return flower if max(abs(spot.x - at.x), abs(spot.y - at.y)) < _REACH else None


def _next_word(world: World, seat: int, speller: Speller) -> None:
    """A script may have more letters than there are flowers: those are left out."""
    letters = [flower.letter for _, flower in world.query(Flower)]
    words = words_for(world, seat)
    word = words[world.random(f"party:meadow:{seat}").integers(len(words))].lower()
    speller.word, speller.done = "".join(c for c in word if c in letters) or letters[0], 0


class Bot(MiniGameBot):
    _looking_for: tuple[int, str] = (-1, "")
    _found_at = 0

    def plan(self, world: World) -> tuple[float, float]:
        speller, x, y = world.require(self.entity, Speller), self.position.x, self.position.y
        if self._looking_for[0] != self.contestant.score:
            self._looking_for = self.contestant.score, speller.word[speller.done]
            self._found_at = world.tick + to_ticks(2.5 * self.reaction * self.random.random())
        if world.tick < self._found_at:
            return x, y
        flowers = world.query(Flower, Position)
        spots = [(at.x, at.y) for _, flower, at in flowers if flower.letter == self._looking_for[1]]
        return min(spots, key=lambda spot: abs(spot[0] - x) + abs(spot[1] - y))

    def wants_button(self, world: World) -> bool:
        flower = flower_at(world, self.position)
        if self.contestant.held or flower is None or self._looking_for[0] != self.contestant.score:
            return False
        hasty = self.random.random() < (1 - self.accuracy) / 40
        return hasty or (world.tick >= self._found_at and flower.letter == self._looking_for[1])


def plugin(app: App) -> None:
    app.add_component(Flower, Speller)
    add_mini_game(
        app,
        "party:meadow",
        title="Letter Meadow",
        description="Two against two: spell your word by picking flowers.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.meadow:View",
    )
