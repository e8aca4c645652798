"""Content and modes that follow from other content, such as a key for each spell."""

from collections.abc import Callable, Mapping
from typing import Any

from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog
from ecs_game.core.declarations import ID_PATTERN
from ecs_game.core.errors import UsageError
from ecs_game.core.modes import Mode


class ContentEditor:
    """What a function given to `after_content` reads, and makes its changes through."""

    def __init__(self, app: App) -> None:
        """Engine only."""
        self._app = app
        self.catalog: Catalog = app.catalog
        """The content of every plugin, with all patches and the changes so far."""

    def put(self, id: str, entry: Any) -> None:
        """Adds a piece of content, in place of any of its class with that id.

        Raises UsageError if the class is no content type, or the id has no namespace.
        """
        self.catalog.all(type(entry))
        if not ID_PATTERN.fullmatch(id):
            raise UsageError(f"{id!r} is not an id; write it as 'my_mod:name'")
        self.catalog.data.entries[type(entry)][id] = entry

    def modes(self, base: str) -> Mapping[str, Mode]:
        """Returns, by id, the mode `base` and every mode that extends it."""
        lineage = self._app.registry.lineage
        return {id: mode for id, mode in self._app.modes.items() if base in lineage(id)}

    def replace_mode(self, mode: Mode) -> None:
        """Puts a mode in place of the one with its id. Raises InputError if there is none."""
        self._app.registry.modes[self._app.mode(mode.id).id] = mode


def after_content(app: App, edit: Callable[[ContentEditor], None]) -> None:
    """Calls `edit(editor)` once every plugin's TOML files are loaded, in the order of adding.

    It is for content, or a mode's options and actions, that follow from other content. It is called
    again whenever `play --watch` reloads the files: the content is then new, and the modes are as
    it left them. It does not see `Setup.overrides`, and TOML files cannot refer to what it adds.
    """
    app.registry.current_plugin()
    app.catalog.data.edits.append(lambda: edit(ContentEditor(app)))
