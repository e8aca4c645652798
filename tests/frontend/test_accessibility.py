"""The options for speed, colour blindness and reading."""

import numpy as np
import pytest

from ecs_game.api import Damage, Setup, Simulation
from ecs_game.games.theseus.api import hero_of


def test_a_slowed_run_is_slower_and_earns_no_score_even_after_a_save(window, home):
    window.shell.settings.game_speed = 0.5
    window.shell.start(Setup("theseus:endless"))
    window.frames(40)
    assert window.play.world.tick == 20
    window.play.leave()
    window.shell.settings.game_speed = 1.0
    window.shell.resume("theseus:endless")
    window.play.world.send(Damage(hero_of(window.play.world), 999))
    window.frames(25, 0.1)
    assert window.shows("lower game speed") and not (home / "scores.json").exists()


def test_the_score_server_keeps_a_slowed_run_off_its_tables(games):
    from ecs_game.net.leaderboard.protocol import Submission
    from ecs_game.net.leaderboard.rerun import judge

    recording = Simulation(games, Setup("theseus:endless"), record=True).recording()
    recording.tape.slowed = True
    claim = Submission("theseus:endless", "easy", "Ann", 1, replay=recording.to_bytes())
    assert judge(games, claim).status == "excluded"


@pytest.mark.parametrize(
    ("palette", "pair"),
    [
        ("deuteranopia", [(201, 57, 63), (53, 122, 66)]),
        ("protanopia", [(255, 48, 48), (53, 122, 66)]),
        ("tritanopia", [(69, 133, 214), (43, 148, 144)]),
    ],
)
def test_a_palette_parts_colours_that_its_player_would_confuse(window, palette, pair):
    from ecs_game.api.view import Scene
    from ecs_game.frontend.graphics.palettes import SIMULATIONS

    class Halves(Scene):
        def draw(self, canvas):
            for place, colour in enumerate((*pair, (128, 128, 128))):
                canvas.rect(0, 100 * place, 100, 100, colour)

    def seen():
        picture = window.screenshot()
        shown = np.array([picture.getpixel((50, y)) for y in (100, 300, 500)]) / 255
        assert shown[2] * 255 == pytest.approx([128] * 3, abs=1)
        one, other = (shown[:2] ** 2.2 @ np.transpose(SIMULATIONS[palette])).clip(0, 1) ** (1 / 2.2)
        return np.linalg.norm(one - other)

    window.shell.push(Halves(window.shell))
    before = seen()
    window.shell.settings.palette = palette
    assert seen() > 1.4 * before


@pytest.mark.parametrize("size", [(1280, 720), (1229, 691), (1152, 720)])
def test_large_text_is_larger_in_the_default_window_of_any_screen(open_window, size):
    window = open_window(size=size)
    usual = window.shell.internals.canvas.width
    window.click("Options")
    window.choose("Text size")
    assert usual / window.shell.internals.canvas.width > 1.4 and not window.layout_faults()


def test_the_plain_font_changes_the_letters_and_not_the_layout(window):
    window.click("Credits")
    before, texts = window.screenshot(), window.shell.internals.canvas.drawn_texts
    window.shell.settings.plain_font = True
    assert window.screenshot() != before and window.shell.internals.canvas.drawn_texts == texts
