"""Cmd-Q, the Dock and logging out end a Mac program at once, with no event for its window."""

import sys
from collections.abc import Callable

_observers: list[object] = []  # Cocoa does not keep them alive


def before_termination(callback: Callable[[], object]) -> None:
    """Call it once. Elsewhere it does nothing, since the window is asked to close."""
    if sys.platform != "darwin":
        return
    from pyglet.libs.darwin import cocoapy

    subclass = cocoapy.ObjCSubclass("NSObject", "DaedalusObserver")

    def terminating_(self: object, notification: object) -> None:
        callback()

    subclass.method("v@")(terminating_)  # its selector is its name, with ":" for "_"
    observer = cocoapy.ObjCClass("DaedalusObserver").alloc().init()
    _observers.extend((subclass, observer))
    cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoapy.get_selector("terminating:"),
        cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
