"""The contents of a recording file."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Annotated

from msgspec import Meta, Struct, structs

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.envelope import RECORDING
from ecs_game.core.errors import InputError
from ecs_game.core.keyframes import Keyframe, read_keyframe
from ecs_game.core.modes import MAX_SEATS, Setup
from ecs_game.core.snapshot import Snapshot

MAX_RECORDING_TICKS = 24 * 60 * 60 * TICK_RATE
SPANS_PER_BLOCK = 1024

RULES_EDITION = 2
"""Raise it once for each release in which the same seed and commands give another state."""

# Counts are bounded, because a small compressed file can ask for very many objects.
_Bounded = Meta(max_length=MAX_RECORDING_TICKS + 1)


class Span(Struct, array_like=True):
    """Ticks in a row with the same commands."""

    ticks: Annotated[int, Meta(ge=1)]
    commands: Annotated[tuple[Command, ...], Meta(max_length=MAX_SEATS)]


_Spans = Annotated[list[Span], Meta(max_length=SPANS_PER_BLOCK + 1)]


class Block(Struct, array_like=True):
    """Older spans, compressed: as objects, an hour of them would take some 60 MB."""

    ticks: Annotated[int, Meta(ge=1)]
    packed: bytes

    def spans(self) -> list[Span]:
        spans: list[Span] = RECORDING.parse(self.packed, _Spans)
        if sum(span.ticks for span in spans) != self.ticks:
            raise InputError("the recording is malformed: a block of commands has another length")
        return spans


class Tape(Struct):
    setup: Setup
    plugins: Annotated[list[str], _Bounded]
    blocks: Annotated[list[Block], _Bounded] = []
    spans: _Spans = []
    """Those that follow the blocks."""
    hashes: Annotated[dict[int, str], _Bounded] = {}
    rebuilds: Annotated[list[int], _Bounded] = []
    """The ticks at which the run was saved or cloned, which drops its caches."""
    keyframes: Annotated[dict[int, Keyframe], _Bounded] = {}
    shared: Annotated[list[bytes], _Bounded] = []
    mods: dict[str, str] = {}
    """The version of each plugin that is a mod."""
    edition: Annotated[int, Meta(ge=1)] = 1
    """Of the rules that the run began under. Those of the first edition did not name it."""
    slowed: bool = False
    """Whether any of it was played below the usual speed."""

    def count_ticks(self) -> int:
        return sum(each.ticks for each in self.blocks) + sum(each.ticks for each in self.spans)

    def commands(self) -> Iterator[tuple[Command, ...]]:
        for spans in chain(map(Block.spans, self.blocks), [self.spans]):
            for span in spans:
                yield from repeat(span.commands, span.ticks)

    def snapshot_at(self, tick: int) -> Snapshot:
        """The state in the keyframe of that tick."""
        return read_keyframe(self.setup, self.keyframes, self.shared, tick)

    def without_keyframes(self) -> "Tape":
        """A small copy, with only the first: it can be rerun and checked, but not resynced."""
        first = self.keyframes[0]
        return structs.replace(self, keyframes={0: first}, shared=self.shared[: len(first.shared)])

    def up_to(self, tick: int) -> "Tape":
        """A copy that ends at this tick."""
        blocks, spans, last_spans, ticks_left = [], [], self.spans, tick
        for block in self.blocks:
            if block.ticks > ticks_left:
                last_spans = block.spans()
                break
            blocks.append(block)
            ticks_left -= block.ticks
        for span in last_spans:
            if ticks_left > 0:
                spans.append(Span(min(span.ticks, ticks_left), span.commands))
            ticks_left -= span.ticks
        return structs.replace(
            self,
            blocks=blocks,
            spans=spans,
            hashes={at: state for at, state in self.hashes.items() if at <= tick},
            rebuilds=[at for at in self.rebuilds if at <= tick],
            keyframes={at: frame for at, frame in self.keyframes.items() if at <= tick},
            shared=list(self.shared),
        )
