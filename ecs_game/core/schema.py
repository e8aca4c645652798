"""Field types that content files are checked against."""

from typing import Annotated

from msgspec import Meta

from ecs_game.core.catalog import ref

_LARGEST = 1e9

Positive = Annotated[float, Meta(gt=0, le=_LARGEST)]
NonNegative = Annotated[float, Meta(ge=0, le=_LARGEST)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=10_000)]

AssetId = Annotated[str, ref("asset")]
BehaviourId = Annotated[str, ref("behaviour")]
EntityId = Annotated[str, ref("entity")]
LootId = Annotated[str, ref("loot")]
MusicId = Annotated[str, ref("music")]
SoundId = Annotated[str, ref("sound")]
SpriteId = Annotated[str, ref("sprite")]
StatusId = Annotated[str, ref("status")]
WeaponId = Annotated[str, ref("weapon")]
