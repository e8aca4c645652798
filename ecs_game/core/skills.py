"""How well a person plays, for the bots that stand in for one."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import radians
from typing import TYPE_CHECKING

import numpy as np
from msgspec import structs

from ecs_game.core import maths
from ecs_game.core.clock import to_ticks
from ecs_game.core.commands import Command

if TYPE_CHECKING:
    from ecs_game.core.world import World

_AIM_DISTANCE = 100.0  # px, at which an error in degrees is turned into one in px


@dataclass(frozen=True, kw_only=True)
class Skill:
    """How well a bot plays when it stands in for a person. See `Mode.skilled_bot`."""

    reaction: float
    """The seconds from a sudden event to the response."""
    aim_error: float
    """The standard deviation of its aim, in degrees."""
    map_knowledge: float
    """The share of the map that it knows before it has seen it, from 0 to 1."""

    def aim_offset(self, random: np.random.Generator) -> float:
        """Returns the error of one attempt to aim, in radians."""
        return float(maths.normal(random, 0.0, radians(self.aim_error)))


SKILLS = {
    "novice": Skill(reaction=0.5, aim_error=14.0, map_knowledge=0.0),
    "regular": Skill(reaction=0.35, aim_error=7.0, map_knowledge=0.5),
    "expert": Skill(reaction=0.22, aim_error=3.0, map_knowledge=1.0),
}
"""The `Skill` of the players "novice", "regular" and "expert"."""


class Handicapped:
    """Gives any bot a skill: each change of its command comes late, and its aim is off.

    People see most things coming, so the delay is at most half of their reaction time.
    """

    def __init__(
        self, bot: "Callable[[World], Command]", skill: Skill, random: np.random.Generator
    ) -> None:
        self._bot, self._skill, self._random = bot, skill, random
        self._longest_delay = to_ticks(skill.reaction / 2)
        self._queue: deque[tuple[int, Command]] = deque()
        self._wanted = self._command = Command()
        self._offset, self._delay, self._drawn_until = (0.0, 0.0), 0, 0

    def __call__(self, world: "World") -> Command:
        if world.tick >= self._drawn_until:
            self._draw_errors(world.tick)
        wanted = self._bot(world)
        if wanted != self._wanted or wanted.text or wanted.answer:
            self._wanted = wanted
            self._queue.append((world.tick + self._delay, self._off_target(wanted)))
        if self._queue and self._queue[0][0] <= world.tick:  # one a tick, so no press is lost
            self._command = self._queue.popleft()[1]
        elif self._command.text or self._command.answer:  # these are said once, and not held
            self._command = structs.replace(self._command, text="", answer=None)
        return self._command

    def _draw_errors(self, tick: int) -> None:
        skill, random = self._skill, self._random
        self._offset = (
            _AIM_DISTANCE * skill.aim_offset(random),
            _AIM_DISTANCE * skill.aim_offset(random),
        )
        self._delay = int(random.integers(self._longest_delay + 1))
        self._drawn_until = tick + to_ticks(2 * skill.reaction)

    def _off_target(self, command: Command) -> Command:
        if command.aim is None:
            return command
        aim = command.aim[0] + self._offset[0], command.aim[1] + self._offset[1]
        return structs.replace(command, aim=Command.of(aim=aim).aim)
