"""Power-ups and icons. A rare power-up has a medal and a star, so colour is not its only sign."""

import numpy as np

from art.sprites.canvas import Canvas, rim
from art.sprites.parts import part
from art.sprites.sheet import Clip, Sprite, still

_POWER_UPS = ("wings", "health_canister", "mana_canister", "sword_cutler", "ranged_eye")
_ICONS = {16: "fireball lightning freeze sword", 10: "heart mana skull clock chest"}
_BEATS = 8


def _power_up(name: str, rare: bool, beat: int) -> Canvas:
    canvas = Canvas(22 if rare else 16)
    if name == "wings":
        canvas.put("items/wing")
        canvas.put(part("items/wing").mirrored().swap("3456", "2345"))
        canvas.erase(canvas.box(-1, -8, 2, 9))
    else:
        canvas.put(f"items/{name}")
    shine = np.abs(canvas.x + canvas.y + 12 - beat * 6) < 2
    canvas.paint(shine & canvas.where("2345"), "6")
    if not rare:
        return canvas.outline()
    canvas = canvas.swap("23456", "wwxyz").outline()
    medal = Canvas(22)
    disc = medal.oval(0, 0, 10)
    medal.paint(disc, "m")
    medal.paint(medal.oval(1, 1, 8.5) & disc, "l")
    medal.paint(disc & rim(~disc), "x")
    medal.paint(disc & rim(~disc) & (medal.x + medal.y < 4), "z")
    medal.outline().paint(canvas.opaque, canvas.codes)
    star = Canvas(22)
    star.put("items/star" if beat % 4 < 3 else "items/glint", -7, -7)
    medal.paint(star.outline().opaque, star.codes)
    return medal


def _icon(name: str, size: int) -> Sprite:
    canvas = Canvas(size)
    canvas.put(f"icons/{name}")
    return still(f"icon_{name}", canvas.outline())


def sprites() -> list[Sprite]:
    power_ups = [
        Sprite(
            name + "_rare" * rare,
            {"idle": Clip([_power_up(name, rare, beat) for beat in range(_BEATS)], 8)},
            trim=False,
        )
        for rare in (False, True)
        for name in _POWER_UPS
    ]
    return power_ups + [_icon(name, size) for size in _ICONS for name in _ICONS[size].split()]
