"""Shows a run's open overlays, gives them their players' input, and sends their answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec import structs

from ecs_game.core.commands import Command
from ecs_game.core.errors import UsageError
from ecs_game.core.overlays import (
    CLOSE,
    OPEN,
    OverlayType,
    overlay_types,
    overlays_open,
    with_bots_answer,
)
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.gamepads import PadState
from ecs_game.frontend.input.navigation import NAV_CONTROLS, NAV_CONTROLS_UNLESS_TYPING, Nav
from ecs_game.frontend.input.state import Control, Device
from ecs_game.frontend.play.named_classes import subclass_named
from ecs_game.frontend.play.overlay import Overlay

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play

_MAX_SHOWN = 4
_BUSY_SECONDS = 0.5  # a player who pressed something this recently may well press again
_GUARD_SECONDS = 0.4  # for which such a player's input is ignored by an overlay that pops up
_ROUND_TRIP_SECONDS = 0.3  # allowed for a server to act on an answer

_Key = tuple[str, int]  # an overlay's id and a seat


@dataclass(eq=False)
class _Panel:
    type: OverlayType
    view: Overlay
    device: Device = "any"
    deaf_for: float = 0.0
    """Seconds."""


class OverlayHost:
    """Which overlays are open is the simulation's to say. This only follows it."""

    def __init__(self, play: Play, *, replaying: bool) -> None:
        self._play, self._input = play, play.shell.controls.internals
        self._types = {} if replaying else overlay_types(play.world)
        self._classes = {id: subclass_named(kind.view, Overlay) for id, kind in self._types.items()}
        self._seats = range(play.simulation.mode.seats)
        self._from_server: Callable[[], Sequence[str]] | None = None
        self._panels: dict[_Key, _Panel] = {}
        self._shown: list[_Panel] = []
        self._answers: dict[int, tuple[str, str]] = {}
        self._asked_for: set[_Key] = set()
        self._pressed: Control = ("", None)
        self._navigating: Control = self._pressed

    def follow_server(self, seat: int, open_now: Callable[[], Sequence[str]]) -> None:
        """Online: there is one seat and one command, the server says what is open, none pauses."""
        self._seats, self._from_server = range(seat, seat + 1), open_now

    @property
    def showing_pause(self) -> bool:
        """`pausing` as of the last `refresh`, which is cheaper."""
        return not self._from_server and any(panel.type.pauses for panel in self._shown)

    @property
    def pausing(self) -> bool:
        if not self._types or self._from_server or self._play.watching:
            return False
        return not self._is_waiting and any(self._types[id].pauses for id, _ in self._open())

    @property
    def on_keyboard(self) -> Overlay | None:
        """The overlay that has the keyboard and the mouse."""
        panel = self._panel_of(None)
        return panel.view if panel else None

    def device_of(self, seat: int) -> Device | None:
        """None for a bot's seat. A seat whose gamepad is unplugged gets the keyboard."""
        play = self._play
        device = "any" if self._from_server or play.watching else play.view.device_of_seat(seat)
        return "keyboard" if isinstance(device, int) and device not in self._input.pads else device

    # Frames

    def refresh(self) -> None:
        """Makes, shows and drops views, to match the overlays that are open."""
        if not self._types:
            return
        keys, before = self._open(), self._shown
        self._panels = {key: self._panels[key] for key in keys if key in self._panels}
        self._shown = []
        for key in () if self._is_waiting else keys:
            device = self.device_of(key[1])
            if device is not None and self._has_room_for(device):
                panel = self._panels.get(key) or self._new_panel(key)
                if panel not in before:
                    self._guard(key, panel)
                panel.device, panel.view.menu.items = device, list(panel.view.items())
                self._shown.append(panel)
        for panel in (*before, *self._shown):
            if (panel in before) != (panel in self._shown):  # no press carries over, either way
                self._input.down -= _of(panel.device, self._input.down)
                self._input.tapped -= _of(panel.device, self._input.tapped)

    def update(self, seconds: float) -> None:
        """Call it before the frame's ticks, which forget the taps."""
        self.refresh()
        for panel in self._shown:
            if panel.deaf_for > 0:
                self._input.tapped -= _of(panel.device, self._input.tapped)
            panel.deaf_for -= seconds
            panel.view.update(seconds)
            self._input.tapped -= _of(panel.device, self._input.tapped)

    def draw(self, canvas: Canvas) -> None:
        if not self._shown or self._play.shell.scene is not self._play:
            return
        if self.showing_pause:
            canvas.dim()
        elif self.on_keyboard:
            canvas.hotspots.clear()
        by_seat = sorted(self._shown, key=lambda panel: panel.view.seat)
        for panel, area in zip(by_seat, _split(canvas, len(by_seat)), strict=False):
            first_hotspot = len(canvas.hotspots)
            panel.view.draw(canvas, area)
            if not (_takes(panel.device, None) and self._listens(panel)):
                del canvas.hotspots[first_hotspot:]

    # Input

    def note_press(self, name: str, pad: int | None) -> None:
        """Call it first for each press: `Nav` does not say which device it came from."""
        self._pressed = name, pad
        if name in NAV_CONTROLS or name in NAV_CONTROLS_UNLESS_TYPING:
            self._navigating = name, pad

    def takes_back(self, *, otherwise: bool) -> bool:
        """Whether Esc is BACK, instead of pausing. `otherwise` is what the mode's view says."""
        panel = self._panel_of(None)
        return panel.type.closable if panel else otherwise and not self.showing_pause

    def on_press(self) -> bool:
        """Opens or closes an overlay whose action was just pressed. Returns whether it did."""
        control = self._pressed
        for kind in () if self._play.watching else self._types.values():
            is_its_key = kind.action and self._input.matches(kind.action, {control}, "any")
            if is_its_key and self._toggle(kind, control[1]):
                self._input.tapped.discard(control)
                self._input.down.discard(control)
                return True
        return False

    def on_nav(self, nav: Nav) -> bool:
        """Returns whether the input is kept from the mode's view."""
        panel = self._panel_of(self._navigating[1])
        if panel and self._listens(panel):
            panel.view.on_nav(nav)
        return panel is not None or self.pausing

    def on_text(self, text: str) -> bool:
        """Returns whether the input is kept from the mode's view."""
        panel = self._panel_of(None)
        if panel and self._listens(panel):
            panel.view.on_text(text)
        return panel is not None or self.pausing

    @contextmanager
    def hiding_input(self) -> Iterator[None]:
        """Meanwhile, `Controls` has nothing pressed on the devices that overlays have."""
        state, scene = self._input, self._play.shell.scene
        devices = [panel.device for panel in self._shown]
        pads = state.pads
        down = {control for device in devices for control in _of(device, state.down)}
        if devices:
            state.down -= down
            state.tapped -= {control for each in devices for control in _of(each, state.tapped)}
            state.pads = {
                number: PadState() if self._panel_of(number) else pad
                for number, pad in pads.items()
            }
        try:
            yield
        finally:
            state.pads = pads
            if self._play.shell.scene is scene:  # a new scene starts with nothing held
                state.down |= down

    # Commands

    def open(self, id: str, seat: int) -> None:
        kind = overlay_types(self._play.world).get(id)
        if kind is None or not kind.action:
            raise UsageError(f"a player cannot open {id!r}; give app.add_overlay an action= for it")
        if seat in self._seats and not (self._play.watching or self._is_waiting):
            self._answers.setdefault(seat, (id, OPEN))
            self._asked_for.add((id, seat))

    def answer(self, view: Overlay, value: str) -> None:
        for (id, seat), panel in self._panels.items():
            if panel.view is view and seat not in self._answers and not self._play.watching:
                answer = Command.of(answer=(id, value)).answer
                if answer and (value != CLOSE or panel.type.closable):
                    self._answers[seat] = answer
                    panel.deaf_for = _ROUND_TRIP_SECONDS if self._from_server else 0.0
                    if value == CLOSE:
                        self._play.shell.audio.play("daedalus:ui_back")

    def with_answers(self, commands: Sequence[Command] | None) -> Sequence[Command] | None:
        """Adds the players' answers and the bots'. A player's answer makes a tick run."""
        if not self._types or (commands is None and not self._answers):
            return commands
        given = list(commands or ())
        given += [Command()] * (len(self._seats) - len(given))
        for place, seat in enumerate(self._seats):
            if answer := self._answers.pop(seat, None):
                given[place] = structs.replace(given[place], answer=answer)
            elif self.device_of(seat) is None:
                given[place] = with_bots_answer(self._play.world, seat, given[place])
        return given

    @property
    def _is_waiting(self) -> bool:
        """A cutscene or the like needs the input and the clock to get to its end."""
        return self._play.view.holding or self._play.view.run_is_over

    def _open(self) -> list[_Key]:
        """Those of people's seats. The first get the devices: ones that pause, then ones shown."""
        if self._from_server:
            keys = [(id, self._seats[0]) for id in self._from_server() if id in self._types]
        else:
            seats = [seat for seat in self._seats if self.device_of(seat) is not None]
            keys = [(id, seat) for seat in seats for id in overlays_open(self._play.world, seat)]
        shown = {(panel.type.id, panel.view.seat) for panel in self._shown}
        return sorted(keys, key=lambda key: (not self._types[key[0]].pauses, key not in shown))

    def _has_room_for(self, device: Device) -> bool:
        taken = [panel.device for panel in self._shown]
        clashes = any(device == other or "any" in (device, other) for other in taken)
        return len(taken) < _MAX_SHOWN and not clashes

    def _new_panel(self, key: _Key) -> _Panel:
        id, seat = key
        view = self._classes[id](self._play, seat)
        items = view.items()
        view.menu.focus = next((place for place, item in enumerate(items) if item.enabled), 0)
        panel = self._panels[key] = _Panel(self._types[id], view)
        return panel

    def _guard(self, key: _Key, panel: _Panel) -> None:
        """A press that was meant for the fight must not choose."""
        was_busy = self._play.shell.internals.router.idle < _BUSY_SECONDS
        panel.deaf_for = _GUARD_SECONDS if was_busy and key not in self._asked_for else 0.0
        self._asked_for.discard(key)

    def _toggle(self, kind: OverlayType, pad: int | None) -> bool:
        if panel := self._panel_of(pad):
            if panel.type is kind:
                panel.view.close()
            return panel.type is kind
        for seat in () if self._is_waiting or self.pausing else self._seats:
            if _takes(self.device_of(seat), pad):
                self.open(kind.id, seat)
                return True
        return False

    def _panel_of(self, pad: int | None) -> _Panel | None:
        return next((panel for panel in self._shown if _takes(panel.device, pad)), None)

    def _listens(self, panel: _Panel) -> bool:
        return panel.deaf_for <= 0 and panel.view.seat not in self._answers


def _takes(device: Device | None, pad: int | None) -> bool:
    """Whether a device includes a gamepad or, for None, the keyboard and mouse."""
    return device in ("any", "keyboard" if pad is None else pad)


def _of(device: Device, controls: set[Control]) -> set[Control]:
    return {control for control in controls if _takes(device, control[1])}


def _split(canvas: Canvas, count: int) -> list[Box]:
    """The whole canvas, its halves or its quarters."""
    columns, rows = min(count, 2), 1 if count <= 2 else 2
    width, height = canvas.width // columns, canvas.height // rows
    return [Box(x * width, y * height, width, height) for y in range(rows) for x in range(columns)]
