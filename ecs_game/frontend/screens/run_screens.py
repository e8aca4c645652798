"""The screens that open over a run."""

from ecs_game.frontend.play.play_scene import RunScreens
from ecs_game.frontend.screens.pause import pause_menu
from ecs_game.frontend.screens.results import Results

RUN_SCREENS = RunScreens(pause_menu, Results)
