"""The player's options."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.core.schema import Share
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder


@dataclass
class Binding:
    keys: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)


@dataclass
class Settings:
    """The player's options. A view reads them, and only the options screen changes them."""

    difficulty: Literal["beginner", "easy", "hard", "insane"] = "easy"
    """For the next new run."""
    detail: Literal["low", "medium", "high"] = "high"
    """How much lighting and how many particles to draw."""
    full_screen: bool = False
    """Engine only."""
    large_text: bool = False
    """The canvas is then smaller, and enlarged more."""
    shake: bool = True
    """Whether the picture may shake."""
    flashes: bool = True
    """Whether the picture may flash."""
    master_volume: Share = 0.8
    """Engine only."""
    music_volume: Share = 0.6
    """Engine only."""
    effects_volume: Share = 0.8
    """Engine only."""
    name: str = ""
    """The last one entered for a score."""
    score_server: str = ""
    """Engine only. The leaderboard's address. With none, no score leaves this computer."""
    bindings: dict[str, Binding] = field(default_factory=dict)
    """Engine only. Those that differ from their action's defaults."""
    plain_font: bool = False
    """Engine only. The system's sans-serif font takes the place of the pixel font."""
    palette: Literal["normal", "protanopia", "deuteranopia", "tritanopia"] = "normal"
    """Engine only. The picture's colours are shifted for that colour blindness."""
    game_speed: Annotated[float, Meta(ge=0.5, le=1)] = 1.0
    """Multiplies the time of a local run, and of its view. Below 1, the run earns no score."""


def settings_document() -> Document[Settings]:
    return Document(user_folder() / "settings.json", Settings, version=2)


def saved_difficulty() -> str:
    """Looks without touching: telling the player of a damaged file is the window's job."""
    return settings_document().peek().difficulty
