"""The ways to play Theseus."""

from ecs_game.api import TICK_RATE, Mode, Option, Scoring
from ecs_game.games.theseus import adapters, duel, endless, horde, story
from ecs_game.games.theseus.bots.delver import Delver
from ecs_game.games.theseus.bots.duellist import DuelBot, SkilledDuelBot
from ecs_game.games.theseus.bots.fighter import Fighter, skilled_fighter
from ecs_game.games.theseus.descent import run as descent
from ecs_game.games.theseus.descent.chronicle import with_chronicle
from ecs_game.games.theseus.hero import HERO_ACTIONS
from ecs_game.games.theseus.spells import spell_actions
from ecs_game.games.theseus.tally import clock_text

SOLO_MODES = ("theseus:story", "theseus:endless", "theseus:horde")
"""The ids of Story, Endless and Horde, for `modes=`. They cover those modes' co-op too."""

_VIEWS = "ecs_game.games.theseus.view"


def _practice_from(what: str, choices: range) -> Option:
    hint = "A run that starts later is not saved, and earns no score."
    return Option(label=f"Practise from {what}", choices=choices, hint=hint, practice=True)


def _count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


DESCENT = Mode(
    id="theseus:descent",
    title="Descent",
    description="Four regions, one life, and the boons of the gods. Half an hour.",
    start=descent.start_descent,
    prepare=with_chronicle,
    actions=(*HERO_ACTIONS, "dodge"),
    options={  # `offer_every_hero` sets the choices of the first two
        "hero": Option(label="Hero", choices=("theseus",)),
        "hardship": Option(label="Hardship", choices=range(1), hint="Each win opens the next."),
        "run": Option(
            label="Run",
            choices=("random", "daily"),
            hint="The daily run is the same for everyone, with nothing unlocked.",
        ),
    },
    bot=Delver,
    skilled_bot=Delver,
    stats=descent.descent_stats,
    scoring=Scoring(
        of=descent.descent_scores,
        describe=lambda rooms, seconds: f"{_count(rooms, 'room')}, {clock_text(seconds)}",
        lowest_tiebreak_first=True,
    ),
    saves=True,
    view=f"{_VIEWS}.descent:DescentView",
    capacity=5_000,  # a room has under 1,000, and the columns of 50,000 take some 80 MB
    tick_limit=90 * 60 * TICK_RATE,
)

STORY = Mode(
    id="theseus:story",
    title="Story",
    description="Three mazes, three bosses, and the clock running.",
    start=story.start_story,
    prepare=story.with_daily_seed,
    actions=(*HERO_ACTIONS, "retry"),
    options={
        "labyrinth": Option(
            label="Labyrinth",
            choices=("classic", "shifting", "daily"),
            hint="Shifting is new each run. Daily is the same for everyone today.",
        ),
        "stage": _practice_from("stage", range(1, 4)),  # `offer_every_stage` sets its end
    },
    bot=Fighter,
    skilled_bot=skilled_fighter,
    stats=story.story_stats,
    scoring=Scoring(
        of=story.story_scores,
        describe=lambda seconds, deaths: (
            f"{clock_text(seconds, exact=True)}, {_count(deaths, 'death')}"
        ),
        lowest_first=True,
        lowest_tiebreak_first=True,
        edition=2,
    ),
    saves=True,
    view=f"{_VIEWS}.story:StoryView",
)

ENDLESS = Mode(
    id="theseus:endless",
    title="Endless",
    description="Wave after wave, each tougher than the last.",
    start=endless.start_endless,
    actions=HERO_ACTIONS,
    options={"wave": _practice_from("wave", range(1, 10_000))},
    bot=Fighter,
    skilled_bot=skilled_fighter,
    env_adapter=adapters.ENDLESS_ADAPTER,
    stats=endless.endless_stats,
    scoring=Scoring(
        of=endless.endless_scores,
        describe=lambda wave, kills: f"Wave {wave:.0f}, {_count(kills, 'kill')}",
        edition=2,
    ),
    saves=True,
    view=f"{_VIEWS}.arenas:EndlessView",
    tick_limit=60 * 60 * TICK_RATE,
)

HORDE = Mode(
    id="theseus:horde",
    title="Horde",
    description="Last ten minutes against a crowd of thousands, and grow with every level.",
    start=horde.start_horde,
    actions=(*HERO_ACTIONS, "dodge"),
    options={"minute": _practice_from("minute", range(10))},
    bot=Delver,
    skilled_bot=Delver,
    env_adapter=adapters.HORDE_ADAPTER,
    stats=horde.horde_stats,
    scoring=Scoring(
        of=horde.horde_scores,
        describe=lambda seconds, kills: f"{clock_text(seconds)}, {_count(kills, 'kill')}",
        edition=2,
    ),
    saves=True,
    view=f"{_VIEWS}.horde:HordeView",
)

DUEL = Mode(
    id="theseus:duel",
    title="Duel",
    description="Two players, fireballs only. First to five points wins.",
    start=duel.start_duel,
    seats=2,
    actions=(*duel.DUEL_ACTIONS, *spell_actions()),
    options={
        "player_1": Option(label="Player 1", choices=("keyboard", "gamepad", "bot")),
        "player_2": Option(label="Player 2", choices=("keyboard", "gamepad", "bot")),
    },
    bot=DuelBot,
    skilled_bot=SkilledDuelBot,
    env_adapter=adapters.DUEL_ADAPTER,
    stats=duel.duel_stats,
    view=f"{_VIEWS}.duel:DuelView",
)
