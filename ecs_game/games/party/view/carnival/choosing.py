"""The row of choices: which is in focus, and picking one."""

from collections.abc import Sequence
from functools import partial

from ecs_game.api import Command
from ecs_game.api.view import Box, Canvas, Nav, Theme, faded, key_names
from ecs_game.games.party.carnival.state import LEAVE, Decision
from ecs_game.games.party.seats import Seat
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view import desk, widgets
from ecs_game.games.party.view.asking import Asking
from ecs_game.games.party.view.carnival.options import Option, heading, options_of
from ecs_game.games.party.view.carnival.show import CarnivalShow

HEIGHT = 60
_ROW_WIDTH, _WIDEST = 380, 94


class Choosing(Asking):
    _show: CarnivalShow
    options: Sequence[Option] = ()
    focus = 0

    @property
    def open(self) -> bool:
        """Whether there are choices to draw, a person's or a bot's."""
        return bool(self.options) and not self._show.busy and self._moment == self._present()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._show.lit = list(self.options[self.focus].lit) if self.open else []

    def on_nav(self, nav: Nav) -> None:
        if self.awaited is Waiting.CHOICE and self.open and nav in _STEPS:
            self._point_at((self.focus + _STEPS[nav]) % len(self.options))
        else:
            super().on_nav(nav)

    def show_choice(self, choice: str) -> None:
        """Of a bot."""
        self._point_at([option.choice for option in self.options].index(choice))

    def draw(self, canvas: Canvas, seat: Seat) -> None:
        game, theirs = self._show.game, self.awaited is Waiting.CHOICE
        _, top = desk.open_desk(canvas, seat, HEIGHT)
        middle, words = canvas.width / 2, f"{seat.name}, {heading(game)}."
        if theirs:
            arrows = "← → and " if len(self.options) > 1 else ""
            words += f"  {arrows}{key_names(self._play.shell.controls, Nav.CONFIRM)}"
        canvas.text(words, middle, top + 4, seat.character.colour, align="centre")
        pitch = min(_WIDEST, _ROW_WIDTH // len(self.options))
        for index, option in enumerate(self.options):
            box = Box(middle + pitch * (index - len(self.options) / 2) + 1, top + 18, pitch - 1, 24)
            _draw_option(canvas, option, box, index == self.focus, option.choice in game.choices)
            if theirs:
                canvas.hotspot(box, partial(self._pick, index), partial(self._point_at, index))
        hint = self.options[self.focus].hint
        canvas.text(hint, middle, top + 44, align="centre", max_width=_ROW_WIDTH)

    def _point_at(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self._guard.trust()
            self._play.shell.audio.play("daedalus:ui_move")

    def _pick(self, index: int) -> None:
        if (choice := self.options[index].choice) in self._show.game.choices:
            self._pending = Command.of(text=choice)
        else:
            self._play.shell.audio.play("daedalus:ui_error")

    def _choose(self, deliberate: bool) -> None:
        if self.open and (deliberate or len(self.options) == 1):
            self._pick(self.focus)

    def _present(self) -> object:
        return self._show.game.decisions, self._show.game.waiting

    def _begin(self) -> None:
        super()._begin()
        game = self._show.game
        self.options = options_of(self._play.world, game) if game.waiting is Waiting.CHOICE else ()
        self.focus = len(self.options) - 1 if game.decision is Decision.DICE else 0


_STEPS = {Nav.LEFT: -1, Nav.UP: -1, Nav.RIGHT: 1, Nav.DOWN: 1}


def _draw_option(canvas: Canvas, option: Option, box: Box, on: bool, allowed: bool) -> None:
    widgets.draw_plaque(canvas, *box, Theme.ACCENT if on else Theme.RAISED)
    if on:
        canvas.rect(box.x + 2, box.y + 2, box.width - 4, box.height - 4, faded(Theme.ACCENT, 0.3))
    scale = 2 if len(option.label) < 3 and option.choice != LEAVE else 1
    icon = 20 if option.icon else 0
    x = box.x + (box.width - icon - canvas.measure(option.label, scale)) // 2
    if option.icon:
        canvas.sprite(
            option.icon, x + 10, box.y + 12, tint=faded(widgets.WHITE, 1 if allowed else 0.25)
        )
    canvas.text(
        option.label,
        x + icon,
        box.y + 11 - 6 * scale,
        Theme.BRIGHT if on else Theme.TEXT,
        scale=scale,
    )
