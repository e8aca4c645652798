"""What lies behind a battle or the shop, and the launcher's card.

A backdrop tiles from left to right. Characters stand 12 px above its bottom.
"""

from collections.abc import Iterator

import numpy as np

from art.calcula.folk import wizard
from art.calcula.monsters import dragon
from art.calcula.overworld import LOOKS, Look
from art.calcula.pen import drawn
from art.sprites.canvas import Canvas, noise
from art.sprites.forms import ball
from art.sprites.scenery import blend, edge, grain, picture, shifted, skyline, stamp
from art.sprites.sheet import Clip, Sprite, still

WIDTH, HEIGHT, HORIZON = 320, 170, 138


def sky(canvas: Canvas, tones: str, cloud: str) -> None:
    blend(canvas, canvas.x > 0, (canvas.y - 30) / 95 * (len(tones) - 1), tones, 0.6)
    for index in range(5) if cloud else ():
        x, y = 26 + index * 66, 50 + 34 * noise(index, 5)
        puffs = canvas.oval(x, y, 11, 8) | canvas.oval(x - 12, y + 3, 10, 5)
        puffs = (puffs | canvas.oval(x + 13, y + 3, 11, 5)) & (canvas.y < y + 6)
        canvas.paint(puffs, cloud[0])
        canvas.paint(puffs & shifted(puffs, -1, -2), cloud[1])


def peak(canvas: Canvas, x: int, top: int, slope: float, tones: str, snow: str = "") -> None:
    mask = (canvas.y > top + np.abs(canvas.x - x) * slope) & (canvas.y < HORIZON)
    ridge = x + (canvas.y - top) * 0.25 + (np.abs(canvas.y % 10 - 5) if snow else 0)
    for part, colours in ((mask, tones), (mask & (canvas.y < top + 13 + canvas.x % 7), snow)):
        if colours:
            canvas.paint(part, colours[1])
            canvas.paint(part & (canvas.x > ridge), colours[0])


def _landscape(look: Look) -> Canvas:
    canvas = picture(WIDTH, HEIGHT)
    if look.name == "meadow":
        sky(canvas, "MNO", "O6")
        for x, top in ((60, 88), (150, 96), (250, 82)):
            peak(canvas, x, top, 0.75, "34", "56")
        hills = "UV"
    elif look.name == "desert":
        sky(canvas, "mnkyz", "ku")
        canvas.paint(canvas.oval(205, 98, 17), "6")
        for x, top in ((56, 86), (104, 102), (268, 92)):
            peak(canvas, x, top, 0.95, "wx")
        hills = "de"
    else:
        sky(canvas, "%KlLm", "")
        canvas.paint((grain(canvas.x, canvas.y, 3) < 0.005) & (canvas.y < 105), "O")
        veil = np.abs(canvas.y - 66 - 9 * np.sin(canvas.x * np.pi / 80)).round(4)
        canvas.paint((veil < 7) & (np.floor(canvas.x) % 2 == 0), "T")
        canvas.paint((veil < 2.5) & (np.floor(canvas.x) % 2 == 0), "U")
        canvas.paint(canvas.oval(120, 56, 9) & ~canvas.oval(124, 53, 8), "z")
        for x, top in ((48, 78), (130, 92), (200, 84), (272, 74)):
            peak(canvas, x, top, 1.15, "12", "4O")
        hills = "34"
    return with_ground(canvas, look, hills)


def with_ground(canvas: Canvas, look: Look, hills: str) -> Canvas:
    swell = 7 * np.sin(canvas.x * np.pi / 80) + 3 * np.sin(canvas.x * np.pi / 32 + 1)
    land = canvas.y > 122 + swell.round(4) * 0.6
    canvas.paint(land, hills[0])
    canvas.paint(edge(land, 0, -1) & (canvas.y > 2), hills[1])
    field = canvas.y > skyline(canvas, ((0, HORIZON), (90, HORIZON - 3), (210, HORIZON + 1)))
    blend(canvas, field, (canvas.y - HORIZON) / 12, look.ground[:0:-1])
    canvas.paint(field & (grain(canvas.x / 3, canvas.y, 2) < 0.03), look.ground[0])
    trail = np.abs(canvas.y - 158) < 7 + 2 * grain(canvas.x / 3, canvas.y, 6)
    canvas.paint(trail, look.road[1])
    canvas.paint(trail & (grain(canvas.x / 3, canvas.y, 8) < 0.07), look.road[0])
    canvas.paint(edge(trail, 0, -1), look.road[0])
    for index, x in enumerate((4, 22, 100, 117, 150, 186, 207, 296)):
        tree = drawn(look.trees[index % 2], 0.52 if index in (0, 7) else 0.26 + index % 3 * 0.04)
        stamp(canvas, tree, x, HORIZON + 2 + index % 3, wrap=True)
    return canvas


def _shop() -> Canvas:
    canvas = picture(WIDTH, HEIGHT)
    canvas.paint(canvas.x > 0, "b")
    canvas.paint(grain(canvas.x, canvas.y / 7, 1) < 0.07, "a")
    canvas.paint(canvas.x % 16 < 1, "a")
    floor = canvas.y > 142
    canvas.paint(floor, "c")
    canvas.paint(floor & ((canvas.y % 7 < 1) | ((canvas.x + canvas.y // 7 * 13) % 40 < 1)), "b")
    ramps = ("hijk", "KLMN", "BCDE", "wxyz", "lmno")
    for row, y in enumerate((82, 106, 130)):
        for index in range(20):
            x, ramp = 8 + index * 16, ramps[int(noise(index, row) * 5)]
            if noise(index, row + 7) < 0.55:
                canvas.paint(canvas.box(x - 1, y - 12, 3, 5), "4")
                canvas.paint(canvas.box(x - 1, y - 14, 3, 2), "e")
                ball(canvas, x + 0.5, y - 4, 4.5).fill(ramp)
                continue
            for book in range(3):
                tall = 10 + (index + book * 2) % 5
                canvas.paint(canvas.box(x - 6 + book * 4, y - tall, 3, tall), ramp[book % 2 + 1])
                canvas.paint(canvas.box(x - 6 + book * 4, y - tall + 2, 3, 1), "y")
        for lower, tone in enumerate("edca"):
            canvas.paint(canvas.box(0, y + lower, WIDTH, 1), tone)
    awning = canvas.y < 56 + np.sqrt((64 - (canvas.x % 16 - 8) ** 2).clip(0)).round(4) * 0.7
    canvas.paint(shifted(awning, 0, 3) & (canvas.y > 3), "a")
    canvas.paint(awning, "f")
    canvas.paint(awning & (canvas.x % 32 < 16), "j")
    return canvas


def _card(phase: float) -> Canvas:
    canvas = picture(112, 84)
    stamp(canvas, _landscape(LOOKS[0]), -104, -82)
    beast = drawn(dragon, 0.66, phase)
    beast.codes, beast.alpha = beast.codes[:, ::-1], beast.alpha[:, ::-1]
    stamp(canvas, beast, 86, 79)
    stamp(canvas, drawn(wizard, 0.62, phase), 21, 79)
    signs = picture(112, 84)
    for index, (x, y) in enumerate(((44, 34), (52, 20), (36, 13))):
        y += round(phase * 4 + index) % 2
        if index == 1:
            signs.paint(signs.line([(x - 3, y - 3), (x + 3, y + 3)], 2), "k")
            signs.paint(signs.line([(x + 3, y - 3), (x - 3, y + 3)], 2), "k")
            continue
        signs.paint(signs.box(x - 4, y - 1, 8, 2), "z")
        upright = signs.box(x - 1, y - 4, 2, 8)
        signs.paint(upright & (np.abs(signs.y - y) > 2) if index else upright, "z")
    stamp(canvas, signs.outline(), 0, 0)
    return canvas


def sprites() -> Iterator[Sprite]:
    for look in LOOKS:
        yield still(f"{look.name}_backdrop", _landscape(look))
    yield still("shop_backdrop", _shop())
    yield Sprite("card", {"idle": Clip([_card(step / 4) for step in range(4)], 4)}, trim=False)
