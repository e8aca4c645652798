"""What the view of every mini game does: the card, the countdown, the input and the result."""

import math
from collections.abc import Sequence

from ecs_game.api import TICK, Command, Setup, make_players, new_seed
from ecs_game.api.view import Box, Canvas, Device, ModeView, Nav, Play, Summary, Theme
from ecs_game.games.party.content import SEATS, MiniGame, Point
from ecs_game.games.party.hosting import HOSTS
from ecs_game.games.party.match import DRAWN, WON, Match, entry_of
from ecs_game.games.party.seats import SEAT_OPTIONS, seats_of
from ecs_game.games.party.view import cards, match_card, widgets
from ecs_game.games.party.view.podium import Podium, Ranking, summary_of
from ecs_game.games.party.view.presses import PressGuard
from ecs_game.games.party.view.steering import Steering
from ecs_game.games.party.view.wording import listed, ordinal, press

_CHEER = 2.2  # seconds between the end and the result
_READY = 1.5  # seconds before a continued game moves again
_CARD_DELAY, _RESULT_DELAY, _IN_REPLAY = 0.8, 1.5, 3.0  # seconds


class MatchView(ModeView):
    _HAS_BUTTON = True
    _pause: float
    _counted: int

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._humans = [number for number, seat in enumerate(seats_of(self.world)) if seat.human]
        self._steering = Steering(self.shell, self._humans, self._HAS_BUTTON)
        self._hosted = any(map(self.world.in_mode, HOSTS))
        self._guard = PressGuard(play.shell)
        self._podium: Podium | None = None
        self.reset()

    @property
    def holding(self) -> bool:
        if self._podium:
            return not self._podium.dismissed
        return not self._dismissed if self._over else self._reading or self._pause > 0

    def commands(self) -> Sequence[Command] | None:
        if self.run_is_over:
            return None
        return [
            self._steering.command(number, self._place_of(number))
            if seat.human
            else bot(self.world)
            for (number, seat), bot in zip(enumerate(seats_of(self.world)), self._bots, strict=True)
        ]

    def device_of_seat(self, seat: int) -> Device | None:
        return self._steering.device_of(seat) if seat in self._humans else None

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.CONFIRM:
            self._confirm()
        elif self._reading and self._hosted and nav in (Nav.LEFT, Nav.RIGHT):
            self._point_at(not self._practising)

    def update(self, seconds: float) -> None:
        self._guard.update(seconds)
        self._age += seconds
        self._pause = max(0.0, self._pause - seconds)
        if self._podium:
            self._podium.update(seconds)
        elif self._over:
            self._wind_up(seconds)
        else:
            self.shell.audio.play_music(self._entry.music)
            if not self._reading and self._counted != (second := self._countdown()):
                self._counted = second
                self.shell.audio.play("party:countdown" if second else "party:go")

    def draw(self, canvas: Canvas) -> None:
        everything = Box(0, 0, canvas.width, canvas.height)
        if self._podium:
            self._podium.draw(canvas)
        else:
            self._draw_scene(canvas)
            if not self._reading and self._over_for < _CHEER:
                self._draw_hud(canvas)
                return
            (self._draw_card if self._reading else self._draw_result)(canvas)
            if not (self._reading and self._hosted):  # which has buttons
                canvas.hotspot(everything, self._confirm)
        self.play.reserve(everything)

    def summary(self) -> Summary:
        return summary_of(self._ranking(), self.run_is_over, self._team_title())

    # What a game's own view supplies

    @property
    def _game(self) -> str:
        return self.world.resource(Match).game

    def _places(self) -> list[int]:
        """0 for a place that is open."""
        return self.world.resource(Match).places or [0] * SEATS

    def _countdown(self) -> int:
        """Whole seconds."""
        return max(0, math.ceil(-self.world.resource(Match).clock * TICK))

    def _played_for(self) -> float:
        return self.world.resource(Match).clock * TICK

    def _place_of(self, seat: int) -> Point | None:
        """On the canvas."""
        raise NotImplementedError

    def _draw_scene(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _status(self, seat: int) -> str:
        raise NotImplementedError

    def _remark(self, seat: int) -> str:
        return self._status(seat)

    def _news(self) -> str:
        raise NotImplementedError

    # The rest

    def reset(self) -> None:
        """For each playing: a Carnival may come to a game again."""
        self._reading, self._practising, self._dismissed = (
            not self.play.watching and not self._over,
            False,
            False,
        )
        self._age = self._pause = self._over_for = 0.0
        self._counted = 0
        self._bots = make_players(self.play.simulation.mode)

    @property
    def _entry(self) -> MiniGame:
        return entry_of(self.world, self._game)

    @property
    def _over(self) -> bool:
        return all(self._places())

    def _sides(self) -> list[list[int]]:
        """The seats of each team; one list, in a free-for-all."""
        teams = self.world.resource(Match).teams
        if len(set(teams)) != 2:
            return [list(range(SEATS))]
        return [[seat for seat in range(SEATS) if teams[seat] == team] for team in (0, 1)]

    def _wind_up(self, seconds: float) -> None:
        if not self._over_for:
            self.shell.audio.play("party:whistle")
        was, self._over_for = self._over_for, self._over_for + seconds
        if was < _CHEER <= self._over_for:
            if self._hosted:
                self.shell.audio.play("party:fanfare")
            else:
                self._podium = Podium(self.play, self._ranking(), self._team_title())
        self._dismissed |= self.play.watching and self._over_for > _CHEER + _IN_REPLAY

    def _point_at(self, practising: bool) -> None:
        if practising != self._practising:
            self._practising = practising
            self._guard.trust()
            self.shell.audio.play("daedalus:ui_move")

    def _confirm(self) -> None:
        deliberate = self._guard.press()
        if self._podium:
            self._podium.dismiss()
        elif self._over:
            self._dismissed |= deliberate and self._over_for > _CHEER + _RESULT_DELAY
        elif self._reading and (not self._hosted or (deliberate and self._age > _CARD_DELAY)):
            self._begin(self._practising)

    def _begin(self, practising: bool) -> None:
        self._practising = False
        if not practising:
            self._reading, self._pause = False, 0.0 if self._countdown() else _READY
            return
        setup, sides = self.world.setup, self._sides()
        first, *rest = (seat for side in sides for seat in side)
        ranking = [first, *(rest[::-1] if len(sides[0]) == 2 else rest)]
        extras = {name: text for name, text in setup.extras.items() if name.startswith("name_")}
        extras["ranking"] = "".join(map(str, ranking))
        options = {name: setup.options[name] for name in SEAT_OPTIONS}
        mode = self._entry.practice or self._game
        self.shell.start(Setup(mode, new_seed(), setup.difficulty, options=options, extras=extras))

    def _ranking(self) -> Ranking:
        places = [place or 1 for place in self._places()]  # a replay may stop before the end
        if len(self._sides()) > 1:  # two teams come first and second
            places = [1 + (place > min(places)) for place in places]
        rows = zip(seats_of(self.world), places, map(self._remark, range(SEATS)), strict=True)
        return sorted(rows, key=lambda row: row[1])

    def _draw_hud(self, canvas: Canvas) -> None:
        seats, sides, middle = seats_of(self.world), self._sides(), canvas.width // 2
        call = (
            "Finish!" if self._over else "Ready…" if self._pause else str(self._countdown() or "")
        )
        if call := call or ("Go!" if self._played_for() < 0.6 else ""):
            canvas.dim(0.15)
        order = [(team, seat) for team, side in enumerate(sides) for seat in side]
        boxes = widgets.draw_plates(
            canvas, [(seats[seat], self._status(seat)) for _, seat in order]
        )
        if len(sides) > 1:
            for (team, _), box in zip(order, boxes, strict=True):
                canvas.rect(box.x + 2, box.y + 25, box.width - 4, 3, widgets.TEAM_COLOURS[team])
        plaque = Box(middle - 110, canvas.height - 18, 220, 22)
        widgets.draw_plaque(canvas, *plaque, Theme.EDGE)
        canvas.text(self._news(), middle, canvas.height - 15, align="centre")
        self.play.reserve(plaque)
        self.play.reserve(widgets.room_of_plates(canvas))
        if call:
            width = canvas.measure(call, 3) + 24
            widgets.draw_plaque(canvas, middle - width // 2, 33, width, 40, Theme.ACCENT)
            canvas.text(call, middle, 34, Theme.BRIGHT, align="centre", scale=3)

    def _draw_card(self, canvas: Canvas) -> None:
        seats, entry = seats_of(self.world), self._entry
        verb = ":" if self._HAS_BUTTON else " runs with"
        controls = [
            (seats[n], f"{seats[n].name}{verb} {self._steering.describe(n)}") for n in self._humans
        ]
        rules = entry.rules.replace("{goal}", str(self.world.resource(Match).goal))
        sides = [[seats[seat] for seat in side] for side in self._sides()]
        prompt = "" if self._hosted else f"{press(self.controls)} to start"
        title = self.shell.app.mode(self._game).title
        bottom = match_card.draw(canvas, title, sides, rules, controls, prompt)
        if self._hosted:
            match_card.draw_buttons(canvas, bottom, self._practising, self._point_at, self._begin)

    def _team_title(self) -> str:
        """Empty unless a team of several has won."""
        sides, places = self._sides(), self._places()
        won = [team for team, seats in enumerate(sides) if places[seats[0]] == WON]
        if len(sides) == 1 or (won and len(sides[won[0]]) == 1):
            return ""
        return f"{widgets.TEAM_NAMES[won[0]]} team wins!" if won else "A draw!"

    def _draw_result(self, canvas: Canvas) -> None:
        sides, places = self._sides(), self._places()
        words = ("Drew", "") if places[0] == DRAWN else ("Won", "Lost")
        rows = [
            (seat, place, (remark, words[place - 1] if len(sides) > 1 else ordinal(place)))
            for seat, place, remark in self._ranking()
        ]
        winners = [seat.name for seat, place, _ in rows if place == 1]
        title = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"
        title = {3: "The three win!", SEATS: "A draw!"}.get(len(winners), title)
        ready = self._over_for > _CHEER + _RESULT_DELAY and not self.play.watching
        prompt = f"{press(self.controls)} to go on" if ready else ""
        cards.draw_table(
            canvas, self.shell.app.mode(self._game).title, title, ("", ""), rows, prompt
        )
