"""Where things are and where they are going. The unit is the pixel, and y grows downward."""

from dataclasses import dataclass

from ecs_game.core.declarations import component


@component("daedalus:Position", columns=True)
@dataclass
class Position:
    """Where an entity is, in px, with y growing downward. Changing a `Body`'s teleports it."""

    x: float = 0.0
    y: float = 0.0


@component("daedalus:Velocity", columns=True, requires=(Position,))
@dataclass
class Velocity:
    """A speed in px/s, which moves an entity only if it also has `Kinematic` or a `Body`.

    Changing a body's gives it that impulse in the next physics step.
    """

    x: float = 0.0
    y: float = 0.0


@component("daedalus:Rotation", columns=True, requires=(Position,))
@dataclass
class Rotation:
    """How far an entity is turned about its `Position`, in radians, clockwise on the screen."""

    angle: float = 0.0
