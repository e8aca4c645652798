"""Cuts sprite sheets into frames. Needs no window: whoever holds the textures is passed in."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from ecs_game.content import images
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError
from ecs_game.features.appearance.sprites import SpriteType

MAX_IMAGE_SIDE = 4096  # px a side
_SHADOW = (14, 11, 22, 96)


class Frame(NamedTuple):
    texture: int
    width: int
    height: int
    x: float
    y: float
    """From the anchor to the centre."""


@dataclass(frozen=True)
class Animation:
    frames: tuple[Frame, ...]
    fps: float
    loop: bool

    @property
    def seconds(self) -> float:
        return len(self.frames) / self.fps

    def at(self, seconds: float) -> Frame:
        index = max(0, int(seconds * self.fps))
        return self.frames[
            index % len(self.frames) if self.loop else min(index, len(self.frames) - 1)
        ]


@dataclass(frozen=True)
class Sheet:
    type: SpriteType
    clips: dict[str, Animation]
    shadow: Frame | None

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
        image = read_image(self.catalog.asset(sprite.image))
        width, height = sprite.size
        anchor = sprite.anchor or (width // 2, height // 2)
        clips = {}
        for name, clip in sprite.clips.items():
            if clip.frames * width > image.width or (clip.row + 1) * height > image.height:
                raise InputError(
                    f"sprite {id}: the clip {name} lies outside "
                    f"its {image.width}x{image.height} px image"
                )
            top = clip.row * height
            cells = (
                image.crop((n * width, top, (n + 1) * width, top + height))
                for n in range(clip.frames)
            )
            clips[name] = Animation(
                tuple(self._frame(cell, anchor) for cell in cells), clip.fps, clip.loop
            )
        if not clips:
            raise InputError(f"sprite {id}: has no clips")
        shadow = (
            self.shape(("shadow", sprite.shadow), lambda: _shadow(sprite.shadow))
            if sprite.shadow
            else None
        )
        return Sheet(sprite, clips, shadow)

    def _frame(self, cell: Image.Image, anchor: tuple[int, int]) -> Frame:
        """Trimmed, since a software renderer pays for every px that it covers."""
        left, top, right, bottom = cell.getbbox() or (0, 0, 1, 1)
        return Frame(
            self._add_texture(cell.crop((left, top, right, bottom))),
            right - left,
            bottom - top,
            (left + right) / 2 - anchor[0],
            (top + bottom) / 2 - anchor[1],
        )


def _shadow(width: int) -> Image.Image:
    image = Image.new("RGBA", (width + width % 2, 2 * max(2, round(width / 5))))
    ImageDraw.Draw(image).ellipse((0, 0, image.width - 1, image.height - 1), _SHADOW)
    return image
