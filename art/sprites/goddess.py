"""The Snake Goddess: a Minoan priestess above, a serpent below."""

import numpy as np

from art.sprites.acting import Pose, beast_clips
from art.sprites.canvas import Canvas, Point, polar, rim, wave
from art.sprites.forms import Joint, layers, tube
from art.sprites.parts import part
from art.sprites.sheet import Sprite, once


def _coil(canvas: Canvas, joints: list[Joint]) -> None:
    body = tube(canvas, joints).fill("BCDE")
    diamond = np.abs(body.along % 8 - 4) / 3 + np.abs(body.across + 0.15) * 1.7
    body.mark(diamond < 1.15, "ABBC")
    body.mark(diamond < 0.6, "xyyz")


def _arm(canvas: Canvas, shoulder: Point, hand: Point, side: int) -> None:
    elbow = ((shoulder[0] + hand[0]) / 2 + side, (shoulder[1] + hand[1]) / 2 + 3)
    arm = tube(canvas, [(*shoulder, 2), (*elbow, 1.6), (*hand, 1.5)]).fill("stuu")
    arm.mark(canvas.oval(*hand, 4) & ~canvas.oval(*hand, 2.2), "xyyz")


def _draw(pose: Pose, spell: float = 0) -> Canvas:
    canvas = Canvas(128, 112, (64, 84))
    x, y = round(pose.lean * 7), round(-33 + pose.sink * 17 + pose.bob - spell * 2)
    sway = wave(pose.phase) * (3 if pose.walking else 1)
    tip: list[Joint] = [(-22 + sway, -17 + pose.sink * 12, 0.8), (-25, -9 + pose.sink * 4, 2)]
    _coil(canvas, [*tip, (-19, -2 - sway, 3.2), (-8, -5, 4), (7, -6, 4.6), (13, -2, 5)])
    _coil(
        canvas,
        [
            (13, -2, 5),
            (7 + sway, 3, 5.2),
            (-5 + sway, 2, 5.5),
            (-5, -5, 6.5),
            (x * 0.7, y + 19, 7.5),
        ],
    )
    canvas.put("snakes/goddess_skirt", x * 0.7, y + 10, crease=True)
    canvas.put("snakes/goddess_torso", x, y)
    nod = round(pose.lean + max(pose.sink, 0) * 2)
    canvas.put("snakes/goddess_head", x + nod, y + 1 + max(nod, 0))
    if pose.shut:
        canvas.paint(
            canvas.box(x + nod - 5, y - 8 + max(nod, 0), 10, 2) & canvas.where("6CDE5"), "t"
        )

    held = (x - 14, y + 1 + pose.sink * 8 - spell * 10)
    curl = wave(pose.phase + 0.2)
    pet: list[Joint] = [
        (held[0] + dx, held[1] + dy, radius)
        for dx, dy, radius in ((curl - 2, 9, 0.6), (1, 5, 1.1), (-1, 0, 1.3), (1, -4, 1.3))
    ]
    tube(canvas, [*pet, (held[0] - 1, held[1] - 7, 1.3)]).fill("CDDE")
    canvas.put(part("snakes/small_head").mirrored(), held[0] - 2, held[1] - 7 + curl * 0.6)
    _arm(canvas, (x - 6, y + 2), held, -1)

    turn, dx, dy = (
        float(np.interp(pose.arm, (-1, 0, 1), keys))
        for keys in ((-115, -90, 15), (15, 15, 14), (-10, 6, 8))
    )
    hand = (x + dx, y + dy - spell * 13)
    top = polar(turn, 13, hand)
    shaft = [polar(turn, -20, hand), top]
    canvas.paint(canvas.line(shaft, 2), "w", crease=True)
    canvas.paint(canvas.line([(px - 1, py - 1) for px, py in shaft]), "y")
    canvas.put("snakes/staff_head", *top, turn + 90)
    _arm(canvas, (x + 6, y + 2), hand, 1)
    canvas.outline()
    if spell:
        orb = polar(turn, 19, hand)
        rays = [polar(n * 22.5, spell * (4 if n % 2 else 8), orb) for n in range(16)]
        layers(canvas, canvas.polygon(rays), "UV6")
        ring = canvas.oval(0, 0, 14 + spell * 14, 7 + spell * 6)
        canvas.glow(ring & rim(~ring), "V", 230)
        canvas.glow(ring, "U", 70)
    return canvas


def sprites() -> list[Sprite]:
    clips = beast_clips(_draw, 40, pace=10, boss=True)
    rising = [_draw(Pose(sink=-0.1 * spell, phase=spell), spell) for spell in (0.2, 0.5, 0.8, 1)]
    falling = [_draw(Pose(sink=sink), spell) for sink, spell in ((-0.2, 1.3), (0.1, 0.6), (0.2, 0))]
    clips["wind_up_summon"] = once(rising, 8)
    clips["attack_summon"] = once([*falling, _draw(Pose(sink=0.1))], 10)
    return [Sprite("snake_goddess", clips, shadow=36)]
