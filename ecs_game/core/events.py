"""Typed events, delivered in the order that they were sent."""

from collections import deque
from collections.abc import Callable
from typing import Any

from ecs_game.core.errors import UsageError

MAX_EVENTS_AT_ONCE = 1_000_000


class EventQueue:
    def __init__(self) -> None:
        self.handlers: dict[type[Any], list[Callable[[Any, Any], None]]] = {}
        self.pending: deque[Any] = deque()
        self.is_delivering = False

    def deliver(self, world: Any) -> None:
        """Empties the queue. What a handler sends joins the back of it."""
        was_delivering, self.is_delivering = self.is_delivering, True
        try:
            for _ in range(MAX_EVENTS_AT_ONCE):
                if not self.pending:
                    return
                event = self.pending.popleft()
                for handle in self.handlers[type(event)]:
                    handle(world, event)
        finally:
            self.is_delivering = was_delivering
        self.pending.clear()
        raise UsageError(f"handlers of {type(event).__name__} keep sending events without end")

    def trigger(self, world: Any, event: Any) -> None:
        """Calls an event's handlers at once, ahead of the queue."""
        for handle in self.handlers.get(type(event), ()):
            handle(world, event)
