"""The keys that work on each screen, for the last line of the text box."""

from ecs_game.api import World
from ecs_game.api.view import Controls
from ecs_game.games.calcula.state import Quest, Screen, at_shop

_COMMAND = {"/": "command"}
_WASD = "{KEY_W}{KEY_A}{KEY_S}{KEY_D}"
_ON_KEYBOARD = {
    Screen.MAP: {
        _WASD: "walk",
        "{KEY_E}": "meet",
        "{KEY_I}": "items",
        "{KEY_H}": "help",
        "{KEY_Q}": "quit",
        "Enter": "command",
    },
    Screen.CHOICE: {_WASD: "choose", "Esc": "back"},
    Screen.ENCOUNTER: {"{KEY_F}": "fight", "{KEY_R}": "run"} | _COMMAND,
    Screen.FIGHT: {"0–9": "type your answer, or the word run", "Enter": "send it"},
    Screen.SHOP: {"1–9": "buy", "Enter": "buy this one", "Esc": "exit"} | _COMMAND,
    Screen.INVENTORY: {"1–9": "use", "Enter": "use this one", "Esc": "close"} | _COMMAND,
}
_AT_THE_SHOP = {"Enter": "see the goods", "Esc": "leave"} | _COMMAND
_ON_PAD = {
    Screen.MAP: {"Stick": "walk", "A": "meet", "X": "items", "Start": "pause"},
    Screen.FIGHT: {"A": "press a key", "X": "erase", "B": "run"},
}
_CHOOSING_ON_PAD = {"A": "choose", "B": "back"}


def what_keys_do(world: World, controls: Controls) -> dict[str, str]:
    hints = _hints(world, controls.using_gamepad)
    return {controls.fill(keys, "calcula"): does for keys, does in hints.items()}


def _hints(world: World, on_pad: bool) -> dict[str, str]:
    quest = world.resource(Quest)
    if quest.confirming_reset:
        return _CHOOSING_ON_PAD if on_pad else {"{KEY_Y}": "yes", "{KEY_N}": "no"}
    if on_pad:
        return _ON_PAD.get(quest.screen, _CHOOSING_ON_PAD)
    if quest.screen is Screen.ENCOUNTER and at_shop(world):
        return _AT_THE_SHOP
    return _ON_KEYBOARD[quest.screen]
