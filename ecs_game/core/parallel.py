"""Kernels that use every core, and give the same result on any number of them."""

import ast
import inspect
import math
import os
import textwrap
import threading
from collections.abc import Callable
from functools import update_wrapper
from time import perf_counter
from typing import Any

import numba
from numpy import ndarray

from ecs_game.core.errors import UsageError

prange: Callable[..., range] = numba.prange
"""As `range`, for the loop that a `@kernel(parallel=True)` shares among the cores."""

MIN_PARALLEL_ROWS = 8192
"""With fewer, waking the threads costs more than they save."""

# Numba would share out array expressions too, and a sum of floats then depends on the threads.
ONLY_PRANGE = dict.fromkeys(
    ("comprehension", "reduction", "inplace_binop", "setitem", "numpy", "stencil", "fusion"), False
) | {"prange": True}

_TRIAL_INTERVAL = 64  # calls, after which the slower version of a kernel is timed again

# Numba's own thread pool aborts the process if two threads use it at once.
_pool = threading.Lock()
_enabled = numba.config.NUMBA_NUM_THREADS > 1
_kernels: list["ParallelKernel"] = []


def use_one_thread() -> None:
    """Keeps this process's kernels to one core. For a server, or one of many workers."""
    global _enabled
    _enabled = False


if hasattr(os, "register_at_fork"):  # GNU OpenMP ends a forked process that uses it
    os.register_at_fork(after_in_child=use_one_thread)


def compile_for_threads() -> None:
    """Compiles the parallel version of each kernel that has been called, for the same types."""
    for each in _kernels if _enabled else ():
        for signature in each.serial.signatures:
            each.parallel.compile(signature)


class ParallelKernel:
    """A function compiled twice: for one thread, and, when it is first needed, for many.

    Both give the same result, so it runs whichever has lately been quicker. Threads lose on a busy
    machine, and on short work wherever Numba finds neither OpenMP nor TBB.
    """

    def __init__(self, serial: Any, parallel: Any) -> None:
        update_wrapper(self, serial.py_func)
        self.serial, self.parallel = serial, parallel
        _kernels.append(self)
        self._costs = {parallel: 0.0, serial: 0.0}  # seconds a row
        self._calls = 5 * len(_kernels)  # so that the kernels' trials fall in different ticks
        self.source_digest: bytes = serial.source_digest
        self._numba_type_ = numba.typeof(serial)  # so that another kernel can call it, serially

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        rows = 0
        for argument in arguments:
            if isinstance(argument, ndarray):
                rows = len(argument)
                break
        if rows < MIN_PARALLEL_ROWS or not _enabled or not _pool.acquire(blocking=False):
            return self.serial(*arguments, **keywords)
        try:
            self._calls += 1
            choose = max if self._calls % _TRIAL_INTERVAL == 0 else min
            version = choose(self._costs, key=self._costs.__getitem__)
            started = perf_counter()
            result = version(*arguments, **keywords)
            cost, before = (perf_counter() - started) / rows, self._costs[version] or math.inf
            # It falls at once and rises by a tenth, so that one stall or compilation says little.
            self._costs[version] = min(cost, 1.1 * before)
            return result
        finally:
            _pool.release()


def refuse_reductions(function: Callable[..., Any]) -> None:
    """Raises UsageError if a `prange` loop assigns to a variable from before the loop."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # a packaged game has no source
        return
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For) and "prange(" in ast.unparse(loop.iter):
            stores = _assigned(tree)
            before = {name for name, line in stores if line < loop.lineno}
            before |= set(inspect.signature(function).parameters)
            inside = {name for statement in loop.body for name, _ in _assigned(statement)}
            if carried := before & inside:
                raise UsageError(
                    f"the prange loop of {function.__name__} assigns to {min(carried)!r}, which "
                    "is from before it, so the result could depend on the number of threads; "
                    "write each turn's value into an array"
                )


def _assigned(tree: ast.AST) -> list[tuple[str, int]]:
    return [
        (node.id, node.lineno)
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
