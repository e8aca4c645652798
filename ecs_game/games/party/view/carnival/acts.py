"""Acts out the Carnival's reports."""

from ecs_game.api.view import Play
from ecs_game.games.party.carnival.content import CarnivalItem
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.rounds import rounds_of
from ecs_game.games.party.carnival.state import Carnival, Report
from ecs_game.games.party.content import MiniGame
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.acts import Acts, flight
from ecs_game.games.party.view.carnival.show import CarnivalShow
from ecs_game.games.party.view.timeline import Act
from ecs_game.games.party.view.wording import counted

# For each kind of report: what is said, the sound, and the seconds that it stays.
_LINES = {
    "gained": ("{name} gains {coins}.", "coin", 1.5),
    "lost": ("{name} loses {coins}.", "wrong", 1.5),
    "passed": ("{name} passes the start, and gains {coins}.", "coin", 1.2),
    "given": ("{name} gets a free item: {item}.", "correct", 2.0),
    "bought": ("{name} buys the {item}.", "coin", 1.5),
    "used": ("{name} uses the {item}!", "warp_up", 1.6),
    "aimed": ("{name} uses the {item} on {other}!", "warp_up", 1.6),
    "shielded": ("{name}'s {item} wards it off!", "bounce", 1.8),
    "flew": ("{name} flies to the trophy!", "whoosh", 1.0),
    "swap": ("{name} and {other} swap places!", "warp_down", 1.2),
    "steal_coins": ("{name} takes {coins} from {other}!", "coin", 1.8),
    "steal_item": ("{name} takes {other}'s {item}!", "pop", 1.8),
    "slow": ("{other} must take the lowest die next turn.", "dig", 1.8),
    "trapped": ("{name} is stopped by {other}'s {item}, and pays {coins}!", "dig", 2.4),
    "too_poor": ("{name} cannot pay {coins} for the trophy.", "wrong", 2.0),
    "trophy": ("{name} buys a trophy for {coins}!", "fanfare", 3.0),
    "trophy_moved": ("The trophy moves on.", "warp_up", 1.4),
    "wind": ("Everyone walks the other way now.", "whoosh", 2.4),
    "high_tide": ("The causeways are under water.", "splash", 2.4),
    "low_tide": ("The causeways are open again.", "splash", 2.4),
    "washed": ("{name} is washed back to the shore!", "splash", 1.2),
    "eruption": ("New lava falls, and the old cools into gems.", "rumble", 2.6),
    "prizes": ("The mini game's prizes are paid.", "coin", 2.4),
    "round": ("A new round begins.", "go", 1.8),
    "turn": ("It is {name}'s turn.", "hop", 1.4),
    "bonus": ("And the winner is…", "dice_roll", 3.0),
    "bonus_won": ("{name} wins it, with {amount}!", "fanfare", 3.0),
}
_BANNERS = {
    "trophy": "A trophy!",
    "wind": "The wind turns!",
    "high_tide": "High tide!",
    "low_tide": "Low tide!",
    "eruption": "Eruption!",
    "bonus": "Bonus trophy",
}
_BONUSES = {
    "wins": "For the most mini games won",
    "steps": "For the most steps walked",
    "answers": "For the most sums and words got right",
    "losses": "For the most coins lost to bad luck and tricks",
    "items": "For the most items used",
}
_HOP, _STANDINGS = 0.36, 5.0  # seconds


class CarnivalActs(Acts):
    _show: CarnivalShow

    def __init__(self, play: Play, show: CarnivalShow) -> None:
        super().__init__(play, show)
        self._follow({Report: self._act})

    def _act(self, report: Report) -> Act:
        show, before = self._show, self._show.state
        show.dice, show.tag = [], ""
        if report.what != "bonus":  # which keeps its winner a secret
            show.seat = report.seat
        if report.what == "rolled":
            yield from self._throw(report.seat, report.after.dice)
            yield 0.5, None
        elif report.what == "stepped":
            show.tag = str(report.after.steps_left + 1)
            yield from self._move_pawns(report.after, _HOP, 9)
            self._sound("hop")
        elif report.what == "mini_game":
            yield from self._spin(report.thing)
        else:
            show.state = report.after
            yield from self._announce(report, before)
        if report.what == "prizes":
            show.standings = True
            yield _STANDINGS, None
            show.standings = False
        show.state = report.after

    def _announce(self, report: Report, before: Carnival) -> Act:
        show, world, after = self._show, self._play.world, report.after
        line, sound, seconds = _LINES[report.what]
        item = world.catalog.all(CarnivalItem).get(report.thing)
        show.message = line.format(
            name=seats_of(world)[report.seat].name,
            other=seats_of(world)[report.other].name,
            item=item.title if item else "",
            coins=counted(report.amount, "coin"),
            amount=report.amount,
        )
        self._sound(sound)
        if report.what == "round":
            last = report.amount == rounds_of(world)
            title = "Last round!" if last else f"Round {report.amount} of {rounds_of(world)}"
            show.banner.show(title, seconds=seconds)
        elif report.what in _BANNERS:
            show.banner.show(_BANNERS[report.what], _BONUSES.get(report.thing, ""), seconds)
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
            if gain := now.coins - was.coins:
                show.gains[seat] = gain
            if gain or now.trophies > was.trophies:
                glad = gain > 0 or now.trophies > was.trophies or report.what == "bought"
                show.tokens[seat].clip = "cheer" if glad else "sad"
        # Those of several show under the plates alone, and so do those that a banner would hide.
        if list(show.gains) == [show.seat] and report.what not in _BANNERS:
            show.tag = f"{show.gains[show.seat]:+}"
        if after.trophy != before.trophy:
            yield from self._move_trophy(before.trophy, after.trophy)
        yield from self._move_pawns(after, 1.0, 40)
        yield seconds, None
        show.gains, show.looking_at = {}, None

    def _spin(self, game: str) -> Act:
        """The titles whirl past, ever slower, and stop on the one that has been drawn."""
        app = self._play.shell.app
        games = [
            entry.mode for entry in self._play.world.catalog.all(MiniGame).values() if entry.teams
        ]
        for left in range(16, 0, -1):
            title = app.mode(games[(games.index(game) - left) % len(games)]).title
            self._show.message = f"→ {title} ←"
            self._sound("tick")
            yield 0.1 + 0.4 / left, None
        self._show.message = f"→ {app.mode(game).title} ←"
        self._show.banner.show(app.mode(game).title, "Mini game", 2.0)
        self._sound("correct")
        yield 2.0, None

    def _move_pawns(self, after: Carnival, seconds: float, height: float) -> Act:
        spots, flights = layout_of(self._play.world).spots, []
        for token, player in zip(self._show.tokens, after.players, strict=True):
            if token.step != player.square:
                token.step, token.clip = player.square, "hop"
                flights.append(flight(token, spots[player.square], height))

        def fly(share: float) -> None:
            for each in flights:
                each(share)

        if flights:
            yield seconds, fly
            for token in self._show.tokens:
                token.clip = "idle"

    def _move_trophy(self, start: int, end: int) -> Act:
        show, spots = self._show, layout_of(self._play.world).spots
        show.looking_at = spots[end]
        yield 1.2, lambda share: setattr(show, "trail", (spots[start], spots[end], share))
        show.trail = None
