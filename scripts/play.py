"""Installs the game if need be and starts it. Any arguments go to `ecs-game`."""

import subprocess
import sys

from environment import prepare


def main() -> int:
    with subprocess.Popen([prepare(), "-m", "ecs_game", *sys.argv[1:]]) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:  # the game got it too, and is saving
                continue


if __name__ == "__main__":
    sys.exit(main())
