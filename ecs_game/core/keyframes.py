"""Whole states inside a recording, which resync a replay when the rules have changed."""

import dataclasses

from msgspec import Struct

from ecs_game.core import codec
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.envelope import RECORDING, compress
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.snapshot import Snapshot, take_snapshot
from ecs_game.core.world import World

_INTERVAL = 4 * TICK_RATE
_BUDGET = 150  # bytes a tick, so a crowded world gets keyframes less often
_THINNING = 8 * 2**20  # bytes; each time that this much more is kept, the interval doubles
_SHARED_FROM = 2048  # bytes; a resource this large is kept once for all keyframes that have it
_TURNS_PER_BASE = 16


class Keyframe(Struct):
    snapshot: bytes
    shared: dict[str, int]
    base: int | None = None
    """The tick of the keyframe that this one is compressed against."""


class KeyframeWriter:
    """Adds the keyframes of one recording, and the large resources that they share."""

    def __init__(self, frames: dict[int, Keyframe], shared: list[bytes]) -> None:
        self._frames, self._shared = frames, shared
        self._size = sum(len(frame.snapshot) for frame in frames.values()) + sum(map(len, shared))
        self._next = 0
        self._latest_shared: dict[str, tuple[bytes, int]] = {}
        self._base: tuple[int, bytes] | None = None

    def is_due(self, tick: int) -> bool:
        return tick >= self._next

    @property
    def has_room_for_turns(self) -> bool:
        return self._size < _THINNING

    def add(self, world: World, *, is_turn: bool = False) -> None:
        """A turn changes little, so it is compressed against a recent keyframe."""
        snapshot = take_snapshot(world)
        snapshot.setup = dataclasses.replace(snapshot.setup, extras={})  # the tape has them
        shared = {
            id: self._share(id, snapshot.resources.pop(id))
            for id, state in list(snapshot.resources.items())
            if len(state) >= _SHARED_FROM
        }
        data = codec.encode(snapshot)
        if is_turn and self._base and world.tick - self._base[0] < _TURNS_PER_BASE:
            frame = Keyframe(compress(data, like=self._base[1]), shared, self._base[0])
        else:
            frame = Keyframe(compress(data), shared)
            self._base = (world.tick, data) if is_turn else None
        self._frames[world.tick] = frame
        self._size += len(frame.snapshot)
        interval = max(_INTERVAL, len(frame.snapshot) // _BUDGET)
        self._next = world.tick + (interval << self._size // _THINNING)

    def _share(self, id: str, state: bytes) -> int:
        latest = self._latest_shared.get(id)
        if latest is None or latest[0] != state:
            latest = self._latest_shared[id] = (state, len(self._shared))
            self._shared.append(compress(codec.encode(state)))
            self._size += len(self._shared[-1])
        return latest[1]


def read_keyframe(
    setup: Setup, frames: dict[int, Keyframe], shared: list[bytes], tick: int
) -> Snapshot:
    frame, like = frames[tick], b""
    if frame.base is not None:
        if frame.base not in frames:
            raise InputError(f"the recording is malformed: it lacks keyframe {frame.base}")
        like = RECORDING.decompress(frames[frame.base].snapshot)
    snapshot: Snapshot = RECORDING.parse(frame.snapshot, Snapshot, like=like)
    if snapshot.tick != tick:
        raise InputError(f"the recording is malformed: keyframe {tick} is of another tick")
    for id, index in frame.shared.items():
        if not 0 <= index < len(shared):
            raise InputError(f"the recording is malformed: a keyframe lacks its {id}")
        snapshot.resources[id] = RECORDING.parse(shared[index], bytes)
    snapshot.setup = setup
    return snapshot
