"""The feature "questions"."""

from ecs_game.core.app import App
from ecs_game.features.questions.topics import Topic

NEEDS: tuple[str, ...] = ()


def plugin(app: App) -> None:
    app.catalog.data.code_entries[Topic] = {}
