"""Tells Numba when a kernel that the players' folder has cached is out of date."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core.caching import UserProvidedCacheLocator

_BUILD = Path(__file__).parents[2].joinpath("build-digest").read_bytes()


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """In a frozen program Numba goes by the executable alone.

    Then the folder's two executables would discard each other's kernels, and a mod's kernel would
    stay as it was after an edit.
    """

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> Any:
        # A frozen function knows its file only by a relative path; its module knows where it is.
        return super().from_function(py_func, py_func.__globals__.get("__file__", py_file))

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(_BUILD + Path(self._py_file).read_bytes()).digest()
