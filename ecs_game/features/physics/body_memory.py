"""Lets a kernel read and write the state of a pymunk body where it lies, in Chipmunk's struct.

`pymunk.batch` takes several times as long: it copies every body, and for each force that it sets
it walks that body's contacts to wake them, though nothing here sleeps.
"""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel

STATE_OFFSET = 64
"""Bytes into a `cpBody`. `space` checks it against the pymunk that is installed."""


@intrinsic  # type: ignore[untyped-decorator]
def pointer_to(context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return numba.types.voidptr(address), generate


@kernel
def state_at(address: int) -> NDArray[np.float64]:
    """The position, velocity and force of a body: x and y of each."""
    state: NDArray[np.float64] = numba.carray(pointer_to(address), 6, np.float64)
    return state
