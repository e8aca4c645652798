"""Finds faulty pictures, fonts and sounds before a run does. It needs no window."""

import re
from collections.abc import Collection

from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError, ModError
from ecs_game.features.appearance.sprites import FontType, SpriteType
from ecs_game.frontend.audio.render import check_audio
from ecs_game.frontend.graphics.pictures import Pictures


def check_mods_assets(app: App) -> None:
    if app.mods:
        check_assets(app.catalog, dict(app.mods))


def check_assets(catalog: Catalog, plugins: Collection[str]) -> None:
    """Checks the audio, and reads each sprite and font that these plugins define or patch."""
    try:
        check_audio(catalog)
    except InputError as error:
        for (section, id), authors in catalog.data.authors.items():
            if section in ("sound", "music") and id in re.findall(r"\w+:\w+", str(error)):
                raise ModError(authors[-1].plugin, f"{authors[-1].file}: {error}") from None
        raise
    pictures = Pictures(catalog)
    readers = {"sprite": (SpriteType, pictures.sheets.get), "font": (FontType, pictures.font_of)}
    for section, (cls, read) in readers.items():
        for id in catalog.all(cls):
            if (author := catalog.data.authors[section, id][-1]).plugin in plugins:
                try:
                    read(id)
                except InputError as error:
                    raise ModError(author.plugin, f"{author.file}: {error}") from None
