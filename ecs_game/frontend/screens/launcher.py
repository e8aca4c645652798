"""The first screen: a card for each game."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.screens.games import GameEntry, installed_games, saved_modes
from ecs_game.frontend.screens.help import credits_screen, help_screen
from ecs_game.frontend.screens.loading import draw_logo
from ecs_game.frontend.screens.modes import modes_screen
from ecs_game.frontend.screens.mods import ModsScreen
from ecs_game.frontend.screens.options import options_screen
from ecs_game.frontend.screens.scores import scores_screen
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.backdrop import draw_backdrop
from ecs_game.frontend.ui.menu import Button, draw_focus

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_CARD = (124, 118)
_ART = (112, 84)
_CARDS, _BUTTONS = range(2)


class Launcher(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._games: list[GameEntry] = []
        self._buttons: list[Button] = []
        self._row = _CARDS
        self._focus = [0, 0]
        self._first_card = 0

    def on_show(self) -> None:
        shell = self.shell
        shell.audio.play_music("daedalus:menu")
        self._games = installed_games(shell.app)
        saved = saved_modes(shell.app)

        def opens(screen: Callable[[Shell], Scene]) -> Callable[[], None]:
            return lambda: shell.push(screen(shell))

        self._buttons = [
            Button(
                "Continue",
                lambda: shell.resume(saved[0].id),
                hint=f"Go on with your saved run of {saved[0].title}."
                if saved
                else "No run is saved.",
                enabled=bool(saved),
            ),
            Button("Scores", opens(scores_screen), hint="The best runs, and their recordings."),
            Button(
                "Options", opens(options_screen), hint="Difficulty, picture, sound and controls."
            ),
            Button("Mods", opens(ModsScreen), hint="Turn mods on and off."),
            Button("Help", opens(help_screen), hint="How to play."),
            Button("Credits", opens(credits_screen), hint="What Daedalus is built on."),
            Button("Quit", shell.quit, hint="Leave Daedalus."),
        ]
        self._focus[_CARDS] = max(0, min(self._focus[_CARDS], len(self._games) - 1))

    def on_nav(self, nav: Nav) -> None:
        count = len(self._buttons if self._row == _BUTTONS else self._games)
        if nav in (Nav.UP, Nav.DOWN):
            self._focus_on(1 - self._row, self._focus[1 - self._row])
        elif nav in (Nav.LEFT, Nav.RIGHT) and count:
            self._focus_on(
                self._row, (self._focus[self._row] + (1 if nav is Nav.RIGHT else -1)) % count
            )
        elif nav is Nav.CONFIRM and count:
            self._use(self._row, self._focus[self._row])
        elif nav is Nav.BACK:
            self._focus_on(_BUTTONS, len(self._buttons) - 1)

    def draw(self, canvas: Canvas) -> None:
        draw_backdrop(canvas)
        if self.shell.scene is not self:
            return
        gap = min(18, (canvas.height - 208) // 6)
        top = (canvas.height - 208 - 3 * gap) // 2
        draw_logo(canvas, self.shell, top)
        self._draw_cards(canvas, top + 42 + gap)
        top += 42 + _CARD[1] + 2 * gap
        on_card = self._row == _CARDS and self._games
        hint = (
            self._games[self._focus[_CARDS]].game.tagline
            if on_card
            else self._buttons[self._focus[_BUTTONS]].hint
        )
        canvas.text(
            hint,
            canvas.width // 2,
            top + 2,
            Theme.MUTED,
            align="centre",
            max_width=canvas.width - 16,
        )
        self._draw_buttons(canvas, top + 24 + gap)

    def _draw_cards(self, canvas: Canvas, top: int) -> None:
        pitch = _CARD[0] + (12 if canvas.width >= 460 else 2)
        shown = min(len(self._games), (canvas.width - 20) // pitch)
        focus = self._focus[_CARDS]
        self._first_card = max(
            0, min(self._first_card, focus, len(self._games) - shown), focus - shown + 1
        )
        left = (canvas.width - shown * pitch + pitch - _CARD[0]) // 2
        for place in range(shown):
            self._draw_card(canvas, self._first_card + place, left + place * pitch, top)
        for arrow, x, beyond in (
            ("←", left - 10, self._first_card - 1),
            ("→", left + shown * pitch - pitch + _CARD[0] + 2, self._first_card + shown),
        ):
            if 0 <= beyond < len(self._games):
                canvas.text(arrow, x, top + 50, Theme.ACCENT)
                canvas.hotspot(
                    Box(x - 2, top, 12, _CARD[1]), partial(self._focus_on, _CARDS, beyond)
                )

    def _draw_card(self, canvas: Canvas, index: int, x: int, y: int) -> None:
        game = self._games[index].game
        focused = (self._row, self._focus[_CARDS]) == (_CARDS, index)
        canvas.hotspot(
            Box(x, y, *_CARD),
            partial(self._use, _CARDS, index),
            partial(self._focus_on, _CARDS, index),
        )
        y -= 3 if focused else 0
        tint = (255, 255, 255) if focused else (160, 160, 176)
        canvas.panel(x, y, *_CARD, tint)
        canvas.sprite(
            game.art or "daedalus:card_mod", x + (_CARD[0] - _ART[0]) // 2, y + 6, tint=tint
        )
        if focused:
            canvas.outline(x - 2, y - 2, _CARD[0] + 4, _CARD[1] + 4, Theme.BRIGHT)
        colour = Theme.BRIGHT if focused else Theme.MUTED
        canvas.text(
            game.title,
            x + _CARD[0] // 2,
            y + _ART[1] + 12,
            colour,
            align="centre",
            max_width=_ART[0],
        )

    def _draw_buttons(self, canvas: Canvas, top: int) -> None:
        words = [canvas.measure(button.label) for button in self._buttons]
        padding = min(20, (canvas.width - 4 - sum(words)) // len(words))
        widths = [width + padding for width in words]
        x = (canvas.width - sum(widths)) // 2
        for index, (button, width) in enumerate(zip(self._buttons, widths, strict=True)):
            box, focused = (
                Box(x, top, width, 16),
                (self._row, self._focus[_BUTTONS]) == (_BUTTONS, index),
            )
            if focused:
                draw_focus(canvas, box)
            colour = Theme.FAINT if not button.enabled else Theme.BRIGHT if focused else Theme.TEXT
            canvas.text(button.label, x + max(8, padding // 2 + 1), top + 2, colour)
            canvas.hotspot(
                box, partial(self._use, _BUTTONS, index), partial(self._focus_on, _BUTTONS, index)
            )
            x += width

    def _focus_on(self, row: int, index: int) -> None:
        if (row, index) != (self._row, self._focus[self._row]):
            self._row, self._focus[row] = row, index
            self.shell.audio.play("daedalus:ui_move")

    def _use(self, row: int, index: int) -> None:
        shell = self.shell
        self._row, self._focus[row] = row, index
        if row == _BUTTONS and not self._buttons[index].enabled:
            shell.audio.play("daedalus:ui_error")
            return
        shell.audio.play("daedalus:ui_confirm")
        if row == _BUTTONS:
            self._buttons[index].action()
        else:
            entry = self._games[index]
            shell.push(
                pkgutil.resolve_name(entry.game.menu)(shell)
                if entry.game.menu
                else modes_screen(shell, entry)
            )
