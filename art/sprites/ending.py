"""The last picture: the ship leaves Crete at dawn."""

import numpy as np

from art.sprites.canvas import Canvas, noise
from art.sprites.forms import tube
from art.sprites.landmarks import cypress, mountains
from art.sprites.parts import part
from art.sprites.scenery import blend, distance, edge, grain, meander, picture, skyline, stamp
from art.sprites.sheet import Sprite, still

_HORIZON, _SUN = 68, 203


def _sky(canvas: Canvas) -> None:
    level = canvas.y / 17 + np.clip(1 - distance(canvas, _SUN, _HORIZON, 1.8) / 150, 0, 1) * 2.2
    blend(canvas, canvas.y > 0, level, "lmnkuyz", 0.6)
    canvas.paint(canvas.oval(_SUN, _HORIZON - 2, 13), "z")
    canvas.paint(canvas.oval(_SUN, _HORIZON - 2, 11), "6")
    for x, y, width, tones in ((48, 19, 30, "nku"), (196, 17, 30, "ouz"), (220, 47, 16, "kyz")):
        cloud = canvas.oval(x, y, width, 2)
        for puff in range(5):
            centre = x + (puff - 2) * width * 0.3
            height = 5.5 - abs(puff - 2) * 1.5 + noise(puff, x) * 2
            cloud |= canvas.oval(centre, y - 1, width * 0.2, height)
        cloud = (cloud & (canvas.y < y + 1)) | canvas.oval(x + 8, y + 2, width * 0.5, 1.6)
        canvas.paint(cloud, tones[0])
        canvas.paint(edge(cloud, 2, 3), tones[1])
        canvas.paint(edge(cloud, 0, 1), tones[2])
    for x, y in ((176, 34), (187, 29), (72, 33)):
        canvas.put("scenes/gull", x, y)


def _crete(canvas: Canvas) -> None:
    peaks = ((0, 42), (12, 33), (20, 39), (27, 37), (46, 54), (54, 52), (84, 70), (239.9, 70))
    mountains(canvas, skyline(canvas, peaks), "ml", 76)
    cape = canvas.y > skyline(canvas, ((0, 57), (34, 58), (44, 63), (60, 69), (239.9, 69)))
    canvas.paint(cape, "&")
    canvas.paint(cape & (grain(canvas.x / 4 + canvas.y / 2, canvas.y) < 0.2), "l")
    canvas.paint(edge(cape, 1, -1) & (canvas.x > 33), "1")
    canvas.put("scenes/knossos", 21, 58)
    for x, height in ((3, 11), (38, 9), (42, 7)):
        stamp(canvas, cypress(height, "&&"), x, 61)


def _sea(canvas: Canvas) -> None:
    sea, depth = canvas.y > _HORIZON, np.maximum(canvas.y - _HORIZON, 0)
    row = grain(canvas.y, canvas.y * 0)
    ripples = grain(canvas.x / (4 + np.floor(depth) / 5) + row * 9, canvas.y, 2)
    blend(canvas, sea, depth / 14 + (ripples - 0.5) * 0.9, "nmLK", 0)
    canvas.paint(sea & (ripples > 0.94) & (depth > 12), "M")
    path = 1 - np.abs(canvas.x - _SUN) / (14 + depth * 0.6) - depth / 90
    for share, tone in ((-0.25, "k"), (0.1, "y"), (0.4, "z")):
        canvas.paint(
            sea & (path - ripples * 0.9 > share) & ((canvas.y % 2 < 1) | (depth < 4)), tone
        )


def _rigging(canvas: Canvas) -> None:
    """The sail is black: Theseus forgets to change it."""
    for rope in (((0, -78), (-50, -32)), ((0, -78), (53, -23))):
        canvas.paint(canvas.line(rope), "b")
    canvas.paint(canvas.box(-1, -80, 2, 72), "b")
    canvas.paint(canvas.box(0, -80, 1, 72), "d")
    share = (canvas.y + 72) / 38
    across = canvas.x - share * (1.25 - share) * 20
    sail = (np.abs(across) < 26) & (share > 0) & (canvas.y < -38 + (across / 13) ** 2)
    blend(canvas, sail, (across + 26) / 24, "%&1", 0.5)
    canvas.paint(sail & (np.abs(across % 13 - 6.5) < 0.5), "%")
    canvas.paint(sail & meander(canvas, 0, -69), "x")
    canvas.paint(edge(sail, 1, 0) | edge(sail, 0, 1), "x")
    canvas.put("scenes/owl", 7, -51)
    canvas.paint(canvas.box(-29, -73, 58, 2), "b")
    canvas.paint(canvas.box(-29, -73, 58, 1), "e")
    canvas.paint(canvas.polygon([(1, -81), (8, -81), (15, -78), (7, -77), (1, -78)]), "j")


def _crew() -> Canvas:
    canvas = Canvas(130, 50, (65, 42))
    youth, maiden = part("scenes/youth"), part("scenes/maiden")
    for x, figure in (
        (-35, youth.mirrored().swap("456", "TUV")),
        (-26, maiden.mirrored().swap("456bc", "xyzab")),
        (-17, youth.swap("bc", "xy")),
        (-7, maiden.swap("456bc", "mnowx")),
        (7, youth.swap("456bc", "LMN%a")),
    ):
        canvas.put(figure, x, -8)
    canvas.put("scenes/ariadne", 21, -10)
    canvas.put("scenes/captain", 35, -11)
    return canvas.outline()


def _hull() -> Canvas:
    canvas = Canvas(140, 56, (70, 46))
    stern = [(-40, -4, 5), (-51, -13, 3.5), (-55, -24, 2.3), (-51, -32, 1.8), (-45, -31, 1.2)]
    tube(canvas, stern).fill("abcd")
    tube(canvas, [(47, -4, 4), (51, -14, 2.6), (52, -22, 1.8), (56, -26, 1)]).fill("abcd")
    sheer = canvas.y + 10 + (canvas.x / 30) ** 2
    hull = (sheer > 0) & canvas.polygon([(-51, -15), (-38, 3), (52, 3), (52, -15)])
    blend(canvas, hull, 2.4 - sheer / 5.5 - (sheer % 3 < 1) * 0.7, "%abc", 0)
    canvas.paint(hull & (sheer < 4), "i")
    canvas.paint(hull & (sheer > 2) & (sheer < 3) & (canvas.x % 5 < 2), "k")
    canvas.paint(hull & (sheer < 1), "y")
    canvas.paint(hull & (sheer > 4) & (sheer < 5), "w")
    canvas.paint(canvas.polygon([(51, -4), (63, -2), (63, 0), (51, 3)]), "w")
    canvas.paint(canvas.line([(52, -4), (62, -2)]), "y")
    canvas.put("scenes/eye", 45, -6)
    canvas.outline()
    steering = canvas.line([(-39, -14), (-50, 1)]) | canvas.line([(-47, -3), (-51, 3)], 3)
    canvas.paint(steering, "d", crease=True)
    canvas.paint(edge(steering, -1, 0), "e")
    for x in range(-28, 34, 10):
        canvas.paint(canvas.box(x - 1, -5, 3, 2), "#")
        canvas.paint(canvas.line([(x, -4), (x - 9, 5)]), "e")
        canvas.paint(canvas.line([(x - 5, 2), (x - 8, 5)]), "d")
    return canvas


def _ending() -> Canvas:
    canvas = picture(240, 110)
    _sky(canvas)
    _crete(canvas)
    _sea(canvas)
    x, y = 122, 95
    ripples = grain(canvas.x / 5 + canvas.y * 0.4, canvas.y, 6)
    canvas.paint(canvas.oval(x - 4, y + 2, 56, 11) & (canvas.y > y) & (ripples < 0.7), "%")
    rigging = Canvas(120, 90, (60, 84))
    _rigging(rigging)
    for piece in (rigging, _crew(), _hull()):
        stamp(canvas, piece, x, y)
    swell = y + 1 + np.abs(canvas.x % 12 - 6) / 3
    foam = (np.abs(canvas.y - swell) < 1) & (np.abs(canvas.x - x - 10) < 56)
    wake = (np.abs(canvas.y - y - 1) < (x - 28 - canvas.x) / 9) & (ripples < (canvas.x - 24) / 110)
    canvas.paint(foam | wake, "M")
    canvas.paint((foam | wake) & (ripples < 0.3), "O")
    return canvas


def sprites() -> list[Sprite]:
    return [still("ending", _ending())]
