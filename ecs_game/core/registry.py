"""What the plugins have added to an app. Plugins fill it through `App`; worlds read it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ecs_game.core.declarations import Declaration, declaration_of
from ecs_game.core.errors import IncompatibleError, UsageError

if TYPE_CHECKING:
    from ecs_game.core.catalog import Catalog
    from ecs_game.core.hud import WidgetType
    from ecs_game.core.layout import Rows
    from ecs_game.core.modes import Mode
    from ecs_game.core.overlays import OverlayType
    from ecs_game.core.schedule import Scheduled
    from ecs_game.core.storage import Storage
    from ecs_game.core.world import World

AddHook = Callable[["Storage", "Rows"], None]
"""Called with the rows that have just been given a component, once their entities are whole."""


@dataclass(frozen=True)
class Subscription:
    event: type[Any]
    handle: Callable[[World, Any], None]
    modes: tuple[str, ...]


@dataclass
class Registry:
    plugins: list[str] = field(default_factory=list)
    namespace: str | None = None
    """Of the plugin that is running."""
    declarations: dict[str, Declaration] = field(default_factory=dict)
    add_hooks: dict[type[Any], list[AddHook]] = field(default_factory=dict)
    incompatible: list[tuple[type[Any], type[Any]]] = field(default_factory=list)
    """Pairs of components that no entity can have together. Content that tries is refused."""
    systems: list[Scheduled] = field(default_factory=list)
    subscriptions: list[Subscription] = field(default_factory=list)
    esper_handlers: list[tuple[str, Callable[..., None]]] = field(default_factory=list)
    """What plugins gave to `esper.set_handler`."""
    modes: dict[str, Mode] = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)
    """For each mode that extends another, that one's id."""
    actions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """From `App.add_action`, each with its modes."""
    widgets: list[WidgetType] = field(default_factory=list)
    overlays: dict[str, OverlayType] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """For each id, section or system of a feature that this app lacks, that feature's name."""
    override_content: Callable[[Mapping[str, Any]], Catalog] | None = None
    """Makes the catalog for a run with `Setup.overrides`. The content loader provides it."""

    def current_plugin(self) -> str:
        if self.namespace is None:
            raise UsageError("only a plugin can add to the app; pass one to create_app")
        return self.namespace

    def qualify(self, name: str) -> str:
        """Gives a name with no namespace that of the running plugin."""
        return name if ":" in name else f"{self.current_plugin()}:{name}"

    def lineage(self, mode: str) -> tuple[str, ...]:
        """A mode's id, then that of the mode which it extends, and so on."""
        return (mode, *self.lineage(self.bases[mode])) if mode in self.bases else (mode,)

    def namespaces_of(self, mode: str) -> tuple[str, ...]:
        """The namespaces of a mode's lineage, its own first."""
        return tuple(dict.fromkeys(id.partition(":")[0] for id in self.lineage(mode)))

    def applies(self, modes: Collection[str], mode: str) -> bool:
        """Whether something that was added with `modes=` is part of this mode."""
        return not modes or any(id in modes for id in self.lineage(mode))

    def declared(self, kind: str) -> list[Declaration]:
        return [declared for declared in self.declarations.values() if declared.kind == kind]

    def require(self, cls: type[Any], kind: str) -> Declaration:
        """The declaration of a class. Raises UsageError if no plugin has added it."""
        declared = declaration_of(cls, kind)
        if self.declarations.get(declared.id) is not declared:
            advice = self.feature_hint(declared.id) or f"; call app.add_{kind}({cls.__name__})"
            raise UsageError(f"{cls.__name__} is unknown{advice}")
        return declared

    def feature_hint(self, name: str) -> str:
        """Ends a message about something that is missing because its feature was left out."""
        feature = self.left_out.get(name)
        return f'; add "{feature}" to the features given to create_app' if feature else ""

    def require_plugins(self, names: Iterable[str], what: str, versions: Mapping[str, str]) -> None:
        missing = [name for name in names if name not in self.plugins]
        if missing:
            named = (f"{name} {versions.get(name, '')}".strip() for name in missing)
            plural = "s" if len(missing) > 1 else ""
            raise IncompatibleError(f"the {what} needs the mod{plural} {', '.join(named)}")

    def give_modes_their_actions(self) -> None:
        """Once every plugin has run, since a mod may add an action to a later plugin's mode."""
        for action, modes in self.actions.items():
            for id, mode in self.modes.items():
                if self.applies(modes, id):
                    self.modes[id] = replace(mode, actions=(*mode.actions, action))
