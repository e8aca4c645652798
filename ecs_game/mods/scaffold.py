"""`mod new` and `new`: a small mod or game that works, to be changed into one's own."""

import io
import re
import unicodedata
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

from PIL import Image, ImageDraw

from ecs_game.content.icons import square
from ecs_game.core.errors import InputError
from ecs_game.mods.discovery import GAMES
from ecs_game.mods.manifest import API_VERSION, check_id
from ecs_game.storage.writing import cannot_write, write_atomically

TEMPLATE_MODE = "theseus:endless"
"""The mode that the template's monster appears in."""

_TEMPLATE = Path(__file__).with_name("template")
_GAME_TEMPLATE = Path(__file__).with_name("game_template")
_COLOURS = {
    "o": "#2b1424",
    "r": "#d9483b",
    "d": "#96283a",
    "l": "#f58a5e",
    "h": "#f4e6c8",
    "y": "#ffe98a",
}
_LEFT_HALF_OF_IMP = """
..o.....
.oho....
.oho.ooo
.ohhorll
..ohrrll
..orrrrr
..oryyrr
..orryor
o.odrrrr
oo.odhoo
odo.oddd
oddorrll
.odorrll
..oodrrr
...oddoo
...ooo..
""".split()  # noqa: SIM905 - it is a picture


def new_mod(folder: Path, id: str = "") -> str:
    """Fills a new or empty folder. Returns the id, which by default follows the folder's name."""
    return _fill(folder, id, _TEMPLATE, {"imp": _imp_sheet()})


def new_game(folder: Path, id: str = "") -> str:
    """Like `new_mod`."""
    hero, coin = _imp_sheet(), Image.new("RGBA", (8, 8))
    ImageDraw.Draw(coin).ellipse((0, 0, 7, 7), _COLOURS["y"], "#b9822b")
    icon = square(hero.crop((0, 1, 16, 17)), 128)
    return _fill(folder, id, _GAME_TEMPLATE, {"hero": hero, "coin": coin, "icon": icon})


def _fill(folder: Path, id: str, template: Path, sprites: Mapping[str, Image.Image]) -> str:
    plain = unicodedata.normalize("NFKD", folder.resolve().name).encode("ascii", "ignore").decode()
    id = id or re.sub(r"[^a-z0-9]+", "_", plain.lower()).lstrip("_0123456789")[:40].rstrip("_")
    id = id or "my_mod"
    try:
        check_id(id)
        if id in GAMES:
            raise InputError(f"id: {id!r} is one of the games")
    except InputError as error:
        raise InputError(f"{error}; choose another with --id") from None
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise InputError(f"{folder}: is not empty, and was left as it is")
    values = {"id": id, "api": API_VERSION, "title": id.replace("_", " ").title()}
    files = {folder / f"sprites/{name}.png": _png(picture) for name, picture in sprites.items()}
    for source in template.rglob("*.in"):
        text = Template(source.read_text("utf-8")).substitute(values)
        files[folder / source.relative_to(template).with_suffix("")] = text.encode()
    write_files(files)
    return id


def write_files(files: Mapping[Path, bytes]) -> None:
    """All of these new files or none, so that the command can be tried again."""
    with ExitStack() as undo:
        for path, data in files.items():
            try:
                for folder in reversed([each for each in path.parents if not each.exists()]):
                    folder.mkdir(exist_ok=True)
                    undo.callback(_remove_if_empty, folder)
            except OSError as error:
                raise cannot_write(path, error) from None
            write_atomically(path, data)
            undo.callback(path.unlink, missing_ok=True)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _imp_sheet() -> Image.Image:
    """Two frames of 16x18 px, the second a hop higher."""
    sheet = Image.new("RGBA", (32, 18))
    for frame in range(2):
        for y, half in enumerate(_LEFT_HALF_OF_IMP, 1 - frame):
            for x, letter in enumerate(half + half[::-1], 16 * frame):
                if letter in _COLOURS:
                    sheet.paste(_COLOURS[letter], (x, y, x + 1, y + 1))
    return sheet


def _png(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()
