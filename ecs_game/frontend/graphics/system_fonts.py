"""Finds the system's fonts, for the letters that the pixel font lacks."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import site_data_dir, user_data_dir

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import InputError

if TYPE_CHECKING:
    import uharfbuzz

MAX_FONT_BYTES = 32 * 2**20

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_MAX_FILES = 5_000
# Plain faces of Linux, Windows and macOS, best first. Any other font comes after them.
_PREFERRED = re.compile(
    r"(notosans(?:arabic|hebrew|thai|cjk)?-regular|segoeui|nirmala|leelawui|geezapro|arialhb"
    r"|thonburi|msyh|malgun|hiragino sans gb|applesdgothicneo)"
    r"|(notosans\w*-regular|\w+ sangam mn)|(dejavusans|arial|arial unicode)"
)
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_STYLED = re.compile("bold|italic|oblique|light|thin|black|condensed|unifont")
_NO_LETTERS = re.compile("lastresort|color ?emoji|adobe ?(blank|notdef)")
# Windows and macOS have a font for each language that is written with Han characters.
_BY_LANGUAGE = {"ja": ("yugothr", "meiryo", "ヒラ"), "ko": ("malgun", "applesdgothicneo")}


class SystemFonts:
    """Nothing is searched or opened until a letter is asked for."""

    def __init__(self, preferred: uharfbuzz.Font | None = None) -> None:
        self._preferred = preferred
        self.find = lru_cache(8192)(self._find)
        self._fonts = cache(self._open)

    def _find(self, letters: str, language: str = "") -> uharfbuzz.Font | None:
        """The best font that has all of them, or None."""
        codes = [ord(char) for char in letters if char.isprintable()]
        if self._preferred and all(map(self._preferred.get_nominal_glyph, codes)):
            return self._preferred
        for path in self._in_order(language) if codes else ():
            if (font := self._fonts(path)) and all(map(font.get_nominal_glyph, codes)):
                return font
        return None

    def missing(self, letters: set[str]) -> set[str]:
        """Returns those that no font has. It is quick for the thousands in a long list."""
        codes = set(map(ord, letters))
        for path in self._paths if codes else ():
            if codes and (font := self._fonts(path)):
                codes -= set(filter(font.get_nominal_glyph, codes))
        return set(map(chr, codes))

    def _in_order(self, language: str) -> Iterator[Path]:
        if names := _BY_LANGUAGE.get(language):
            yield from (path for path in self._paths if path.name.lower().startswith(names))
        yield from self._paths

    @cached_property
    def _paths(self) -> list[Path]:
        paths = [
            Path(parent, name)
            for folder in _folders()
            for parent, _, names in os.walk(folder)
            for name in names
            if name.lower().endswith(_SUFFIXES) and not _NO_LETTERS.search(name.lower())
        ]
        return sorted(set(paths), key=_rank)[:_MAX_FILES]

    def _open(self, path: Path) -> uharfbuzz.Font | None:
        """None for a file that is damaged, or has only bitmaps."""
        import uharfbuzz

        try:
            face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path))
        except uharfbuzz.HarfBuzzError:
            return None
        return uharfbuzz.Font(face) if _OUTLINES & set(face.table_tags) else None


def read_font(path: Path) -> uharfbuzz.Font:
    """Opens a mod's font, or raises InputError."""
    import uharfbuzz

    face = uharfbuzz.Face(read_bytes(path, MAX_FONT_BYTES))
    if not _OUTLINES & set(face.table_tags) or not face.unicodes:
        raise InputError(f"{path}: is not a TrueType or OpenType font with outlines")
    return uharfbuzz.Font(face)


def _folders() -> list[Path]:
    if given := os.environ.get("ECS_GAME_FONTS"):
        return list(map(Path, given.split(os.pathsep)))
    if sys.platform == "win32":
        system = Path(os.environ.get("WINDIR", "C:/Windows"))
        return [system / "Fonts", Path(user_data_dir(), "Microsoft/Windows/Fonts")]
    if sys.platform == "darwin":
        return [root / "Library/Fonts" for root in (Path("/System"), Path("/"), Path.home())]
    roots = ("/usr/share", *site_data_dir(multipath=True).split(os.pathsep), user_data_dir())
    return [*dict.fromkeys(Path(root, "fonts") for root in roots), Path.home() / ".fonts"]


def _rank(path: Path) -> tuple[int, bool, int, Path]:
    name = path.stem.lower()
    preferred = _PREFERRED.fullmatch(name)
    group = (preferred and preferred.lastindex) or _PREFERRED.groups + 1
    return group, bool(_STYLED.search(name)), len(name), path
