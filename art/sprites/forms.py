"""Rounded bodies and limbs, lit from the top left and shaded in flat bands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from art.sprites.canvas import Canvas, Field, Mask, rim

Joint = tuple[float, float, float]

_BANDS = (0.08, 0.52, 0.9)


@dataclass(frozen=True)
class Form:
    """A shape on a canvas. `along` is px down its spine; `across` is -1 to 1, left to right."""

    canvas: Canvas
    mask: Mask
    light: Field
    along: Field
    across: Field

    def fill(self, ramp: str, crease: bool = True) -> "Form":
        """Draws the shape in four tones, given as letters from dark to light."""
        tones = np.frombuffer(ramp.encode(), np.uint8)[np.digitize(self.light, _BANDS)]
        self.canvas.paint(self.mask, tones, crease=crease)
        return self

    def only(self, mask: Mask) -> "Form":
        return replace(self, mask=self.mask & mask)

    def mark(self, mask: Mask, ramp: str) -> None:
        """Redraws a part of the shape in other tones, for bellies, bands and scales."""
        self.only(mask).fill(ramp, crease=False)


def _light(nx: Field, ny: Field) -> Field:
    nz = np.sqrt(np.clip(1 - nx * nx - ny * ny, 0, 1))
    return -0.42 * nx - 0.66 * ny + 0.62 * nz


def ball(canvas: Canvas, x: float, y: float, rx: float, ry: float = 0) -> Form:
    ry = ry or rx
    nx, ny = (canvas.x - x) / rx, (canvas.y - y) / ry
    return Form(canvas, canvas.oval(x, y, rx, ry), _light(nx, ny), canvas.y - y, nx)


def spine(joints: Sequence[Joint], steps: int = 10) -> Field:
    """Rows of (x, y, radius) on a Catmull-Rom curve through the joints."""
    knots = np.array([joints[0], *joints, joints[-1]], float)
    rows = []
    for index in range(len(joints) - 1):
        a, b, c, d = knots[index : index + 4]
        for step in range(steps):
            t = step / steps
            bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
            rows.append(b + t * (c - a + t * bend) / 2)
    return np.array([*rows, knots[-1]])


def tube(canvas: Canvas, joints: Sequence[Joint]) -> Form:
    """A smooth limb through joints of (x, y, radius)."""
    curve = spine(joints)
    heading = np.gradient(curve[:, :2], axis=0)
    pace = np.sqrt((heading**2).sum(axis=1)) + 1e-9
    dx, dy = canvas.x[..., None] - curve[:, 0], canvas.y[..., None] - curve[:, 1]
    depth = curve[:, 2] ** 2 - dx * dx - dy * dy
    nearest = depth.argmax(axis=2)
    x, y, radius = np.moveaxis(curve[nearest], 2, 0)
    nx, ny = (canvas.x - x) / radius, (canvas.y - y) / radius
    across = (ny * heading[nearest, 0] - nx * heading[nearest, 1]) / pace[nearest]
    return Form(canvas, depth.max(axis=2) >= 0, _light(nx, ny), np.cumsum(pace)[nearest], across)


def layers(canvas: Canvas, mask: Mask, tones: str, onto: Mask | None = None) -> None:
    """Fills a glowing shape with one tone for each px inwards from its edge."""
    for tone in tones:
        canvas.paint(mask if onto is None else mask & onto, tone)
        mask = mask & ~rim(~mask)
