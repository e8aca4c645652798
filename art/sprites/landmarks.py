"""The trees, ruins, mountains and palace of Crete. Each piece is anchored at its foot."""

import numpy as np

from art.sprites.canvas import Canvas, Field, noise
from art.sprites.forms import tube
from art.sprites.scenery import blend, edge, grain


def mountains(canvas: Canvas, ridge: Field, tones: str, foot: float) -> None:
    """Slopes that face left take the second of `tones`, which breaks up towards `foot`."""
    rough = ridge + grain(canvas.x / 2, canvas.y * 0) * 1.2
    width = ridge.shape[1]
    spur = canvas.x - (canvas.y - ridge) * 0.15 + np.abs(canvas.y % 8 - 4) * 0.7 - 1.4
    columns = np.floor(spur).astype(int)
    lit = ridge[0, (columns - 2) % width] > ridge[0, (columns + 2) % width]
    gullies = grain((canvas.x + canvas.y) % width / 2, canvas.y / 5)
    lit &= gullies < (foot - canvas.y) / 26
    canvas.paint(canvas.y > rough, tones[0])
    canvas.paint((canvas.y > rough) & lit, tones[1])


def cypress(height: int, tones: str) -> Canvas:
    canvas = Canvas(24, height + 4, (12, height + 2))
    share = np.clip(-canvas.y / height, 0, 1)
    half = np.interp(share, (0, 0.08, 0.25, 0.6, 0.9, 1), (0.2, 0.6, 1, 0.85, 0.3, 0.05))
    tufts = grain(np.sign(canvas.x), canvas.y / 2, height) * min(height / 30, 1.5)
    tree = (np.abs(canvas.x) < half * (height / 12 + 0.8) + tufts - 0.4) & (share < 1)
    canvas.paint(tree, tones[0])
    leaves = grain(canvas.x, (canvas.y + canvas.x % 2 * 2) / 3, height)
    lit = (leaves < -canvas.x / 6) | edge(tree, -1, 0)
    canvas.paint(tree & lit & (share > 0.15), tones[1])
    return canvas


def olive(seed: int) -> Canvas:
    canvas = Canvas(64, 52, (32, 48))
    lean = 1 if seed % 2 else -1
    for limb in (
        ((0, 0, 5), (2, -7, 2.8), (-2, -14, 2.6), (-9, -21, 1.5), (-15, -26, 1)),
        ((2, -7, 2), (5, -15, 1.8), (12, -20, 1.3), (16, -26, 1)),
        ((-2, -14, 1.5), (1, -23, 1.2), (0, -31, 1)),
    ):
        canvas.paint(tube(canvas, [(x * lean, y, r) for x, y, r in limb]).mask, "%")
    canvas.paint(edge(canvas.opaque, -1, 0), "&")
    leaves = grain(canvas.x / 2, canvas.y, seed)
    crowns = ((0, -37, 10), (-11, -33, 9), (12, -32, 9), (-19, -25, 8), (19, -24, 7), (2, -29, 7))
    for index, (x, y, radius) in enumerate(crowns):
        dx, dy = (canvas.x - x * lean) / radius, (canvas.y - y - noise(index, seed) * 3) / radius
        crown = dx * dx + dy * dy * 3 < 0.65 + leaves * 0.6
        canvas.paint(crown, "%")
        canvas.paint(crown & (dx * 0.4 + dy * 1.7 + leaves * 0.7 < -0.05), "S")
    return canvas


def column(height: int, whole: bool) -> Canvas:
    canvas = Canvas(28, height + 12, (14, height + 8))
    top = -height + (0 if whole else np.abs(canvas.x + 2) * 0.8 + canvas.x % 3)
    shaft = (np.abs(canvas.x) < 5) & (canvas.y > top)
    canvas.paint(shaft, "%")
    canvas.paint(shaft & (canvas.x % 2 > 1) & (canvas.x < 3), "&")
    canvas.paint(shaft & (canvas.x % 2 > 1) & (canvas.x < -2), "1")
    canvas.paint(shaft & (canvas.y % 12 < 1), "%")
    slabs = [(7, -6, 6), *([(6, -height - 2, 2), (8, -height - 5, 3)] if whole else [])]
    for half, y, thick in slabs:
        canvas.paint(canvas.box(-half, y, half * 2, thick), "%")
        canvas.paint(canvas.box(-half, y, half, 1), "&")
    canvas.paint(edge(canvas.opaque, -1, 0) | edge(canvas.opaque, 0, -1), "1")
    canvas.paint(edge(canvas.opaque, 0, -1) & (canvas.x < 1), "2")
    return canvas


def palace() -> Canvas:
    """Knossos by night: terraces of red columns, lit from within and crowned with horns."""
    canvas = Canvas(96, 48, (48, 44))
    halls = (
        (-12, -35, 22, True), (12, -27, 18, False), (-30, -24, 20, False), (-14, -23, 28, True),
        (-41, -13, 26, True), (16, -15, 25, True), (-15, -11, 31, False),
    )  # fmt: skip
    for left, top, width, porch in halls:
        wall = canvas.box(left, top, width, -top)
        canvas.paint(wall, "2", crease=True)
        canvas.paint(edge(wall, 3, 0), "1")
        canvas.paint(edge(wall, -1, 0), "3")
        along = canvas.x - left
        if porch:
            inside = canvas.box(left + 2, top + 3, width - 5, 7)
            blend(canvas, inside, (canvas.y - top - 3) / 3.4, "wxy", 0)
            pillars = (along % 5 < 2) | ((along % 5 < 3) & (canvas.y < top + 4))
            canvas.paint(inside & pillars, "h")
        else:
            windows = canvas.box(left + 3, top + 4, width - 7, 3) & (along % 6 > 4)
            canvas.paint(windows, "%")
            canvas.paint(windows & (along % 12 < 6), "y")
        canvas.paint(canvas.box(left - 1, top, width + 2, 1), "4")
        canvas.paint(canvas.box(left - 1, top + 1, width + 2, 1), "i")
        for x in range(left, left + width - 2, 6):
            canvas.paint(canvas.box(x, top - 2, 3, 2) & ~canvas.box(x + 1, top - 2, 1, 1), "3")
    canvas.paint(canvas.box(-3, -7, 6, 7), "h")
    canvas.paint(canvas.box(-2, -6, 4, 6), "y")
    return canvas
