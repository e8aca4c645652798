"""The heroes and the rival: one puppet, posed in three directions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from art.sprites.canvas import Canvas, Point, polar, rim
from art.sprites.parts import part
from art.sprites.sheet import Clip, Sprite, once


@dataclass(frozen=True)
class Pose:
    """The hands move with `body`; the feet do not. `sword` is a multiple of 45 degrees."""

    hand: Point
    sword: int
    free_hand: Point
    body: Point = (0, 0)
    feet: tuple[Point, Point] = ((-2, 2), (2, 2))
    nod: Point = (0, 0)
    sway: int = 0
    cloak: str = ""
    sword_behind: bool = False
    spell: float = 0
    wince: bool = False


_REST = {
    "down": Pose((-6, -4), 225, (5, -4)),
    "side": Pose((1, -4), 0, (4, -5)),
    "up": Pose((6, -5), 315, (-5, -4), sword_behind=True),
}
_WEAPONS = {"atalanta": "knife", "heracles": "club", "medea": "torch"}
_CLOAKS = {
    "theseus": "hijk",
    "rival": "KLMN",
    "atalanta": "BCDE",
    "heracles": "bwxy",
    "medea": "lmno",
}
_TUNICS = {"atalanta": "def", "heracles": "stu", "medea": "lmn"}
_HAIR = {"rival": "wxyz", "atalanta": "wwxy", "heracles": "wxyy", "medea": "%&&2"}
_SHOULDERS = {"down": (-4, 4), "side": (-1, 2), "up": (4, -4)}
_WIDE = ((-4, 2), (4, 2))
_ATTACK = {
    "down": [
        Pose((-7, -10), 225, (5, -6), (-1, 0), _WIDE, (0, 1), 1),
        Pose((-4, -3), 135, (6, -7), (0, 1), ((-3, 4), (3, 1)), (0, 1), 2),
        Pose((1, -2), 90, (6, -8), (0, 2), ((-3, 4), (3, 1)), (0, 1), 0),
        Pose((5, -4), 45, (6, -8), (1, 2), ((-3, 4), (3, 1)), (0, 1), -2),
        Pose((-3, -3), 135, (5, -5), (0, 1), ((-2, 3), (2, 2)), (0, 0), -1),
    ],
    "side": [
        Pose((-5, -11), 225, (5, -6), (-1, 1), _WIDE, (0, 0), 1, sword_behind=True),
        Pose((6, -9), 315, (-3, -5), (1, 0), _WIDE, (1, 0), cloak="run2"),
        Pose((7, -6), 0, (-5, -6), (3, 1), ((-3, 2), (6, 2)), (1, 0), cloak="run0"),
        Pose((5, -4), 45, (-5, -7), (3, 2), ((-3, 2), (6, 2)), (1, 1), cloak="run1"),
        Pose((3, -4), 0, (3, -5), (1, 1), _WIDE, (0, 0), -2),
    ],
    "up": [
        Pose((7, -5), 45, (-5, -6), (1, 1), _WIDE, (0, 1), -1),
        Pose((7, -12), 315, (-6, -5), (0, -1), ((-3, 2), (3, 0)), (0, 0), -2, sword_behind=True),
        Pose((2, -17), 270, (-6, -4), (0, -2), ((-3, 2), (3, 0)), (0, 0), 0, sword_behind=True),
        Pose((-6, -13), 225, (-6, -4), (-1, -1), ((-3, 2), (3, 0)), (0, 0), 3, sword_behind=True),
        Pose((6, -8), 315, (-5, -4), (0, 0), _WIDE, (0, 0), 1, sword_behind=True),
    ],
}
# Where the free hand gathers a spell, where it lets go, and which way the body leans.
_CAST = {
    "down": ((7, -9), (3, -3), (0, 1)),
    "side": ((4, -7), (9, -7), (2, 0)),
    "up": ((-7, -6), (-7, -15), (0, -1)),
}
_STRIDE = [(4, 2), (1, 2), (-3, 2), (-5, 0), (-1, -1), (4, 0)]
_STEP = [3, 3, 1, -1, -1, 1]
_BOUNCE = [0, 1, -1, 0, 1, -1]
_SWING = [-1, -1, 0, 1, 1, 0]


def _limb(canvas: Canvas, start: Point, end: Point, tones: str, crease: bool = False) -> None:
    mask = canvas.line([start, end], 2)
    canvas.paint(mask, tones[0], crease=crease)
    canvas.paint(mask & canvas.line([(x - 1, y - 1) for x, y in (start, end)], 2), tones[1])


def _sword_arm(canvas: Canvas, name: str, facing: str, pose: Pose) -> None:
    x, y = pose.body
    hand = (x + pose.hand[0], y + pose.hand[1])
    _limb(canvas, (x + _SHOULDERS[facing][0], y - 7), hand, "tu", crease=True)
    weapon = _WEAPONS.get(name, "sword")
    if pose.sword % 90:
        canvas.put(f"hero/{weapon}_slant", *hand, pose.sword + 45, crease=True)
    else:
        canvas.put(f"hero/{weapon}", *hand, pose.sword, crease=True)
    canvas.put("hero/hand", *hand)


def _bow(canvas: Canvas, hand: Point, turn: int) -> None:
    back = polar(turn, -5, hand)
    arc = [polar(turn + bend, 6.5, back) for bend in range(-75, 76, 25)]
    canvas.paint(canvas.line([arc[0], arc[-1]]), "5")
    canvas.paint(canvas.line(arc), "e")


def _draw(name: str, facing: str, pose: Pose) -> Canvas:
    canvas = Canvas(72)
    x, y = pose.body
    cloak = part(f"hero/cloak_{pose.cloak or facing}").swayed(pose.sway)
    shoulder = (x + _SHOULDERS[facing][1], y - 7)
    free_hand = (x + pose.free_hand[0], y + pose.free_hand[1])
    if facing != "up":
        canvas.put(cloak, x, y - 9)
    if pose.sword_behind:
        _sword_arm(canvas, name, facing, pose)
    if facing != "down":
        _limb(canvas, shoulder, free_hand, "tt")
    for hip, foot in zip((-1, 1) if facing == "side" else (-2, 2), pose.feet, strict=True):
        _limb(canvas, (x + hip, y - 3), (foot[0], foot[1] - 2), "tu")
        canvas.put("hero/foot_side" if facing == "side" else "hero/foot_down", *foot)
    canvas.put(part(f"hero/torso_{facing}").swap("456", _TUNICS.get(name, "456")), x, y - 9)
    if facing == "up":
        canvas.put(cloak, x, y - 10)
    head = part(f"hero/{name}_{facing}")
    if pose.wince:
        head = head.swap("#K", "t%")
    canvas.put(head, x + pose.nod[0], y - 9 + pose.nod[1])
    if facing == "down":
        _limb(canvas, shoulder, free_hand, "tu", crease=True)
    if not pose.sword_behind:
        _sword_arm(canvas, name, facing, pose)
    if pose.spell and name == "atalanta":
        _bow(canvas, free_hand, {"side": 0, "down": 90, "up": 270}[facing])
    canvas.outline()
    if pose.spell and name not in ("atalanta", "heracles"):
        orb = canvas.oval(*free_hand, pose.spell)
        canvas.paint(orb, "O")
        canvas.paint(canvas.oval(*free_hand, pose.spell - 0.9), "6")
        canvas.glow(rim(orb), "N", 130)
    return canvas


def _idle(facing: str) -> list[Pose]:
    beats = [(0, 0, 0), (0, 0, -1), (1, -1, -1), (1, 0, 0), (1, 0, 1), (0, 1, 0)]
    return [
        replace(_REST[facing], body=(0, dip), nod=(0, max(nod, 0)), sway=sway)
        for dip, nod, sway in beats
    ]


def _move(facing: str) -> Iterator[Pose]:
    rest = _REST[facing]
    for beat, (bounce, swing) in enumerate(zip(_BOUNCE, _SWING, strict=True)):
        if facing == "side":
            feet = (_STRIDE[beat - 3], _STRIDE[beat])
            hand, free_hand = (1 + 2 * swing, -5), (1 - 4 * swing, -5)
            yield Pose(hand, 0, free_hand, (1, bounce), feet, (1, 0), cloak=f"run{beat % 3}")
        else:
            yield replace(
                rest,
                body=(0, bounce),
                feet=((-2, _STEP[beat]), (2, _STEP[beat - 3])),
                hand=(rest.hand[0], -5 + swing),
                free_hand=(rest.free_hand[0], -5 - swing),
                sway=_SWING[beat - 1] * (2 if facing == "up" else 1),
            )


def _cast(facing: str) -> list[Pose]:
    gather, release, (x, y) = _CAST[facing]
    rest = replace(_REST[facing], feet=((-3, 2), (3, 2)))
    if facing == "side":
        rest = replace(rest, hand=(-3, -4), sword=180)
    return [
        replace(rest, free_hand=gather, body=(-x // 2, 1), spell=2, sway=1),
        replace(rest, free_hand=release, body=(x, y), spell=3.6, sway=-3),
        replace(rest, free_hand=release, body=(x, y), spell=2.8, sway=-2),
        replace(rest, free_hand=gather, sway=-1),
    ]


def _fallen(name: str, lift: int) -> Canvas:
    canvas = Canvas(72)
    body = part("hero/fallen")
    canvas.put(body.swap("bcde", _HAIR.get(name, "bcde")), 2, 3 - lift)
    canvas.put(f"hero/{_WEAPONS.get(name, 'sword')}", 2, 6)
    return canvas.outline()


def _hero(name: str, cloak: str) -> Sprite:
    def clip(facing: str, poses: list[Pose]) -> list[Canvas]:
        return [_draw(name, facing, pose).swap("hijk", cloak) for pose in poses]

    clips = {"idle": Clip(clip("down", _idle("down")), 6)}
    for facing in _REST:
        clips[f"idle_{facing}"] = Clip(clip(facing, _idle(facing)), 6)
        clips[f"move_{facing}"] = Clip(clip(facing, list(_move(facing))), 13)
        clips[f"attack_{facing}"] = once(clip(facing, _ATTACK[facing]), 18)
        clips[f"cast_{facing}"] = once(clip(facing, _cast(facing)), 16)
    struck = Pose((4, -7), 315, (6, -9), (-2, -1), ((-2, 2), (3, 0)), (-1, 0), 2, wince=True)
    reeling = replace(struck, body=(-2, 1), hand=(3, -5), free_hand=(5, -6), feet=_WIDE)
    kneeling = Pose((5, -6), 90, (3, -3), (0, 3), ((-5, 2), (2, 2)), (1, 1), -1, wince=True)
    sinking = replace(kneeling, body=(1, 4), nod=(3, 2), hand=(6, -4), sword=0, sway=-3)
    hit, reel, kneel, sink = clip("side", [struck, reeling, kneeling, sinking])
    fallen = [_fallen(name, lift).swap("hijk", cloak) for lift in (0, 1, 0)]
    clips["hurt"] = once([hit.flashed(), hit, reel], 14)
    clips["death"] = once([hit.flashed(), reel, kneel, kneel, sink, *fallen], 9)
    return Sprite(name, clips, shadow=12)


def sprites() -> list[Sprite]:
    return [_hero(name, cloak) for name, cloak in _CLOAKS.items()]
