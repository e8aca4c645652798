"""The simulation's half of overlays: which are open, and what their answers do."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import structs

from ecs_game.core.commands import Command
from ecs_game.core.declarations import resource
from ecs_game.core.errors import UsageError, suggest

if TYPE_CHECKING:
    from ecs_game.core.world import World

OPEN, CLOSE = ":open", ":close"
"""The answers that stand for the player opening and closing an overlay."""


@dataclass(frozen=True, kw_only=True)
class OverlayType:
    """The arguments of `App.add_overlay`."""

    id: str
    view: str
    when: Callable[[World, int], object] | None
    action: str | None
    on_answer: Callable[[World, int, str], object] | None
    bot: Callable[[World, int], str | None] | None
    pauses: bool
    closable: bool
    modes: tuple[str, ...]


@resource("daedalus:OpenedOverlays")
@dataclass
class OpenedOverlays:
    """Those that a key or `open_overlay` opened. A world with none does not have the resource."""

    entries: list[tuple[str, int]] = field(default_factory=list)
    """Each an overlay's id and a seat."""


def open_overlay(world: World, id: str, seat: int = 0) -> None:
    """Opens an overlay for a seat, until it is answered or closed. Does nothing if it is open.

    Call it from a system or a handler. Raises UsageError if the mode has no such overlay or seat.
    """
    _check(world, id, seat)
    if (id, seat) not in _opened(world):
        world.resource(OpenedOverlays).entries.append((id, int(seat)))


def close_overlay(world: World, id: str, seat: int = 0) -> None:
    """Closes an overlay unanswered. It stays open if its `when` is true.

    Raises UsageError if the mode has no such overlay or seat.
    """
    _check(world, id, seat)
    if (id, seat) in (entries := _opened(world)):
        entries.remove((id, seat))
        if not entries:
            del world.internals.resources[OpenedOverlays]


def overlays_open(world: World, seat: int = 0) -> list[str]:
    """Returns the ids of the overlays that are open for a seat, in the order of adding."""
    types = world.cache(overlay_types).values()
    return [overlay.id for overlay in types if _is_open(world, overlay, seat)]


def overlay_types(world: World) -> dict[str, OverlayType]:
    """Those of the world's mode, by id."""
    registry = world.internals.app.registry
    return {
        id: overlay
        for id, overlay in registry.overlays.items()
        if registry.applies(overlay.modes, world.setup.mode)
    }


def apply_answer(world: World, seat: int, id: str, answer: str) -> None:
    """An answer to an overlay that is not open is dropped: online, it may have come too late."""
    types = world.cache(overlay_types)
    if (overlay := types.get(id)) is None:
        message = f"{world.setup.mode} has no overlay {id!r}{suggest(id, types)}"
        warnings.warn(message, stacklevel=4)
    elif answer == OPEN:
        if overlay.action:
            open_overlay(world, id, seat)
    elif answer == CLOSE:
        if overlay.closable:
            close_overlay(world, id, seat)
    elif _is_open(world, overlay, seat):
        close_overlay(world, id, seat)
        if overlay.on_answer:
            overlay.on_answer(world, seat, answer)


def with_bots_answer(world: World, seat: int, command: Command) -> Command:
    """Adds the answer of the first open overlay whose `bot` has one."""
    if command.answer is None:
        for overlay in world.cache(overlay_types).values():
            if _is_open(world, overlay, seat):
                unaided = CLOSE if overlay.closable else None
                answer = overlay.bot(world, seat) if overlay.bot else unaided
                if answer is not None:
                    checked = Command.of(answer=(overlay.id, answer)).answer
                    return structs.replace(command, answer=checked)
    return command


def _is_open(world: World, overlay: OverlayType, seat: int) -> bool:
    return (overlay.id, seat) in _opened(world) or bool(overlay.when and overlay.when(world, seat))


def _opened(world: World) -> list[tuple[str, int]]:
    opened: OpenedOverlays | None = world.internals.resources.get(OpenedOverlays)
    return opened.entries if opened else []


def _check(world: World, id: str, seat: int) -> None:
    mode, types = world.internals.app.mode(world.setup.mode), world.cache(overlay_types)
    if id not in types:
        hint = suggest(id, types) or "; add it with app.add_overlay"
        raise UsageError(f"{mode.id} has no overlay {id!r}{hint}")
    if not 0 <= seat < mode.seats:
        raise UsageError(f"{mode.id} has seats from 0 to {mode.seats - 1}, and no seat {seat}")
