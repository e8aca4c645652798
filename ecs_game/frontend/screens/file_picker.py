"""Lets a player give a mode a file, such as a word list: from a list, or dropped on the window."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from ecs_game.content.file_types import FileContents, FileType
from ecs_game.core.modes import Mode, Setup
from ecs_game.frontend.play.play_scene import current_play
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.screens.file_preview import FilePreview
from ecs_game.frontend.ui.menu import Button, Item, Menu
from ecs_game.storage.folders import user_folder

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_MAX_SCANNED = 10_000  # entries of one folder
_WIDTH = 340  # px

_OnUse = Callable[[Path, FileContents], object]


@dataclass
class _FileButton(Button):
    """It tells what a file that is dropped on its menu is meant as."""

    file_type: FileType | None = None
    on_use: _OnUse | None = None


def file_button(
    shell: Shell, label: str, file_type: FileType, on_use: Callable[[Path, FileContents], object]
) -> Button:
    """Returns a menu item with which the player picks a file, previews it and uses it at once.

    A file that is dropped on its menu is previewed and used in the same way.
    """
    show = partial(_show_list, shell, None, file_type, on_use)
    return _FileButton(label, show, file_type=file_type, on_use=on_use)


def file_buttons(shell: Shell, mode: Mode) -> list[Item]:
    """Returns a menu item for each `FileType` in `mode.files`, with which the player picks one.

    Each shows the present choice, so build them again whenever the menu returns to the top.
    """
    chosen = shell.internals.chosen_files
    return [
        _FileButton(
            file_type.title,
            partial(_show_list, shell, name, file_type, None),
            chosen[file_type][0].name if file_type in chosen else "The game's own",
            file_type=file_type,
        )
        for name, file_type in _file_types(mode).items()
    ]


def chosen_files(shell: Shell, mode: Mode) -> dict[str, str]:
    """Returns the `Setup.extras` for the files that the player has picked or dropped."""
    chosen = shell.internals.chosen_files
    return {name: chosen[each][1] for name, each in _file_types(mode).items() if each in chosen}


def on_file_drop(shell: Shell, paths: list[Path]) -> None:
    """Previews the file. If the screen does not tell what it is meant as, asks."""
    uses: dict[FileType, str] = {}
    for mode in shell.app.modes.values():
        for file_type in _file_types(mode).values():
            uses.setdefault(file_type, mode.title)
    if not (uses or _offered(shell)) or not paths:
        return
    if current_play(shell) or len(paths) > 1:
        shell.notify("Drop one file at a time." if paths[1:] else "Leave the run to use a file.")
        return
    if isinstance(shell.scene, FilePreview):
        shell.close(shell.scene)
    meant = _offered(shell) or dict.fromkeys(uses)
    if len(meant) == 1:
        ((only, on_use),) = meant.items()
        _preview(shell, only, on_use, paths[0])
        return

    def choose(file_type: FileType) -> None:
        dialog.close()
        _preview(shell, file_type, meant[file_type], paths[0])

    items = [Button(each.title, partial(choose, each), uses.get(each, "")) for each in meant]
    dialog = Dialog(shell, paths[0].name, items, text="What is this file?", width=280, back="Back")
    shell.push(dialog)


def review_files(
    shell: Shell,
    setup: Setup,
    paths: Mapping[str, Path],
    encoding: str | None,
    start: Callable[[Setup], object],
) -> None:
    """Calls `start` once the player has accepted each of these files that has a warning."""
    types = _file_types(shell.app.mode(setup.mode))
    if (name := next((name for name in paths if name in types), None)) is None:
        start(setup)
        return

    def use(contents: FileContents) -> None:
        shell.close(preview)
        others = {other: path for other, path in paths.items() if other != name}
        with_file = replace(setup, extras=setup.extras | {name: contents.text})
        review_files(shell, with_file, others, encoding, start)

    preview = FilePreview(shell, types[name], paths[name], use, encoding)
    if preview.contents and not preview.contents.warnings:
        use(preview.contents)
    else:
        shell.push(preview)


def _file_types(mode: Mode) -> dict[str, FileType]:
    return {name: each for name, each in mode.files.items() if isinstance(each, FileType)}


def _offered(shell: Shell) -> dict[FileType, _OnUse | None]:
    """The types that the topmost menu with any has buttons for."""
    for scene in reversed(shell.internals.stack.scenes):
        menu = getattr(scene, "menu", None)
        items = menu.items if isinstance(menu, Menu) else ()
        buttons = [item for item in items if isinstance(item, _FileButton)]
        if found := {each.file_type: each.on_use for each in buttons if each.file_type}:
            return found
    return {}


def _preview(shell: Shell, file_type: FileType, on_use: _OnUse | None, path: Path) -> None:
    def use(contents: FileContents) -> None:
        if not on_use:
            shell.internals.chosen_files[file_type] = path, contents.text
            shell.notify(f"{file_type.title} for new games: {path.name}")
        _close_lists(shell)
        if on_use:
            shell.close(preview)  # now, or it would take with it what `on_use` opens
            on_use(path, contents)

    shell.push(preview := FilePreview(shell, file_type, path, use))


class _FileList(Dialog):
    """One folder's files. All of these close once a file is chosen."""


def _close_lists(shell: Shell) -> None:
    lists = [scene for scene in shell.internals.stack.scenes if isinstance(scene, _FileList)]
    if lists:
        shell.close(lists[0])


def _show_list(shell: Shell, name: str | None, file_type: FileType, on_use: _OnUse | None) -> None:
    def use_none() -> None:
        shell.internals.chosen_files.pop(file_type, None)
        _close_lists(shell)

    own = user_folder(name or "reports")
    places = (
        platformdirs.user_downloads_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
    )
    items = [
        *([] if on_use else [Button("The game's own", use_none)]),
        *_listing(shell, file_type, on_use, own),
        *(_folder_button(shell, file_type, on_use, each) for each in filter(os.path.isdir, places)),
    ]
    text = f"Drop a file on this window, or pick one. Those in {own} come first."
    shell.push(_FileList(shell, file_type.title, items, text=text, width=_WIDTH, back="Back"))


def _folder_button(
    shell: Shell, file_type: FileType, on_use: _OnUse | None, folder: Path
) -> Button:
    def show() -> None:
        items = _listing(shell, file_type, on_use, folder)
        text = "" if items else f"No file here ends in {', '.join(file_type.suffixes)}."
        shell.push(_FileList(shell, folder.name, items, text=text, width=_WIDTH, back="Back"))

    return Button(folder.name, show, "Folder →")


def _listing(
    shell: Shell, file_type: FileType, on_use: _OnUse | None, folder: Path
) -> list[Button]:
    """Its files, newest first, and then its folders."""
    files: list[tuple[float, Path]] = []
    folders: list[Path] = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in islice(entries, _MAX_SCANNED):
            path = Path(entry)
            with suppress(OSError):
                if entry.name.startswith((".", "~$")):  # the second is Excel's lock file
                    continue
                if entry.is_dir():
                    folders.append(path)
                elif path.suffix.lower() in file_type.suffixes:
                    files.append((-entry.stat().st_mtime, path))
    return [
        *(
            Button(path.name, partial(_preview, shell, file_type, on_use, path))
            for _, path in sorted(files)
        ),
        *(_folder_button(shell, file_type, on_use, each) for each in sorted(folders)),
    ]
