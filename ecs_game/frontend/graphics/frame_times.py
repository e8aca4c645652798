"""Where the time of a frame goes."""

from dataclasses import dataclass


@dataclass
class FrameTimes:
    """Seconds, in the frame under way. Preparation is a part of drawing."""

    simulation: float = 0.0
    preparation: float = 0.0
    drawing: float = 0.0
    last: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)

    def begin(self, seconds: float) -> None:
        self.last = (seconds, self.simulation, self.preparation, self.drawing - self.preparation)
        self.simulation = self.preparation = self.drawing = 0.0
