"""A run as data: its setup, its commands, hashes to check them by, and keyframes."""

from collections.abc import Iterator
from itertools import repeat
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from ecs_game.core import codec
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.envelope import Format, compress
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Setup
from ecs_game.core.snapshot import Snapshot, hash_state, take_snapshot
from ecs_game.core.world import World

RECORDING = Format("recording", b"RECD", version=1)

LONGEST_RECORDING = 24 * 60 * 60 * TICK_RATE  # ticks
_HASH_INTERVAL = TICK_RATE
_KEYFRAME_INTERVAL = 4 * TICK_RATE
_KEYFRAME_BUDGET = 150  # bytes a tick, so a crowded world gets keyframes less often
_SHARED_FROM = 2048  # bytes; a resource this large is kept once for all keyframes that have it


class _Span(Struct, array_like=True):
    ticks: Annotated[int, Meta(ge=1)]
    commands: tuple[Command, ...]


class _Keyframe(Struct):
    snapshot: bytes
    shared: dict[str, int]


class _Tape(Struct):
    setup: Setup
    plugins: list[str]
    spans: list[_Span] = []
    hashes: dict[int, str] = {}
    rebuilds: list[int] = []
    """The ticks at which the run was saved, which drops its caches."""
    keyframes: dict[int, _Keyframe] = {}
    shared: list[bytes] = []
    mods: dict[str, str] = {}
    """The version of each plugin that is a mod."""


class Recording:
    """Get one from `Simulation.recording` or `Recording.from_bytes`; play it with `Replay`."""

    def __init__(self, tape: _Tape) -> None:
        self._tape = tape
        self._ticks = sum(span.ticks for span in tape.spans)
        self._next_keyframe = 0
        self._latest_shared: dict[str, tuple[bytes, int]] = {}

    @property
    def setup(self) -> Setup:
        """What the run started from."""
        return self._tape.setup

    @property
    def mods(self) -> tuple[tuple[str, str], ...]:
        """The id and version of each mod that it was made with, as in `App.mods`."""
        return tuple(self._tape.mods.items())

    @property
    def ticks(self) -> int:
        """Its length."""
        return self._ticks

    def to_bytes(self) -> bytes:
        """The contents of a recording file."""
        return RECORDING.pack(self._tape)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises InputError, with the cause, if the data is cut off, altered or too new."""
        recording = cls(RECORDING.unpack(data, _Tape))
        if recording.ticks > LONGEST_RECORDING:
            raise InputError("the recording is longer than 24 hours")
        if 0 not in recording._tape.keyframes or recording.ticks not in recording._tape.hashes:
            raise InputError("the recording is malformed: it lacks its first or last state")
        return recording

    @classmethod
    def _begin(cls, world: World) -> Self:
        recording = cls(_Tape(world.setup, list(world._app._plugins), mods=dict(world._app.mods)))
        recording._note_state(world)
        return recording

    def _note_tick(self, world: World) -> None:
        spans = self._tape.spans
        if spans and spans[-1].commands == world.commands:
            spans[-1].ticks += 1
        else:
            spans.append(_Span(1, world.commands))
        self._ticks += 1
        if world.tick % _HASH_INTERVAL == 0:
            self._note_state(world)

    def _note_state(self, world: World) -> None:
        self._tape.hashes[world.tick] = hash_state(world)
        if world.tick < self._next_keyframe:
            return
        snapshot = take_snapshot(world)
        shared = {
            id: self._share(id, snapshot.resources.pop(id))
            for id, state in list(snapshot.resources.items())
            if len(state) >= _SHARED_FROM
        }
        packed = compress(codec.encode(snapshot))
        self._tape.keyframes[world.tick] = _Keyframe(packed, shared)
        self._next_keyframe = world.tick + max(_KEYFRAME_INTERVAL, len(packed) // _KEYFRAME_BUDGET)

    def _share(self, id: str, state: bytes) -> int:
        latest = self._latest_shared.get(id)
        if latest is None or latest[0] != state:
            latest = self._latest_shared[id] = (state, len(self._tape.shared))
            self._tape.shared.append(compress(codec.encode(state)))
        return latest[1]

    def _up_to(self, tick: int) -> "Recording":
        """A copy that ends at this tick."""
        tape = self._tape
        spans, ticks_left = [], tick
        for span in tape.spans:
            if ticks_left > 0:
                spans.append(_Span(min(span.ticks, ticks_left), span.commands))
            ticks_left -= span.ticks
        return Recording(
            msgspec.structs.replace(
                tape,
                spans=spans,
                hashes={at: state for at, state in tape.hashes.items() if at <= tick},
                rebuilds=[at for at in tape.rebuilds if at <= tick],
                keyframes={at: frame for at, frame in tape.keyframes.items() if at <= tick},
                shared=list(tape.shared),
            )
        )

    def _ending_in(self, commands: tuple[Command, ...]) -> "Recording":
        """A copy with one more tick, which raised: replaying it shows the error again."""
        recording = self._up_to(self._ticks)
        recording._tape.spans.append(_Span(1, commands))
        recording._tape.hashes[self._ticks + 1] = "error"
        return Recording(recording._tape)

    def _commands(self) -> Iterator[tuple[Command, ...]]:
        for span in self._tape.spans:
            yield from repeat(span.commands, span.ticks)

    def _snapshot_at(self, tick: int) -> Snapshot:
        keyframe = self._tape.keyframes[tick]
        snapshot: Snapshot = RECORDING.parse(keyframe.snapshot, Snapshot)
        for id, index in keyframe.shared.items():
            if not 0 <= index < len(self._tape.shared):
                raise InputError(f"the recording is malformed: a keyframe lacks its {id}")
            snapshot.resources[id] = RECORDING.parse(self._tape.shared[index], bytes)
        if snapshot.tick != tick:
            raise InputError(
                f"the recording is malformed: the keyframe at {tick} is of another tick"
            )
        return snapshot
