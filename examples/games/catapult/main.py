"""Opens it as a game of its own: `python main.py`."""

from pathlib import Path

from ecs_game.api import create_app, run

run(create_app(games=(), mods=[Path(__file__).parent]))
