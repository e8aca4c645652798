"""Kernels: plain loops over columns, compiled by Numba."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast, overload

import numpy as np
from numba import njit, typeof
from numba.core.ccallback import CFunc
from numba.extending import is_jitted
from numpy.typing import NDArray

from ecs_game.core.kernel_cache import KernelCache
from ecs_game.core.parallel import MIN_PARALLEL_ROWS, ONLY_PRANGE, ParallelKernel, refuse_reductions

F = TypeVar("F", bound=Callable[..., Any])

KERNELS: list[Any] = []

# Any kernel may have the portable maths compiled into it.
_MATHS_SOURCE = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("maths/*.py"))))


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, parallel: bool = False) -> Callable[[F], F]: ...
def kernel(function: Any = None, *, parallel: bool = False) -> Any:
    """Compiles a function on its first call, and keeps the machine code on disk for next time.

    Numba's rules apply inside it. It also fails to type some uses of `:=`, with a vague message.

    With `@kernel(parallel=True)`, a loop over `prange` is shared among the cores once the first
    array among the arguments has 8,192 rows. Each turn of that loop must write only what no other
    turn reads or writes, and then the result is the same for any number of threads. Raises
    UsageError if the loop carries a variable from turn to turn, such as a sum.
    """
    if function is None:
        return partial(kernel, parallel=parallel)
    compiled = _register(function)
    if not parallel:
        return compiled
    refuse_reductions(function)
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__qualname__ = f"{function.__qualname__}_parallel"
    return ParallelKernel(compiled, _compile(twin, parallel=dict(ONLY_PRANGE)))


def uncounted_kernel(function: F) -> F:
    """A kernel that makes and returns no array, and so need not count references to its arrays.

    Each count is an atomic instruction. In a function that is called for every row, they can
    take several times as long as its work.
    """
    compiled: F = _register(function, counts_references=False)
    return compiled


def subroutine(function: F) -> F:
    """A function that only kernels call. It compiles faster: it has no entry for Python."""
    function.__qualname__ += f"_{_digest_of_imports(function)}"
    compiled = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=True)
    return cast(F, _with_digest(compiled(function), function))


def c_callback(result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], Callable[[], int]]:
    """Makes a function one that C can call with these Numba types, with no Python in between.

    What is returned compiles it on its first call, and gives its address.
    """

    def declare(function: Callable[..., Any]) -> Callable[[], int]:
        function.__qualname__ += f"_{_digest_of_imports(function)}"

        @cache
        def compiled() -> Any:
            callback = CFunc(function, (arguments, result), {}, {"error_model": "numpy"})
            _keep_on_disk(callback, function)
            callback.compile()
            return callback

        return lambda: int(compiled().address)

    return declare


def fixed_types(compiled: F) -> F:
    """For a kernel whose arguments always have the types and memory layout of its first call.

    Numba otherwise looks up each one's type at every call, a tenth of a small world's tick.
    """
    is_parallel = isinstance(compiled, ParallelKernel)
    dispatcher: Any = getattr(compiled, "serial", compiled)
    entry: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal entry
        if is_parallel and len(arguments[0]) >= MIN_PARALLEL_ROWS:
            return compiled(*arguments)
        entry = entry or dispatcher.compile(tuple(map(typeof, arguments)))
        return entry(*arguments)

    vars(call).update(_numba_type_=typeof(dispatcher), source_digest=dispatcher.source_digest)
    return cast(F, call)


def _register(function: Callable[..., Any], *, counts_references: bool = True) -> Any:
    # Numba names the cached code after the function, and renews it only when its own file changes.
    function.__qualname__ += f"_{_digest_of_imports(function)}"
    # Always stated, or a kernel would take it over from whichever caller is compiled first.
    KERNELS.append(compiled := _compile(function, _nrt=counts_references))
    return compiled


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    # Inlining lets the compiler drop the reference counting around a call that passes arrays.
    compiled = njit(error_model="numpy", forceinline=True, **options)(function)
    _keep_on_disk(compiled, function)
    return _with_digest(compiled, function)


def _keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    with suppress(RuntimeError):  # there is no writable folder to keep it in
        compiled._cache = KernelCache(function)  # noqa: SLF001 - where Numba keeps its own


def _with_digest(compiled: Any, function: Callable[..., Any]) -> Any:
    compiled.source_digest = function.__qualname__.encode()
    with suppress(OSError):
        compiled.source_digest += blake2b(Path(function.__code__.co_filename).read_bytes()).digest()
    return compiled


def _digest_of_imports(function: Callable[..., Any]) -> str:
    """Covers the numbers and other files' kernels that would be compiled into this one."""
    digest = blake2b(_MATHS_SOURCE, digest_size=4)
    for name, value in sorted(function.__globals__.items()):
        if isinstance(value, int | float):
            digest.update(f"{name}={value!r}".encode())
        elif isinstance(value, FunctionType | ParallelKernel) or is_jitted(value):
            digest.update(getattr(value, "source_digest", b""))
    return digest.hexdigest()


@kernel
def rows_where(rows: NDArray[np.intp], mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """As `rows[mask]`, which Numba takes far longer to compile and to run."""
    count = 0
    for is_wanted in mask:
        count += is_wanted
    found, at = np.empty(count, np.intp), 0
    for index in range(len(mask) if count else 0):
        if mask[index]:
            found[at] = rows[index]
            at += 1
    return found
