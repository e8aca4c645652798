"""Checks the actions in commands against a mode's."""

import warnings
from collections.abc import Iterable

from msgspec import structs

from ecs_game.core.commands import Command
from ecs_game.core.errors import suggest
from ecs_game.core.modes import Mode


class ActionNames:
    """An action may be written with or without its namespace. An unknown one gets a warning.

    It is no error, and is passed on, since a mod's system may read an action that it never added.
    """

    def __init__(self, mode: Mode, namespaces: Iterable[str]) -> None:
        self._mode = mode
        self._known = frozenset(mode.actions)
        self._has_warned = False
        self._aliases = {
            name.partition(":")[2] if ":" in name else f"{namespace}:{name}": name
            for namespace in namespaces
            for name in mode.actions
        }

    def resolve(self, commands: tuple[Command, ...]) -> tuple[Command, ...]:
        for command in commands:
            if command.actions and self._known and not self._known.issuperset(command.actions):
                return tuple(map(self._resolved, commands))
        return commands

    def _resolved(self, command: Command) -> Command:
        names = {
            name if name in self._known else self._aliases.get(name, name)
            for name in command.actions
        }
        if not self._has_warned and (unknown := names - self._known):
            self._has_warned = True
            name = min(unknown)[:80]
            hint = suggest(name, self._known) or "; add it with app.add_action"
            warnings.warn(f"{self._mode.id} has no action {name!r}{hint}", stacklevel=4)
        return structs.replace(command, actions=tuple(sorted(names)))
