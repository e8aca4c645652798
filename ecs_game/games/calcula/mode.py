"""The mode "calcula:quest", its figures and its score."""

from typing import Any

from ecs_game.api import Mode, Outcome, Score, Scoring, World
from ecs_game.api.teaching import QUESTION_PACK
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.commands import ACTIONS
from ecs_game.games.calcula.kingdom import start_quest
from ecs_game.games.calcula.state import MODE, Quest, health_of, monsters, wizard_of
from ecs_game.games.calcula.terminal import play_in_terminal


def _stats(world: World) -> dict[str, Any]:
    quest, wizard, lessons = world.resource(Quest), wizard_of(world), world.resource(Lessons)
    return {
        "region": quest.region + 1,
        "enemies_defeated": quest.defeated,
        "enemies_left": len(monsters(world)),
        "health": health_of(world, quest.hero),
        "gold": wizard.gold,
        "experience": wizard.experience,
        "level": wizard.level,
        "questions": lessons.asked,
        "right_answers": lessons.right,
        "best_streak": lessons.best_streak,
    }


def _scores(world: World) -> list[Score]:
    """Only wins with every topic in play can be compared."""
    lessons = world.resource(Lessons)
    if world.outcome != Outcome.WON or lessons.narrowed or "questions" in world.setup.extras:
        return []
    percent = round(100 * lessons.right / max(1, lessons.asked), 1)
    return [Score(value=percent, tiebreak=lessons.best_streak)]


QUEST = Mode(
    id=MODE,
    title="Calcula Chronicles",
    description="Clear three regions of monsters by answering their questions.",
    start=start_quest,
    actions=tuple(ACTIONS),
    bot=lambda seat: play_well,
    stats=_stats,
    scoring=Scoring(of=_scores, describe=lambda share, run: f"{share:g}% right, {run:g} in a row"),
    saves=True,
    turn_based=True,
    files={"questions": QUESTION_PACK},
    view="ecs_game.games.calcula.view.quest:QuestView",
    terminal=play_in_terminal,
    capacity=1_000,
    tick_limit=5_000,  # commands
)
