"""Reads the JSON that Aseprite exports beside a sprite sheet, as a hash or as an array."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from ecs_game.content.files import read_bytes, read_text
from ecs_game.core.errors import InputError
from ecs_game.features.appearance.sprites import MAX_CLIP_FRAMES

MAX_ASEPRITE_BYTES = 4 * 2**20
MAX_ASEPRITE_FRAMES = 4096
MAX_TAGS = 256
_NATIVE_SUFFIXES = (".ase", ".aseprite")
_NUMBERED = re.compile(r"(.*?)([0-9]+)(\D*)")
_HOW_TO_EXPORT = "in Aseprite, use File > Export Sprite Sheet, with JSON Data and Tags on"

_Px = Annotated[int, Meta(ge=-65_535, le=65_535)]
_Length = Annotated[int, Meta(ge=0, le=65_535)]


class Size(Struct):
    w: _Length
    h: _Length


class _Point(Struct):
    x: _Px
    y: _Px


class Rect(Struct):
    x: _Px
    y: _Px
    w: _Length
    h: _Length


class SheetFrame(Struct, rename="camel"):
    frame: Rect
    """Where it is in the sheet. If it is `rotated`, it lies there with w and h swapped."""
    filename: str = ""
    rotated: bool = False
    sprite_source_size: Rect | None = None
    """The part of the sprite's canvas that trimming has left."""
    source_size: Size | None = None
    duration: Annotated[float, Meta(ge=1, le=3_600_000)] = 100
    """Milliseconds."""

    @property
    def canvas(self) -> tuple[int, int]:
        size = self.source_size or self.frame
        return size.w, size.h

    @property
    def corner(self) -> tuple[int, int]:
        """Of `frame` on the canvas. Inner padding makes it larger than the trimmed part."""
        if (kept := self.sprite_source_size) is None:
            return 0, 0
        return kept.x - (self.frame.w - kept.w) // 2, kept.y - (self.frame.h - kept.h) // 2


class Tag(Struct):
    name: str
    first: _Length = field(name="from")
    last: _Length = field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: _Length = 0
    """Passes before it stops, of which a ping-pong makes one each way; 0 is without end."""

    def sequence(self) -> list[int]:
        """Returns the frames in the order of playing: all of them, or one turn of the loop."""
        one_way = list(range(self.first, self.last + 1))
        if self.direction.endswith("reverse"):
            one_way.reverse()
        bounces = self.direction.startswith("pingpong") and len(one_way) > 1
        turn = one_way + one_way[-2:0:-1] if bounces else one_way
        length = len(turn)
        if self.repeat:  # a ping-pong shows the frame at which it turns only once
            length = self.repeat * (len(one_way) - bounces) + bounces
        if length > MAX_CLIP_FRAMES:
            raise InputError(f"the tag {self.name!r} plays more than {MAX_CLIP_FRAMES:,} frames")
        return [turn[step % len(turn)] for step in range(length)]


class _SliceKey(Struct):
    bounds: Rect
    pivot: _Point | None = None


class _Slice(Struct):
    keys: list[_SliceKey] = []


class _Layer(Struct):
    name: str = ""


class _Meta(Struct, rename="camel"):
    image: str = ""
    size: Size | None = None
    frame_tags: Annotated[list[Tag], Meta(max_length=MAX_TAGS)] = []
    layers: Annotated[list[_Layer], Meta(max_length=1024)] = []
    slices: list[_Slice] = []


class _Document(Struct):
    frames: Annotated[list[SheetFrame], Meta(min_length=1, max_length=MAX_ASEPRITE_FRAMES)]
    meta: _Meta = field(default_factory=_Meta)


@dataclass(frozen=True)
class AsepriteSheet:
    frames: list[SheetFrame]
    tags: dict[str, Tag]
    image: str
    """The picture's file, as it was named at the export; it may be empty."""
    size: Size | None
    pivot: tuple[int, int] | None
    """That of the first slice that has one, on the canvas."""


class _Table(dict[str, Any]):
    """Keeps every pair. With some formats for item names, all frames of a hash have one key."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_aseprite(path: Path) -> AsepriteSheet:
    """Raises InputError, with the file and the cause, if it is not such a file or is at fault."""
    if (
        path.suffix.lower() in _NATIVE_SUFFIXES
        or read_bytes(path, MAX_ASEPRITE_BYTES)[1:4] == b"PNG"
    ):
        raise InputError(f"{path}: is not the exported JSON; {_HOW_TO_EXPORT}")
    text = read_text(path, MAX_ASEPRITE_BYTES)
    try:
        return _checked(_parsed(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parsed(text: str) -> _Document:
    try:
        values = json.loads(text, object_pairs_hook=_Table, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(values, dict) or "frames" not in values:
        raise InputError(f'has no "frames"; {_HOW_TO_EXPORT}')
    if isinstance(frames := values["frames"], _Table):
        values["frames"] = [
            each | {"filename": name} if isinstance(each, dict) else each
            for name, each in _in_order(frames.pairs)
        ]
    try:
        return msgspec.convert(values, _Document, strict=False)  # a tag's repeat is a string
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(str(error).replace("`$.", "`")) from None


def _in_order(pairs: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """A formatter may have sorted the keys as text. Names that differ only in a number tell."""
    named = [found for name, _ in pairs if (found := _NUMBERED.fullmatch(name[-200:]))]
    if len(named) < len(pairs) or len({(each[1], each[3]) for each in named}) > 1:
        return pairs
    return [pairs[place] for place in sorted(range(len(pairs)), key=lambda n: int(named[n][2]))]


def _checked(document: _Document) -> AsepriteSheet:
    frames, meta = document.frames, document.meta
    tags: dict[str, Tag] = {}
    for tag in meta.frame_tags:
        if not tag.first <= tag.last < len(frames):
            raise InputError(
                f"the tag {tag.name!r} has frames {tag.first} to {tag.last}, but the file has 0 to "
                f"{len(frames) - 1}; export all frames, with Ignore Empty off"
            )
        if tags.setdefault(tag.name, tag) != tag:
            raise InputError(f"two tags are named {tag.name!r}; rename one")
        tag.sequence()
    names = "\n".join(frame.filename for frame in frames)
    if sum(f" ({name})" in names for name in {layer.name for layer in meta.layers}) > 1:
        raise InputError("each layer has frames of its own; export it with Split Layers off")
    pivots = (
        (key.bounds.x + key.pivot.x, key.bounds.y + key.pivot.y)
        for each in meta.slices
        for key in each.keys
        if key.pivot
    )
    return AsepriteSheet(frames, tags, meta.image, meta.size, next(pivots, None))
