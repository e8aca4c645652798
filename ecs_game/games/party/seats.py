"""Who sits at the table. It is all in the setup, so saves and recordings know it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ecs_game.api import DIFFICULTIES, InputError, Option, Setup, World
from ecs_game.api.teaching import plain_line
from ecs_game.games.party.content import SEATS, Character

COLOURS = ("red", "blue", "green", "yellow", "purple", "white")
MAX_NAME_LENGTH = 10

_NUMBERS = range(1, SEATS + 1)

SEAT_OPTIONS = {
    name: option
    for n in _NUMBERS
    for name, option in {
        f"player_{n}": Option(
            label=f"Player {n}", choices=("human", "bot") if n == 1 else ("bot", "human")
        ),
        f"level_{n}": Option(label=f"Player {n}'s difficulty", choices=("same", *DIFFICULTIES)),
        f"colour_{n}": Option(label=f"Player {n}'s colour", choices=("any", *COLOURS)),
    }.items()
}
"""The options of a mode that is played by a party. The names are in the extras `name_1` on."""


@dataclass(frozen=True)
class Seat:
    """One player of the four."""

    name: str
    human: bool
    level: str
    """A difficulty: of a person's questions and words, or a bot's skill."""
    character: Character


def seats_of(world: World) -> Sequence[Seat]:
    """Returns the four players of a run, by seat."""
    return world.cache(_read_seats)


def check_setup(world: World) -> None:
    if world.setup.map is not None:
        raise InputError(
            f"--map {world.setup.map}: Dice Party is not played on Tiled maps; "
            "add a [board.NAME] table in a mod instead"
        )
    seats_of(world)


def score_table(setup: Setup) -> str:
    """A run with a handicap, or on other boards, cannot be compared with others."""
    levels = {setup.options[f"level_{n}"] for n in _NUMBERS} - {"same", setup.difficulty}
    return "custom" if levels or "boards" in setup.extras else ""


def _read_seats(world: World) -> tuple[Seat, ...]:
    wanted = [world.option(f"colour_{n}") for n in _NUMBERS]
    if twice := [colour for colour in COLOURS if wanted.count(colour) > 1]:
        raise InputError(f"two players cannot both be {twice[0]}")
    free = (colour for colour in COLOURS if colour not in wanted)
    seats = []
    for n, colour in zip(_NUMBERS, wanted, strict=True):
        character = world.catalog.get(
            Character, f"party:{next(free) if colour == 'any' else colour}"
        )
        human, level = world.option(f"player_{n}") == "human", world.option(f"level_{n}")
        name = plain_line(world.setup.extras.get(f"name_{n}", ""))[:MAX_NAME_LENGTH]
        seats.append(
            Seat(
                name or (f"Player {n}" if human else character.name),
                human,
                world.setup.difficulty if level == "same" else level,
                character,
            )
        )
    return tuple(seats)
