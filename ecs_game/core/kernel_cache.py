"""Keeps a kernel's machine code on disk, with a checksum.

Numba runs whatever its own cache holds, and does not flush it to the disk. After a power cut, an
empty or partly written file would crash every later start.
"""

import pickle
from collections.abc import Callable, Hashable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
from numba.core.caching import FunctionCache, _cache_log
from numba.core.serialize import dumps

_CHECKSUM_BYTES = 16


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Raises RuntimeError if there is no writable folder for this function's code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stem = Path(self.cache_path, self._impl.filename_base)
        self._cache_file = _CheckedFiles(stem, self._impl.locator.get_source_stamp())


class _CheckedFiles:
    """One file for each signature. With no index, processes that compile at once cannot mix them.

    A file that is damaged, unreadable or out of date counts as missing, and is written again.
    """

    def __init__(self, stem: Path, source_stamp: object) -> None:
        self._stem = stem
        self._made_from = repr((numba.__version__, source_stamp)).encode()

    def load(self, key: Hashable) -> Any:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != self._checksum(payload):
            return None
        stored_key, code = pickle.loads(payload)
        if stored_key != key:
            return None
        _cache_log("[cache] data loaded from %r", self._stem)  # for NUMBA_DEBUG_CACHE=1
        return code

    def save(self, key: Hashable, code: object) -> None:
        payload = dumps((key, code))
        temporary = self._stem.with_name(f"{uuid4().hex}.tmp")
        with suppress(OSError):  # such as a full disk: the kernel is compiled, and runs
            try:
                temporary.write_bytes(self._checksum(payload) + payload)
                temporary.replace(self._path(key))
                _cache_log("[cache] data saved to %r", self._stem)
            finally:
                temporary.unlink(missing_ok=True)

    def flush(self) -> None:
        """Deletes every signature's file. Numba calls it for `recompile`."""
        for path in self._stem.parent.glob(f"{self._stem.name}.*.nbc"):
            path.unlink(missing_ok=True)

    def _path(self, key: Hashable) -> Path:
        return Path(f"{self._stem}.{blake2b(repr(key).encode(), digest_size=6).hexdigest()}.nbc")

    def _checksum(self, payload: bytes) -> bytes:
        return blake2b(self._made_from + payload, digest_size=_CHECKSUM_BYTES).digest()
