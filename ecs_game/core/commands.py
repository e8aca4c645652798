"""What a player asks for in one tick. Keyboard, bot and recording all speak only this."""

import math
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct

from ecs_game.core.errors import UsageError

MAX_TEXT_LENGTH = 200
MAX_ACTIONS = 32
_FULL_TILT = 127
_MAX_AIM = 1_000_000  # px

_Axis = Annotated[int, Meta(ge=-_FULL_TILT, le=_FULL_TILT)]
_Pixel = Annotated[int, Meta(ge=-_MAX_AIM, le=_MAX_AIM)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]


class Command(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One player's input for one tick: a direction, a point to aim at, and actions.

    Build one with `Command.of`, which rounds it to what a recording can hold.
    """

    stick: tuple[_Axis, _Axis] = (0, 0)
    aim: tuple[_Pixel, _Pixel] | None = None
    """A point of the world, in px."""
    actions: Annotated[tuple[str, ...], Meta(max_length=MAX_ACTIONS)] = ()
    """The actions held down, sorted."""
    text: Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)] = ""
    """What was typed."""
    answer: tuple[_Text, _Text] | None = None
    """The id of an overlay, and the answer to it. ":open" and ":close" do as its key would."""

    @classmethod
    def of(
        cls,
        move: tuple[float, float] = (0.0, 0.0),
        aim: tuple[float, float] | None = None,
        actions: Iterable[str] = (),
        text: str = "",
        answer: tuple[str, str] | None = None,
    ) -> Self:
        """Returns a command, rounded to what a recording can hold.

        `move` is a direction, x to the right and y down; a length of 1 or more is full speed.
        Raises UsageError unless `answer` is two texts of up to 200 characters.
        """
        scale = _FULL_TILT / max(1.0, abs(move[0]), abs(move[1]))
        return cls(
            (round(move[0] * scale), round(move[1] * scale)),
            None if aim is None else (_to_pixel(aim[0]), _to_pixel(aim[1])),
            tuple(sorted(set(actions))),
            text[:MAX_TEXT_LENGTH].encode(errors="replace").decode(),
            None if answer is None else (_whole(answer[0]), _whole(answer[1])),
        )

    @property
    def move(self) -> tuple[float, float]:
        """The direction to walk in, never longer than 1."""
        x, y = self.stick
        length = max(_FULL_TILT, math.sqrt(x * x + y * y))
        return x / length, y / length


def _whole(text: str) -> str:
    """An answer that was cut short would mean something else."""
    if not isinstance(text, str) or len(text) > MAX_TEXT_LENGTH:
        raise UsageError(
            f"an answer is text of up to {MAX_TEXT_LENGTH} characters, not {text!r:.40}"
        )
    return text.encode(errors="replace").decode()


def _to_pixel(value: float) -> int:
    return round(max(-_MAX_AIM, min(_MAX_AIM, value)))
