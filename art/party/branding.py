"""The logo, in balloon letters, and the launcher's card."""

from collections.abc import Iterator

from art.party import props
from art.party.animals import pose
from art.party.dice import cube
from art.party.pieces import portal, square
from art.sprites.canvas import Canvas, rim
from art.sprites.forms import tube
from art.sprites.scenery import blend, edge, grain, picture, shifted, stamp
from art.sprites.sheet import Clip, Sprite

# Each letter's advance and its strokes, as x and y in turn; capitals are 24 px high.
_BOWL = "0 0 9 0 14 6 9 13 0 13"
_LETTERS: dict[str, tuple[int, *tuple[str, ...]]] = {
    "D": (25, "0 0 0 24", "0 0 9 1 15 12 9 23 0 24"),
    "I": (10, "0 0 0 24"),
    "C": (23, "14 3 7 0 0 12 7 24 14 21"),
    "E": (22, "0 0 0 24", "0 0 13 0", "0 12 9 12", "0 24 13 24"),
    " ": (42,),
    "P": (20, "0 0 0 24", _BOWL),
    "A": (28, "0 24 9 0", "9 0 18 24", "4 17 14 17"),
    "R": (22, "0 0 0 24", _BOWL, "6 13 14 24"),
    "T": (25, "0 0 16 0", "8 0 8 24"),
    "Y": (24, "0 0 8 13", "16 0 8 13", "8 13 8 24"),
}
_RAMPS = ("ijk6", "xyz6", "CDE6", "LMN6", "mno6")


def _logo() -> Canvas:
    c = Canvas(272, 60, (136, 18))
    x = -116
    for index, letter in enumerate("DICE PARTY"):
        advance, *strokes = _LETTERS[letter]
        ramp, lift = _RAMPS[index % 5], (2, -2)[index % 2]
        shape = c.box(0, 0, 0, 0)
        for stroke in strokes:
            numbers = [int(number) for number in stroke.split()]
            points = zip(numbers[::2], numbers[1::2], strict=True)
            shape |= tube(c, [(x + a, lift + b, 3.9) for a, b in points]).mask
        c.paint(rim(shape), "#")
        c.paint(shape, ramp[1])
        c.paint(edge(shape, 0, 2) | edge(shape, 1, 0), ramp[0])
        c.paint(edge(shape, 0, -2), ramp[2])
        c.paint(edge(shape, 0, -2) & edge(shape, -2, 0) & ~edge(shape, 0, -1), ramp[3])
        x += advance
    stamp(c, cube(5, -24, 28, 12, 9), -20, 12)
    c.outline("6").outline("6")
    c.paint(shifted(c.opaque, 0, 3) & ~c.opaque, "K")
    return c.outline()


def _card(frame: int) -> Canvas:
    c = picture(112, 84)
    blend(c, c.x > 0, c.y / 20, "MNO", 0.5)
    for x, y, radius in ((14, 14, 7), (24, 12, 9), (34, 15, 6)):
        c.paint(c.oval(x, y, radius, radius * 0.6) & (c.y < 17), "6")
    c.paint(c.oval(92, 60, 50, 24), "C")
    stamp(c, props.castle("hijk"), 96, 52)
    hill = c.oval(36, 86, 100, 42)
    c.paint(hill, "D")
    c.paint(edge(hill, 0, -2) | hill & (grain(c.x / 2, c.y) < 0.04), "E")
    stamp(c, props.tree("BCDE", "j"), 7, 52)
    c.paint(abs(c.y - 76 + c.x / 10) < 7, "f")
    for x, slab in (
        (15, square("red")),
        (42, square("yellow")),
        (69, portal(frame)),
        (96, square("blue")),
    ):
        stamp(c, slab, x, 75 - x // 10)
    stamp(c, pose("frog", frame % 2), 15, 75)
    stamp(c, pose("fox", -1, -40, eyes="glad"), 42, 70 - (0, 5, 7, 5)[frame])
    stamp(c, pose("penguin", 1 - frame % 2), 96, 67)
    stamp(c, cube(5, -25, 30 + frame * 22.5, 10, 9), 52, 25 + (2, 0, -1, 0)[frame])
    return c


def _grove() -> Canvas:
    """Stands behind the podium, and repeats every 128 px."""
    c = Canvas(160, 48, (80, 40))
    trees = (props.pine(), props.tree("BCDE", "j"), props.tree("no66"), props.tree("ABCD"))
    for x, tree in zip((-50, -22, 14, 44), trees, strict=True):
        stamp(c, tree, x, -1)
        stamp(c, props.bush("BCDE", "z"), x + 14, 0)
    return c


def sprites() -> Iterator[Sprite]:
    yield Sprite("grove", {"idle": Clip([_grove()])})
    yield Sprite("logo", {"idle": Clip([_logo()])})
    yield Sprite("card", {"idle": Clip([_card(frame) for frame in range(4)], 5)}, trim=False)
