"""The pixel font. Glyphs are quads like any other, so a screenful of text is one draw call."""

import json
import unicodedata
from functools import lru_cache

from PIL import Image, ImageFilter, ImageOps

from ecs_game.frontend.graphics.sheets import Frame, Sheets, read_image
from ecs_game.frontend.graphics.system_glyphs import system_glyph
from ecs_game.frontend.theme import Theme

LINE_HEIGHT = 12  # px
_BASELINE = 10  # px
_MOST_BORROWED = 4000  # glyphs, so that a stranger's text cannot fill the atlas


class Font:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self._image = read_image(sheets.catalog.asset("daedalus:fonts/text.png"))
        metrics = json.loads(sheets.catalog.asset("daedalus:fonts/text.json").read_bytes())
        self._glyphs: dict[str, list[int]] = metrics["glyphs"]
        self._borrowed = 0
        self._picture = lru_cache(8192)(self._image_of)
        self.measure = lru_cache(4096)(self._measure)
        self.lay_out = lru_cache(1024)(self._lay_out)
        self.wrap = lru_cache(256)(self._wrap)

    def shorten(self, text: str, width: float) -> str:
        if self.measure(text) <= width:
            return text
        text = text[: max(0, int(width))]
        while text and self._measure(f"{text}…") > width:
            text = text[:-1]
        return f"{text.rstrip()}…"

    def _image_of(self, char: str) -> Image.Image:
        """A letter that the font lacks comes from the system, loses its accent, or is a box."""
        if char not in self._glyphs and self._borrowed < _MOST_BORROWED:
            self._borrowed += 1
            if borrowed := system_glyph(char, LINE_HEIGHT, _BASELINE):
                return borrowed
        # Never a sign: without its stroke, "not equal" would say the opposite.
        is_sign = unicodedata.category(char).startswith("S")
        plain = char if is_sign else unicodedata.normalize("NFKD", char)[0]
        x, y, width = next(
            self._glyphs[each] for each in (char, plain, "\ufffd") if each in self._glyphs
        )
        return self._image.crop((x, y, x + width, y + LINE_HEIGHT))

    def _measure(self, text: str) -> int:
        widths = (self._picture(char).width + 1 for char in unicodedata.normalize("NFC", text))
        return max(0, sum(widths) - 1)

    def _lay_out(self, text: str, outlined: bool) -> tuple[tuple[float, Frame], ...]:
        """Each glyph, with the x of its centre."""
        placed, left = [], 0
        for char in unicodedata.normalize("NFC", text):
            width = self._picture(char).width
            if char != " ":
                placed.append((left + width / 2, self._glyph(char, outlined)))
            left += width + 1
        return tuple(placed)

    def _glyph(self, char: str, outlined: bool) -> Frame:
        def paint() -> Image.Image:
            glyph = ImageOps.expand(self._picture(char), 1)
            if not outlined:
                return glyph
            outline = Image.new("RGBA", glyph.size, Theme.INK)
            outline.putalpha(glyph.getchannel("A").filter(ImageFilter.MaxFilter(3)))
            return Image.alpha_composite(outline, glyph)

        return self._sheets.shape(("glyph", char, outlined), paint)

    def _wrap(self, text: str, width: float) -> tuple[str, ...]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split(" "):
                if line and self._measure(f"{line} {word}") > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > 1 and self._measure(line) > width:  # such as a long path
                    fits = max(1, len(self.shorten(line, width)) - 1)
                    lines.append(line[:fits])
                    line = line[fits:]
            lines.append(line)
        return tuple(lines)
