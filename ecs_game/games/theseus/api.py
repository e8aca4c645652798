"""What a mod of Theseus imports: the hero, the bosses, the story, boons, and the events of a run.

It never imports Arcade. The rest of `ecs_game.games.theseus` is private, and may change.
"""

from ecs_game.games.theseus.boons.build import BoonTaken, Build, give_boon, offer_boons
from ecs_game.games.theseus.boons.content import Boon
from ecs_game.games.theseus.bosses import (
    Boss,
    BossDefeated,
    BossDied,
    BossPhaseEntered,
    BossWoke,
    boss_phase,
)
from ecs_game.games.theseus.descent.state import Descent, RoomCleared, RoomEntered
from ecs_game.games.theseus.dodging import Dodged
from ecs_game.games.theseus.endless import WaveBegan, WaveCleared, wave_reached
from ecs_game.games.theseus.hero import Hero, hero_of, learn_spell
from ecs_game.games.theseus.modes import SOLO_MODES
from ecs_game.games.theseus.props import Chest, ChestOpened, Exit, Sign, SignRead
from ecs_game.games.theseus.spells import spell_action
from ecs_game.games.theseus.story import StageEntered, StageFinished, Story, stage_id
from ecs_game.games.theseus.tally import RunEnded, Tally

__all__ = [
    "SOLO_MODES",
    "Boon",
    "BoonTaken",
    "Boss",
    "BossDefeated",
    "BossDied",
    "BossPhaseEntered",
    "BossWoke",
    "Build",
    "Chest",
    "ChestOpened",
    "Descent",
    "Dodged",
    "Exit",
    "Hero",
    "RoomCleared",
    "RoomEntered",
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
    "give_boon",
    "hero_of",
    "learn_spell",
    "offer_boons",
    "spell_action",
    "stage_id",
    "wave_reached",
]
