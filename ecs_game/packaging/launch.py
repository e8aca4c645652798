"""What the executables of the players' folder run."""

import ctypes
import os
import runpy
import sys
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from ecs_game.core.own_game import Bundle, bundle, set_bundle
from ecs_game.core.processes import NEEDS_NO_GAME
from ecs_game.packaging.recipe import BUNDLE_FILE, GAME_FOLDER
from ecs_game.storage.folders import user_folder, user_folder_name

_INTERNAL = Path(__file__).parent

# Where Debian, Fedora, openSUSE and macOS keep the certificates that they trust.
_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


def launch() -> None:
    if (path := _INTERNAL / BUNDLE_FILE).is_file():
        set_bundle(msgspec.json.decode(path.read_bytes(), type=Bundle))
    # The folder may be read-only, and a signed one must not change.
    cache = user_cache_path(user_folder_name(), appauthor=False) / "kernels"
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache))
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "ecs_game.packaging.kernel_cache.Locator"
    # The folder's OpenSSL would look only where the system that built it keeps them.
    if certificates := next((path for path in _CERTIFICATES if Path(path).is_file()), None):
        os.environ.setdefault("SSL_CERT_FILE", certificates)
    log = _stand_in_for_missing_streams()

    try:
        _main()
    except SystemExit as end:
        if end.code and log:
            _show_last_words(log)
        raise


def _main() -> None:
    game = _INTERNAL / GAME_FOLDER
    if (packaged := bundle()) is None or sys.argv[1:2] == [NEEDS_NO_GAME]:
        from ecs_game.cli import main

        main()
    elif (game / "main.py").is_file():
        sys.path.insert(0, str(game))  # as `python main.py` does
        runpy.run_path(str(game / "main.py"), run_name="__main__")
    else:
        from ecs_game.api import create_app, run

        run(create_app(games=packaged.games, mods=[game]))


def _stand_in_for_missing_streams() -> Path | None:
    """Started from the Windows desktop, a program has none. Returns the log that replaces them."""
    sys.stdin = sys.stdin or Path(os.devnull).open(encoding="utf-8")  # noqa: SIM115
    if sys.stdout and sys.stderr:
        return None
    path = user_folder("logs") / "console.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("w", buffering=1, encoding="utf-8")
    except OSError:
        path = Path(os.devnull)
        stream = path.open("w", encoding="utf-8")
    sys.stdout, sys.stderr = sys.stdout or stream, sys.stderr or stream
    return path


def _show_last_words(log: Path) -> None:
    """Or a player whose window cannot open would see nothing happen at all."""
    if sys.platform == "win32":
        words = log.read_text("utf-8", "replace").rpartition("ecs-game: ")[2][-1000:]
        title, error_icon = Path(sys.executable).stem, 0x10
        ctypes.windll.user32.MessageBoxW(None, words or "It stopped.", title, error_icon)


if __name__ == "__main__":
    launch()
