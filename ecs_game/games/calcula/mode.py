"""The game's modes, and the Quest's figures and score."""

from typing import Any

from ecs_game.api import Mode, Option, Outcome, Score, Scoring, World
from ecs_game.api.teaching import QUESTION_PACK
from ecs_game.games.calcula import drill
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.commands import ACTIONS
from ecs_game.games.calcula.journey import commands as journey
from ecs_game.games.calcula.journey.state import JOURNEY
from ecs_game.games.calcula.kingdom import start_quest
from ecs_game.games.calcula.learning.learners import prepare
from ecs_game.games.calcula.state import MODE, Quest, health_of, monsters, wizard_of
from ecs_game.games.calcula.terminal.lessons import play_drill, play_journey
from ecs_game.games.calcula.terminal.quest import play_quest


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
    terminal=play_quest,
    capacity=1_000,
    tick_limit=5_000,  # commands
)

JOURNEY_MODE = Mode(
    id=JOURNEY,
    title="Journey",
    description="Eight lands that open as you learn, in sittings of 15 minutes.",
    start=journey.start_sitting,
    prepare=prepare,
    bot=lambda seat: journey.journey_well,
    stats=journey.journey_stats,
    saves=True,
    turn_based=True,
    view="ecs_game.games.calcula.view.journey:JourneyView",
    terminal=play_journey,
    capacity=1_000,
    tick_limit=500,  # commands
)

DRILL_MODE = Mode(
    id=drill.DRILL,
    title="Drill",
    description="A short round of one table of facts.",
    start=drill.start_drill,
    options={
        "kind": Option(label="Facts", choices=tuple(drill.SIGNS)),
        "table": Option(label="Table", choices=range(13), hint="0 mixes all of them."),
    },
    prepare=prepare,
    bot=lambda seat: drill.drill_well,
    stats=drill.drill_stats,
    saves=True,
    turn_based=True,
    view="ecs_game.games.calcula.view.drill:DrillView",
    terminal=play_drill,
    capacity=1_000,
    tick_limit=500,  # commands
)
