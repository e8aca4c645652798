"""Calcula Chronicles: a math RPG. It is a plugin like any mod, on the public API alone."""

from ecs_game.api import App, Died, Phase, shipped_folder
from ecs_game.games.calcula import asking, commands, drill, fights, rules, state
from ecs_game.games.calcula.desk import Desk
from ecs_game.games.calcula.journey import content
from ecs_game.games.calcula.journey.commands import obey_in_journey
from ecs_game.games.calcula.journey.state import Sitting
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.mode import DRILL_MODE, JOURNEY_MODE, QUEST
from ecs_game.games.calcula.skills.curriculum import Skill
from ecs_game.games.calcula.topics import add_topics


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/calcula"))
    app.add_content_type("quest", rules.QuestRules)
    app.add_content_type("region", rules.Region)
    app.add_content_type("skill", Skill)
    app.add_content_type("journey", content.JourneyRules)
    for cls in (content.Land, content.Foe, content.Spell, content.Gear, content.Companion):
        app.add_content_type(cls.__name__.lower(), cls)
    app.add_component(state.Wizard, state.Monster, state.Shop, state.Ware, state.Hint)
    app.add_resource(state.Quest, asking.Lessons, Pupil, Desk, Sitting, drill.Round)
    add_topics(app)
    for mode in (QUEST, JOURNEY_MODE, DRILL_MODE):
        app.add_mode(mode)

    app.add_system(commands.obey_command, Phase.INPUT, modes=QUEST.id)
    app.add_system(fights.advance_quest, Phase.FINISH, modes=QUEST.id)
    app.add_system(obey_in_journey, Phase.INPUT, modes=JOURNEY_MODE.id)
    app.add_system(drill.obey_in_drill, Phase.INPUT, modes=DRILL_MODE.id)
    app.on(asking.Answered, asking.note_answer, modes=QUEST.id)
    app.on(Died, fights.settle_death, modes=QUEST.id)
