"""Requests from the operating system to end the program."""

import signal
from collections.abc import Callable
from contextlib import suppress

import pyglet

from ecs_game.frontend.desktop import macos

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system has three of them


def on_termination(callback: Callable[[], object]) -> None:
    """Has `callback` called, between two frames, when the program is told to end."""

    def on_signal(*_: object) -> None:
        pyglet.clock.schedule_once(lambda _: callback(), 0)

    for stop in (each for each in signal.Signals if each.name in _STOP_SIGNALS):
        if stop.name != "SIGHUP" or signal.getsignal(stop) != signal.SIG_IGN:  # as by nohup
            signal.signal(stop, on_signal)
    with suppress(Exception):  # pyglet's bridge to Cocoa is not a promised interface
        macos.before_termination(callback)
