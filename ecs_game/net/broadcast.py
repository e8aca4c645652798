"""Makes each client's snapshots of one world."""

from typing import Any

import numpy as np

from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.net.mode import OnlineMode
from ecs_game.net.protocol import Snapshot
from ecs_game.net.replication import ACTOR, SHOT, STEPS_PER_PIXEL, IdTables, Packer
from ecs_game.net.replicator import Audience, Replicator


class Broadcast:
    """Make it before any player joins. Then, for each round: `prepare`, `snapshot`s, `finish`."""

    def __init__(self, simulation: Simulation, mode: OnlineMode, id_tables: IdTables) -> None:
        self._id_tables, self._is_filtered = id_tables, mode.interest_radius is not None
        self._packer = Packer(simulation.world, id_tables)
        self._replicator = Replicator(simulation.world, id_tables.replicated, mode.interest_radius)
        self._events: list[Any] = []
        self._packed_events: list[list[Any]] = []
        self._actors = self._shots = b""
        self._casts: dict[object, list[int]] = {}
        for event in id_tables.events:
            simulation.watch(event, self._note_event)

    def prepare(self, players: list[int]) -> list[bytes]:
        """Returns each player's own state."""
        self._replicator.update()
        self._actors, self._shots = self._packer.actors(), self._packer.shots()
        return self._packer.own(players)

    def snapshot(
        self, key: object, seat: int, player: int, tick: int, done: int, own: bytes
    ) -> Snapshot:
        """`key` stands for the client. What is returned must be sent to it."""
        audience, everyone = self._replicator.audience(key), self._packer.cast
        changes = self._replicator.changes_for(audience, seat, player)
        cast = None
        if audience.cast is None or self._casts.get(key) is not everyone:
            cast = audience.cast = [each for each in everyone if each in audience.known]
            self._casts[key] = everyone
        actors, shots, events = self._actors, self._shots, self._packed_events
        if len(audience.cast) < len(everyone):
            shown = np.isin(everyone, audience.cast)
            actors = np.frombuffer(actors, ACTOR)[shown].tobytes()
        if self._is_filtered:
            flying = np.frombuffer(shots, SHOT)
            xs, ys = flying["x"] / STEPS_PER_PIXEL, flying["y"] / STEPS_PER_PIXEL
            shots = flying[self._replicator.is_near(audience, xs, ys)].tobytes()
            pairs = zip(self._events, events, strict=True)
            events = [packed for event, packed in pairs if self._concerns(audience, event)]
        return Snapshot(tick, done, own, actors, shots, events, cast, changes)

    def finish(self) -> None:
        self._events, self._packed_events = [], []

    def forget(self, key: object) -> None:
        """For a client that has gone, or has lost its connection and with it some snapshots."""
        self._replicator.forget(key)
        self._casts.pop(key, None)

    def _note_event(self, world: World, event: Any) -> None:
        self._events.append(event)
        self._packed_events.append(self._id_tables.pack_event(event))

    def _concerns(self, audience: Audience, event: Any) -> bool:
        """By its place; or else by its entities; and one with neither concerns everyone."""
        x, y = getattr(event, "point", None) or (getattr(event, name, None) for name in "xy")
        if isinstance(x, int | float) and isinstance(y, int | float):
            return bool(self._replicator.is_near(audience, x, y))
        entities = [each for each in self._id_tables.entities_in(event) if each]
        return not entities or any(
            each in audience.known or each in audience.left for each in entities
        )
