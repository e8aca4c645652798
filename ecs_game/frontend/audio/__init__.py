"""Sound and music, synthesised from content while the game runs."""

from ecs_game.frontend.audio.output import quiet_audio_start
from ecs_game.frontend.audio.playback import Audio
from ecs_game.frontend.audio.render import check_audio

__all__ = ["Audio", "check_audio", "quiet_audio_start"]
