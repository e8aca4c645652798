"""What part of the world is in view."""

import math
import random

from ecs_game.frontend.graphics.canvas import Box

_FOLLOW_RATE = 7.0  # per second
_SNAP_DISTANCE = 160.0  # px; the subject has been teleported
_MAX_SHAKE = 7.0  # px
_SHAKE_DECAY = 11.0  # per second


class Camera:
    """Trails its subject smoothly. With `snaps` it goes by whole px, so neither shimmers."""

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

    def look_at(self, x: float, y: float, seconds: float) -> None:
        self._subject, self._trail = complex(x, y), 0j
        self._shake *= math.exp(-_SHAKE_DECAY * seconds)

    def frame(
        self, width: float, height: float, world_width: int, world_height: int, snaps: bool = True
    ) -> Box:
        subject = complex(world_width, world_height) / 2 if self._subject is None else self._subject
        self.view = Box(
            self._edge(subject.real, self._trail.real, width, world_width, snaps),
            self._edge(subject.imag, self._trail.imag, height, world_height, snaps),
            width,
            height,
        )
        return self.view

    def _edge(self, at: float, trail: float, span: float, world_span: int, snaps: bool) -> float:
        shake, spare = random.uniform(-1, 1) * self._shake, world_span - span
        edge, centred = at + trail - span / 2, spare / 2
        if snaps:
            edge, centred, shake = round(at) + round(trail) - span // 2, spare // 2, round(shake)
        if world_span:
            edge = centred if spare <= 0 else max(0, min(spare, edge))
        return edge + shake
