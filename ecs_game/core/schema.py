"""Field types that content files are checked against."""

from typing import Annotated

from msgspec import Meta

from ecs_game.core.catalog import ref

_LARGEST = 1e9

Positive = Annotated[float, Meta(gt=0, le=_LARGEST)]
"""Above 0."""
NonNegative = Annotated[float, Meta(ge=0, le=_LARGEST)]
"""0 or more."""
Share = Annotated[float, Meta(ge=0, le=1)]
"""From 0 to 1."""
Count = Annotated[int, Meta(ge=0, le=10_000)]
"""A whole number from 0 to 10,000."""

AssetId = Annotated[str, ref("asset")]
"""A file in a plugin's folders."""
BehaviourId = Annotated[str, ref("behaviour")]
"""The id of a `[behaviour.NAME]` table."""
EntityId = Annotated[str, ref("entity")]
"""The id of an `[entity.NAME]` table."""
LootId = Annotated[str, ref("loot")]
"""The id of a `[loot.NAME]` table."""
MusicId = Annotated[str, ref("music")]
"""The id of a `[music.NAME]` table."""
SoundId = Annotated[str, ref("sound")]
"""The id of a `[sound.NAME]` table."""
SpriteId = Annotated[str, ref("sprite")]
"""The id of a `[sprite.NAME]` table."""
StatusId = Annotated[str, ref("status")]
"""The id of a `[status.NAME]` table."""
WeaponId = Annotated[str, ref("weapon")]
"""The id of a `[weapon.NAME]` table."""
