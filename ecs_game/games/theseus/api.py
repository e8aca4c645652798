"""What a mod of Theseus imports: the hero, the bosses, the story, and the events of a run.

It never imports Arcade. The rest of `ecs_game.games.theseus` is private, and may change.
"""

from ecs_game.games.theseus.bosses import (
    Boss,
    BossDefeated,
    BossDied,
    BossPhaseEntered,
    BossWoke,
    boss_phase,
)
from ecs_game.games.theseus.endless import WaveBegan, WaveCleared, wave_reached
from ecs_game.games.theseus.hero import Hero, hero_of, learn_spell
from ecs_game.games.theseus.modes import SOLO_MODES
from ecs_game.games.theseus.props import Chest, ChestOpened, Exit, Sign, SignRead
from ecs_game.games.theseus.spells import spell_action
from ecs_game.games.theseus.story import StageEntered, StageFinished, Story, stage_id, stage_ids
from ecs_game.games.theseus.tally import RunEnded, Tally

__all__ = [
    "SOLO_MODES",
    "Boss",
    "BossDefeated",
    "BossDied",
    "BossPhaseEntered",
    "BossWoke",
    "Chest",
    "ChestOpened",
    "Exit",
    "Hero",
    "RunEnded",
    "Sign",
    "SignRead",
    "StageEntered",
    "StageFinished",
    "Story",
    "Tally",
    "WaveBegan",
    "WaveCleared",
    "boss_phase",
    "hero_of",
    "learn_spell",
    "spell_action",
    "stage_id",
    "stage_ids",
    "wave_reached",
]
