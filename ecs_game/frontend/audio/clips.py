"""Renders clips in the background, and keeps them."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError
from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio.render import render_music, render_sound
from ecs_game.frontend.audio.samples import Clip

T = TypeVar("T")

_PIECES_KEPT = 4
_log = logging.getLogger(__name__)


class Clips:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._sounds: dict[str, Future[Clip | None]] = {}
        self._pieces: dict[str, Future[Clip | None]] = {}
        # Two threads, so that a piece does not wait behind a game's sounds.
        self._sound_thread = ThreadPoolExecutor(1, "daedalus-sounds")
        self._music_thread = ThreadPoolExecutor(1, "daedalus-music")

    def prepare_sounds(self, like: str) -> None:
        """Starts on every sound in the namespace of an id, since the game will want them soon."""
        prefix = like.partition(":")[0] + ":"
        for id, sound in self._catalog.all(SoundType).items():
            if id.startswith(prefix) and id not in self._sounds:
                self._sounds[id] = self._sound_thread.submit(self._render, render_sound, sound)

    def sound(self, id: str) -> Clip | None:
        """Renders it now, if the thread has not come to it yet."""
        if id not in self._sounds:
            self.prepare_sounds(id)
        if self._sounds[id].cancel():
            clip = self._render(render_sound, self._catalog.get(SoundType, id))
            self._sounds[id] = Future()
            self._sounds[id].set_result(clip)
        return self._sounds[id].result()

    def music(self, id: str) -> Clip | None:
        """None until it is ready. Asking for a piece calls off others that have not begun."""
        job = self._pieces.pop(id, None)
        if job is None:
            self._pieces = {other: old for other, old in self._pieces.items() if not old.cancel()}
            music = self._catalog.get(Music, id)
            job = self._music_thread.submit(self._render, render_music, music)
        self._pieces[id] = job
        if len(self._pieces) > _PIECES_KEPT:
            del self._pieces[next(iter(self._pieces))]
        return job.result() if job.done() else None

    def close(self) -> None:
        for thread in (self._sound_thread, self._music_thread):
            thread.shutdown(wait=False, cancel_futures=True)
        self._sounds.clear()
        self._pieces.clear()

    def _render(self, render: Callable[[Catalog, T], Clip], content: T) -> Clip | None:
        try:
            return render(self._catalog, content)
        except InputError:
            # It passed check_audio, so a file has changed since. That is no reason to end a game.
            _log.debug("audio could not be rendered", exc_info=True)
            return None
