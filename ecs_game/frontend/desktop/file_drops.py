"""Lets files be dropped on the window, and mends pyglet's side of X11's protocol for it (XDND)."""

from ctypes import byref
from typing import Any

import arcade


class DropTarget(arcade.Window):
    """Only X11 calls the `_event_drag` methods, which override pyglet's."""

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass pyglet's `file_drops` on
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # there are more than three types; with fewer, pyglet raises TypeError
            super()._event_drag_enter(event)
            return
        wanted = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = wanted if wanted in types else None

    def _event_drag_drop(self, event: Any) -> None:
        if self._xdnd_format:  # for anything but files, pyglet raises TypeError
            super()._event_drag_drop(event)
        else:
            self.finish_drop()

    def finish_drop(self) -> None:
        """Releases the program that the drag came from. pyglet tells the root window instead."""
        if not getattr(self, "_xdnd_source", None):
            return
        from pyglet.libs.x11 import xlib

        event = xlib.XEvent()
        message, accepted = event.xclient, bool(self._xdnd_format)
        message.type, message.format, message.window = xlib.ClientMessage, 32, self._xdnd_source
        message.message_type = self._xdnd_atoms["XdndFinished"]
        message.data.l[:3] = self._window, accepted, accepted * self._xdnd_atoms["XdndActionCopy"]
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)
        self._xdnd_source = None
