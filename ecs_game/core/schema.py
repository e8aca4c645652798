"""Field types that content files are checked against."""

from typing import Annotated

from msgspec import Meta

from ecs_game.core.catalog import ref

_MAX_VALUE = 1e9

Positive = Annotated[float, Meta(gt=0, le=_MAX_VALUE)]
"""A field type: a number above 0, up to a billion."""
NonNegative = Annotated[float, Meta(ge=0, le=_MAX_VALUE)]
"""A field type: a number from 0 to a billion."""
Share = Annotated[float, Meta(ge=0, le=1)]
"""A field type: a fraction from 0 to 1."""
Count = Annotated[int, Meta(ge=0, le=10_000)]
"""A field type: a whole number from 0 to 10,000."""

AssetId = Annotated[str, ref("asset")]
"""A field type: the path of a file in a plugin's asset folders."""
EntityId = Annotated[str, ref("entity")]
"""A field type: the id of an `[entity.NAME]` table."""

ENTITY_MARK = Meta(extra={"entity": True})
Entity = Annotated[int, ENTITY_MARK]
"""A field type: an entity of the world, or 0 for none.

In a replicated component or an online mode's event, it reaches a client as that client's id for the
entity, and is 0 for as long as the client does not have the entity.
"""
