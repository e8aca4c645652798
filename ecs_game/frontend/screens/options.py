"""The options. Each is saved and applied as it changes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ecs_game.core.own_game import own_game
from ecs_game.difficulties import DIFFICULTIES
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.screens.games import offered_modes
from ecs_game.frontend.screens.leaderboard import ServerOptions
from ecs_game.frontend.screens.rebinding import controls_screen
from ecs_game.frontend.ui.menu import Button, Choice

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_SWITCH = (False, True)
_SPEEDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_PALETTES = {
    "normal": "Normal",
    "deuteranopia": "Green-blind",
    "protanopia": "Red-blind",
    "tritanopia": "Blue-blind",
}
_VOLUMES = [step / 10 for step in range(11)]


def options_screen(shell: Shell) -> Dialog:
    """Returns the screen of the options that all games share."""
    text_size = _setting(
        shell, "Text size", "large_text", _SWITCH, "As large as the window allows."
    )
    text_size.show = lambda large: "Large" if large else "Normal"
    font = _setting(
        shell, "Font", "plain_font", _SWITCH, "Plain is your system's own, if it has one."
    )
    font.show = lambda plain: "Plain" if plain else "Pixel"
    speed = _setting(
        shell, "Game speed", "game_speed", _SPEEDS, "A run that is slowed earns no score."
    )
    speed.show, speed.wraps = "{:.0%}".format, False
    colours = _setting(shell, "Colours", "palette", tuple(_PALETTES), "For colour blindness.")
    colours.show = _PALETTES.__getitem__
    modes = offered_modes(shell.app)
    has_difficulty = not own_game() or any(mode.difficulties == DIFFICULTIES for mode in modes)
    items = [
        *([difficulty_choice(shell)] if has_difficulty else []),
        _setting(
            shell,
            "Detail",
            "detail",
            ("low", "medium", "high"),
            "Low has no lighting, shadows or particles.",
        ),
        _setting(shell, "Full screen", "full_screen", _SWITCH, "Alt+Enter switches it too."),
        text_size,
        font,
        colours,
        speed,
        _setting(shell, "Screen shake", "shake", _SWITCH),
        _setting(shell, "Flashes", "flashes", _SWITCH, "Hit flashes, blinking and flicker."),
        _volume(shell, "Volume", "master_volume"),
        _volume(shell, "Music", "music_volume"),
        _volume(shell, "Effects", "effects_volume"),
    ]
    buttons = [
        Button(
            "Controls",
            lambda: shell.push(controls_screen(shell)),
            hint="Change keys and gamepad buttons.",
        ),
        Button(
            "Leaderboard",
            lambda: shell.push(ServerOptions(shell)),
            hint="Set a server, to compare scores with others.",
        ),
    ]
    if own_game() and not any(mode.scoring for mode in modes):
        buttons.pop()
    return Dialog(shell, "Options", [*items, *buttons], width=270, back="Back")


def difficulty_choice(shell: Shell) -> Choice:
    """A menu item for the difficulty of new runs."""
    return _setting(
        shell, "Difficulty", "difficulty", DIFFICULTIES, "Counts from the next new run on."
    )


def _setting(shell: Shell, label: str, name: str, values: Sequence[Any], hint: str = "") -> Choice:
    return Choice(
        label,
        values,
        lambda: getattr(shell.settings, name),
        partial(shell.internals.preferences.set, name),
        hint=hint,
    )


def _volume(shell: Shell, label: str, name: str) -> Choice:
    choice = _setting(shell, label, name, _VOLUMES)
    choice.get = lambda: round(getattr(shell.settings, name), 1)
    choice.show, choice.wraps = "{:.0%}".format, False
    return choice
