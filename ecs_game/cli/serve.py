"""The game server, and its load test."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, print_table, progress
from ecs_game.core.errors import InputError


def serve(
    host: Annotated[str, Option(help="To listen on; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=0, max=65535, help="7654 by default; 0 takes any free one.")
    ] = None,
    announce: Annotated[
        str | None, Option(metavar="NAME", help="Answer searches on the local network.")
    ] = None,
    certificate: Annotated[Path | None, Option(help="A PEM file, for TLS.")] = None,
    key: Annotated[Path | None, Option(help="The certificate's key, if it is apart.")] = None,
    proxies: Annotated[
        list[str] | None,
        Option("--proxy", metavar="IP", help="Believe this proxy's X-Forwarded-For; repeatable."),
    ] = None,
    limits: Annotated[
        list[str] | None,
        Option("--limit", metavar="NAME=N", help="Such as rooms=100; repeatable."),
    ] = None,
    mods: options.Mods = None,
    stop_with_input: Annotated[
        bool, Option("--stop-with-input", help="Stop when standard input closes.")
    ] = False,
    json: Annotated[bool, Option("--json", help="Print the host and port once ready.")] = False,
) -> None:
    """Run the game server, until SIGTERM or Ctrl+C."""
    import logging

    from ecs_game.core.parallel import use_one_thread
    from ecs_game.net import event_loop
    from ecs_game.net.limits import Limits
    from ecs_game.net.protocol import DEFAULT_PORT
    from ecs_game.net.server import Server, load_certificate

    if not host.strip():
        raise InputError("--host: give an address, such as 127.0.0.1 or 0.0.0.0")
    chosen, tls = Limits.parse(limits or ()), load_certificate(certificate, key)
    use_one_thread()  # a host runs a server on each core
    server = Server(options.load_app(mods), chosen, proxies or ())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("ecs_game").setLevel(logging.INFO)
    server.stop_on_signals()
    if stop_with_input:
        server.stop_on_stdin_closed()

    def ready(port: int) -> None:
        if json:
            print_json({"host": host, "port": port})
            sys.stdout.flush()

    port = DEFAULT_PORT if port is None else port
    event_loop.run(server.run(host, port, ready, tls=tls, name=announce))


def loadtest(
    players: Annotated[int, Option(min=1, max=1000)] = 50,
    seconds: Annotated[int, Option(min=1, max=600, help="How long to measure for.")] = 20,
    room_size: Annotated[int, Option(min=2, help="Players in each room.")] = 8,
    mode: Annotated[str | None, Option(help="By default, the first online mode.")] = None,
    mods: options.Mods = None,
    limits: Annotated[
        list[str] | None,
        Option("--limit", metavar="NAME=N", help="One of the server's limits; repeatable."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Start a server on loopback, and play bots against it from another process.

    Exits with 1 if a player is dropped or turned away, or the server misses its tick rate.
    """
    from websockets.exceptions import WebSocketException

    from ecs_game.net.limits import Limits
    from ecs_game.net.loadtest import failures, run_loadtest
    from ecs_game.net.mode import online_mode, online_modes

    app = options.load_app(mods)
    played = online_mode(app, mode or next(iter(online_modes(app))))
    if room_size > played.seats:
        raise InputError(f"--room-size: {played.id} seats at most {played.seats}")
    Limits.parse(limits or ())
    passed_on = [f"--mod={path}" for path in mods or ()]
    passed_on += [f"--limit={limit}" for limit in limits or ()]
    try:
        with progress("Playing", seconds) as advance:
            result = run_loadtest(app, played, players, seconds, room_size, passed_on, advance)
    except (OSError, WebSocketException) as error:
        fail(f"the server could not be reached: {str(error) or 'it timed out'}", CHECK_FAILED)
    if json:
        print_json(result)
    else:
        rows = [
            (f"{name} {part}".strip().replace("_", " "), str(figure))
            for name, value in result.items()
            for part, figure in (value if isinstance(value, dict) else {"": value}).items()
        ]
        print_table(("", ""), rows)
    if found := failures(result):
        fail("; ".join(found), CHECK_FAILED)
