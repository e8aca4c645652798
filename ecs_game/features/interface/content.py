"""Content that only the window reads: input actions, and each game's card in the launcher."""

from dataclasses import dataclass

from ecs_game.features.appearance.sprites import SpriteId


@dataclass(frozen=True, kw_only=True)
class InputAction:
    """An `[action.NAME]` table: something that a player can bind controls to."""

    title: str
    keys: tuple[str, ...] = ()
    """Such as "W", "SPACE", "LSHIFT", "mouse_left" and "wheel_up".

    A letter, digit or sign means the key at its place on a US keyboard, whatever the layout.
    """
    buttons: tuple[str, ...] = ()
    """Of a gamepad, such as "a", "start", "righttrigger" and "dpup"."""
    groups: tuple[str, ...] = ("play",)
    """Two actions conflict only if they share a group, and so can be live at once.

    The engine's walking is in "play". The group "always" conflicts with every other.
    """
    own_pad: bool = False
    """It is a second player's, whose gamepad's buttons clash with no one else's."""


@dataclass(frozen=True, kw_only=True)
class HelpPage:
    """`{NAME}` in its text stands for the keys of the action NAME, and `{KEY_W}` for that key."""

    title: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """A `[game.NAME]` table: the card for a plugin's modes. A plugin with none gets a plain one."""

    title: str
    tagline: str = ""
    art: SpriteId = ""
    """A picture of 112x84 px."""
    help: tuple[HelpPage, ...] = ()
    menu: str = ""
    """A `Scene` to open instead of the usual list of modes, as "module:Class"."""
