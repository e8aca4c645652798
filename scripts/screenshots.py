"""Remakes the screenshots in docs/pictures/, from real bot play. It needs a display."""

import os
import tempfile

from environment import ROOT, enter_environment

_FOLDER = ROOT / "docs/pictures"
# A file's name, a mode, its options, and the tick to show.
_STILLS: tuple[tuple[str, str, dict[str, int | str], int], ...] = (
    ("horde", "theseus:horde", {"minute": 8}, 1500),
    ("minotaur", "theseus:story", {"stage": 3}, 3600),
    ("descent", "theseus:descent", {"hero": "heracles"}, 36_000),
    ("calcula", "calcula:journey", {}, 15),
    ("party", "party:adventure", {}, 40),
    ("carnival", "party:carnival", {"board": "fair"}, 6),
    ("fireflies", "party:fireflies", {}, 420),
    ("platformer", "platformer:trail", {}, 640),
    ("catapult", "catapult:siege", {}, 228),
    ("flocking", "flocking:model", {}, 40),
    ("wolf_sheep", "wolf_sheep:model", {"reach": 0}, 200),
)
_SMOOTH = ("platformer", "catapult", "flocking", "wolf_sheep")  # drawn at the window's resolution
_FILM = ("theseus:story", 330, 300)  # a mode, the first tick and how many
_TICKS_A_FRAME = 3


def main() -> None:
    enter_environment()
    from PIL import Image

    from ecs_game.api import Setup, Simulation, create_app
    from ecs_game.api.view_testing import WindowDriver
    from ecs_game.frontend.desktop.capture import play_to_tick

    _FOLDER.mkdir(exist_ok=True)
    mods = [*ROOT.glob("examples/games/*/mod.toml"), *ROOT.glob("examples/models/*/mod.toml")]
    driver = WindowDriver(create_app(mods=mods))
    shell = driver.shell

    def picture() -> Image.Image:
        return driver.screenshot().resize((640, 360), Image.Resampling.NEAREST)

    for name, mode, options, tick in _STILLS:
        play = play_to_tick(
            driver.program, Simulation(shell.app, Setup(mode, options=options)), tick
        )
        still = driver.screenshot().reduce(2) if name in _SMOOTH else picture()
        still.save(_FOLDER / f"{name}.png", optimize=True)
        shell.close(play)

    mode, first, ticks = _FILM
    shell.settings.detail = "medium"  # the banded light would treble the file
    play_to_tick(driver.program, Simulation(shell.app, Setup(mode)), first)
    frames = []
    for _ in range(ticks // _TICKS_A_FRAME):
        driver.frames(_TICKS_A_FRAME)
        frames.append(picture())
    frames[0].save(
        _FOLDER / "theseus.webp",
        save_all=True,
        append_images=frames[1:],
        duration=50,
        loop=0,
        quality=80,
    )
    driver.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ECS_GAME_HOME"] = home
        main()
