"""The player's options."""

from dataclasses import dataclass, field
from typing import Literal

from ecs_game.core.schema import Share
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder


@dataclass
class Binding:
    keys: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)


@dataclass
class Settings:
    """A view reads these, and leaves changing them to the options screen."""

    difficulty: Literal["beginner", "easy", "hard", "insane"] = "easy"
    detail: Literal["low", "medium", "high"] = "high"
    full_screen: bool = False
    large_text: bool = False
    shake: bool = True
    flashes: bool = True
    master_volume: Share = 0.8
    music_volume: Share = 0.6
    effects_volume: Share = 0.8
    name: str = ""
    """The last one entered for a score."""
    score_server: str = ""
    """The leaderboard's address. With none, no score leaves this computer."""
    bindings: dict[str, Binding] = field(default_factory=dict)
    """Only those that differ from their action's defaults."""


def settings_document() -> Document[Settings]:
    return Document(user_folder() / "settings.json", Settings, version=1)


def saved_difficulty() -> str:
    """Looks without touching: telling the player of a damaged file is the window's job."""
    return settings_document().peek().difficulty
