"""The audio device, made safe: no call here raises or prints, whatever the device does."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Protocol

from ecs_game.frontend.audio.samples import Clip

if TYPE_CHECKING:
    from ecs_game.frontend.audio.pulse import PulseStream

_RETRY_SECONDS = 5.0
_POLL_SECONDS = 0.5
_STDERR = 2
_log = logging.getLogger(__name__)


@contextmanager
def quiet_audio_start() -> Iterator[None]:
    """Wrap the first `import arcade` in this, since that import opens the audio device.

    With no device, ALSA and OpenAL write their complaints straight to the process's stderr.
    """
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    with ExitStack() as undo:
        # A windowed program may have no stderr to silence.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            saved = os.dup(_STDERR)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield


class Voice(Protocol):
    """A clip that is playing."""

    volume: float

    @property
    def failed(self) -> bool: ...

    def play(self) -> None: ...

    def delete(self) -> None: ...


class Output:
    """Owns every voice. After a failure it drops them all, and later tries again."""

    def __init__(self) -> None:
        self.voices: set[Voice] = set()
        self._retry_in = self._poll_in = 0.0
        self._uses_pyglet = False
        self._pulse: PulseStream | None = None
        # Each driver fails in its own way, so nothing narrower than Exception would do.
        with suppress(Exception), quiet_audio_start():
            from ecs_game.frontend.audio import device

            self._uses_pyglet = device.is_audible()
            self._poll_device()

    @property
    def ready(self) -> bool:
        present = self._pulse.connected if self._pulse else self._uses_pyglet
        return present and self._retry_in <= 0

    def start(self, clip: Clip, volume: float, *, loop: bool = False) -> Voice | None:
        if self.ready:
            with self._guard():
                from ecs_game.frontend.audio import device

                pulse = self._pulse
                voice: Voice = pulse.voice(clip, loop) if pulse else device.Voice(clip, loop)
                self.voices.add(voice)
                voice.volume = volume
                voice.play()
                return voice
        return None

    def set_volume(self, voice: Voice, volume: float) -> None:
        if voice in self.voices:
            with self._guard():
                if voice.volume != volume:
                    voice.volume = volume

    def stop(self, voice: Voice) -> None:
        if voice in self.voices:
            self.voices.remove(voice)
            with suppress(Exception):
                voice.delete()

    def update(self, seconds: float) -> None:
        self._retry_in -= seconds
        self._poll_in -= seconds
        if self._uses_pyglet and self._poll_in <= 0:
            self._poll_in = _POLL_SECONDS
            with self._guard():
                self._poll_device()
        if any(voice.failed for voice in self.voices):
            self._back_off()

    def close(self) -> None:
        if self._pulse:
            self._pulse.close()
        self._uses_pyglet, self._pulse = False, None
        self._back_off()

    def _poll_device(self) -> None:
        from ecs_game.frontend.audio import device

        if self._uses_pyglet and device.is_lost_for_good():
            self._uses_pyglet = False
            self._stop_all()
        if self._uses_pyglet:
            device.follow_default_device()
        elif device.may_use_pulse():
            from ecs_game.frontend.audio import pulse

            self._pulse = pulse.PulseStream()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            _log.debug("the audio device failed", exc_info=True)
            self._back_off()

    def _back_off(self) -> None:
        self._retry_in = 0.0 if self._pulse else _RETRY_SECONDS  # that stream retries by itself
        self._stop_all()

    def _stop_all(self) -> None:
        for voice in list(self.voices):
            self.stop(voice)
