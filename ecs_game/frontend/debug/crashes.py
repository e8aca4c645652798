"""What happens after an error that nothing expected: keep all that can be kept, and say where."""

from __future__ import annotations

import platform
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.core.own_game import own_game
from ecs_game.frontend.files import timestamp, write_in_folder
from ecs_game.frontend.play.play_scene import Play, current_play
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.mods.code import culprit
from ecs_game.storage.folders import user_folder

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell


class CrashReport(Dialog):
    pass


def recover(shell: Shell, error: Exception) -> None:
    if isinstance(shell.scene, CrashReport):  # even the report fails, so there is no way on
        raise error
    play = current_play(shell)
    lines = [
        "; ".join((f"{type(error).__name__}: {str(error)[:200]}", *getattr(error, "__notes__", ())))
    ]
    title = "Something went wrong"
    if found := culprit(error):
        title = title if own_game() else f"The mod {found[0]} failed"
        lines[0] = f"{Path(found[1]).name}: {lines[0]}"
    lines += save_last_good_state(shell)
    lines += _write_log(shell, error, play)
    with suppress(OSError):  # it may lead to the same full disk
        traceback.print_exception(error)
        print("\n".join(lines[1:]), file=sys.stderr)
    shell.internals.stack.go_home()
    shell.push(CrashReport(shell, title, text="\n".join(lines), width=380))


def save_last_good_state(shell: Shell) -> list[str]:
    """Saves the run's last keyframe, not its half-updated world. Returns lines for the player."""
    if (play := current_play(shell)) is None:
        return []
    play.internals.saver.saves_on_close = False
    slot, pending = play.internals.saver.slot, play.shell.internals.pending_writes
    if slot is None or play.internals.saver.scores is not None:
        return []
    try:
        data = play.simulation.last_good_save()
    except InputError:
        data = None
    if data is None:
        return ["Your run is as it was last saved."]
    if pending.write(play.internals.saver.key, "your run", lambda: slot.write(data)):
        return ["Your run is saved as it was a moment before."]
    play.shell.internals.notices.clear()  # they would cover the report, which says the same
    cause = pending.failed[play.internals.saver.key].cause
    return [f"Your run is not saved yet, and is held until you quit. {cause}"]


def _write_log(shell: Shell, error: Exception, play: Play | None) -> list[str]:
    folder, name = user_folder("logs"), f"error-{timestamp()}"
    game = own_game()
    report = [
        *([f"{game.title} {game.version}"] if game else []),
        f"Python {platform.python_version()} on {platform.platform()}",
        f"Renderer: {shell.internals.gpu.context.info.RENDERER}",
        f"Plugins: {', '.join(shell.app.registry.plugins)}",
        f"Mods: {', '.join(map(' '.join, shell.app.mods)) or 'none'}",
        *(
            [f"{play.world.setup.mode}, seed {play.world.setup.seed}, tick {play.world.tick}"]
            if play
            else []
        ),
        "".join(traceback.format_exception(error)),
    ]
    recording = play.simulation.recorder if play else None
    try:
        write_in_folder(folder / f"{name}.log", "\n".join(report).encode(errors="replace"))
        if play and recording:
            write_in_folder(
                folder / f"{name}.ecsrec", recording.ending_in(play.world.commands).to_bytes()
            )
    except InputError as failure:
        return [f"The log could not be written: {failure}"]
    return [f"The log{' and the recording are' if recording else ' is'} in {folder}, as {name}."]
