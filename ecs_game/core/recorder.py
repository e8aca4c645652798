"""Writes a run onto a tape as it is played."""

from typing import Self

from ecs_game.core import codec
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.envelope import compress
from ecs_game.core.keyframes import KeyframeWriter
from ecs_game.core.modes import Outcome
from ecs_game.core.recording import Recording
from ecs_game.core.snapshot import hash_state
from ecs_game.core.tape import (
    MAX_RECORDING_TICKS,
    RULES_EDITION,
    SPANS_PER_BLOCK,
    Block,
    Span,
    Tape,
)
from ecs_game.core.world import World

_HASH_INTERVAL = TICK_RATE


class Recorder:
    def __init__(self, tape: Tape) -> None:
        """Goes on from the end of the tape."""
        self.tape = tape
        self.ticks = tape.count_ticks()
        self._keyframes = KeyframeWriter(tape.keyframes, tape.shared)
        self._outcome = Outcome.RUNNING

    @classmethod
    def start(cls, world: World) -> Self:
        app = world.internals.app
        plugins, mods = list(app.registry.plugins), dict(app.mods)
        recorder = cls(Tape(world.setup, plugins, mods=mods, edition=RULES_EDITION))
        recorder._note_state(world, keyframe=True)
        return recorder

    def note_tick(self, world: World) -> None:
        if self.ticks >= MAX_RECORDING_TICKS:
            return
        spans = self.tape.spans
        if repeated := bool(spans) and spans[-1].commands == world.commands:
            spans[-1].ticks += 1
        else:
            if len(spans) >= SPANS_PER_BLOCK:
                packed = compress(codec.encode(spans))
                self.tape.blocks.append(Block(sum(span.ticks for span in spans), packed))
                spans.clear()
            spans.append(Span(1, world.commands))
        self.ticks += 1
        if world.outcome != self._outcome:  # so that it ends as it did, whatever the rules become
            self._outcome = world.outcome
            self._note_state(world, keyframe=True)
        elif not repeated and self._keeps_turns(world):
            self._note_state(world, keyframe=True)
        elif world.tick % _HASH_INTERVAL == 0:
            self._note_state(world, keyframe=self._keyframes.is_due(world.tick))

    def ending_in(self, commands: tuple[Command, ...]) -> Recording:
        """The run with one more tick, which raised: replaying it shows the error again."""
        tape = self.tape.up_to(self.ticks)
        tape.spans.append(Span(1, commands))
        tape.hashes[self.ticks + 1] = "error"
        return Recording(tape)

    def _keeps_turns(self, world: World) -> bool:
        mode = world.internals.app.mode(world.setup.mode)
        return mode.turn_based and self._keyframes.has_room_for_turns

    def _note_state(self, world: World, *, keyframe: bool) -> None:
        self.tape.hashes[world.tick] = hash_state(world)
        if keyframe:
            self._keyframes.add(world, is_turn=self._keeps_turns(world))
