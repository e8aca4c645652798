"""What happens after an error that nothing expected: keep all that can be kept, and say where."""

from __future__ import annotations

import platform
import sys
import traceback
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.frontend.play import Play
from ecs_game.frontend.screens.dialog import Dialog
from ecs_game.mods.code import culprit
from ecs_game.storage.folders import user_folder
from ecs_game.storage.kept_file import write_atomically

if TYPE_CHECKING:
    from ecs_game.frontend.shell import Shell


class CrashReport(Dialog):
    pass


def recover(shell: Shell, error: Exception) -> None:
    if isinstance(shell.scene, CrashReport):  # even the report fails, so there is no way on
        raise error
    traceback.print_exception(error)
    play = next((scene for scene in shell._scenes if isinstance(scene, Play)), None)
    lines = [
        "; ".join((f"{type(error).__name__}: {str(error)[:200]}", *getattr(error, "__notes__", ())))
    ]
    title = "Something went wrong"
    if found := culprit(error):
        title = f"The mod {found[0]} failed"
        lines[0] = f"{Path(found[1]).name}: {lines[0]}"
    if play:
        play._broken = True
        lines += _keep_the_run(play)
    lines += _write_log(shell, error, play)
    print("\n".join(lines[1:]), file=sys.stderr)
    shell._show_launcher()
    shell.push(CrashReport(shell, title, text="\n".join(lines), width=380))


def _keep_the_run(play: Play) -> list[str]:
    if play._slot is None or play._entered is not None:
        return []
    try:
        if data := play.simulation._last_good_save():
            play._slot._write(data)
    except InputError as error:
        return [f"Your run could not be saved: {error}"]
    return ["Your run is saved as it was a moment before."]


def _write_log(shell: Shell, error: Exception, play: Play | None) -> list[str]:
    folder, name = user_folder("logs"), f"error-{datetime.now():%Y%m%d-%H%M%S}"
    report = [
        f"Python {platform.python_version()} on {platform.platform()}",
        f"Renderer: {shell._gpu.context.info.RENDERER}",
        f"Plugins: {', '.join(shell.app._plugins)}",
        f"Mods: {', '.join(map(' '.join, shell.app.mods)) or 'none'}",
        *(
            [f"{play.world.setup.mode}, seed {play.world.setup.seed}, tick {play.world.tick}"]
            if play
            else []
        ),
        "".join(traceback.format_exception(error)),
    ]
    recording = play.simulation._recording if play else None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / f"{name}.log", "\n".join(report).encode(errors="replace"))
        if play and recording:
            write_atomically(
                folder / f"{name}.ecsrec", recording._ending_in(play.world.commands).to_bytes()
            )
    except (OSError, InputError) as failure:
        return [f"The log could not be written: {failure}"]
    return [f"The log{' and the recording are' if recording else ' is'} in {folder}, as {name}."]
