"""The progress screen behind which the kernels compile, so that none does during play."""

from __future__ import annotations

from collections.abc import Callable
from threading import Thread
from typing import TYPE_CHECKING

from PIL import Image

from ecs_game.core.modes import Mode
from ecs_game.core.own_game import own_game
from ecs_game.core.parallel import compile_for_threads
from ecs_game.features.interface.content import game_table
from ecs_game.features.warm_up import warm_up
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.sheets import Sheets
from ecs_game.frontend.graphics.sprite_kernels import FrameState
from ecs_game.frontend.graphics.sprite_layout import SpriteLayout
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.screens.title_art import draw_title, title_height
from ecs_game.frontend.theme import Theme
from ecs_game.mods.warming import kernels_for, warm_mods

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_EXPLAIN_AFTER = 1.5  # seconds


def compile_kernels() -> None:
    def no_texture(image: Image.Image) -> int:
        return 0

    world = warm_up()
    layout = SpriteLayout(Sheets(world.catalog, no_texture))
    moment = FrameState(0.0, 0.0, 1.0, 1.0, 0, 0.0, True, True)
    layout.sprites(world, moment)
    layout.shots(world, moment)


class Loading(Scene):
    def __init__(self, shell: Shell, then: Callable[[], object]) -> None:
        super().__init__(shell)
        self._then = then
        self._waited = 0.0
        self._kernels = kernels_for(shell.app)
        # Nothing else touches esper or a kernel until this is done.
        self._compiler = Thread(target=self._compile, daemon=True)
        self._compiler.start()

    def on_nav(self, nav: Nav) -> None:
        pass

    def update(self, seconds: float) -> None:
        self._waited += seconds
        self._compiler.join(0.2)  # drawing seldom leaves it the interpreter
        if not self._compiler.is_alive():
            self.shell.internals.stack.remove_from(self.shell.internals.stack.scenes.index(self))
            self._then()

    def draw(self, canvas: Canvas) -> None:
        middle, top = canvas.width // 2, canvas.height // 2 - 40
        if game := own_game():
            sheets, table = self.shell.internals.gpu.sheets, game_table(game.app, game.namespace)
            height = title_height(canvas, sheets, game.title, table, top + 30)
            draw_title(canvas, sheets, game.title, table, top + 42 - height, top + 30)
        else:
            draw_logo(canvas, self.shell, top)
        compiled = sum(bool(kernel.signatures) for kernel in self._kernels)
        canvas.bar(middle - 90, top + 54, 180, 7, compiled / len(self._kernels), Theme.ACCENT)
        if self._waited > _EXPLAIN_AFTER:
            words = "Tuning the engine to this computer. The first start is slowest."
            canvas.text(words, middle, top + 68, Theme.MUTED, align="centre")

    def _compile(self) -> None:
        compile_kernels()
        warm_mods(self.shell.app)
        # It takes long, so only for a mode that has asked for more room than is usual.
        if any(mode.capacity > Mode.capacity for mode in self.shell.app.modes.values()):
            compile_for_threads()


def draw_logo(canvas: Canvas, shell: Shell, top: float) -> None:
    width, _ = shell.internals.gpu.sheets.get("daedalus:logo").type.size
    canvas.sprite("daedalus:logo", (canvas.width - width) // 2, top)
