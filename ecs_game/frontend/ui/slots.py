"""Finds room for widgets at the corners and edges of the screen."""

from functools import lru_cache
from math import ceil, floor

from ecs_game.core.hud import SLOTS
from ecs_game.frontend.graphics.canvas import Box

_MARGIN = 6  # px from the screen's edge
_GAP = 3  # px between neighbours

Request = tuple[str, int, int]
"""A slot, a width and a height."""


@lru_cache(16)
def lay_out(
    width: int, height: int, reserved: tuple[Box, ...], requests: tuple[Request, ...]
) -> tuple[Box | None, ...]:
    """Returns a box for each request, clear of all the others; or None if there is no room.

    Corners are filled first. A slot stacks inward from its edge, and "left" and "right" are
    centred on theirs. A stack that reaches the middle of the screen goes on in a new column.
    """
    screen = Box(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
    taken, places = list(reserved), dict[int, Box | None]()
    for slot, (across, down) in SLOTS.items():
        members = {place: each[1:] for place, each in enumerate(requests) if each[0] == slot}
        stack = sum(tall + _GAP for _, tall in members.values()) - _GAP
        top = screen.y + max(0, screen.height - stack) // 2
        for place, (wide, tall) in members.items():
            x = screen.x + floor((screen.width - wide) * across)
            y = top if down == 0.5 else screen.y + (screen.height - tall) * down
            places[place] = box = _nearest_free(Box(x, y, wide, tall), screen, taken)
            if box:
                taken.append(box)
                top = box.y + tall + _GAP
    return tuple(places[place] for place in range(len(requests)))


def _nearest_free(wanted: Box, screen: Box, taken: list[Box]) -> Box | None:
    """The best place touches the wanted one's lines or a neighbour, so only those are tried."""
    _, _, wide, tall = wanted
    xs, ys = {wanted.x}, {wanted.y}
    for box in taken:
        xs |= {floor(box.x) - _GAP - wide, ceil(box.x + box.width) + _GAP}
        ys |= {floor(box.y) - _GAP - tall, ceil(box.y + box.height) + _GAP}

    def cost(box: Box) -> tuple[float, ...]:
        sideways, along = abs(box.x - wanted.x), abs(box.y - wanted.y)
        is_far = 2 * along > screen.height - tall or 2 * sideways > screen.width - wide
        return is_far, sideways, along, -box.y, box.x

    candidates = [
        Box(int(x), int(y), wide, tall)
        for x in xs
        for y in ys
        if screen.x <= x <= screen.x + screen.width - wide
        and screen.y <= y <= screen.y + screen.height - tall
    ]
    free = (box for box in sorted(candidates, key=cost) if not any(_near(box, o) for o in taken))
    return next(free, None)


def _near(a: Box, b: Box) -> bool:
    return (
        a.x < b.x + b.width + _GAP
        and b.x < a.x + a.width + _GAP
        and a.y < b.y + b.height + _GAP
        and b.y < a.y + a.height + _GAP
    )
