"""Text in scripts that the pixel font lacks. DejaVu Sans is enough for Arabic and Hebrew."""
# ruff: noqa: RUF001

import numpy as np
import pytest

from ecs_game.api import create_app

GREEN = (0, 255, 0)


@pytest.fixture
def draw(window):
    """Returns the picture of a line, and where its first characters lie."""
    from ecs_game.api.view import Scene

    def picture(text, length=0):
        class Line(Scene):
            def draw(self, canvas):
                canvas.text(text, 10, 10, scale=2)
                self.box = canvas.highlight(text, length, 10, 10, GREEN, scale=2)

        if window.shell.internals.gpu.font.missing(text):
            pytest.skip("no font of this system has these letters")
        window.shell.push(line := Line(window.shell))
        image = np.array(window.screenshot())[:100]
        window.shell.close(line)
        return image, line.box

    return picture


def glyphs(window, text):
    return [each.texture for each in window.shell.internals.gpu.font.lay_out(text, False, 2)]


def order(window, text):
    """The characters as they stand from left to right."""
    quads = window.shell.internals.gpu.font.lay_out(text, False, 2)
    return "".join(text[each.place] for each in sorted(quads))


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("ספר", "רפס"),
        ("Your turn, דנה! Go", "Yourturn,הנד!Go"),
        ("דנה has won", "הנדhaswon"),
        ("כמה זה 12?", "?12הזהמכ"),
        ("levels: ספר 7", "levels:7רפס"),
    ],
)
def test_a_line_is_put_in_visual_order(window, draw, text, seen):
    draw(text)
    assert order(window, text) == seen


def test_arabic_letters_take_their_joined_forms(window, draw):
    draw("ععع")
    assert len({*glyphs(window, "ععع"), *glyphs(window, "ع")}) == 4


def test_a_hindi_vowel_sign_goes_before_its_consonant(window, draw):
    draw("कि")
    assert glyphs(window, "कि")[1:] == glyphs(window, "क")


@pytest.mark.parametrize(
    "word", ["cat", "مدرسة", "ספר", "किताब", "แมว", "தமிழ்", "图书", "ねこ", "학교"]
)
def test_the_start_of_a_word_is_coloured_where_it_stands(draw, word):
    image, box = draw(word, 1)
    green = np.flatnonzero((image == GREEN).all(axis=2).any(axis=0)) / 2
    assert box.x - 2 <= green.min() < green.max() <= box.x + box.width + 4
    assert (box.x > 10) == (word in ("مدرسة", "ספר"))


def test_a_letter_keeps_its_marks_when_a_line_is_broken(window):
    lines = window.shell.internals.canvas.wrap("ที่" * 40, 50)
    assert "".join(lines) == "ที่" * 40
    assert len(lines) > 1 and all(line[0] == "ท" for line in lines)


def test_glyphs_are_made_again_after_the_atlas_has_dropped_them(draw, monkeypatch):
    before, _ = draw("ספר مدرسة")
    monkeypatch.setattr("ecs_game.frontend.graphics.font._MAX_GLYPHS", 0)
    draw("שלום")
    assert (draw("ספר مدرسة")[0] == before).all()


def test_a_damaged_font_is_passed_over(open_window, monkeypatch, tmp_path):
    for name, data in (("empty.ttf", b""), ("noise.ttf", b"\0\1\0\0" + bytes(range(256)))):
        (tmp_path / name).write_bytes(data)
    (tmp_path / "gone.ttf").mkdir()
    monkeypatch.setenv("ECS_GAME_FONTS", str(tmp_path))
    window = open_window(create_app())
    assert window.shell.internals.gpu.font.missing("cat ספר\n") == "ספר"
    assert len(glyphs(window, "ספר\u200c\udc80")) == 4
