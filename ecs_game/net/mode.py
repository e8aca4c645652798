"""Online modes: what the server and its clients need to know of a mode."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ecs_game.core.app import App
from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.options import Option
from ecs_game.core.schedule import Phase
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Owner, Player
from ecs_game.features.combat.weapons import WeaponUsed
from ecs_game.net.protocol import MAX_SEATS, RoomOptions
from ecs_game.net.rewind import catch_up_shots, remember_positions

_LOBBY = "ecs_game.frontend.online.lobby:Lobby"  # a name, so that a server never imports it


@dataclass(frozen=True, kw_only=True)
class OnlineMode(Mode):
    """A `Mode` that `ecs-game serve` can host. Register it with `add_online_mode`.

    The server runs the mode's systems in one world for each room. Clients send it their commands,
    and draw the state that it sends back. A match ends when a system sets `world.outcome`, and
    the player with the most points wins, unless it is `cooperative`.

    `start` builds the arena, and runs on the server and on every client. It may spawn players for
    headless runs such as `ecs-game simulate`; a room despawns those, and calls `join` instead.
    """

    join: Callable[[World, int], int]
    """`join(world, seat)` spawns that seat's player, and returns the entity.

    The server calls it when a player enters the room, and for each player when a match starts.
    With a `Player` of that seat, the engine walks it, and the client predicts that. Any other,
    such as one with a `CharacterController`, is given an `Owner`, and is moved by `act`.
    """
    act: Callable[[World, int, Command], None]
    """`act(world, entity, command)` carries out a player's actions, such as shooting.

    It is called each tick for each `Player` and `Owner`. A client also calls it for its own
    `Player`, to show the result before the server confirms it.
    """
    standing: Callable[[World, int], tuple[int, int]]
    """`standing(world, entity)` returns a player's points and deaths, for the scoreboard."""
    events: tuple[type[Any], ...] = ()
    """The mode's own event classes that the server sends to clients, for views to watch.

    Each is a dataclass of numbers, strings and tuples of numbers. A field of type `Entity`, or
    named `entity`, `target`, `source` or `killer`, becomes the client's id for that entity.
    """
    interest_radius: float | None = None
    """A client hears only of the entities, shots and events within so many px of its player."""
    cooperative: bool = False
    """The players win or lose together, as `world.outcome` says, and no one is the winner."""
    min_players: int = 2
    """How many a match needs."""
    room_options: tuple[str, ...] = ()
    """The names of its `options` that whoever opens a room chooses, and perhaps "difficulty"."""
    on_client: Callable[[World], None] | None = None
    """Called on a client each tick, once the server's changes are in. Use it to build what follows
    from replicated state and is not sent, such as the terrain of a new level."""


def add_online_mode(app: App, mode: OnlineMode) -> None:
    """Registers an online mode; use it in place of `app.add_mode`.

    It also gives the mode the lobby screen, a system that calls `mode.act` for each player, and lag
    compensation for shots. Raises UsageError unless `mode.seats` is from 2 to 16.
    """
    if not 2 <= mode.seats <= MAX_SEATS:
        raise UsageError(f"{mode.id} must have from 2 to {MAX_SEATS} seats, not {mode.seats}")
    if not 1 <= mode.min_players <= mode.seats:
        raise UsageError(f"{mode.id}: min_players must be from 1 to its {mode.seats} seats")
    if mode.interest_radius is not None and not mode.interest_radius > 0:
        raise UsageError(f"{mode.id}: interest_radius must be above 0")

    if unknown := set(mode.room_options) - {"difficulty", *mode.options}:
        raise UsageError(
            f"{mode.id}: room_options names {min(unknown)!r}, which is no option of it"
        )

    def apply_commands(world: World) -> None:
        for entity, player in players_in(world):
            mode.act(world, entity, world.commands[player.seat])

    app.add_mode(replace(mode, lobby=_LOBBY))
    app.add_system(apply_commands, Phase.INPUT, modes=mode.id, name=f"{mode.id}_commands")
    app.add_system(remember_positions, Phase.FINISH, modes=mode.id, name=f"{mode.id}_history")
    app.on(WeaponUsed, catch_up_shots, modes=mode.id)


def players_in(world: World) -> list[tuple[int, Player | Owner]]:
    return [*world.query(Player), *world.query(Owner, without=(Player,))]


def join(mode: OnlineMode, world: World, seat: int) -> int:
    entity = mode.join(world, seat)
    if not world.get(entity, Player):
        world.add(entity, Owner(seat))
    return entity


def online_modes(app: App) -> dict[str, OnlineMode]:
    return {id: mode for id, mode in app.modes.items() if isinstance(mode, OnlineMode)}


def online_mode(app: App, id: str) -> OnlineMode:
    mode = app.mode(id)
    if not isinstance(mode, OnlineMode):
        raise InputError(f"{id} cannot be played online")
    return mode


def room_choices(mode: OnlineMode) -> dict[str, Option]:
    """The difficulty is one of them, with its default first."""
    levels = dict.fromkeys((mode.default_difficulty, *mode.difficulties))
    every = {"difficulty": Option(label="Difficulty", choices=tuple(levels)), **mode.options}
    return {name: every[name] for name in mode.room_options}


def checked_options(mode: OnlineMode, wanted: RoomOptions) -> RoomOptions:
    """With a value for each. Raises InputError for what a room of this mode cannot have."""
    choices = room_choices(mode)
    if unknown := wanted.keys() - choices.keys():
        raise InputError(f"a room has no option {min(unknown)!r}")
    return {
        name: each.checked(name, wanted.get(name, each.default)) for name, each in choices.items()
    }


def empty_arena(
    app: App, mode: OnlineMode, seed: int, options: RoomOptions | None = None
) -> Simulation:
    chosen = checked_options(mode, options or {})
    difficulty = str(chosen.pop("difficulty", mode.default_difficulty))
    simulation = Simulation(app, Setup(mode.id, seed, difficulty, options=chosen))
    for entity, _ in players_in(simulation.world):
        simulation.world.despawn(entity)
    simulation.world.flush()
    return simulation
