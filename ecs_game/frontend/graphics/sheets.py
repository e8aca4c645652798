"""Cuts sprite sheets into frames. Needs no window: whoever holds the textures is passed in."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from ecs_game.content import images
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError
from ecs_game.features.appearance.sprites import SpriteType
from ecs_game.frontend.graphics.cells import Cell, CellFinder
from ecs_game.frontend.graphics.quads import SMOOTH

MAX_IMAGE_SIDE = 4096  # px a side
MAX_SPRITE_PIXELS = 2 * MAX_IMAGE_SIDE**2  # in all of a sprite's different frames
_SHADOW = (14, 11, 22, 96)


class Frame(NamedTuple):
    texture: float
    width: float
    height: float
    x: float
    y: float
    """From the anchor to the centre."""


@dataclass(frozen=True)
class Animation:
    frames: tuple[Frame, ...]
    fps: float
    loop: bool
    ends: tuple[float, ...] = ()
    """The second at which each frame ends, if they are not timed by `fps`."""

    @property
    def seconds(self) -> float:
        return self.ends[-1] if self.ends else len(self.frames) / self.fps

    def at(self, seconds: float) -> Frame:
        seconds = max(0.0, seconds)
        if self.ends:
            index = bisect_right(self.ends, seconds % self.seconds if self.loop else seconds)
        else:
            index = int(seconds * self.fps)
        return self.frames[
            index % len(self.frames) if self.loop else min(index, len(self.frames) - 1)
        ]


@dataclass(frozen=True)
class Sheet:
    type: SpriteType
    clips: dict[str, Animation]
    shadow: Frame | None
    size: tuple[float, float]
    """Of its first frame, with any transparent margin, in px of the world."""

    def clip(self, name: str) -> Animation:
        """The nearest that it has: "wind_up_charge", then "wind_up", and at last "idle"."""
        while name:
            for candidate in (name, f"{name}_side"):
                if candidate in self.clips:
                    return self.clips[candidate]
            name = name.rpartition("_")[0]
        return self.clips.get("idle") or next(iter(self.clips.values()))

    @property
    def stature(self) -> float:
        """How far it stands above its anchor, in px."""
        return max(frame.height / 2 - frame.y for frame in self.clip("idle").frames)


def read_image(path: Path) -> Image.Image:
    """Returns a picture for the sprite atlas as RGBA, or raises InputError."""
    return images.read_image(path, MAX_IMAGE_SIDE)


class Sheets:
    """Each sprite is cut up when it is first asked for."""

    def __init__(self, catalog: Catalog, add_texture: Callable[[Image.Image], int]) -> None:
        self.catalog = catalog
        self._add_texture = add_texture
        self.loaded: dict[str, Sheet] = {}
        self._shapes: dict[object, Frame] = {}
        self.white = self.shape("white", lambda: Image.new("RGBA", (4, 4), "white"))

    def get(self, id: str) -> Sheet:
        if id not in self.loaded:
            self.loaded[id] = self._cut(id, self.catalog.get(SpriteType, id))
        return self.loaded[id]

    def shape(self, key: object, paint: Callable[[], Image.Image]) -> Frame:
        """A picture that is made by code, once, and anchored at its centre."""
        if key not in self._shapes:
            image = paint()
            self._shapes[key] = Frame(self._add_texture(image), *image.size, 0, 0)
        return self._shapes[key]

    def _cut(self, id: str, sprite: SpriteType) -> Sheet:
        frames: dict[Cell, Frame] = {}
        clips, pixels = {}, 0
        try:
            finder = CellFinder(self.catalog, sprite, read_image)
            for name, (cells, fps, durations, loop) in finder.clips().items():
                for cell in [each for each in dict.fromkeys(cells) if each not in frames]:
                    if (pixels := pixels + cell.box[2] * cell.box[3]) > MAX_SPRITE_PIXELS:
                        raise InputError(f"its frames have more than {MAX_SPRITE_PIXELS:,} px")
                    frames[cell] = self._frame(sprite, finder.picture(cell), cell)
                ends = tuple(accumulate(durations))
                clips[name] = Animation(tuple(frames[cell] for cell in cells), fps, loop, ends)
        except InputError as error:
            raise InputError(f"sprite {id}: {error}") from None
        if not clips:
            raise InputError(f"sprite {id}: has no clips")
        shadow = (
            self.shape(("shadow", sprite.shadow), lambda: _shadow(sprite.shadow))
            if sprite.shadow
            else None
        )
        width, height = (max(1, side) * sprite.scale for side in next(iter(frames)).box[2:])
        return Sheet(sprite, clips, shadow, (width, height))

    def _frame(self, sprite: SpriteType, picture: Image.Image, cell: Cell) -> Frame:
        """Trimmed, since a software renderer pays for every px that it covers."""
        left, top, right, bottom = picture.getbbox() or (0, 0, 1, 1)
        texture = self._add_texture(picture.crop((left, top, right, bottom)))
        return Frame(
            texture + SMOOTH if sprite.smooth else texture,
            (right - left) * sprite.scale,
            (bottom - top) * sprite.scale,
            ((left + right) / 2 - cell.anchor[0]) * sprite.scale,
            ((top + bottom) / 2 - cell.anchor[1]) * sprite.scale,
        )


def _shadow(width: int) -> Image.Image:
    image = Image.new("RGBA", (width + width % 2, 2 * max(2, round(width / 5))))
    ImageDraw.Draw(image).ellipse((0, 0, image.width - 1, image.height - 1), _SHADOW)
    return image
