"""The app: the interface through which plugins add to the engine."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

import esper

from ecs_game.core.additions import SECTIONS_SINCE_API_2
from ecs_game.core.catalog import Catalog
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import ID_PATTERN, declaration_of
from ecs_game.core.errors import InputError, UsageError, suggest
from ecs_game.core.esper_context import collecting_handlers
from ecs_game.core.hud import SLOTS, DrawWidget, WidgetType
from ecs_game.core.load_log import LoadLog
from ecs_game.core.modes import MAX_SEATS, Mode
from ecs_game.core.overlays import OpenedOverlays, OverlayType
from ecs_game.core.registry import Registry, Subscription
from ecs_game.core.schedule import Phase, RunCondition, Scheduled, System, as_system

if TYPE_CHECKING:
    from ecs_game.core.world import World

E = TypeVar("E")

Plugin = Callable[["App"], None]
"""A function that is given the `App`, and adds components, systems and modes to it."""

Names = str | Iterable[str]


class App:
    """Holds the components, systems, modes and content that plugins have added.

    `create_app` makes one, and passes it to each plugin. It holds no entities: each `Simulation`
    has its own `World`, and one app serves any number of them.

    >>> from ecs_game.api import Mode, Position, Setup, Simulation, create_app
    >>> def fall(world):
    ...     for _, position in world.query(Position):
    ...         position.y += 1
    >>> def plugin(app):
    ...     app.add_system(fall)
    ...     app.add_mode(Mode(id="mine:drop", title="Drop", start=lambda w: w.spawn(Position())))
    >>> app = create_app({"mine": plugin}, games=(), features=())
    >>> simulation = Simulation(app, Setup("mine:drop"))
    >>> simulation.step()
    >>> list(simulation.timings), simulation.world.query(Position)
    (['mine:fall'], ((1, Position(x=0.0, y=1.0)),))

    A parameter of type `Names` takes one name or several. A name with no namespace gets the
    plugin's own. `modes` limits what is added to those modes, and to those that extend them; by
    default it applies in all.
    """

    def __init__(self) -> None:
        """Engine only."""
        self.registry = Registry()
        """Engine only."""
        self.load_log = LoadLog()
        """Engine only."""
        self.catalog: Catalog = Catalog()
        """The content from the TOML files. It is filled once every plugin has run."""
        self.mods: tuple[tuple[str, str], ...] = ()
        """The id and version of each mod but the shipped games, in the order of loading."""

    @property
    def modes(self) -> Mapping[str, Mode]:
        """Every mode, by id."""
        return MappingProxyType(self.registry.modes)

    def mode(self, id: str) -> Mode:
        """Returns the mode with that id. Raises InputError if there is none."""
        modes = self.registry.modes
        if id not in modes:
            raise InputError(f"there is no mode {id!r}{suggest(id, modes)}")
        return modes[id]

    def add_component(self, *classes: type[Any]) -> None:
        """Registers `@component` classes, and those that they require, so entities can have them.

        Raises UsageError for a class that is not declared, or whose id another class has.
        """
        self._declare(classes, "component")

    def add_table(self, *classes: type[Any]) -> None:
        """Registers `@table` classes. Every world then has an empty table of each."""
        self._declare(classes, "table")

    def add_resource(self, *classes: type[Any]) -> None:
        """Registers `@resource` classes, so that `World.resource` can return them."""
        self._declare(classes, "resource")

    def add_system(
        self,
        system: System | esper.Processor,
        phase: Phase = Phase.ACT,
        *,
        before: Names = (),
        after: Names = (),
        modes: Names = (),
        name: str | None = None,
        run_if: RunCondition | None = None,
        every: float | None = None,
    ) -> None:
        """Runs a system once a tick: a function that takes the world, or an esper processor.

        Its name is "namespace:function_name" unless `name` is given; `before` and `after` refer to
        systems by name. With `every`, it runs only at the end of each period of so many seconds.
        With `run_if`, it runs only in ticks when `run_if(world)` is true. Raises UsageError if
        the name is taken.

        >>> from ecs_game.api.testing import run, sandbox, sandbox_app
        >>> def plugin(app):
        ...     app.add_system(lambda world: print(world.tick), name="report", every=0.5)
        >>> run(sandbox(sandbox_app({"mine": plugin}, features=())), ticks=60)
        29
        59
        """
        registry = self.registry
        full_name = registry.qualify(name or getattr(system, "__name__", type(system).__name__))
        if any(other.name == full_name for other in registry.systems):
            raise UsageError(f"there is already a system {full_name}; pass another name=")
        if every is not None and not 0 < every < math.inf:
            raise UsageError(f"{full_name}: every= must be a number of seconds above 0")
        if run_if is not None and not callable(run_if):
            raise UsageError(f"{full_name}: run_if= must be a function that takes the world")
        registry.systems.append(
            Scheduled(
                full_name,
                as_system(system),
                phase,
                self._ids(before),
                self._ids(after),
                self._ruled_modes(modes),
                condition=run_if,
                period=max(1, to_ticks(every or 0)),
            )
        )
        self._note("system", full_name, f"added it to the phase {Phase(phase).name}")

    def replace_system(
        self, name: str, system: System | esper.Processor, *, modes: Names = ()
    ) -> None:
        """Runs `system` instead of an earlier plugin's, at its place and under its conditions.

        Of several replacements the last counts. Raises UsageError if there is no such system.
        """
        self._override(name, as_system(system), modes, "replaced it")

    def disable_system(self, name: str, *, modes: Names = ()) -> None:
        """Turns a system off. Others can still be ordered against it.

        Raises UsageError if there is no such system.
        """
        self._override(name, lambda world: None, modes, "disabled it")

    def add_action(self, name: str, *, modes: Names = ()) -> None:
        """Adds an input action to modes, those of other plugins too.

        While the keys of `[action.NAME]` are held, the first seat's `Command.actions` has its id.
        """
        self.registry.actions[self.registry.qualify(name)] = self._mode_ids(modes)

    def add_widget(
        self, draw: DrawWidget | str, *, modes: Names = (), slot: str | None = None
    ) -> None:
        """Adds a piece of HUD, which is drawn each frame after the mode's view. It must only read.

        `draw` is a `Widget` as "module:Class", or a function `draw(canvas, world)`. A `Widget` may
        have a `slot`, where it is given room that nothing else has: "top_left", "top", "top_right",
        "left", "right", "bottom_left", "bottom" or "bottom_right". Raises UsageError for another.
        """
        if isinstance(draw, str) or slot is not None:
            _check_class_name(draw, "Widget")
        if slot is not None and slot not in SLOTS:
            raise UsageError(f"there is no slot {slot!r}; choose from {', '.join(SLOTS)}")
        self.registry.widgets.append(WidgetType(draw, slot, self._mode_ids(modes)))

    def add_overlay(
        self,
        name: str,
        view: str,
        *,
        when: Callable[["World", int], object] | None = None,
        action: str | None = None,
        on_answer: Callable[["World", int, str], object] | None = None,
        bot: Callable[["World", int], str | None] | None = None,
        pauses: bool = True,
        closable: bool = False,
        modes: Names = (),
    ) -> None:
        """Adds a screen that opens over a run, for one seat. `view` is an `Overlay`'s name.

        It is open while `when(world, seat)` is true; or from a call of `open_overlay`, or a press
        of `[action.ACTION]`, until it is answered. The player may close it unanswered if it is
        `closable` or has an `action`. With `pauses`, a local run waits meanwhile.

        An answer comes in the seat's next `Command`, and `on_answer(world, seat, answer)` is called
        before that tick's systems. `bot(world, seat)` returns a bot's answer, or None to wait.
        `when` and `bot` must only read. Raises UsageError if the name is taken, if `view` is not
        "module:Class", or if an overlay with `when` could be closed.
        """
        registry, id = self.registry, self.registry.qualify(name)
        _check_class_name(view, "Overlay")
        if id in registry.overlays:
            raise UsageError(f"there is already an overlay {id}")
        if when and (action or closable):
            raise UsageError(f"{id} is open while when= is true, so it cannot be closed by a key")
        self.add_resource(OpenedOverlays)
        registry.overlays[id] = OverlayType(
            id=id,
            view=view,
            when=when,
            action=registry.qualify(action) if action else None,
            on_answer=on_answer,
            bot=bot,
            pauses=pauses,
            closable=closable or bool(action),
            modes=self._ruled_modes(modes) if on_answer else self._mode_ids(modes),
        )
        self._note("overlay", id, "added it")

    def on(
        self, event: type[E], handler: Callable[["World", E], None], *, modes: Names = ()
    ) -> None:
        """Calls `handler(world, event)` for each event of exactly this type that is sent.

        Handlers of one type are called in the order of adding.

        >>> from ecs_game.api.testing import sandbox, sandbox_app
        >>> def plugin(app):
        ...     app.on(str, lambda world, text: print("heard", text))
        >>> world = sandbox(sandbox_app({"mine": plugin}, features=())).world
        >>> world.send("a bell")
        >>> world.flush()
        heard a bell
        """
        self.registry.subscriptions.append(Subscription(event, handler, self._ruled_modes(modes)))

    def add_mode(self, mode: Mode) -> None:
        """Adds a way to play. Raises UsageError if its id is taken, or a field is impossible."""
        if not ID_PATTERN.fullmatch(mode.id):
            example = self.registry.qualify("name")
            raise UsageError(f"{mode.id!r} is not an id; write it as {example!r}")
        if not 1 <= mode.seats <= MAX_SEATS:
            raise UsageError(f"{mode.id} must have from 1 to {MAX_SEATS} seats")
        names = mode.difficulties
        if isinstance(names, str) or not names or not all(map(_DIFFICULTY.fullmatch, names)):
            raise UsageError(
                f"{mode.id} needs a tuple of one or more difficulties, "
                "each of up to 20 lower case letters, digits or _"
            )
        if mode.id in self.registry.modes:
            raise UsageError(f"there is already a mode {mode.id}")
        self.registry.modes[mode.id] = mode
        self._note("mode", mode.id, "added it")

    def extend_mode(self, base: str, *, id: str, title: str, **changes: Any) -> Mode:
        """Adds a mode that is like the mode `base`, and returns it.

        It has the base's fields, except those given here. It also gets all that any plugin, earlier
        or later, limits to the base with `modes=`. Its saves and scores are its own. Raises
        UsageError if the base has not been added yet or has no such field, and as `add_mode` does.

        >>> from ecs_game.api import Setup, Simulation, create_app
        >>> def plugin(app):
        ...     app.extend_mode("theseus:endless", id="mine:rush", title="Rush", saves=False)
        >>> run = Simulation(create_app({"mine": plugin}), Setup("mine:rush"))
        >>> run.world.in_mode("theseus:endless"), run.mode.saves, list(run.mode.options)
        (True, False, ['wave'])
        """
        modes, base = self.registry.modes, self.registry.qualify(base)
        if base not in modes:
            owner = base.partition(":")[0]
            is_loaded = owner in self.registry.plugins
            hint = suggest(base, modes) if is_loaded else f'; put "{owner}" in `requires`'
            raise UsageError(f"{id} extends {base!r}, but there is no such mode yet{hint}")
        names = [field.name for field in fields(modes[base])]
        for name in changes:
            if name not in names:
                raise UsageError(f"{id}: a mode has no field {name!r}{suggest(name, names)}")
        if "bot" in changes:  # the base's would not know the new rules
            changes.setdefault("skilled_bot", None)
        self.add_mode(replace(modes[base], id=id, title=title, **changes))
        self.registry.bases[id] = base
        self._note("mode", id, f"made it extend {base}")
        return modes[id]

    def add_content_type(self, section: str, cls: type[Any]) -> None:
        """Reads each `[section.NAME]` table of the TOML files as this dataclass.

        Raises UsageError if the section is taken.
        """
        data, log = self.catalog.data, self.load_log
        is_older = log.apis.get(self.registry.namespace or "", 1) == 1
        holder = data.sections.get(section, object).__module__
        if is_older and section in SECTIONS_SINCE_API_2 and holder.startswith("ecs_game."):
            owner = log.section_owners[section]  # the mod had the name first
            log.section_owners[data.rename_section(section, owner)] = owner
        if section in data.sections or section == "asset":
            raise UsageError(f"the content section {section!r} is taken")
        data.sections[section] = cls
        data.entries[cls] = {}
        log.section_owners[section] = self.registry.namespace or ""

    def add_assets(self, *folders: Path) -> None:
        """Loads the TOML files under these folders, and finds this plugin's assets in them.

        Raises InputError if a folder does not exist.
        """
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"{folder}: the asset folder does not exist")
            known = self.catalog.data.folders.setdefault(self.registry.current_plugin(), [])
            if not any(map(folder.resolve().is_relative_to, known)):
                known.append(folder.resolve())

    def _override(self, name: str, system: System, modes: Names, action: str) -> None:
        systems, name = self.registry.systems, self.registry.qualify(name)
        names = [each.name for each in systems]
        if name not in names:
            hint = self.registry.feature_hint(name) or suggest(name, names)
            raise UsageError(f"there is no system {name!r}{hint}")
        old, ids = systems[names.index(name)], self._ruled_modes(modes)
        systems[names.index(name)] = replace(old, overrides=(*old.overrides, (system, ids)))
        self._note("system", name, f"{action} in {', '.join(ids)}" if ids else action)

    def _declare(self, classes: Iterable[type[Any]], kind: str) -> None:
        declarations = self.registry.declarations
        for cls in classes:
            declared = declaration_of(cls, kind)
            self._declare(declared.requires, kind)
            self._declare([declared.extends] if declared.extends else [], kind)
            if declared.id not in declarations:
                self._note(kind, declared.id, "added it")
            if declarations.setdefault(declared.id, declared) is not declared:
                raise UsageError(f"two classes have the id {declared.id}")

    def _note(self, kind: str, id: str, action: str) -> None:
        self.load_log.note(self.registry.namespace or "", kind, id, action)

    def _mode_ids(self, modes: Names) -> tuple[str, ...]:
        ids = self._ids(modes)
        self.load_log.modes_named.setdefault(self.registry.namespace or "", []).extend(ids)
        return ids

    def _ruled_modes(self, modes: Names) -> tuple[str, ...]:
        ids = self._mode_ids(modes)
        self.load_log.note_rule(self.registry.namespace or "", ids)
        return ids

    def _ids(self, names: Names) -> tuple[str, ...]:
        return tuple(map(self.registry.qualify, [names] if isinstance(names, str) else names))


_DIFFICULTY = re.compile(r"[a-z0-9_]{1,20}")


def _check_class_name(name: object, base: str) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"\w+(\.\w+)*:\w+", name)):
        raise UsageError(
            f'name a subclass of {base} as "module:Class", so that a headless run never imports '
            f"it; {name!r} is not such a name"
        )


def run_plugin(app: App, namespace: str, plugin: Plugin) -> None:
    registry = app.registry
    if not re.fullmatch(r"[a-z][a-z0-9_]*", namespace):
        raise UsageError(f"the namespace {namespace!r} must be lower case letters, digits or _")
    if namespace in registry.plugins:
        raise UsageError(f"there is already a plugin {namespace!r}")
    registry.plugins.append(namespace)
    registry.namespace = namespace
    handlers_before = len(registry.esper_handlers)
    try:
        with collecting_handlers(registry.esper_handlers):
            plugin(app)
        if len(registry.esper_handlers) > handlers_before:
            app.load_log.note_rule(namespace)
    finally:
        registry.namespace = None
