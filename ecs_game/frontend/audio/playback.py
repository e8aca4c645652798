"""What a game calls to be heard."""

import math
import random
from dataclasses import dataclass

from ecs_game.core.catalog import Catalog
from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio.clips import Clips
from ecs_game.frontend.audio.output import Output, Voice
from ecs_game.frontend.audio.render import check_audio
from ecs_game.frontend.audio.samples import Clip

MAX_EFFECTS = 20
MAX_PIECES = 3
_MAX_STARTS_PER_FRAME = 6
_CROWD = 6
"""With more effects than this, each new one is softer, so that their sum does not clip."""
_FADE_IN_SECONDS = 0.4
_FADE_OUT_SECONDS = 1.2
_LATENCY_SECONDS = 0.25
"""A voice outlives its clip by this much, as wireless headphones run late."""
_MAX_FRAME_SECONDS = 0.1
"""A longer frame may have been spent before a sound began, and would cut it short."""


@dataclass(eq=False)
class _Effect:
    id: str
    voice: Voice
    volume: float
    loudness: float
    ends_at: float


@dataclass(eq=False)
class _Piece:
    id: str
    voice: Voice
    fade: float = 0.0


class Audio:
    """Plays sounds and music by id. Without a working device, it does nothing."""

    def __init__(self, catalog: Catalog) -> None:
        """Engine only. Faulty notes or files raise InputError here, never in mid-game."""
        check_audio(catalog)
        self._catalog = catalog
        self._clips = Clips(catalog)
        self._output = Output()
        self._random = random.Random()
        self._effects: list[_Effect] = []
        self._ready_at: dict[str, float] = {}
        self._pieces: list[_Piece] = []
        self._wanted: str | None = None
        self._effects_gain = self._music_gain = 1.0
        self._now = 0.0
        self._starts = 0

    def play(self, sound_id: str, volume: float = 1.0, pan: float = 0.0) -> None:
        """Plays a sound, unless too many are playing. `pan` is from -1 (left) to 1."""
        if self._now < self._ready_at.get(sound_id, 0.0):
            return
        sound = self._catalog.get(SoundType, sound_id)
        volume = _share(volume)
        if not (self._output.ready and volume * self._effects_gain > 0):
            return
        loudness = sound.loudness + 20 * math.log10(volume)
        if self._starts >= _MAX_STARTS_PER_FRAME or not self._make_room(sound_id, sound, loudness):
            return
        self._starts += 1
        self._ready_at[sound_id] = self._now + sound.cooldown
        if clip := self._clips.sound(sound_id):
            semitones = self._random.uniform(-sound.variation, sound.variation)
            clip = _placed(clip, pan, semitones)
            volume *= math.sqrt(_CROWD / max(len(self._effects), _CROWD))
            if voice := self._output.start(clip, volume * self._effects_gain):
                ends_at = self._now + clip.seconds
                self._effects.append(_Effect(sound_id, voice, volume, loudness, ends_at))

    def play_music(self, music_id: str | None) -> None:
        """Fades to a piece of music, once it has been synthesised. None fades out."""
        if music_id == self._wanted:
            return
        if music_id is not None:
            self._catalog.get(Music, music_id)
            if self._output.ready:
                self._clips.prepare_sounds(music_id)
        self._wanted = music_id

    def set_volumes(self, master: float, music: float, effects: float) -> None:
        """Engine only. Each is from 0 to 1, and multiplies the amplitude."""
        self._music_gain = _share(master) * _share(music)
        self._effects_gain = _share(master) * _share(effects)
        for effect in self._effects:
            self._output.set_volume(effect.voice, effect.volume * self._effects_gain)
        self._apply_fades()

    def update(self, seconds: float) -> None:
        """Engine only. Call once a frame, in menus and pauses too."""
        seconds = min(_share(seconds), _MAX_FRAME_SECONDS)
        self._now += seconds
        self._starts = 0
        self._output.update(seconds)
        for effect in self._effects:
            if self._now > effect.ends_at + _LATENCY_SECONDS:
                self._output.stop(effect.voice)
        self._effects = [effect for effect in self._effects if effect.voice in self._output.voices]
        self._update_music(seconds)

    def reload(self, catalog: Catalog) -> None:
        """Engine only. Takes up changed content. The music starts again in its new form."""
        check_audio(catalog)
        self._catalog = catalog
        self._clips.close()
        self._clips = Clips(self._catalog)
        self._ready_at.clear()
        for piece in self._pieces:
            piece.id = ""
        if self._wanted not in self._catalog.all(Music):
            self._wanted = None

    def close(self) -> None:
        """Engine only. Stops everything for good. Later calls do nothing."""
        self._output.close()
        self._clips.close()
        self._effects.clear()
        self._pieces.clear()

    def _make_room(self, sound_id: str, sound: SoundType, loudness: float) -> bool:
        """When every voice is taken, a louder sound takes that of the quietest."""
        copies = sum(other.id == sound_id and other.ends_at > self._now for other in self._effects)
        if copies >= sound.voices:
            return False
        if len(self._effects) >= MAX_EFFECTS:
            weakest = min(self._effects, key=self._claim)
            if self._claim(weakest) >= loudness:
                return False
            self._output.stop(weakest.voice)
            self._effects.remove(weakest)
        return True

    def _claim(self, effect: _Effect) -> float:
        return effect.loudness if effect.ends_at > self._now else -math.inf

    def _update_music(self, seconds: float) -> None:
        self._pieces = [piece for piece in self._pieces if piece.voice in self._output.voices]
        lead = next((piece for piece in self._pieces if piece.id == self._wanted), None)
        if lead is None and self._wanted and self._output.ready and self._music_gain > 0:
            clip = self._clips.music(self._wanted)
            has_room = len(self._pieces) < MAX_PIECES
            if clip and has_room and (voice := self._output.start(clip, 0.0, loop=True)):
                lead = _Piece(self._wanted, voice)
                self._pieces.append(lead)
        for piece in self._pieces:
            change = seconds / _FADE_IN_SECONDS if piece is lead else -seconds / _FADE_OUT_SECONDS
            piece.fade = _share(piece.fade + change)
            if piece.fade == 0 and piece is not lead:
                self._output.stop(piece.voice)
        self._apply_fades()

    def _apply_fades(self) -> None:
        for piece in self._pieces:
            gain = math.sin(piece.fade * math.pi / 2)
            self._output.set_volume(piece.voice, gain * self._music_gain)


def _share(value: float) -> float:
    """Clamps to 0..1. NaN gives 0."""
    return min(float(value), 1.0) if value > 0 else 0.0


def _placed(clip: Clip, pan: float, semitones: float) -> Clip:
    """Pans in the samples, since drivers place only mono. Another rate gives another pitch."""
    frames = clip.frames
    if amount := _share(abs(pan)):
        far_side = 0 if pan > 0 else 1
        frames = frames.copy()
        frames[:, far_side] = frames[:, far_side] * math.cos(amount * math.pi / 2)
    return Clip(frames, round(clip.rate * 2 ** (semitones / 12)))
