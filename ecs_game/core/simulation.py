"""One run of a mode: a world, stepped by commands. It knows no window, clock or socket."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from time import perf_counter
from typing import Any, Self, TypeVar

import esper
from msgspec import Struct

from ecs_game.core import codec
from ecs_game.core.actions import ActionNames
from ecs_game.core.app import App
from ecs_game.core.collector import collect_earlier_runs, set_gc_thresholds
from ecs_game.core.commands import Command
from ecs_game.core.envelope import SNAPSHOT
from ecs_game.core.errors import IncompatibleError, InputError, UsageError
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.needed_plugins import with_needed_plugins
from ecs_game.core.overlays import apply_answer
from ecs_game.core.recorder import Recorder
from ecs_game.core.recording import Recording
from ecs_game.core.restoring import restore
from ecs_game.core.schedule import System, systems_for
from ecs_game.core.setups import completed
from ecs_game.core.snapshot import Snapshot, checked_snapshot, hash_state
from ecs_game.core.world import World

E = TypeVar("E")

_IDLE = Command()


class SavedRun(Struct):
    plugins: list[str]
    """Those that it needs."""
    snapshot: Snapshot
    recording: bytes | None
    mods: dict[str, str] = {}


def new_seed() -> int:
    """Returns a random seed for a run that a person starts. It is short enough to read out."""
    return secrets.randbelow(10**6)


def _with_owners(
    systems: list[tuple[str, System]], world: World
) -> list[tuple[str, System, list[set[int]]]]:
    """Beside each system, the live sets of the entities that have its `only_with` components."""
    store = world.internals.storage.store
    return [
        (name, run, [store(cls).owners for cls in getattr(run, "only_with", ())])
        for name, run in systems
    ]


class Simulation:
    """One run of a mode: its world, and the systems that step it.

    Making one calls the mode's `start`. With `record`, it keeps a `Recording` of every tick.
    Raises InputError if the setup does not fit the mode. Simulations in different threads take
    turns, a tick at a time.
    """

    mode: Mode
    world: World

    def __init__(self, app: App, setup: Setup, *, record: bool = False) -> None:
        self._prepare(app, setup)
        with self.world.esper_context():
            self.mode.start(self.world)
            self.world.flush()
        self.recorder: Recorder | None = Recorder.start(self.world) if record else None
        """Engine only."""

    def step(self, *commands: Command) -> None:
        """Runs one tick, with a command for each seat in order. A seat with none does nothing.

        An action may be written with or without its namespace, and one that is not among the
        mode's gets a warning. Raises UsageError if there are more commands than seats.
        """
        if len(commands) > self.mode.seats:
            raise UsageError(f"{self.mode.id} has {self.mode.seats} seats, not {len(commands)}")
        world, idle = self.world, (_IDLE,) * (self.mode.seats - len(commands))
        world.commands = self._actions.resolve(commands) + idle
        with world.internals.esper:
            world.flush()
            for seat, command in enumerate(commands):
                if command.answer:
                    self._answer(seat, *command.answer)
            self._run_systems(world)
        world.tick += 1
        if self.recorder:
            self.recorder.note_tick(world)

    @property
    def timings(self) -> Mapping[str, float]:
        """The seconds that each system took in the last tick, with the handlers of its events."""
        return dict(self._timings)

    def state_hash(self) -> str:
        """Returns a hash of the world's state, which is equal for equal states in any process."""
        self.world.flush()
        return hash_state(self.world)

    def stats(self) -> dict[str, Any]:
        """Returns the figures that `Mode.stats` gives for the run so far."""
        with self.world.esper_context():
            return self.mode.stats(self.world) if self.mode.stats else {}

    def watch(self, event: type[E], watcher: Callable[[World, E], None]) -> None:
        """Calls `watcher(world, event)` after an event's handlers. It must only read the world.

        This is how a view or a test follows one run.
        """
        self.watchers.append((event, watcher))
        self.world.internals.events.handlers.setdefault(event, []).append(watcher)

    def recording(self) -> Recording:
        """Returns the run so far, or its first 24 hours. Raises UsageError if it keeps none."""
        if self.recorder is None:
            raise UsageError("this run is not recorded; start it with record=True")
        recording = Recording(self.recorder.tape.up_to(self.world.tick))
        if recording.ticks == self.world.tick:
            recording.tape.hashes[self.world.tick] = self.state_hash()
        return recording

    def save(self) -> bytes:
        """Returns the whole world, and the recording if there is one, for `load`.

        A physics space cannot be copied exactly, so this run rebuilds its own just as a loaded
        one will, and from here on the two are the same. Raises UsageError, and names the field,
        if a value could not be loaded again, such as a float in an int field.
        """
        snapshot = self._checkpoint()
        return self._packed(snapshot, self.recording() if self.recorder else None)

    @classmethod
    def load(cls, app: App, data: bytes) -> Self:
        """Returns a saved run, ready to go on. Raises InputError, with the cause, if it cannot.

        The app must have the plugins whose things are in the run, or whose rules apply to it.
        """
        return cls.from_saved(app, SNAPSHOT.unpack(data, SavedRun))

    @classmethod
    def from_saved(cls, app: App, saved: SavedRun) -> Self:
        """Engine only."""
        app.registry.require_plugins(saved.plugins, "save", saved.mods)
        try:
            simulation = cls.from_snapshot(app, saved.snapshot)
        except InputError as error:
            if not saved.mods:
                raise
            # Its checksum held, so a mod has changed since: the file must not be set aside.
            made_with = ", ".join(map(" ".join, saved.mods.items()))
            raise IncompatibleError(f"{error}; it was saved with {made_with}") from None
        if saved.recording:
            tape = Recording.from_bytes(saved.recording).tape
            tape.plugins, tape.mods = list(app.registry.plugins), dict(app.mods)
            simulation.recorder = Recorder(tape)
        return simulation

    def clone(self) -> Self:
        """Returns an independent copy, which goes on exactly as this run does.

        It has the recording so far, but no watchers and no unsaved components. Like `save`, it
        makes this run rebuild its physics space, and raises UsageError for a bad value.
        """
        snapshot = codec.decode(codec.encode(self._checkpoint()), Snapshot)
        twin = self.from_snapshot(self.world.internals.app, snapshot)
        twin.world.commands = self.world.commands
        if self.recorder:
            twin.recorder = Recorder(self.recording().tape)
        return twin

    @classmethod
    def from_snapshot(cls, app: App, snapshot: Snapshot) -> Self:
        """Engine only."""
        simulation = cls.__new__(cls)
        cls._prepare(simulation, app, snapshot.setup)
        simulation.recorder = None
        restore(simulation.world, snapshot)
        return simulation

    def jump_to(self, snapshot: Snapshot) -> None:
        """Engine only. Replaces the world, and keeps the watchers."""
        world = self._empty_world(self.world.internals.app, self.world.setup)
        restore(world, snapshot)
        self.world = world

    def last_good_save(self) -> bytes | None:
        """Engine only. After an error, a save of the latest keyframe: the world is half updated."""
        if self.recorder is None:
            return None
        if self.recorder.ticks < self.world.tick - 1:  # it is full: the last save is newer
            return None
        tick = max(self.recorder.tape.keyframes)
        tape = self.recorder.tape.up_to(tick)
        tape.rebuilds.append(tick)
        return self._packed(tape.snapshot_at(tick), Recording(tape))

    def _answer(self, seat: int, overlay: str, answer: str) -> None:
        try:
            apply_answer(self.world, seat, overlay, answer)
            self.world.flush()
        except Exception as error:
            error.add_note(f"at tick {self.world.tick}, in the answer {answer!r} to {overlay}")
            raise

    def _run_systems(self, world: World) -> None:
        internals, timings = world.internals, self._timings
        context, changes = internals.esper, internals.changes
        events, despawned = internals.events.pending, internals.storage.despawned
        started = perf_counter()
        try:
            for name, run, owners in world.cache(self._schedule):
                if owners and not any(owners):
                    timings[name] = 0.0
                    continue
                changes.system = name
                if esper.current_world != context.name:
                    context.activate()
                run(world)
                if changes.asked:
                    changes.commit()
                if events or despawned:
                    world.flush()
                finished = perf_counter()
                timings[name] = finished - started
                started = finished
        except Exception as error:
            changes.asked.clear()
            error.add_note(f"at tick {world.tick}, in {changes.system} or a handler of its events")
            raise
        finally:
            changes.system = ""

    def _checkpoint(self) -> Snapshot:
        self.world.flush()
        snapshot = checked_snapshot(self.world)
        self.world.internals.caches.clear()
        if self.recorder and self.recorder.tape.rebuilds[-1:] != [self.world.tick]:
            self.recorder.tape.rebuilds.append(self.world.tick)
        return snapshot

    def _packed(self, snapshot: Snapshot, recording: Recording | None) -> bytes:
        app, data = self.world.internals.app, recording.to_bytes() if recording else None
        snapshot, plugins = with_needed_plugins(app, snapshot)
        mods = {id: version for id, version in app.mods if id in plugins}
        return SNAPSHOT.pack(SavedRun(plugins, snapshot, data, mods))

    def _prepare(self, app: App, setup: Setup) -> None:
        set_gc_thresholds()
        collect_earlier_runs()
        self.mode = app.mode(setup.mode)
        self.watchers: list[tuple[type[Any], Callable[[World, Any], None]]] = []
        self._actions = ActionNames(self.mode, app.registry.namespaces_of(setup.mode))
        self._schedule = partial(_with_owners, systems_for(app.registry, setup.mode))
        self._timings: dict[str, float] = {}
        self.world = self._empty_world(app, completed(setup, self.mode))

    def _empty_world(self, app: App, setup: Setup) -> World:
        override = app.registry.override_content
        catalog = override(setup.overrides) if setup.overrides and override else app.catalog
        world = World(app, setup, self.mode.capacity, catalog)
        handlers = [
            (subscription.event, subscription.handle)
            for subscription in app.registry.subscriptions
            if app.registry.applies(subscription.modes, setup.mode)
        ]
        for event, handle in handlers + self.watchers:
            world.internals.events.handlers.setdefault(event, []).append(handle)
        with world.esper_context():  # direct esper calls between ticks now reach this world
            return world
