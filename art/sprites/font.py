"""The text font: drawn glyphs from `glyphs/`, plus look-alikes and accented letters."""

import json
import unicodedata
from pathlib import Path

import numpy as np
from PIL import Image

from art.sprites.canvas import Mask

HEIGHT = 12
BASELINE = 10
_SHEET_WIDTH = 256
_SPACE = 3

# Each pair is a character, then the drawn glyph that it shares.
_ALIKE = (
    "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX οo μµ ΄´ ĐÐ ĸκ \u00ad- "  # noqa: RUF001
    "АA ВB ГΓ ЕE КK МM НH ОO ПΠ РP СC ТT ФΦ ХX ІI ЈJ ЅS "  # noqa: RUF001
    "аa еe кκ оo рp сc уy хx іi јj ѕs ћħ"  # noqa: RUF001
)
# Each word is a character, then the glyphs that spell it side by side.
_SPELLED = "ĲIJ ĳij ŀl· ŉ'n ďd' ľl' ťt'"
_ABOVE = {
    "\u0300": "#. .#",
    "\u0301": ".# #.",
    "\u0302": ".#. #.#",
    "\u0303": ".#.# #.#.",
    "\u0304": "###",
    "\u0306": "#...# .###.",
    "\u0307": "#",
    "\u0308": "#.#",
    "\u030a": ".#. #.# .#.",
    "\u030b": ".#..# #..#.",
    "\u030c": "#.# .#.",
    "\u0308\u0301": "...#. #.#.#",
}
# Marks of an even width, which sit evenly over letters of an even width.
_ABOVE_EVEN = {
    "\u0302": ".##. #..#",
    "\u0304": "####",
    "\u0306": "#..# ####",
    "\u0308": "#..#",
    "\u030a": ".##. #..# .##.",
    "\u030c": "#..# .##.",
}
_BELOW = {"\u0326": ".# #.", "\u0327": ".# ##", "\u0328": "#. ##"}
_DOTLESS = {"i": "\u0131", "\u0456": "\u0131", "j": "\u0237"}
_COMPOSED = (range(0xC0, 0x180), range(0x218, 0x21C), range(0x386, 0x3CF), range(0x400, 0x460))


def _mask(rows: list[str]) -> Mask:
    return np.array([[cell == "#" for cell in row] for row in rows])


def _drawn() -> dict[str, Mask]:
    glyphs = {space: np.zeros((HEIGHT, _SPACE), np.bool_) for space in " \u00a0"}
    for file in sorted((Path(__file__).parent / "glyphs").glob("*.txt")):
        for block in file.read_text("utf-8").strip().split("\n\n"):
            for char, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
                glyphs[char] = np.pad(_mask(rows), ((HEIGHT - len(rows), 0), (0, 0)))
    return glyphs


def _beside(*glyphs: Mask) -> Mask:
    return np.hstack([np.pad(glyph, ((0, 0), (0, 1))) for glyph in glyphs])[:, :-1]


def _accented(letter: str, marks: str, glyphs: dict[str, Mask]) -> Mask:
    if marks == "\u0301" and "GREEK CAPITAL" in unicodedata.name(letter):
        return _beside(glyphs["'"], glyphs[letter])
    if (letter, marks) == ("g", "\u0327"):
        marks = "\u0301"  # The tail leaves no room below.
    base = glyphs[letter if marks in _BELOW else _DOTLESS.get(letter, letter)]
    shapes = _ABOVE | _BELOW | ({} if base.shape[1] % 2 else _ABOVE_EVEN)
    mark = _mask(shapes[marks].split())
    height, width = mark.shape
    spare = max(width - base.shape[1], 0)
    glyph = np.pad(base, ((0, 0), (spare // 2, spare - spare // 2)))
    room = glyph.shape[1] - width
    x = room if marks == "\u0328" else (room + (marks == "\u0301")) // 2
    y = BASELINE if marks in _BELOW else max(int(base.any(axis=1).argmax()) - height - 1, 0)
    glyph[y : y + height, x : x + width] |= mark
    return glyph


def all_glyphs() -> dict[str, Mask]:
    glyphs = _drawn()
    for char, *spelling in map(list, f"{_ALIKE} {_SPELLED}".split()):
        glyphs[char] = _beside(*(glyphs[piece] for piece in spelling))
    for char in (chr(code) for block in _COMPOSED for code in block):
        letter, *marks = list(unicodedata.normalize("NFD", char))
        if char not in glyphs and letter in glyphs:
            glyphs[char] = _accented(letter, "".join(marks), glyphs) if marks else glyphs[letter]
    return dict(sorted(glyphs.items()))


def write_font(folder: Path) -> None:
    glyphs = all_glyphs()
    places = {}
    x = y = 0
    for char, glyph in glyphs.items():
        width = glyph.shape[1]
        if x + width > _SHEET_WIDTH:
            x, y = 0, y + HEIGHT + 1
        places[char] = (x, y, width)
        x += width + 1
    pixels = np.zeros((y + HEIGHT, _SHEET_WIDTH, 4), np.uint8)
    for char, (x, y, width) in places.items():
        pixels[y : y + HEIGHT, x : x + width][glyphs[char]] = 255
    folder.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(folder / "text.png", optimize=True)
    table = {"version": 1, "height": HEIGHT, "baseline": BASELINE, "glyphs": places}
    (folder / "text.json").write_text(json.dumps(table) + "\n", "utf-8", newline="\n")
