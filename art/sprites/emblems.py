"""The icons of the Descent's weapons and rewards, and a medal for each god."""

from art.sprites.canvas import Canvas, rim
from art.sprites.sheet import Sprite, still

_WEAPONS = "bow volley knife club discus quake hex venom torch"
_REWARDS = "gold heart file nectar laurel shop shrine secret boss"
# The field of each medal, and its rim.
_GODS = {
    "zeus": "mz",
    "poseidon": "KN",
    "hephaestus": "bx",
    "boreas": "LO",
    "artemis": "AE",
    "ares": "hk",
    "athena": "15",
    "hermes": "SV",
}


def _icon(name: str) -> Sprite:
    canvas = Canvas(16)
    canvas.put(f"emblems/{name}")
    return still(name, canvas.outline())


def _medal(god: str) -> Sprite:
    canvas, field, edge = Canvas(20), _GODS[god][0], _GODS[god][1]
    disc = canvas.oval(0, 0, 9)
    canvas.paint(disc, field)
    canvas.paint(disc & rim(~disc), edge)
    canvas.put(f"emblems/god_{god}")
    return still(f"god_{god}", canvas.outline())


def sprites() -> list[Sprite]:
    icons = [f"icon_{name}" for name in _WEAPONS.split()]
    icons += [f"reward_{name}" for name in _REWARDS.split()]
    return [*map(_icon, icons), *map(_medal, _GODS)]
