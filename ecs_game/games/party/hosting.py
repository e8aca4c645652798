"""Makes a mini game a mode of its own, and a part of the Carnival and the Cup."""

from collections.abc import Callable

from ecs_game.api import App, Command, Controller, InputError, Mode, Outcome, Phase, World, to_ticks
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.match import (
    BUTTON,
    Match,
    MatchBegan,
    begin_match,
    entry_of,
    match_stats,
    run_match,
)
from ecs_game.games.party.seats import SEAT_OPTIONS, check_setup

HOSTS = ("party:carnival", "party:cup")
CAPACITY = 5_000  # entities

_IDLE = Command()


def add_mini_game(
    app: App,
    id: str,
    *,
    title: str,
    description: str,
    start: Callable[[World], None],
    play: Callable[[World], None],
    bot: Callable[[int], Controller],
    view: str,
) -> tuple[str, ...]:
    """Adds a mini game, as the mode `id` and to the Carnival and the Cup. Returns those modes.

    It needs a `[mini_game.NAME]` table too. `start` spawns the contestants and the field, up to
    5,000 entities, which are despawned afterwards. `play` runs in each tick after the countdown,
    before the physics. `view` names a `MiniGameView`, as "module:Class". A handler that is
    added to the modes hears the other mini games too.
    """

    def start_alone(world: World) -> None:
        check_setup(world)
        begin_match(world, id, _ranking(world))

    app.add_mode(
        Mode(
            id=id,
            title=title,
            description=description,
            start=start_alone,
            seats=SEATS,
            actions=(BUTTON,),
            options=SEAT_OPTIONS,
            bot=bot,
            stats=match_stats,
            view=view,
            capacity=CAPACITY,
        )
    )
    modes = (id, *HOSTS)
    host(app, id, start, play, modes)
    return modes


def host(
    app: App,
    id: str,
    start: Callable[[World], None],
    play: Callable[[World], None],
    modes: tuple[str, ...],
) -> None:
    def begin(world: World, began: MatchBegan) -> None:
        if began.game == id:
            world.resource(Match).length = to_ticks(entry_of(world, id).seconds)
            start(world)

    def run(world: World) -> None:
        match = world.resource(Match)
        if match.game == id and not match.places:
            run_match(world, play)
            if match.places and not any(map(world.in_mode, HOSTS)):
                world.outcome = Outcome.FINISHED

    app.on(MatchBegan, begin, modes=modes)
    app.add_system(run, Phase.THINK, name=f"play_{id.partition(':')[2]}", modes=modes)


class HostedBot:
    """Hands each mini game to that game's own bot."""

    def __init__(self, app: App, seat: int) -> None:
        self._app, self._seat = app, seat
        self._number = 0
        self._bot: Controller | None = None

    def __call__(self, world: World) -> Command:
        match = world.resource(Match)
        if not match.length or match.places:
            return _IDLE
        if self._number != len(match.played):
            make = self._app.mode(match.game).bot
            self._number, self._bot = len(match.played), make(self._seat) if make else None
        return self._bot(world) if self._bot else _IDLE


def _ranking(world: World) -> list[int]:
    """The extra "ranking", such as "2013", gives a practice the teams of the real thing."""
    given = world.setup.extras.get("ranking", "")
    if not given:
        return list(world.random("party:order").permutation(SEATS).tolist())
    if sorted(given) != list("0123"):
        raise InputError(f'the extra "ranking" must hold the digits 0 to 3, not {given[:20]!r}')
    return [int(digit) for digit in given]
