"""What things look like, as far as the simulation knows. The drawing is the frontend's."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from ecs_game.core.catalog import ref
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import component
from ecs_game.core.errors import InputError
from ecs_game.core.schema import AssetId, Count, NonNegative, Positive
from ecs_game.core.world import World
from ecs_game.features.audio.sounds import SoundId
from ecs_game.features.spatial.position import Position

SpriteId = Annotated[str, ref("sprite")]
"""The id of a `[sprite.NAME]` table."""

_Byte = Annotated[int, Meta(ge=0, le=255)]
_Side = Annotated[int, Meta(ge=1, le=1024)]
Colour = tuple[_Byte, _Byte, _Byte]
"""Red, green and blue, each from 0 to 255."""

MAX_CLIP_FRAMES = 1024
DEFAULT_FPS = 8.0
_FOR_EVER = 2**62
_SOME_FRAMES = Meta(min_length=1, max_length=MAX_CLIP_FRAMES)
_Duration = Annotated[float, Meta(ge=0.001, le=3600)]


@dataclass(frozen=True, kw_only=True)
class Clip:
    """An animation: cells of a sprite sheet, whole pictures, or frames of an Aseprite file."""

    row: Count = 0
    frames: _Side | Annotated[tuple[Count, ...], _SOME_FRAMES] = 1
    """How many cells of the row, or a list such as `[0, 1, 2, 1]`.

    A list counts from `first`, and past the end of a row it goes on in the next.
    """
    fps: Positive = DEFAULT_FPS
    """An Aseprite file's own durations count unless this is written."""
    loop: bool = True
    first: Count = 0
    """The cell of the row that it starts at."""
    durations: Annotated[tuple[_Duration, ...], Meta(max_length=MAX_CLIP_FRAMES)] = ()
    """Seconds for each frame, in place of `fps`."""
    image: AssetId = ""
    """A sheet of its own, in place of the sprite's."""
    images: Annotated[tuple[AssetId, ...], Meta(max_length=MAX_CLIP_FRAMES)] = ()
    """A whole picture for each frame, in place of cells."""
    tag: str = ""
    """The Aseprite tag that it plays, if that is not its own name."""

    def __post_init__(self) -> None:
        if self.images and (self.image or self.tag or self.names_cells):
            raise InputError("a clip with images takes no image, tag, row, first or frames")
        if self.tag and (self.image or self.names_cells):
            raise InputError("a clip with a tag takes no image, row, first or frames")

    @property
    def names_cells(self) -> bool:
        """Engine only."""
        return (self.row, self.first, self.frames) != (0, 0, 1)


@dataclass(frozen=True, kw_only=True)
class SpriteType:
    """The definition of a sprite and its clips, from a `[sprite.NAME]` table.

    Creatures face right, and are mirrored to face left. A clip named "move_up", "move_down" or
    "move_side" is preferred to "move" when it fits.
    """

    image: AssetId = ""
    size: tuple[_Side, _Side] = (0, 0)
    """Of one cell of the sheet, in px. By default the whole picture is one cell."""
    anchor: tuple[int | float, int | float] | None = None
    """The px of a frame, from its top left, that lies on the entity. By default its middle."""
    shadow: Count = 0
    """Width in px."""
    rotates: bool = False
    """As a shot, it is drawn pointing right, and turned to its heading."""
    mirrors: bool = True
    clips: dict[str, Clip] = field(default_factory=lambda: {"idle": Clip()})
    aseprite: AssetId = ""
    """The JSON that Aseprite exports with a sheet. It gives the frames, and a clip for each tag."""
    margin: Count = 0
    """px around the cells of the sheet."""
    spacing: Count = 0
    """px between them."""
    scale: Annotated[float, Meta(ge=0.01, le=100)] = 1.0
    """The px of the world that one px of the picture covers: 0.25 for art drawn 4 times larger."""
    smooth: bool = False
    """It is no pixel art, so it is filtered wherever it is drawn."""

    def __post_init__(self) -> None:
        clips = self.clips.values()
        if not (self.aseprite or self.image or all(each.image or each.images for each in clips)):
            raise InputError("a sprite needs an image, or an aseprite file")
        if not self.aseprite and any(each.tag for each in clips):
            raise InputError("a clip has a tag, but the sprite has no aseprite file")


@dataclass(frozen=True, kw_only=True)
class FontType:
    """A `[font.NAME]` table: a TrueType or OpenType file, for the `font=` of a canvas's text."""

    file: AssetId
    size: Annotated[float, Meta(ge=4, le=128)] = 11.0
    """px to the em. A line is 12/11 of it."""


@dataclass(frozen=True, kw_only=True)
class Voice:
    """A `[voice.NAME]` table: how creatures with the sprite of that name sound and bleed."""

    wind_up: SoundId = ""
    hurt: SoundId = ""
    death: SoundId = ""
    blood: Colour = (244, 244, 238)


@component("daedalus:Sprite", columns=True, requires=(Position,), replicated=True)
@dataclass
class Sprite:
    """Draws the entity as a `SpriteType`.

    It shows the clip "idle" or "move", unless `play_clip` has chosen another.
    """

    name: SpriteId = ""
    flat: bool = False
    """Lies on the floor, beneath everything that stands."""
    clip: str = ""
    since: int = 0
    until: int = 0
    """The ticks between which `clip` shows."""


@component("daedalus:Light", columns=True, requires=(Position,), replicated=True)
@dataclass
class Light:
    """A point light at the entity's position. Its radius is in px, and full colour is 1."""

    radius: NonNegative = 64.0
    red: NonNegative = 1.0
    green: NonNegative = 0.8
    blue: NonNegative = 0.55
    flicker: NonNegative = 0.0
    """The fraction by which its radius varies."""


def play_clip(
    world: World, entity: int, clip: str, seconds: float | None = None, *, restart: bool = True
) -> None:
    """Shows one of an entity's clips for so many seconds, or until another is played.

    The clip "" goes back to "idle" and "move". With `restart=False`, a clip that is showing already
    goes on, so a system can call this on every tick.
    """
    if sprite := world.get(entity, Sprite):
        if restart or sprite.clip != clip or world.tick > sprite.until:
            sprite.clip, sprite.since = clip, world.tick
        sprite.until = _FOR_EVER if seconds is None else world.tick + to_ticks(seconds)
