"""Orders a line with the Unicode bidirectional algorithm, and shapes its words with HarfBuzz."""

from __future__ import annotations

import locale
import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from ecs_game.frontend.graphics.system_fonts import SystemFonts

if TYPE_CHECKING:
    import uharfbuzz

FONT_SIZE = 11  # px to the em, which matches the pixel font's letters

_JOINERS = "\u200c\u200d"
_DOTTED_CIRCLE = "\u25cc"  # carries a mark that is shown alone, as on a key
_MIRRORED = str.maketrans("()[]{}<>«»≤≥", ")(][}{><»«≥≤")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_WORD = re.compile(f"[{_RIGHT_TO_LEFT}]+")
_OTHER_WORD = re.compile(rf"[^\W\d_{_RIGHT_TO_LEFT}]{{2,}}")
_LANGUAGES = {"ja": re.compile("[\u3040-\u30ff]"), "ko": re.compile("[\uac00-\ud7af]")}


class PixelGlyph(NamedTuple):
    """A character that is left to the pixel font."""

    place: int
    """In the text."""
    char: str


class ShapedGlyph(NamedTuple):
    """A glyph of a system font. Lengths are in px at `FONT_SIZE`."""

    place: int
    """In the text, of the first character of its cluster."""
    font: uharfbuzz.Font
    id: int
    advance: float
    x_offset: float
    y_offset: float
    """Upward."""


class _Run(NamedTuple):
    start: int
    text: str
    level: int
    """Its embedding level: odd for right to left."""


def is_right_to_left(text: str) -> bool:
    """By most of its words. The first may be only a name, in a sentence of the interface."""
    return len(_RIGHT_TO_LEFT_WORD.findall(text)) > len(_OTHER_WORD.findall(text))


def shape(
    text: str, pixel_font: Container[str], fonts: SystemFonts
) -> Iterator[PixelGlyph | ShapedGlyph]:
    """Yields the glyphs of a line from left to right."""
    language = _language(text)
    for run in _in_visual_order(list(_words(text, _levels(text)))):
        if all(char in pixel_font for char in run.text):
            yield from _in_pixel_font(run)
        elif font := fonts.find(run.text, language):
            yield from _in_system_font(run, font, language)
        else:  # no one font has the whole word
            pieces = list(_split_by_font(run, fonts, language))
            for piece, font in reversed(pieces) if run.level % 2 else pieces:
                yield from _in_system_font(piece, font, language) if font else _in_pixel_font(piece)


def rasterise(font: uharfbuzz.Font, id: int, size: float) -> tuple[Image.Image, int, int] | None:
    """Returns a glyph's mask, with the x of its left and the height of its top; None if blank."""
    import uharfbuzz

    raster, scale = uharfbuzz.RasterDraw(), size / font.face.upem
    raster.transform = (scale, 0, 0, scale, 0, 0)
    raster.draw_glyph(font, id)
    image = raster.render()
    if image is None or not image.buffer:
        return None
    left, bottom, width, height, stride = image.extents
    mask = Image.frombytes("L", (width, height), image.buffer, "raw", "L", stride, -1)
    return mask, left, bottom + height


def _language(text: str) -> str:
    """It decides the forms of Han characters. If the text does not tell, the player's own does."""
    if told := next((code for code, sign in _LANGUAGES.items() if sign.search(text)), None):
        return told
    own = (locale.setlocale(locale.LC_CTYPE) or "").lower()[:2]
    return own if own in _LANGUAGES else "zh-hans"


def _levels(text: str) -> list[int]:
    if not _RIGHT_TO_LEFT_WORD.search(text):
        return [0] * len(text)
    from bidi import get_display

    # The library gives the levels only in its report, with one for each byte of UTF-8.
    text = text.encode(errors="replace").decode()
    report = str(get_display(text, base_dir="R" if is_right_to_left(text) else "L", debug=True))
    by_byte = re.findall(r"\d+", report.rpartition("levels:")[2].partition("paragraphs:")[0])
    pairs = zip(text.encode(), by_byte, strict=True)
    return [int(level) for byte, level in pairs if byte & 0xC0 != 0x80]


def _words(text: str, levels: list[int]) -> Iterator[_Run]:
    """Each word stays in one font. Every other character is a run of its own."""

    def kind(place: int) -> tuple[int, int]:
        in_word = unicodedata.category(text[place])[0] in "LM" or text[place] in _JOINERS
        return levels[place], -1 if in_word else place

    for (level, _), group in groupby(range(len(text)), kind):
        places = list(group)
        yield _Run(places[0], text[places[0] : places[-1] + 1], level)


def _in_visual_order(runs: list[_Run]) -> list[_Run]:
    """Rule L2 of the algorithm: from the highest level down, each stretch is reversed."""
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run.level >= level)  # noqa: B023 - used at once
        runs = [run for flip, group in stretches for run in list(group)[:: -1 if flip else 1]]
    return runs


def _split_by_font(
    run: _Run, fonts: SystemFonts, language: str
) -> Iterator[tuple[_Run, uharfbuzz.Font | None]]:
    start, font = 0, fonts.find(run.text[0], language)
    for place, char in enumerate(run.text[1:], 1):
        if not (font and font.get_nominal_glyph(ord(char))) and char not in _JOINERS:
            yield _Run(run.start + start, run.text[start:place], run.level), font
            start, font = place, fonts.find(char, language)
    yield _Run(run.start + start, run.text[start:], run.level), font


def _in_pixel_font(run: _Run) -> list[PixelGlyph]:
    text = run.text.translate(_MIRRORED) if run.level % 2 else run.text
    glyphs = [PixelGlyph(*each) for each in enumerate(text, run.start) if each[1] not in _JOINERS]
    return glyphs[::-1] if run.level % 2 else glyphs


def _in_system_font(run: _Run, font: uharfbuzz.Font, language: str) -> Iterator[ShapedGlyph]:
    import uharfbuzz

    is_lone_mark = unicodedata.category(run.text[0]).startswith("M")
    base = _DOTTED_CIRCLE if is_lone_mark and font.get_nominal_glyph(ord(_DOTTED_CIRCLE)) else ""
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, base + run.text)))
    buffer.direction, buffer.language = "rtl" if run.level % 2 else "ltr", language
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    scale = FONT_SIZE / font.face.upem
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        lengths = at.x_advance * scale, at.x_offset * scale, at.y_offset * scale
        yield ShapedGlyph(
            run.start + max(0, info.cluster - len(base)), font, info.codepoint, *lengths
        )
