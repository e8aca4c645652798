"""Makes one function of floats callable from Python, on arrays and inside kernels.

A number from Python goes through the function as it is written, so nothing has to be compiled for
it. Arrays and kernels go through the same source, compiled by Numba.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, Protocol, TypeVar, overload

import numpy as np
from numba import extending, types
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel

F = TypeVar("F", bound=Callable[..., Any])

Floats = NDArray[np.float64]
Numbers = NDArray[Any] | Sequence[float]

_ARRAYS = (np.ndarray, list, tuple, range)
# Stated, because it is otherwise inherited from the caller. Fast maths would reorder the sums,
# and fuse a * b + c into one rounding on some processors.
_STRICT = {"fastmath": False, "error_model": "numpy"}


class Unary(Protocol):
    @overload
    def __call__(self, x: float, /) -> float: ...
    @overload
    def __call__(self, x: Numbers, /) -> Floats: ...


class Binary(Protocol):
    @overload
    def __call__(self, a: float, b: float, /) -> float: ...
    @overload
    def __call__(self, a: Numbers, b: Numbers | float, /) -> Floats: ...
    @overload
    def __call__(self, a: float, b: Numbers, /) -> Floats: ...


def jitable(function: F) -> F:
    """Leaves a function as it is for Python, and lets compiled code call it too."""
    extending.register_jitable(**_STRICT)(function)
    return function


def unary(function: Callable[[float], float]) -> Unary:
    jitable(function)

    def each(x: Any) -> Any:
        results = np.empty(x.shape)
        for index in np.ndindex(x.shape):
            results[index] = function(np.float64(x[index]))  # type: ignore[arg-type,unused-ignore]
        return results

    @wraps(function)
    def call(x: Any, /) -> Any:
        if type(x) is float:
            return function(x)
        return _on_arrays(each, function, x) if isinstance(x, _ARRAYS) else function(float(x))

    def in_kernel(x: Any) -> Any:
        return each if isinstance(x, types.Array) else lambda x: function(np.float64(x))

    extending.overload(call, jit_options=_STRICT, strict=False)(in_kernel)
    return call


def binary(function: Callable[[float, float], float]) -> Binary:
    jitable(function)

    def each(a: Any, b: Any) -> Any:
        first, second = np.broadcast_arrays(np.asarray(a), np.asarray(b))
        results = np.empty(first.shape)
        for index in np.ndindex(first.shape):
            results[index] = function(np.float64(first[index]), np.float64(second[index]))
        return results

    def each_pair(a: Any, b: Any) -> Any:  # compiles several times faster than `each`
        results = np.empty(len(a))
        for index in range(len(a)):
            results[index] = function(a[index], b[index])
        return results

    @wraps(function)
    def call(a: Any, b: Any, /) -> Any:
        if type(a) is float and type(b) is float:
            return function(a, b)
        if isinstance(a, _ARRAYS) or isinstance(b, _ARRAYS):
            return _on_arrays(each_pair, function, *np.broadcast_arrays(a, b))
        return function(float(a), float(b))

    def in_kernel(a: Any, b: Any) -> Any:
        if isinstance(a, types.Array) or isinstance(b, types.Array):
            return each
        return lambda a, b: function(np.float64(a), np.float64(b))

    extending.overload(call, jit_options=_STRICT, strict=False)(in_kernel)
    return call


def _on_arrays(loop: Callable[..., Any], function: Callable[..., float], *arrays: Any) -> Any:
    # Flat copies, so that one compiled loop serves every shape, layout and type of number.
    flat = [np.array(array, np.float64, order="C").reshape(-1) for array in arrays]
    return _compiled(loop, function.__name__)(*flat).reshape(np.shape(arrays[0]))


@cache
def _compiled(loop: Callable[..., Any], name: str) -> Any:
    loop.__qualname__ = f"{name}_of_array"  # which names its file in the cache
    return kernel(loop)
