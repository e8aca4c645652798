import os
import subprocess
import sys

import numpy as np
import pytest

from ecs_game.api import UsageError, kernel, prange

SQUARES = """
import numpy as np
from ecs_game.api import kernel, prange

@kernel(parallel=True)
def square(values):
    for index in prange(len(values)):
        values[index] *= values[index]

def is_right():
    values = np.arange(50_000.0)
    square(values)
    return (values == np.arange(50_000.0) ** 2).all()
"""
IN_THREADS = """
from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor(4) as pool:
    print(all(pool.map(lambda _: is_right(), range(400))))
"""
AFTER_A_FORK = """
import os
is_right()
if os.fork() == 0:
    os._exit(0 if is_right() else 1)
print(os.wait()[1] == 0)
"""
HORDE = """
from ecs_game.bench.crowds import arena_for
from ecs_game.bench.horde import Horde
from ecs_game.bench.measuring import run_ticks
horde = Horde(arena_for(20_000, 10_000, crowd=True), 1)
run_ticks(horde, 40)
print(horde.work["hits"] > 0, horde.simulation.state_hash())
"""


def output_of(program, folder, threads):
    (folder / "program.py").write_text(program)
    variables = os.environ | {"NUMBA_NUM_THREADS": str(threads)}
    command = [sys.executable, folder / "program.py"]
    return subprocess.run(command, env=variables, check=True, stdout=subprocess.PIPE).stdout.split()


def test_a_parallel_kernel_can_be_called_from_many_threads_and_after_a_fork(tmp_path):
    program = SQUARES + IN_THREADS + AFTER_A_FORK * hasattr(os, "fork")
    assert set(output_of(program, tmp_path, 2)) == {b"True"}


@pytest.mark.slow
def test_a_crowd_gives_one_hash_on_any_number_of_threads(tmp_path):
    outputs = [output_of(HORDE, tmp_path, threads) for threads in (1, 2, 3, 7)]
    assert outputs[0][0] == b"True"
    assert outputs == outputs[:1] * 4


def test_a_parallel_kernel_serves_few_rows_and_other_kernels():
    @kernel(parallel=True)
    def double(values):
        for index in prange(len(values)):
            values[index] *= 2

    @kernel
    def quadruple(values):
        double(values)
        double(values)

    values = np.arange(3.0)
    double(values)
    quadruple(values)
    assert values.tolist() == [0, 8, 16]


def test_a_sum_across_threads_is_refused():
    with pytest.raises(UsageError, match="assigns to 'total'"):

        @kernel(parallel=True)
        def add_up(values):
            total = 0.0
            for index in prange(len(values)):
                total += values[index]
            return total
