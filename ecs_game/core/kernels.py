"""Kernels: plain loops over columns, compiled by Numba."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

KERNELS: list[Any] = []


def kernel(function: F) -> F:
    """Compiles a function on its first call, and keeps the machine code on disk for next time.

    Numba's rules apply inside it. It also fails to type some uses of `:=`, with a vague message.
    """
    # Inlining lets the compiler drop the reference counting around a call that passes arrays.
    options = {"error_model": "numpy", "forceinline": True}
    try:
        compiled: F = njit(cache=True, **options)(function)
    except RuntimeError:  # there is nowhere to keep it: a frozen build, or no writable folder
        compiled = njit(**options)(function)
    KERNELS.append(compiled)
    return compiled
