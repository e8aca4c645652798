"""Draws a character at any size, so that one drawing gives its portrait and its map sprite.

The unit is a px of the portrait. Characters face right and stand on (0, 0).
"""

from collections.abc import Callable, Iterator

import numpy as np

from art.sprites.canvas import Canvas, Mask, Point, wave
from art.sprites.forms import Form, Joint, ball, spine, tube
from art.sprites.scenery import edge, grain, shifted
from art.sprites.sheet import Clip, Sprite, once

SKIN, BROWN, TAN, GOLD = "stuu", "bcde", "deff", "wxyz"
RED, GREEN, LIME, TEAL = "hijk", "ABCD", "BCDE", "STUV"
BLUE, VIOLET, WHITE, STEEL = "KLMN", "lmno", "4566", "2345"


class Pen:
    """`sway` runs from -1 to 1 as the character breathes; `fierce` is its attacking pose."""

    def __init__(self, scale: float, phase: float = 0, *, fierce: bool = False) -> None:
        side = round(140 * scale) + 6
        self.canvas = Canvas(side, side, (side // 2, side - round(8 * scale) - 4))
        self.scale, self.fierce = scale, fierce
        self.sway = wave(phase)
        self.fine = scale > 0.5
        self._lift = 0.0

    def breathe(self) -> None:
        """All that is drawn from now on rises and falls by a whole px."""
        self._lift = (self.sway > 0.5) / self.scale

    def _at(self, x: float, y: float) -> Point:
        return x * self.scale, (y + self._lift) * self.scale

    def _size(self, radius: float) -> float:
        return max(0.72, radius * self.scale)

    def oval(self, x: float, y: float, rx: float, ry: float = 0) -> Mask:
        return self.canvas.oval(*self._at(x, y), self._size(rx), self._size(ry or rx))

    def area(self, *points: Point) -> Mask:
        return self.canvas.polygon([self._at(*point) for point in points])

    def ball(self, ramp: str, x: float, y: float, rx: float, ry: float = 0) -> Form:
        form = ball(self.canvas, *self._at(x, y), self._size(rx), self._size(ry or rx))
        return form.fill(ramp, crease=self.fine)

    def limb(self, ramp: str, *joints: Joint) -> Form:
        scaled = [(*self._at(x, y), self._size(radius)) for x, y, radius in joints]
        # A tube is a string of ten beads between joints, which part on a long, thin limb.
        if len(scaled) == 2 or min(radius for _, _, radius in scaled) < 2.2:
            scaled = [
                (x, y, radius)
                for x, y, radius in spine(scaled, 8 if len(scaled) == 2 else 3).tolist()
            ]
        return self._tube(scaled).fill(ramp, crease=self.fine)

    def _tube(self, joints: list[Joint]) -> Form:
        """Worked out on a canvas of its own size, which is many times quicker."""
        curve, (height, width) = spine(joints), self.canvas.codes.shape
        middle = np.array(self.canvas.anchor)
        low = np.floor((curve[:, :2] - curve[:, 2:]).min(axis=0)) + middle
        high = np.ceil((curve[:, :2] + curve[:, 2:]).max(axis=0)) + middle
        (left, top), (right, bottom) = np.clip([low, high], 0, (width, height)).astype(int).tolist()
        small = Canvas(right - left, bottom - top, (middle[0] - left, middle[1] - top))
        form, margins = tube(small, joints), ((top, height - bottom), (left, width - right))
        fields = (np.pad(each, margins) for each in (form.light, form.along, form.across))
        return Form(self.canvas, np.pad(form.mask, margins), *fields)

    def plate(self, ramp: str, *points: Point) -> Mask:
        """A flat shape, lit along its top left and shaded along its bottom right."""
        mask, depth = self.area(*points), 3 if self.fine else 1
        self.canvas.paint(mask, ramp[2], crease=self.fine)
        self.canvas.paint(mask & ~shifted(mask, -depth, -depth // 2), ramp[1])
        self.canvas.paint(edge(mask, 0, -1) & shifted(mask, -1, -1), ramp[3])
        return mask

    def stroke(self, colour: str, *points: Point) -> None:
        """A fine line, which only the portrait has."""
        if self.fine:
            self.canvas.paint(self.canvas.line([self._at(*point) for point in points]), colour)

    def spot(self, colour: str, x: float, y: float, rx: float, ry: float = 0) -> None:
        if self.fine:
            self.canvas.paint(self.oval(x, y, rx, ry), colour)

    def speckle(self, form: Form, ramp: str, share: float = 0.16) -> None:
        """Short dashes in other tones, for scales, fur and bark."""
        if self.fine:
            x, y = self.canvas.x + 200, self.canvas.y + 200 - self._lift * self.scale
            form.mark((grain(x / 2, y / 2) < share) & (np.floor(y) % 2 == 0), ramp)

    def eye(self, x: float, y: float, size: float, white: str = "6", brow: float = 0) -> None:
        """A positive `brow` slopes down to the right."""
        if not self.fine:
            left, top = (round(value) for value in self._at(x, y))
            self.canvas.paint(self.canvas.box(left, top - 1, 1, 2), "#" if white == "6" else white)
            return
        self.spot("%", x, y, size + 0.9, size * 1.2 + 0.9)
        self.spot(white, x, y, size, size * 1.2)
        self.spot("#", x + size * 0.3, y + 0.2, size * 0.6, size * 0.85)
        self.stroke("6", (x, y - size * 0.5), (x, y - size * 0.5))
        if brow:
            ridge = y - size * 1.2 - (0 if self.fierce else 1)
            for lower in (0, -1):
                self.stroke(
                    "%", (x - size - 1, ridge - brow + lower), (x + size, ridge + brow + lower)
                )

    def grin(self, x: float, y: float, width: float, *, fangs: bool = False) -> None:
        depth = width * (0.9 if self.fierce else 0.55)
        mouth = self.oval(x, y, width, depth) & (self.canvas.y > self._at(x, y)[1])
        self.canvas.paint(mouth, "h")
        if self.fine:
            self.canvas.paint(mouth & self.oval(x, y + depth, width * 0.55, depth * 0.4), "k")
            self.canvas.paint(edge(mouth, 0, -1), "%" if fangs else "6")
            for tip in (x - width * 0.55, x + width * 0.55) if fangs else ():
                self.canvas.paint(self.area((tip - 1.6, y), (tip + 1.6, y), (tip, y + 4)), "6")


Drawing = Callable[[Pen], None]


def drawn(draw: Drawing, scale: float, phase: float = 0, *, fierce: bool = False) -> Canvas:
    pen = Pen(scale, phase, fierce=fierce)
    draw(pen)
    return pen.canvas.outline()


def character(name: str, draw: Drawing, map_scale: float = 0.3) -> Iterator[Sprite]:
    small = [drawn(draw, map_scale, step / 4) for step in range(4)]
    yield Sprite(name, {"idle": Clip(small, 4)}, shadow=14)
    yield portrait(f"{name}_portrait", draw)


def portrait(name: str, draw: Drawing, frames: int = 6) -> Sprite:
    idle = [drawn(draw, 1, step / frames) for step in range(frames)]
    flash = idle[0].flashed()
    clips = {
        "idle": Clip(idle, frames),
        "attack": once([drawn(draw, 1, 0.75, fierce=True)], 1),
        "hurt": once([flash, idle[0], flash, idle[0]], 12),
        "death": once([flash.crumbled(0.1 + step / 6) for step in range(6)], 9),
    }
    return Sprite(name, clips)
