"""What things look like, as far as the simulation knows. The drawing is the frontend's."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from ecs_game.core.catalog import ref
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import component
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

_FOR_EVER = 2**62


@dataclass(frozen=True, kw_only=True)
class Clip:
    """An animation: frames in one row of a sprite sheet."""

    row: Count = 0
    frames: _Side = 1
    fps: Positive = 8.0
    loop: bool = True


@dataclass(frozen=True, kw_only=True)
class SpriteType:
    """The definition of a sprite and its clips, from a `[sprite.NAME]` table.

    Creatures face right, and are mirrored to face left. A clip named "move_up", "move_down" or
    "move_side" is preferred to "move" when it fits.
    """

    image: AssetId
    size: tuple[_Side, _Side]
    anchor: tuple[int, int] | None = None
    """The px of a frame, from its top left, that lies on the entity. By default its middle."""
    shadow: Count = 0
    """Width in px."""
    rotates: bool = False
    """Drawn pointing right, and turned to its heading."""
    mirrors: bool = True
    clips: dict[str, Clip] = field(default_factory=lambda: {"idle": Clip()})


@dataclass(frozen=True, kw_only=True)
class Voice:
    """A `[voice.NAME]` table: how creatures with the sprite of that name sound and bleed."""

    wind_up: SoundId = ""
    hurt: SoundId = ""
    death: SoundId = ""
    blood: Colour = (244, 244, 238)


@component("daedalus:Sprite", columns=True, requires=(Position,))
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


@component("daedalus:Light", columns=True, requires=(Position,))
@dataclass
class Light:
    """A point light at the entity's position. Its radius is in px, and full colour is 1."""

    radius: NonNegative = 64.0
    red: NonNegative = 1.0
    green: NonNegative = 0.8
    blue: NonNegative = 0.55
    flicker: NonNegative = 0.0
    """The fraction by which its radius varies."""


def play_clip(world: World, entity: int, clip: str, seconds: float | None = None) -> None:
    """Shows one of an entity's clips for so many seconds, or until another is played.

    The clip "" goes back to "idle" and "move".
    """
    if sprite := world.get(entity, Sprite):
        sprite.clip, sprite.since = clip, world.tick
        sprite.until = _FOR_EVER if seconds is None else world.tick + to_ticks(seconds)
