"""Asks the processor, from within a kernel, for memory that will soon be read.

A crowd's columns do not fit in the cache, and waiting for them takes longer than the arithmetic.
A prefetch changes no result, whatever its index.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

AHEAD = 24
"""Turns of a loop: enough to cover the wait for memory."""


def _emit(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> None:
    source = context.make_array(kind)(context, builder, array)
    offset = builder.mul(row, builder.extract_value(source.strides, 0))
    address = cgutils.pointer_add(builder, source.data, offset, cgutils.voidptr_t)
    signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], signature)
    builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """`prefetch(array, index)` starts to load one row."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = context.cast(builder, arguments[1], index, numba.intp)
        _emit(context, builder, array, arguments[0], row)
        return context.get_dummy_value()

    return numba.void(array, index), generate


@intrinsic  # type: ignore[untyped-decorator]
def prefetch_after(typing: Any, array: Any, index: Any) -> Any:
    """`prefetch_after(array, index)` starts to load the row that lies `AHEAD` of that one."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = context.cast(builder, arguments[1], index, numba.intp)
        _emit(context, builder, array, arguments[0], builder.add(row, row.type(AHEAD)))
        return context.get_dummy_value()

    return numba.void(array, index), generate
