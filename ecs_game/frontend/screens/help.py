"""Pages of text: the help of each game, and the credits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ecs_game.core.own_game import is_offered, own_game
from ecs_game.features.interface.content import Game, game_table
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.dialog import Dialog, draw_titled_panel
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.menu import Button

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_WIDTH = 340
_MAX_LINES = 13

_LIBRARIES = """\
It stands on these free libraries:
Arcade, pyglet and Pillow, for the window, pictures and sound
soundfile and libsndfile, for sound files
esper, for entities; pymunk and Chipmunk2D, for physics
NumPy and Numba, for speed; msgspec and Zstandard, for data
chardet, python-calamine, python-bidi and uharfbuzz, for text
websockets, uvloop, Starlette and Uvicorn, for the network
Typer, Rich, platformdirs, filelock and psutil, for the system
loky and cloudpickle, for sweeps; packaging, for versions
PyInstaller, for the players' folder"""

_CREDITS = f"""\
The games, art, font, music and sounds were made for Daedalus, and their sources come with it.

{_LIBRARIES}

Levels are made in the format of the Tiled map editor.
Daedalus is under the MIT licence. CREDITS.md has the licence of each library."""


def help_screen(shell: Shell, namespace: str = "") -> Scene:
    """Returns the help screen of one plugin's game or, by default, a list of them all."""
    games = {
        id.split(":")[0]: game for id, game in shell.app.catalog.all(Game).items() if game.help
    }

    def pages_of(*names: str) -> Pages:
        return Pages(
            shell,
            [
                (page.title, shell.controls.fill(page.text.strip(), name))
                for name in names
                for page in games[name].help
            ],
        )

    if own := own_game():  # one run of pages, with the engine's last
        names = [namespace or own.namespace, *filter(is_offered, reversed(games))]
        return pages_of(*(name for name in dict.fromkeys(names) if name in games))
    if namespace in games:
        return pages_of(namespace)

    def choose(name: str) -> None:
        shell.push(pages_of(name))

    items = [Button(game.title, partial(choose, name)) for name, game in games.items()]
    return Dialog(shell, "Help", items, back="Back")


def credits_screen(shell: Shell) -> Scene:
    if own := own_game():
        words = game_table(shell.app, own.namespace).credits.strip()
        engine = f"{own.title} is made with the Daedalus engine, which is under the MIT licence."
        pages = [("Credits", words)] if words else []
        return Pages(shell, [*pages, ("Credits", f"{engine}\n\n{_LIBRARIES}")])
    return Pages(shell, [("Credits", _CREDITS)])


class Pages(Scene):
    """Titles and texts to leaf through. A text that is too long goes on over further pages."""

    overlay = True

    def __init__(self, shell: Shell, pages: Sequence[tuple[str, str]]) -> None:
        super().__init__(shell)
        self._pages = [
            (title, lines[start : start + _MAX_LINES])
            for title, text in pages or [("", "")]
            for lines in [shell.internals.gpu.font.wrap(text, _WIDTH)]
            for start in range(0, len(lines), _MAX_LINES)
        ]
        self._page = 0

    def on_nav(self, nav: Nav) -> None:
        if nav in (Nav.LEFT, Nav.UP):
            self._turn(-1)
        elif nav in (Nav.RIGHT, Nav.DOWN) or (
            nav is Nav.CONFIRM and self._page + 1 < len(self._pages)
        ):
            self._turn(1)
        else:
            super().on_nav(Nav.BACK if nav is Nav.CONFIRM else nav)

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        height = 12 * max(len(each) for _, each in self._pages) + 22
        left, top = draw_titled_panel(canvas, title, _WIDTH, height)
        for number, line in enumerate(lines):
            canvas.text(line, left, top + 2 + 12 * number)
        foot = top + height - 13
        canvas.text("Close", left + _WIDTH, foot, Theme.ACCENT, align="right")
        canvas.hotspot(Box(left + _WIDTH - 40, foot - 2, 44, 16), partial(self.on_nav, Nav.BACK))
        if len(self._pages) > 1:
            middle = canvas.width // 2
            canvas.text(
                f"←  {self._page + 1} / {len(self._pages)}  →",
                middle,
                foot,
                Theme.ACCENT,
                align="centre",
            )
            canvas.hotspot(Box(middle - 50, foot - 2, 50, 16), partial(self._turn, -1))
            canvas.hotspot(Box(middle, foot - 2, 50, 16), partial(self._turn, 1))

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % len(self._pages)
        self.shell.audio.play("daedalus:ui_move")
