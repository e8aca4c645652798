"""Chests, signs, gates, fires and stairs."""

from itertools import product

import numpy as np

from art.sprites.canvas import Canvas, noise, rim, wave
from art.sprites.forms import layers, tube
from art.sprites.parts import Part, part
from art.sprites.sheet import Clip, Sprite, once


def _chest(name: str, half: int) -> Sprite:
    def draw(lid: str, lift: int = 0, light: float = 0) -> Canvas:
        canvas = Canvas(64)
        canvas.put(f"props/{name}_box", 0, -4)
        if lift:
            canvas.paint(canvas.box(1 - half, -4 - lift, 2 * half - 2, lift), "z")
        canvas.put(f"props/{name}_{lid}", 0, -4 - lift)
        canvas.outline()
        if light:
            canvas.paint(canvas.box(2 - half, -7, 2 * half - 4, 3), "z" if light > 0.5 else "x")
            for ray in (-1, 0, 1):
                x, height = ray * half * 0.55, light * (21 - abs(ray) * 4)
                tip = (x * 1.7, -6 - height)
                canvas.paint(canvas.polygon([(x - 1.6, -6), tip, (x + 1.6, -6)]), "z")
            for index in range(4):
                x = (index - 1.5) * half * 0.55
                canvas.put("items/glint", x, -9 - (1.2 - light) * 14 - noise(index) * 7)
        return canvas

    shut = draw("lid")
    gleams = [draw("lid") for _ in range(4)]
    for beat, frame in enumerate(gleams):
        band = np.abs(frame.x + frame.y + 4 - (beat - 1.5) * half * 0.7) < 2
        frame.paint(band & frame.where("xyz"), "6")
    opening = [shut.scaled(1.12, 0.85, 4), draw("lid", 2)]
    opening += [draw("open", light=light) for light in (1, 0.8, 0.4, 0)]
    clips = {"idle": Clip([shut] * 8 + gleams, 8), "open": once(opening, 12)}
    return Sprite(name, clips, shadow=half * 2 + 2)


def _sign() -> Sprite:
    canvas = Canvas(40)
    canvas.put("props/sign", 0, 1)
    return Sprite("sign", {"idle": Clip([canvas.outline()])}, shadow=16)


def _gate(height: int, spikes: int = 6) -> Canvas:
    """A block as deep as its cell, so that gates in a column join into one wall."""
    block = Canvas(26, 36, (13, 28))
    block.put("props/gate", 0, 7 - height)
    block.put("props/socket", 0, -height)
    block.erase(block.y > 7)
    for y in (-3, 4) if height > 6 else ():
        block.put("props/barb", 7, y - height)
        block.put(part("props/barb").mirrored(), -7, y - height)
    for x, y in product((-3, 3), (-2, 4)) if spikes else ():
        block.put(Part(part("props/spike").codes[:spikes], (2, spikes)), x, y - height, crease=True)
    block.outline()
    return block if spikes else block.swap("yxw#", "dcb%")


def _fire(name: str, base: int, size: float, beat: int) -> Canvas:
    canvas = Canvas(56)
    canvas.put(f"props/{name}")
    canvas.outline()
    phase = beat / 6
    flame = np.zeros_like(canvas.opaque)
    for side, height in ((0, 3.6), (-0.55, 2.1), (0.55, 2.4)):
        x, top = side * size, size * (height + 0.45 * wave(phase + side))
        joints = [
            (x * 0.6, base - size * 0.5, size * (1 - abs(side) * 0.6)),
            (x + wave(phase + side) * 0.7, base - top * 0.55, size * (0.7 - abs(side) * 0.6)),
            (x - wave(phase + side + 0.2) * 1.3, base - top, 0.5),
        ]
        flame |= tube(canvas, joints).mask & (canvas.y < base)
    layers(canvas, flame | canvas.box(-1, base, 2, 3), "xyz6", onto=canvas.y < base)
    canvas.glow(rim(flame), "j", 150)
    canvas.paint(canvas.box(round(wave(phase) * 2), round(base - size * 3.2 - beat), 1, 1), "y")
    return canvas


def _exit() -> Sprite:
    canvas = Canvas(32)
    frame = canvas.box(-12, -12, 24, 24)
    canvas.paint(frame, "4")
    canvas.paint(frame & rim(~frame) & (canvas.y < 11), "5")
    canvas.paint(frame & ((np.floor(canvas.x) % 8 == 3) | (np.floor(canvas.y) % 8 == 3)), "3")
    canvas.paint(canvas.box(-9, -9, 18, 21), "#")
    for step, (tread, edge) in enumerate(zip("4321&%", "54321&", strict=True)):
        half, y = 8 - step // 2, 9 - step * 3 - min(step, 2)
        canvas.paint(canvas.box(-half, y, half * 2, 3 if step < 3 else 2), tread)
        canvas.paint(canvas.box(-half, y, half * 2, 1), edge)
    # Ariadne's thread leads on.
    canvas.paint(canvas.line([(3, 11), (4, 9), (2, 6), (2, 4), (0, 2)]), "j")
    canvas.paint(canvas.line([(0, 1), (0, -1), (1, -3)]), "i")
    for x in (-13, 9):
        for y in (-13, 8):
            canvas.put("props/post", x, y)
    return Sprite("exit", {"idle": Clip([canvas.outline()])})


def sprites() -> list[Sprite]:
    sinking = [*(_gate(height) for height in (13, 10, 6, 2, 0)), _gate(0, 3), _gate(0, 0)]
    torch = [_fire("torch", 0, 2.8, beat) for beat in range(6)]
    brazier = [_fire("brazier", -8, 3.8, beat) for beat in range(6)]
    return [
        _chest("chest", 8),
        _chest("boss_chest", 12),
        _sign(),
        Sprite("gate", {"idle": Clip([_gate(12)]), "open": once(sinking, 12)}, trim=False),
        Sprite("torch", {"idle": Clip(torch, 10)}),
        Sprite("brazier", {"idle": Clip(brazier, 10)}, shadow=14),
        _exit(),
    ]
