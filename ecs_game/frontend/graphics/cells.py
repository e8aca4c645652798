"""Finds the frames of a sprite's clips: in a grid, in whole pictures, or as Aseprite lists them."""

import posixpath
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ecs_game.content.aseprite import AsepriteSheet, Tag, read_aseprite
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError, suggest
from ecs_game.features.appearance.sprites import DEFAULT_FPS, Clip, SpriteType


class Cell(NamedTuple):
    """A frame's rectangle of a picture."""

    image: str
    box: tuple[int, int, int, int]
    """Left, top, width and height."""
    anchor: tuple[float, float]
    """From the top left of the upright frame."""
    turned: bool = False
    """It was packed a quarter turn clockwise."""


class ClipCells(NamedTuple):
    cells: list[Cell]
    fps: float
    durations: Sequence[float]
    """Seconds for each cell, or none if `fps` counts."""
    loop: bool


class CellFinder:
    """Its methods raise InputError for a file or a clip that is at fault."""

    def __init__(
        self, catalog: Catalog, sprite: SpriteType, read: Callable[[Path], Image.Image]
    ) -> None:
        self._catalog, self._sprite = catalog, sprite
        self._image = lru_cache(2)(lambda id: read(catalog.asset(id)))
        self._listed: list[tuple[Cell, float]] = []
        """An Aseprite file's frames, with their seconds."""
        self._tags: dict[str, Tag] = {}
        if sprite.aseprite:
            self._list_frames(read_aseprite(catalog.asset(sprite.aseprite)))

    def clips(self) -> dict[str, ClipCells]:
        """Returns the clips by name. A tag "Run Left" is there as "run_left" too."""
        written = self._sprite.clips
        tagged = {
            name: written.get(_plain(name), Clip(tag=name)) if name != _plain(name) else Clip()
            for name in self._tags
        }
        return {name: self._clip(name, clip) for name, clip in (tagged | written).items()}

    def picture(self, cell: Cell) -> Image.Image:
        left, top, width, height = cell.box
        picture = self._image(cell.image).crop((left, top, left + width, top + height))
        return picture.transpose(Image.Transpose.ROTATE_90) if cell.turned else picture

    def _clip(self, name: str, clip: Clip) -> ClipCells:
        durations: Sequence[float] = clip.durations
        loop = clip.loop
        if clip.images:
            cells = [self._whole(image) for image in clip.images]
        elif clip.image or not self._listed:
            cells = self._in_grid(name, clip)
        else:
            numbers, repeats = self._listed_numbers(name, clip)
            cells, loop = [self._listed[number][0] for number in numbers], loop and repeats
            if not durations and clip.fps is DEFAULT_FPS:  # not even a written 8 is that object
                durations = [self._listed[number][1] for number in numbers]
        if durations and len(durations) != len(cells):
            raise InputError(
                f"the clip {name} has {len(cells)} frames, but {len(durations)} durations"
            )
        return ClipCells(cells, clip.fps, durations, loop)

    def _anchor(self, width: int, height: int) -> tuple[float, float]:
        """Pixel art keeps to whole px, so that an odd size is not drawn between them."""
        sprite = self._sprite
        is_pixel_art = sprite.scale == 1 and not sprite.smooth
        middle = (width // 2, height // 2) if is_pixel_art else (width / 2, height / 2)
        return sprite.anchor or middle

    def _whole(self, image: str) -> Cell:
        size = self._image(image).size
        return Cell(image, (0, 0, *size), self._anchor(*size))

    def _in_grid(self, name: str, clip: Clip) -> list[Cell]:
        sprite, image = self._sprite, clip.image or self._sprite.image
        margin, gap, (across, down) = sprite.margin, sprite.spacing, self._image(image).size
        whole = max(1, across - 2 * margin), max(1, down - 2 * margin)
        width, height = sprite.size if all(sprite.size) else whole
        columns, rows = (
            (across - margin + gap) // (width + gap),
            (down - margin + gap) // (height + gap),
        )
        numbers = _numbers(clip)
        if isinstance(clip.frames, int):
            places = [(clip.row, number) for number in numbers]
        else:
            places = [divmod(clip.row * columns + number, max(1, columns)) for number in numbers]
        if any(row >= rows or column >= columns for row, column in places):
            hint = f", which has {max(0, columns)} by {max(0, rows)} cells"
            if not all(sprite.size):
                hint = "; give the size of one frame"
            raise InputError(f"the clip {name} lies outside its {across}x{down} px image{hint}")
        anchor = self._anchor(width, height)
        return [
            Cell(
                image,
                (margin + column * (width + gap), margin + row * (height + gap), width, height),
                anchor,
            )
            for row, column in places
        ]

    def _listed_numbers(self, name: str, clip: Clip) -> tuple[list[int], bool]:
        """Returns the frames of the Aseprite file that a clip plays, and whether it may loop."""
        if clip.names_cells:
            numbers = _numbers(clip)
            if clip.row or max(numbers) >= len(self._listed):
                raise InputError(
                    f"the clip {name} lies outside its Aseprite file, which has the frames 0 to "
                    f"{len(self._listed) - 1}, and no rows"
                )
            return numbers, True
        wanted = clip.tag or name
        if tag := self._tags.get(wanted) or self._tags.get(_plain(wanted)):
            return tag.sequence(), not tag.repeat
        if name == "idle" and not clip.tag:
            first = next(iter(self._tags.values()), None)
            return first.sequence() if first else list(range(len(self._listed))), True
        hint = suggest(wanted, self._tags) if self._tags else "; export it with Tags on"
        raise InputError(f"the clip {name}: its Aseprite file has no tag {wanted[:80]!r}{hint}")

    def _list_frames(self, sheet: AsepriteSheet) -> None:
        source, image = self._sprite.aseprite, self._sprite.image or self._image_of(sheet)
        across, down = self._image(image).size
        if sheet.size and (sheet.size.w, sheet.size.h) != (across, down):
            raise InputError(
                f"{source} describes a sheet of {sheet.size.w}x{sheet.size.h} px, but {image} has "
                f"{across}x{down}; export both again"
            )
        for number, frame in enumerate(sheet.frames):
            at = frame.frame
            width, height = (at.h, at.w) if frame.rotated else (at.w, at.h)
            if min(at.x, at.y) < 0 or at.x + width > across or at.y + height > down:
                raise InputError(f"frame {number} of {source} lies outside {image}")
            x, y = self._sprite.anchor or sheet.pivot or self._anchor(*frame.canvas)
            anchor = x - frame.corner[0], y - frame.corner[1]
            cell = Cell(image, (at.x, at.y, width, height), anchor, frame.rotated)
            self._listed.append((cell, frame.duration / 1000))
        self._tags = dict(sheet.tags)
        for name, tag in sheet.tags.items():
            self._tags.setdefault(_plain(name), tag)

    def _image_of(self, sheet: AsepriteSheet) -> str:
        """Older versions wrote the whole path on the artist's machine."""
        namespace, _, source = self._sprite.aseprite.partition(":")
        folder, named = posixpath.dirname(source), sheet.image.replace("\\", "/")
        own = f"{posixpath.splitext(posixpath.basename(source))[0]}.png"
        for name in (named, posixpath.basename(named), own):
            id = f"{namespace}:{posixpath.normpath(posixpath.join(folder, name))}"
            with suppress(InputError):
                self._catalog.asset(id)
                return id
        raise InputError(
            f"the picture {(named or own)[:200]!r} is not beside {self._sprite.aseprite}; put it "
            "there, or give the sprite an image"
        )


def _numbers(clip: Clip) -> list[int]:
    counted = range(clip.frames) if isinstance(clip.frames, int) else clip.frames
    return [clip.first + number for number in counted]


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())
