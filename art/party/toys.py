"""What moves in the mini games. The white ones are tinted in a player's colour."""

from collections.abc import Iterator

import numpy as np

from art.party.carnival import GOLD, GREEN, WHITE, WOOD, icon
from art.sprites.canvas import Canvas, polar
from art.sprites.forms import ball, tube
from art.sprites.scenery import edge
from art.sprites.sheet import Sprite, plain


def _tub(c: Canvas) -> None:
    ball(c, 0, 0, 12).fill("3456")
    c.paint(c.oval(0, 0, 12) & ~c.oval(0, -1, 11, 10.4), "2")
    c.paint(c.oval(0, -2, 8, 6.6), "1")
    c.paint(c.oval(-6, 6, 1.6) | c.oval(6, 6, 1.6), "6")


def _balloon(c: Canvas) -> None:
    c.paint(c.polygon([(0, 12), (3, 17), (-3, 17)]), "5")
    ball(c, 0, 0, 12.6, 14).fill("4556")


def _jar(c: Canvas) -> None:
    glass = (abs(c.x) / 10) ** 4 + (abs(c.y) / 11) ** 4 < 1
    c.paint(glass & ~((abs(c.x) / 9) ** 4 + (abs(c.y) / 10) ** 4 < 1) | c.box(-7, -5, 1, 8), "5")
    c.paint(c.box(-8, -14, 16, 4), "6", crease=True)


def _lantern(c: Canvas) -> None:
    c.paint(c.box(-2, -3, 5, 6), "z")
    c.paint(c.box(-2, -4, 5, 1) | c.box(-2, 3, 5, 1) | c.box(0, -6, 1, 2), "w")


def _beach_ball(c: Canvas) -> None:
    form, turn = ball(c, 0, 0, 8).fill(WHITE), np.arctan2(c.y + 1, c.x + 1).round(6) * 3 / np.pi
    for panel, tones in ((0, "hijk"), (2, "LMMN"), (4, GOLD)):
        form.mark(np.floor(turn) % 6 == panel, tones)
    c.paint(c.oval(-1, -1, 1.8), "6")


def _flower(c: Canvas) -> None:
    for turn in range(0, 360, 45):
        ball(c, *polar(turn + 22, 9.5), 4.4).fill(WHITE)
    c.paint(c.oval(0, 0, 8), "&")


def _raft(c: Canvas) -> None:
    for row in range(4):
        reach = 20 - 2 * (row in (0, 3))
        tube(c, [(-reach, row * 5.4 - 8, 3), (reach, row * 5.4 - 8, 3)]).fill("cdef")
    c.paint((c.box(-15, -12, 2, 24) | c.box(13, -12, 2, 24)) & c.opaque, "b")


def _duck(c: Canvas) -> None:
    tube(c, [(-7, -2, 1), (-3, 1, 3.4), (2, 1, 4)]).fill("xyzz")
    ball(c, 3, -5, 3.6).fill("xyzz")
    c.paint(c.box(6, -5, 3, 2), "x")
    c.paint(c.box(4, -7, 1, 2), "#")


def _barrel(c: Canvas) -> None:
    ball(c, 0, 0, 9).fill("1234")
    lid = ball(c, 0, 0, 7.4).fill("cdde")
    lid.mark(np.floor(c.x + 2) % 4 == 0, "bccd")
    c.paint(c.oval(3, -3, 1.5), "b")


def carrot(c: Canvas) -> None:
    for x in (-3, 0, 3):
        tube(c, [(0, -3, 0.9), (x, -8, 1)]).fill(GREEN)
    tube(c, [(0, -2, 2.6), (0, 7, 0.8)]).fill("wxxy")


def _beam(c: Canvas) -> None:
    beam = tube(c, [(x, 0, 3.6) for x in range(-80, 81, 20)]).fill(WHITE)
    beam.mark(np.floor((c.x + c.y) / 9) % 2 == 0, "hijk")
    ball(c, 0, 0, 15).fill(WOOD)
    c.paint(edge(c.oval(0, 0, 12), 0, 1) | edge(c.oval(0, 0, 12), 0, -1), "y")


def sprites() -> Iterator[Sprite]:
    for draw in (
        _tub,
        _balloon,
        _jar,
        _lantern,
        _beach_ball,
        _flower,
        _raft,
        _duck,
        _barrel,
        carrot,
    ):
        yield plain(draw.__name__.lstrip("_"), icon(draw, 56))
    yield plain("beam", icon(_beam, 176))
