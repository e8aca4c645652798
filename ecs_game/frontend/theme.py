"""The interface's colours, from the palette of the art."""

Rgba = tuple[int, int, int] | tuple[int, int, int, int]
"""Red, green, blue and perhaps opacity, each from 0 to 255."""


class Theme:
    """The interface's colours, named by their use."""

    TEXT = (244, 244, 238)
    MUTED = (154, 161, 181)
    FAINT = (114, 119, 147)
    ACCENT = (249, 184, 64)
    BRIGHT = (255, 233, 138)
    GOOD = (170, 219, 92)
    BAD = (240, 112, 95)
    HEALTH = (201, 57, 63)
    MANA = (69, 133, 214)
    INK = (14, 11, 22)
    PANEL = (27, 22, 39)
    RAISED = (43, 36, 57)
    EDGE = (83, 84, 112)


def faded(colour: Rgba, opacity: float) -> Rgba:
    """Returns a colour at an opacity from 0 to 1."""
    return colour[0], colour[1], colour[2], round(255 * max(0.0, min(1.0, opacity)))
