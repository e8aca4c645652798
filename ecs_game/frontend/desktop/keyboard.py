"""Asks each system where a pressed key is, and what its layout is. pyglet tells neither."""

import ctypes
import sys
from contextlib import suppress
from functools import cache, wraps
from typing import Any

import arcade
import pyglet
from pyglet.window import key

from ecs_game.frontend.input.layout import US_CHARACTERS, KeyCap

_X11_OFFSET = 8  # from a scan code to X11's key code
_X11_FUNCTION_KEYS = range(0xFF00, 0x10000)
# Apple's key codes, in the order of US_CHARACTERS.
_MAC_CODES = bytes.fromhex(
    "121314151716 1a1c191d1b18  0c0d0e0f1110 20221f23211e  000102030504 262825292732"
    "2a060708090b 2d2e2b2f2c"
)
_MAC_SCAN_CODES = dict(zip(_MAC_CODES, US_CHARACTERS, strict=True))


class PositionalWindow(arcade.Window):
    """Its key events give the symbol that the key would have on a US keyboard."""

    _scan_code = 0  # of the event that Windows is delivering

    def read_layout(self) -> dict[int, KeyCap]:
        """The keys of the typing block by scan code, or none if the system does not say."""
        with suppress(OSError, AttributeError):  # a library or a function is missing
            if sys.platform == "win32":
                return _windows_layout()
            return _mac_layout() if sys.platform == "darwin" else _x11_layout(self._x_display)
        return {}

    def forget_released_keys(self) -> None:
        """On X11, pyglet takes a key whose release it has missed for a repeat, and drops it."""
        if hasattr(self, "pressed_keys"):
            down = ctypes.create_string_buffer(32)
            _library("libX11.so.6").XQueryKeymap(self._x_display, down)
            if not any(down.raw):
                self.pressed_keys.clear()

    def dispatch_event(self, *args: Any) -> None:
        if args[0] in ("on_key_press", "on_key_release"):
            code = _mac_scan_code() if sys.platform == "darwin" else self._scan_code
            symbol = ord(US_CHARACTERS[code]) if code in US_CHARACTERS else args[1]
            if symbol is None:  # a Mac's key that pyglet has no name for
                return
            args = args[0], symbol, args[2]
        super().dispatch_event(*args)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """On X11. Changed this early, a key is also the same one with Shift as without."""
        text, symbol = super()._event_text_symbol(event)
        char = US_CHARACTERS.get(event.xkey.keycode - _X11_OFFSET)
        return text, ord(char) if char and symbol not in _X11_FUNCTION_KEYS else symbol

    if sys.platform == "win32":
        # It must carry the marks that say which messages it takes.
        @wraps(pyglet.window.Window._event_key)  # noqa: SLF001
        def _event_key(self, message: int, virtual_key: int, flags: int) -> Any:
            self._scan_code = flags >> 16 & 0x1FF  # with the bit of the extended keys
            try:
                return super()._event_key(message, virtual_key, flags)
            finally:
                self._scan_code = 0


def _x11_layout(display: Any) -> dict[int, KeyCap]:
    x11, state = _library("libX11.so.6"), (ctypes.c_ubyte * 32)()
    x11.XkbGetState(display, 0x100, state)  # of the core keyboard; its first byte is the group
    caps = {}
    for code in US_CHARACTERS:
        key_code = code + _X11_OFFSET
        symbol = x11.XkbKeycodeToKeysym(display, key_code, state[0], 0)
        if symbol not in _X11_FUNCTION_KEYS:
            caps[code] = _cap(_x11_code_point(symbol), symbol, key.user_key(key_code))
    return caps


def _x11_code_point(symbol: int) -> int:
    if symbol < 0x100:
        return symbol
    try:
        return int(_library("libxkbcommon.so.0").xkb_keysym_to_utf32(symbol))
    except OSError:
        return 0


def _windows_layout() -> dict[int, KeyCap]:
    from pyglet.libs.win32.winkey import chmap, keymap

    user32, caps = _library("user32"), {}
    for code in US_CHARACTERS:
        if virtual_key := user32.MapVirtualKeyW(code, 1):
            # A letter's virtual key is Latin in every layout, so the layout is asked what it types.
            typed, no_keys_down, keep_dead_keys = ctypes.create_unicode_buffer(8), bytes(256), 4
            user32.ToUnicode(virtual_key, code, no_keys_down, typed, len(typed), keep_dead_keys)
            symbol = keymap.get(virtual_key) or chmap.get(user32.MapVirtualKeyW(virtual_key, 2))
            caps[code] = _cap(ord(typed[0]), symbol or key.user_key(virtual_key))
    return caps


def _mac_layout() -> dict[int, KeyCap]:
    carbon, pointer = (
        _library("/System/Library/Frameworks/Carbon.framework/Carbon"),
        ctypes.c_void_p,
    )
    carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = pointer
    carbon.TISGetInputSourceProperty.restype = carbon.CFDataGetBytePtr.restype = pointer
    carbon.LMGetKbdType.restype = ctypes.c_uint8
    source, caps = pointer(carbon.TISCopyCurrentKeyboardLayoutInputSource()), {}
    if not source:
        return {}
    name = pointer.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
    if data := carbon.TISGetInputSourceProperty(source, name):
        layout = pointer(carbon.CFDataGetBytePtr(pointer(data)))
        for key_code, code in _MAC_SCAN_CODES.items():
            dead_keys, length, typed = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
            # The action is "display", with no modifiers and no dead keys.
            query = layout, key_code, 3, 0, carbon.LMGetKbdType(), 1, ctypes.byref(dead_keys)
            carbon.UCKeyTranslate(*query, ctypes.c_ulong(len(typed)), ctypes.byref(length), typed)
            caps[code] = _cap(typed[0], typed[0])
    carbon.CFRelease(source)
    return caps


def _mac_scan_code() -> int:
    from pyglet.libs.darwin import cocoapy

    event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
    is_key = event and event.type() in (cocoapy.NSKeyDown, cocoapy.NSKeyUp)
    return _MAC_SCAN_CODES.get(event.keyCode(), 0) if is_key else 0


def _cap(code_point: int, *symbols: int) -> KeyCap:
    char = chr(code_point)
    return KeyCap(char if char.isprintable() else "", symbols)


@cache
def _library(name: str) -> ctypes.CDLL:
    """A handle of our own, so that pyglet's argument types do not apply."""
    return ctypes.CDLL(name)
