"""Content that only the window reads: input actions, and each game's card in the launcher."""

from dataclasses import dataclass

from ecs_game.core.app import App
from ecs_game.core.schema import AssetId
from ecs_game.features.appearance.sprites import Colour, SpriteId
from ecs_game.features.audio.sounds import MusicId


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
    hidden: bool = False
    """The controls screen leaves it out, as for a slot that nothing fills. Its keys still work."""


@dataclass(frozen=True, kw_only=True)
class HelpPage:
    """`{NAME}` in its text stands for the keys of the action NAME, and `{KEY_W}` for that key."""

    title: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """A `[game.NAME]` table: the card for a plugin's modes. A plugin with none gets a plain one.

    The fields from `icon` on are for a game that `run` opens.
    """

    title: str
    tagline: str = ""
    art: SpriteId = ""
    """A picture of 112x84 px."""
    help: tuple[HelpPage, ...] = ()
    menu: str = ""
    """A `Scene` to open instead of the usual list of modes, as "module:Class"."""
    icon: AssetId = ""
    """A square picture, for the window and the packaged program."""
    logo: SpriteId = ""
    """Shown on the title screen in place of the title."""
    background: SpriteId = ""
    """Enlarged to cover the title screen."""
    music: MusicId = ""
    """Plays on the title screen."""
    accent: Colour | None = None
    """The colour of headings, and of the focus in menus."""
    credits: str = ""
    """Shown before the engine's."""
    title_screen: str = ""
    """A `Scene` to show instead of the usual title screen, as "module:Class"."""


def game_table(app: App, namespace: str) -> Game:
    """Returns a plugin's `[game]` table, or a plain one."""
    tables = (game for id, game in app.catalog.all(Game).items() if id.startswith(f"{namespace}:"))
    title = app.load_log.titles.get(namespace) or namespace.replace("_", " ").title()
    return next(tables, Game(title=title))
