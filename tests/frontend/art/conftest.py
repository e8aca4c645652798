import numpy as np
import pytest
from PIL import Image

from ecs_game.api import Mode, Setup, create_app

_SPRITES = """
[sprite.flag]  # 16x8, red on the left and green on the right, held at its left end
image = "flag.png"
anchor = [0, 4]
[sprite.red]
image = "red.png"
[sprite.green]
image = "green.png"
"""


@pytest.fixture
def make_app(tmp_path):
    """Makes an app from some TOML and files, with the empty mode "studio:empty"."""

    def make(toml="", files=None):
        flag = Image.new("RGB", (16, 8), "#f00")
        flag.paste("#0f0", (8, 0, 16, 8))
        squares = {"red.png": flag.crop((0, 0, 8, 8)), "green.png": flag.crop((8, 0, 16, 8))}
        folder = tmp_path / "studio"
        for name, content in ({"flag.png": flag} | squares | (files or {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Image.Image):
                content.save(folder / name)
            else:
                (folder / name).write_bytes(content)
        (folder / "art.toml").write_text(_SPRITES + toml, encoding="utf-8")

        def plugin(app):
            app.add_assets(folder)
            app.add_mode(Mode(id="studio:empty", title="Empty", start=lambda world: None))

        return create_app({"studio": plugin}, games=())

    return make


class Studio:
    """A black world in a window of 800x480, whose centre is (0, 0), with 2 px to one."""

    def __init__(self, window):
        self.window = window
        window.shell.start(Setup("studio:empty"))
        self.view, self.world = window.play.view, window.play.world
        self.stage.background = (0, 0, 0)
        window.frames(2)

    @property
    def stage(self):
        return self.view.stage

    def paint(self, *, above=None, on_canvas=None):
        def draw(canvas):
            self.stage.draw(canvas, above=above)
            if on_canvas:
                on_canvas(canvas)

        self.view.draw = draw

    def pixels(self):
        return np.array(self.window.screenshot()).astype(int)

    def mask(self, colour):
        return (abs(self.pixels() - colour) <= 3).all(axis=2)

    def area(self, colour):
        """In px² of the world, at a zoom of 1."""
        return self.mask(colour).sum() / 4

    def bounds(self, colour):
        """Left, top, right and bottom in px of the world at a zoom of 1, or None."""
        points = np.argwhere(self.mask(colour))[:, ::-1] - (400, 240)
        return [*points.min(axis=0) / 2, *(points.max(axis=0) + 1) / 2] if len(points) else None


@pytest.fixture
def open_studio(make_app, open_window):
    return lambda *content: Studio(open_window(make_app(*content), (800, 480)))


@pytest.fixture
def studio(open_studio):
    return open_studio()
