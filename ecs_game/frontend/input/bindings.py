"""Which keys and buttons belong to which action."""

from ecs_game.core.catalog import Catalog
from ecs_game.features.interface.content import InputAction
from ecs_game.frontend.input.layout import POSITIONS, Layout
from ecs_game.storage.settings import Binding, Settings

HOTKEY_ACTIONS = ("daedalus:overlay", "daedalus:screenshot", "daedalus:full_screen")
"""The actions that work on every screen."""

BY_POSITION = "KEY_"
"""Marks a position in the settings. A name without it is pyglet's, which follows the layout."""

_LABELS = {
    "MOUSE_LEFT": "Left click",
    "MOUSE_RIGHT": "Right click",
    "MOUSE_MIDDLE": "Middle click",
    "LSHIFT": "Shift",
    "RSHIFT": "Right Shift",
    "LCTRL": "Ctrl",
    "RCTRL": "Right Ctrl",
    "LALT": "Alt",
    "ESCAPE": "Esc",
    "UP": "↑",
    "DOWN": "↓",
    "LEFT": "←",
    "RIGHT": "→",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
    "dpup": "Pad ↑",
    "dpdown": "Pad ↓",
    "dpleft": "Pad ←",
    "dpright": "Pad →",
}


class Bindings:
    def __init__(self, catalog: Catalog, settings: Settings, layout: Layout) -> None:
        self.layout = layout
        self.actions = catalog.all(InputAction)
        self._saved = dict(settings.bindings)
        self._catalog = catalog

    def of(self, action: str) -> Binding:
        """Its controls, with the keys by position. Raises InputError for an unknown action."""
        defaults = self.actions.get(action) or self._catalog.get(InputAction, action)
        saved = self._saved.get(action)
        keys = [name.upper() for name in (saved or defaults).keys]
        if saved:
            keys = [self.layout.position_of(name).removeprefix(BY_POSITION) for name in keys]
        return Binding(keys, [name.lower() for name in (saved or defaults).buttons])

    def label(self, control: str) -> str:
        """What the player calls a key or button."""
        if control in POSITIONS:
            return self.layout.label(control)
        if control.isdecimal() and len(control) == 3 and 0xA0 < int(control) < 0x100:
            return chr(int(control)).upper()  # X11 names Latin-1 keys by their code
        return _LABELS.get(control) or control.replace("_", " ").capitalize()

    def conflicts(self, id: str) -> list[str]:
        """The titles of the other actions that can be live with this one and share a control."""
        action, own = self.actions[id], self.of(id)
        titles = []
        for other_id, other in self.actions.items():
            theirs = self.of(other_id)
            same_button = action.own_pad == other.own_pad and {*own.buttons} & {*theirs.buttons}
            shared = same_button or {*own.keys} & {*theirs.keys}
            if shared and other_id != id and _live_together(id, action, other_id, other):
                titles.append(other.title)
        return titles


def to_save(keys: list[str], buttons: list[str]) -> Binding:
    """The binding for the settings, which stays on the same keys in any layout."""
    return Binding([BY_POSITION + name if name in POSITIONS else name for name in keys], buttons)


def _live_together(id: str, action: InputAction, other_id: str, other: InputAction) -> bool:
    if "always" in (*action.groups, *other.groups):
        return True
    namespaces = {id.split(":")[0], other_id.split(":")[0]}
    return len(namespaces - {"daedalus"}) <= 1 and bool({*action.groups} & {*other.groups})
