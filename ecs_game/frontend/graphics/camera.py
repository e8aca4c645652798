"""What part of the world is in view."""

import math
import random

from ecs_game.frontend.graphics.canvas import Box

_FOLLOW_RATE = 7.0  # per second
_SNAP_DISTANCE = 160.0  # px; the subject has been teleported
_MAX_SHAKE = 7.0  # px
_SHAKE_DECAY = 11.0  # per second


class Camera:
    """Trails its subject smoothly, but by a whole number of px, so that neither one shimmers."""

    def __init__(self) -> None:
        self.view = Box(0, 0, 640, 360)
        self._subject: complex | None = None
        self._trail = 0j
        self._shake = 0.0

    def shake(self, strength: float) -> None:
        self._shake = min(_MAX_SHAKE, max(self._shake, strength))

    def follow(self, x: float, y: float, lead: tuple[float, float], seconds: float) -> None:
        subject = complex(x, y)
        moved = subject - (subject if self._subject is None else self._subject)
        self._trail = 0j if abs(moved) > _SNAP_DISTANCE else self._trail - moved
        self._trail += (complex(*lead) - self._trail) * (1 - math.exp(-_FOLLOW_RATE * seconds))
        self._shake *= math.exp(-_SHAKE_DECAY * seconds)
        self._subject = subject

    def frame(self, width: int, height: int, world_width: int, world_height: int) -> Box:
        subject = complex(world_width, world_height) / 2 if self._subject is None else self._subject
        self.view = Box(
            self._edge(round(subject.real) + round(self._trail.real), width, world_width),
            self._edge(round(subject.imag) + round(self._trail.imag), height, world_height),
            width,
            height,
        )
        return self.view

    def _edge(self, centre: int, span: int, world_span: int) -> int:
        edge = centre - span // 2
        if world_span:
            spare = world_span - span
            edge = spare // 2 if spare <= 0 else max(0, min(spare, edge))
        return edge + round(random.uniform(-1, 1) * self._shake)
