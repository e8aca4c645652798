"""The window's half of the API. Import it only from a view, since it loads Arcade."""

import ecs_game.frontend.input.gamepad_backend  # noqa: F401
from ecs_game.frontend.audio import Audio
from ecs_game.frontend.graphics.backdrops import Backdrop
from ecs_game.frontend.graphics.canvas import Align, Box, Canvas
from ecs_game.frontend.graphics.effects import Effects
from ecs_game.frontend.input.controls import Controls
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.input.state import Device
from ecs_game.frontend.play.mode_view import ModeView, Summary
from ecs_game.frontend.play.overlay import Overlay
from ecs_game.frontend.play.plain_view import PlainView
from ecs_game.frontend.play.play_scene import Play
from ecs_game.frontend.play.widget import Widget
from ecs_game.frontend.play.world_view import Painter, WorldView
from ecs_game.frontend.scenes.dialog import Dialog, Prompt
from ecs_game.frontend.scenes.menu_scene import MenuScene
from ecs_game.frontend.scenes.missing_fonts import missing_letters
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.screens.file_picker import chosen_files, file_button, file_buttons
from ecs_game.frontend.screens.help import help_screen
from ecs_game.frontend.screens.modes import mode_screen
from ecs_game.frontend.screens.options import difficulty_choice, options_screen
from ecs_game.frontend.screens.scores import scores_screen
from ecs_game.frontend.theme import Rgba, Theme, faded
from ecs_game.frontend.ui.backdrop import draw_backdrop
from ecs_game.frontend.ui.banner import Banner
from ecs_game.frontend.ui.confetti import Confetti
from ecs_game.frontend.ui.key_hints import draw_key_hints, key_names
from ecs_game.frontend.ui.menu import Button, Choice, Item, Menu
from ecs_game.frontend.ui.text_box import TextBox
from ecs_game.frontend.ui.widgets import draw_edge_pointer, draw_field, draw_gauge
from ecs_game.storage.settings import Settings

__all__ = [
    "Align",
    "Audio",
    "Backdrop",
    "Banner",
    "Box",
    "Button",
    "Canvas",
    "Choice",
    "Confetti",
    "Controls",
    "Device",
    "Dialog",
    "Effects",
    "Item",
    "Menu",
    "MenuScene",
    "ModeView",
    "Nav",
    "Overlay",
    "Painter",
    "PlainView",
    "Play",
    "Prompt",
    "Rgba",
    "Scene",
    "Settings",
    "Shell",
    "Summary",
    "TextBox",
    "Theme",
    "Widget",
    "WorldView",
    "chosen_files",
    "difficulty_choice",
    "draw_backdrop",
    "draw_edge_pointer",
    "draw_field",
    "draw_gauge",
    "draw_key_hints",
    "faded",
    "file_button",
    "file_buttons",
    "help_screen",
    "key_names",
    "missing_letters",
    "mode_screen",
    "options_screen",
    "scores_screen",
]
