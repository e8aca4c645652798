import math
import struct
from hashlib import sha256

import numba
import numpy as np
import pytest

from ecs_game.api import kernel, maths

COUNT = 3000
SPECIAL = [0.0, 5e-324, 1e-310, 1e-200, 0.5, 1.0, 2.0, 3.0, 710.0, 1e200, 1.7e308, math.inf]
SPECIAL = [*SPECIAL, *(-each for each in SPECIAL), math.nan]


def between(low, high, seed=1):
    return low + (high - low) * np.random.default_rng(seed).random(COUNT)


def magnitudes(low, high, seed=1):
    """Spread evenly over the powers of two."""
    return np.ldexp(between(1, 2, seed), between(low, high, seed + 10).astype(np.int32))


def signed(values):
    return np.concatenate([values, -values])


ANGLES = signed(
    np.concatenate([between(0, 7), magnitudes(-40, 25), np.arange(1, 2000) * (math.pi / 2)])
)
SINES = signed(np.concatenate([between(0, 1), magnitudes(-40, -2), 1 - magnitudes(-50, -2)]))
POSITIVE = np.concatenate([between(0.5, 2), 1 + magnitudes(-50, -2), magnitudes(-1000, 1000)])
POINTS = (
    np.concatenate([between(-500, 500), magnitudes(-900, 900)]),
    np.concatenate([between(-500, 500, 2), magnitudes(-900, 900, 2)]),
)
POWERS = (
    np.concatenate([between(0, 10), between(0.5, 2), between(-9, 9)]),
    np.concatenate([between(-9, 9, 2), between(-1000, 1000, 2), between(-9, 9, 2).round()]),
)
CASES = {
    "sin": (ANGLES,),
    "cos": (ANGLES,),
    "tan": (ANGLES,),
    "asin": (SINES,),
    "acos": (SINES,),
    "atan": (signed(np.concatenate([between(0, 3), magnitudes(-60, 60)])),),
    "atan2": POINTS,
    "hypot": POINTS,
    "exp": (np.concatenate([between(-2, 2), between(-745, 709)]),),
    "log": (POSITIVE,),
    "log2": (POSITIVE,),
    "log10": (POSITIVE,),
    "pow": POWERS,
}
NUMPY_NAMES = {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "atan2": "arctan2"}


def one_by_one(function, arrays):
    return np.array([function(*each) for each in zip(*(a.tolist() for a in arrays), strict=True)])


def special_cases(name):
    return [each.ravel() for each in np.meshgrid(*[SPECIAL] * len(CASES[name]))]


def bits(values):
    return np.where(np.isnan(values), math.nan, values).tobytes()


@pytest.mark.parametrize("name", CASES)
def test_it_is_within_two_ulp_of_the_systems(name):
    ours, theirs = (one_by_one(getattr(each, name), CASES[name]) for each in (maths, math))
    assert (abs(ours - theirs) / np.spacing(abs(theirs))).max() <= 2


@pytest.mark.parametrize("name", CASES)
def test_zeros_infinities_and_nan_go_as_in_numpy(name):
    arguments = special_cases(name)
    with np.errstate(all="ignore"):
        expected = getattr(np, NUMPY_NAMES.get(name, name))(*arguments)
    found = one_by_one(getattr(maths, name), arguments)
    if name in ("sin", "cos", "tan"):  # such an angle's last bit is many turns
        huge = np.isfinite(arguments[0]) & (abs(arguments[0]) > 1e100)
        assert np.isfinite(found[huge]).all()
        found, expected = found[~huge], expected[~huge]
    np.testing.assert_allclose(found, expected, rtol=1e-15, atol=1e-323)
    assert (np.signbit(found) == np.signbit(expected))[~np.isnan(expected)].all()


def test_a_huge_angle_is_off_by_less_than_its_own_last_bit():
    for angle in signed(magnitudes(26, 48)).tolist():
        assert abs(maths.sin(angle) - math.sin(angle)) < math.ulp(angle)


@pytest.mark.parametrize("name", CASES)
def test_arrays_give_the_bits_that_numbers_give(name):
    arguments = [np.append(*pair) for pair in zip(CASES[name], special_cases(name), strict=True)]
    function = getattr(maths, name)
    assert bits(function(*arguments)) == bits(one_by_one(function, arguments))


def test_the_bits_are_those_of_every_other_machine():
    digest = sha256(struct.pack("<d", maths.normal(np.random.default_rng(1))))
    for name, arguments in CASES.items():
        digest.update(bits(one_by_one(getattr(maths, name), arguments)))
    # A change here changes the rules: it needs a new edition.
    assert digest.hexdigest()[:16] == "c8fec9462d9abb55"


def mixture(x, y):
    return maths.sin(x), maths.atan2(y, x), maths.pow(y, x), maths.cos(3)


@pytest.mark.parametrize("compile", [kernel, numba.njit(fastmath=True)], ids=["kernel", "fastmath"])
def test_compiled_code_gives_the_bits_that_python_gives(compile):
    compiled = compile(mixture)
    for x, y in zip(between(-9, 9).astype(np.float32), between(0, 9, 2).tolist(), strict=True):
        assert compiled(x, y) == mixture(x, y)


@kernel
def of_arrays(grid):
    return maths.sin(grid), maths.hypot(grid, 2)


def test_arrays_keep_their_shape_and_broadcast_in_python_and_in_kernels():
    grid = np.arange(6).reshape(2, 3).T
    sines, lengths = of_arrays(grid)
    assert sines.tolist() == maths.sin(grid).tolist() == [list(map(maths.sin, row)) for row in grid]
    assert lengths.tolist() == maths.hypot(grid, 2).tolist()
    assert maths.hypot([[3], [0]], [4, 0]).tolist() == [[5, 3], [4, 0]]
    assert maths.sin([]).shape == (0,)


def test_results_that_a_float_can_hold_are_exact():
    for base in range(-30, 31):
        for exponent in range(11):
            assert maths.pow(base, exponent) == base**exponent
        assert maths.pow(base * base, 0.5) == abs(base)
    assert all(maths.log2(math.ldexp(1, n)) == n for n in range(-1074, 1024))
    assert all(maths.log10(10**n) == n for n in range(23))


def test_normal_draws_have_their_mean_spread_and_tails():
    random = np.random.default_rng(1)
    draws = np.array([maths.normal(random, 10, 2) for _ in range(10_000)])
    assert draws.mean() == pytest.approx(10, abs=0.06)
    assert draws.std() == pytest.approx(2, abs=0.06)
    assert (abs(draws - 10) > 4).mean() == pytest.approx(0.0455, abs=0.007)


def test_a_vector_is_normalised_in_python_and_in_compiled_code():
    for normalise in (maths.normalise, numba.njit(lambda x, y: maths.normalise(x, y))):
        assert normalise(3.0, -4.0) == (0.6, -0.8)
        assert normalise(0.0, 1e-200) == (0.0, 1.0)
        assert normalise(0.0, 0.0) == (0.0, 0.0)
