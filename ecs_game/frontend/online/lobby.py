"""The way into online play: host a server, find one, or type its address."""

from collections.abc import Callable
from functools import partial

from ecs_game.core.errors import InputError
from ecs_game.frontend.online.memory import Memory
from ecs_game.frontend.online.rooms import RoomsScreen, ServerSession
from ecs_game.frontend.online.waiting import Waiting, tell
from ecs_game.frontend.scenes.dialog import Dialog, Prompt
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.ui.menu import Button, Item
from ecs_game.net import discovery
from ecs_game.net.hosting import ServerProcess
from ecs_game.net.mode import online_mode
from ecs_game.net.protocol import DEFAULT_PORT, MAX_NAME_LENGTH, Enter, clean_name
from ecs_game.storage.folders import user_folder

_ADDRESS_KEYS = "abcdefghijklmnopqrstuvwxyz0123456789.:-/[]"
_SEARCH_BROADCASTS = (0.0, 0.4, 1.2)  # seconds into a search; a datagram can be lost
_SEARCH_SECONDS = 2.0


class Lobby(Dialog):
    """All the screens before a match. Every `OnlineMode` opens with it."""

    def __init__(self, shell: Shell, mode: str) -> None:
        self._mode = online_mode(shell.app, mode)
        self._memory = Memory(shell)
        super().__init__(shell, self._mode.title, self._choices, width=280)

    def _name(self) -> str:
        for name in (self._memory.kept.name, self.shell.settings.name[:MAX_NAME_LENGTH]):
            try:
                return clean_name(name)
            except InputError:
                continue
        return "Player"

    def _choices(self) -> list[Item]:
        ticket = self._memory.kept.ticket
        rejoin = Button("Rejoin your match", self._rejoin, hint="If your seat is still kept.")
        return [
            *([rejoin] if ticket and ticket.may_hold(self._mode.id) else []),
            Button("Host a game", self._host, hint="Starts a server that your network can join."),
            Button("Search the local network", self._search, hint="Finds games hosted near you."),
            Button("Type an address", self._ask_for_address, hint="Of any server, near or far."),
            Button("Your name", self._ask_for_name, self._name(), "What the other players see."),
            Button("Back", self.close),
        ]

    def _open_session(self, address: str) -> ServerSession:
        return ServerSession(self.shell, self._mode, self._memory, self._name(), address)

    def _rejoin(self) -> None:
        if ticket := self._memory.kept.ticket:
            self._memory.set("ticket", None)
            wish = Enter("code", code=ticket.code, token=ticket.token)
            try:
                self._open_session(ticket.address).enter(wish)
            except InputError as error:
                tell(self.shell, "Cannot join", str(error))

    def _ask_for_name(self) -> None:
        def keep(text: str) -> None:
            try:
                self._memory.set("name", clean_name(text))
                self.refresh()
            except InputError as error:
                tell(self.shell, "Not a name", str(error))

        self.shell.push(
            Prompt(self.shell, "Your name", keep, text=self._name(), longest=MAX_NAME_LENGTH)
        )

    def _ask_for_address(self) -> None:
        def connect(address: str) -> None:
            self._memory.set("address", address.strip())
            self._connect(address.strip())

        prompt = Prompt(
            self.shell,
            "Address",
            connect,
            question="A name or number, with :PORT if it has one. For TLS, begin with wss://",
            text=self._memory.kept.address,
            longest=100,
            keys=_ADDRESS_KEYS,
        )
        self.shell.push(prompt)

    def _connect(self, address: str) -> None:
        try:
            RoomsScreen.open(self._open_session(address))
        except InputError as error:
            tell(self.shell, "Cannot connect", str(error))

    def _search(self) -> None:
        try:
            self.shell.push(SearchScreen(self.shell, self._connect))
        except InputError as error:
            tell(self.shell, "Cannot search", str(error))

    def _host(self, port: int = DEFAULT_PORT) -> None:
        host = discovery.LOOPBACK if discovery.stays_on_loopback() else "0.0.0.0"
        arguments = [f"--host={host}", f"--port={port}", f"--announce={self._name()}"]
        arguments += [f"--mod={path}" for path in self.shell.app.load_log.given_mods]
        try:
            server = ServerProcess(arguments, user_folder("logs") / "server.log")
        except InputError as error:
            tell(self.shell, "Cannot host", str(error))
            return

        def check() -> Callable[[], object] | None:
            if server.port is not None:
                visit = self._open_session(f"{discovery.LOOPBACK}:{server.port}")
                return partial(RoomsScreen.open, visit, server)
            if (failure := server.failure) is None:
                return None
            server.stop()
            if port and failure.startswith("cannot listen"):  # any free port can be found too
                return partial(self._host, 0)
            return partial(tell, self.shell, "Cannot host", failure)

        self.shell.push(Waiting(self.shell, "Hosting", "Starting the server", check, server.stop))


class SearchScreen(Dialog):
    def __init__(self, shell: Shell, connect: Callable[[str], object]) -> None:
        self._search, self._connect = discovery.Search(), connect
        self._found: list[discovery.Found] = []
        self._age = 0.0
        super().__init__(shell, "Local network", self._choices, width=340)

    def update(self, seconds: float) -> None:
        if any(self._age <= moment < self._age + seconds for moment in _SEARCH_BROADCASTS):
            self._search.ask()
        self._age += seconds
        if (found := self._search.found()) != self._found:
            self._found = found
            self.refresh()
        if self._age < _SEARCH_SECONDS:
            self.text = "Searching..."
        else:
            self.text = "Choose a game." if found else "No one is hosting. Try their address."

    def on_close(self) -> None:
        self._search.close()

    def _again(self) -> None:
        self._search.forget()
        self._age = 0.0

    def _choices(self) -> list[Item]:
        return [
            *(
                Button(
                    found.name,
                    partial(self._connect, found.address),
                    f"{found.players} playing",
                    found.address,
                )
                for found in self._found
            ),
            Button("Search again", self._again),
            Button("Back", self.close),
        ]
