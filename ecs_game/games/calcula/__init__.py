"""Calcula Chronicles: a math RPG. It is a plugin like any mod, on the public API alone."""

from ecs_game.api import App, Died, Phase, shipped_folder
from ecs_game.games.calcula import asking, commands, fights, rules, state
from ecs_game.games.calcula.mode import QUEST
from ecs_game.games.calcula.topics import add_topics


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/calcula"))
    app.add_content_type("quest", rules.QuestRules)
    app.add_content_type("region", rules.Region)
    app.add_component(state.Wizard, state.Monster, state.Shop, state.Ware, state.Hint)
    app.add_resource(state.Quest, asking.Lessons)
    add_topics(app)
    app.add_mode(QUEST)

    app.add_system(commands.obey_command, Phase.INPUT, modes=QUEST.id)
    app.add_system(fights.advance_quest, Phase.FINISH, modes=QUEST.id)
    app.on(asking.Answered, asking.note_answer, modes=QUEST.id)
    app.on(Died, fights.settle_death, modes=QUEST.id)
