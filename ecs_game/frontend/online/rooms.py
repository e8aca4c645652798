"""On one server: its rooms, and the ways into them."""

import time
from collections.abc import Callable
from functools import partial

from ecs_game.core.errors import InputError
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.online.memory import Memory, Ticket
from ecs_game.frontend.online.play import OnlinePlay
from ecs_game.frontend.online.waiting import Waiting, tell
from ecs_game.frontend.scenes.dialog import Dialog, Prompt
from ecs_game.frontend.scenes.scene import SceneHooks
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.ui.menu import Button, Choice, Item
from ecs_game.net import protocol
from ecs_game.net.client import Client
from ecs_game.net.discovery import own_addresses
from ecs_game.net.hosting import ServerProcess
from ecs_game.net.link import SocketLink, address_to_url
from ecs_game.net.mirror import Mirror
from ecs_game.net.mode import OnlineMode, checked_options, room_choices
from ecs_game.net.protocol import Enter, Joined, Listing, ListRooms

_FOR_NEW_ROOMS = "For a quick match or a new room."


class ServerSession:
    """A player at a server."""

    def __init__(
        self, shell: Shell, mode: OnlineMode, memory: Memory, name: str, address: str
    ) -> None:
        self.shell, self.mode, self.memory, self.address = shell, mode, memory, address
        self._url = address_to_url(address)
        self._hello = protocol.hello_from(shell.app, mode.id, name)

    def call(self, wish: Enter | ListRooms) -> Client:
        return Client(partial(SocketLink, self._url), self._hello, wish)

    def enter(self, wish: Enter) -> None:
        client = self.call(wish)

        def check() -> Callable[[], object] | None:
            client.poll()
            if client.failure:
                return partial(tell, self.shell, "Cannot join", client.failure)
            return partial(self._play, client, client.joined) if client.joined else None

        self.shell.push(Waiting(self.shell, "Joining", self.address, check, client.leave))

    def _play(self, client: Client, joined: Joined) -> None:
        ticket = Ticket(self.mode.id, self.address, joined.code, joined.token, time.time())
        self.memory.set("ticket", ticket)
        try:
            mirror = Mirror(self.shell.app, self.mode, client, joined)
        except InputError as error:  # such as an option that this game does not have
            client.leave()
            tell(self.shell, "Cannot join", str(error))
            return
        self.shell.push(OnlinePlay(self.shell, mirror, partial(self.memory.set, "ticket", None)))


class RoomsScreen(Dialog, SceneHooks):
    """A server that it was given stops when it closes."""

    @classmethod
    def open(cls, visit: ServerSession, server: ServerProcess | None = None) -> None:
        shell, client = visit.shell, visit.call(ListRooms())

        def give_up() -> None:
            client.leave()
            if server:
                server.stop()

        def check() -> Callable[[], object] | None:
            client.poll()
            if client.failure:
                give_up()
                return partial(tell, shell, "Cannot connect", client.failure)
            return None if client.rooms is None else lambda: shell.push(cls(visit, client, server))

        shell.push(Waiting(shell, "Connecting", visit.address, check, give_up))

    def __init__(self, visit: ServerSession, client: Client, server: ServerProcess | None) -> None:
        self._open_session, self._server = visit, server
        self._client: Client | None = client
        self._rooms: tuple[Listing, ...] = client.rooms or ()
        sizes = (2, 3, 4, 8, 16) if visit.mode.cooperative else (2, 4, 8, 16)
        self._sizes = sorted({min(size, visit.mode.seats) for size in sizes})
        self._options = checked_options(visit.mode, {})
        self._where = f"{own_addresses()[0]}:{server.port}" if server else visit.address
        title = "Hosting" if server else "Rooms"
        super().__init__(visit.shell, title, self._choices, text=self._where, width=300)

    def update(self, seconds: float) -> None:
        client = self._client = self._client or self._open_session.call(ListRooms())
        client.poll()
        if client.failure and client.rooms is not None:  # it worked before, so try once more
            self._client = None
        elif client.failure:
            self.close()
            tell(self.shell, "Disconnected", client.failure)
            return
        if client.ping is not None:
            self.text = f"{self._where}, ping {max(1, client.ping):.0f} ms"
        if client.rooms is not None and client.rooms != self._rooms:
            self._rooms, chosen = client.rooms, self.menu.items[self.menu.focus].label
            self.refresh()
            labels = [item.label for item in self.menu.items]
            self.menu.focus = labels.index(chosen) if chosen in labels else 0

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.BACK and self._server:
            self._ask_to_stop()
        else:
            super().on_nav(nav)

    def on_close(self) -> None:
        self._disconnect()
        if self._server:
            self._server.stop()

    def update_beneath(self, seconds: float) -> None:
        self._disconnect()

    def _disconnect(self) -> None:
        if self._client:
            self._client.leave()
            self._client = None

    def _size(self) -> int:
        size = self._open_session.memory.kept.size
        return size if size in self._sizes else self._sizes[0]

    def _size_in_words(self, size: int) -> str:
        if self._open_session.mode.cooperative:
            return f"A party of {size}"
        return "One against one" if size == 2 else f"Free-for-all of {size}"

    def _choices(self) -> list[Item]:
        enter = self._open_session.enter
        return [
            Button(
                "Quick match",
                lambda: enter(Enter("quick", self._size(), options=self._options)),
                hint="Joins a room of that size, or opens one.",
            ),
            Choice(
                "Size",
                self._sizes,
                self._size,
                partial(self._open_session.memory.set, "size"),
                self._size_in_words,
                hint=_FOR_NEW_ROOMS,
            ),
            *(
                Choice(
                    option.label,
                    option.menu_values(),
                    partial(self._options.__getitem__, name),
                    partial(self._options.__setitem__, name),
                    hint=option.hint or _FOR_NEW_ROOMS,
                )
                for name, option in room_choices(self._open_session.mode).items()
            ),
            Button(
                "Open a private room",
                lambda: enter(Enter("private", self._size(), options=self._options)),
                hint="Only those who have its code can join.",
            ),
            Button("Join with a code", self._ask_for_code, hint="Players see theirs in the room."),
            *(
                Button(
                    f"Room {room.code}: {room.host}",
                    partial(enter, Enter("code", code=room.code)),
                    "full" if room.players >= room.size else f"{room.players} of {room.size}",
                    ", ".join(f"{name}: {value}" for name, value in room.options.items()),
                    enabled=room.players < room.size,
                )
                for room in self._rooms
            ),
            Button("Stop hosting", self._ask_to_stop)
            if self._server
            else Button("Back", self.close),
        ]

    def _ask_to_stop(self) -> None:
        items = [Button("Go on hosting", lambda: dialog.close()), Button("Stop", self.close)]
        text = "That ends every match on this server."
        dialog: Dialog = Dialog(self.shell, "Stop hosting?", items, text=text)
        self.shell.push(dialog)

    def _ask_for_code(self) -> None:
        prompt = Prompt(
            self.shell,
            "Room code",
            lambda code: self._open_session.enter(Enter("code", code=code)),
            longest=2 * protocol.CODE_LENGTH,
            keys=protocol.CODE_LETTERS,
        )
        self.shell.push(prompt)
