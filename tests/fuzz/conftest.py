"""A seeded mutation fuzzer. Every input must load, or be refused with its cause.

    def test_settings(fuzz):
        fuzz(load, [sample_bytes], rounds=200)

Each test runs twice: for `rounds` inputs from a fixed seed, and, marked `slow`, for
$ECS_GAME_FUZZ_SECONDS of processor time (180 unless set) from the seed $ECS_GAME_FUZZ_SEED.

A sample of bytes is mutated as bytes and as text. A list or dict is mutated as a tree, which gets
behind checksums and syntax: `load` is given the tree, and encodes it itself.
"""

import contextlib
import faulthandler
import os
import random
import re
import signal
import sys
import traceback
from collections import Counter

import psutil
import pytest

from ecs_game.api import InputError

MEMORY_CAP = 2 * 2**30  # bytes of address space, beyond what the process has at the start
TIME_CAP = 20  # seconds of processor time for one input

NUMBERS = [0, 1, -1, 2, 255, 256, 65_536, 10**6, 2**31 - 1, 2**31, -(2**31), 2**63 - 1, 2**64 - 1]
NUMBERS += [0.0, 0.5, -0.5, 1e-30, 1e30, 1e308, float("inf"), float("-inf"), float("nan")]
TEXTS = ["", " ", "\0", "\n", ":", "a:b", "..", "../..", "/", "\\", "{0}", "%s", "[/b]", "<b>"]
TEXTS += ["é", "İß", "名前", "🎲", "٣", "²", "\u202e", "\ufeff", "\x1b[2J", "x" * 5000, "9" * 5000]
SYNTAX = [*(bytes([char]) for char in b"\"'\\[]{}<>=,;.:#&-/\t\r\n\0\xff"), b"\xef\xbb\xbf"]
SYNTAX += [b"\xff\xfe", b"\xed\xa0\x80", b"\\ud800", b"[" * 3000, b"<a>" * 3000, b'{"a":' * 3000]
WORDS = [b"true", b"false", b"null", b"[]", b"{}", b"1/0", b"1e999", b"0x10", b"1_0", b"9" * 5000]
WORDS += [repr(number).encode() for number in NUMBERS] + [text.encode() for text in TEXTS]


def mutate_bytes(data, chance, others):
    """One change: to a number, a word, a line, or raw bytes."""
    start = chance.randrange(len(data) + 1)
    end = min(len(data), start + chance.choice([1, 1, 2, 4, 16, 200]))
    kind = chance.randrange(14)
    if kind < 9:
        pattern = [rb"-?\d+(\.\d+)?", rb"[\w:./-]+", rb"(?m)^.*\n"][kind // 3]
        found = [match.span() for match in re.finditer(pattern, data[:100_000])] or [(start, end)]
        start, end = chance.choice(found)
        elsewhere = data[slice(*chance.choice(found))]
        new = [
            chance.choice([repr(chance.choice(NUMBERS)).encode(), b"%d" % chance.randrange(40)]),
            chance.choice([chance.choice(WORDS), elsewhere, data[start:end].swapcase()]),
            chance.choice([b"", elsewhere, data[start:end] * chance.choice([2, 2, 300])]),
        ][kind // 3]
    elif kind == 9:
        new = chance.randbytes(end - start)
    elif kind == 10:
        new, end = chance.choice(SYNTAX), start
    elif kind == 11:
        other = chance.choice(others)
        new = other[chance.randrange(len(other) + 1) :][:200] if isinstance(other, bytes) else b""
    else:
        new, end = b"", chance.choice([end, end, len(data)])
    return data[:start] + new + data[end:]


def size_of(value):
    """Roughly its leaves, so that changes spread over a tree and do not crowd at its root."""
    if isinstance(value, bytes):
        return 10
    if not isinstance(value, dict | list):
        return 1
    return 1 + sum(map(size_of, value.values() if isinstance(value, dict) else value[:10]))


def mutate_tree(value, chance, others):
    """A copy with one node changed, dropped or repeated."""
    if isinstance(value, dict | list) and value and chance.random() < 0.98:
        value = value.copy()
        keys = list(value) if isinstance(value, dict) else range(len(value))
        (key,) = chance.choices(keys, [size_of(value[key]) ** 0.7 for key in keys])
        roll = chance.random()
        if roll < 0.015:
            del value[key]
        elif roll < 0.03:
            value[key] = value[chance.choice(keys)]
        elif roll < 0.045 and isinstance(value, dict):
            value[chance.choice(TEXTS)] = value[key]
        elif roll < 0.045:
            value[key:key] = [value[key]] * chance.choice([1, 1, 50])
        else:
            value[key] = mutate_tree(value[key], chance, others)
        return value
    if chance.random() < 0.85:
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return chance.choice([chance.choice(NUMBERS), value // 2, chance.randrange(40)])
        if isinstance(value, str):
            return chance.choice([chance.choice(TEXTS), value[:-1], value.upper()])
        if isinstance(value, bytes):  # often an array, so its length is mostly kept
            at = chance.randrange(len(value) + 1)
            patch = chance.choice([b"\xff" * 8, b"\x7f" * 8, b"\0" * 8, chance.randbytes(1)])
            patched = (value[:at] + patch + value[at + len(patch) :])[: len(value)]
            return patched if chance.random() < 0.8 else mutate_bytes(value, chance, others)
    return chance.choice([None, True, [], {}, chance.choice(NUMBERS), chance.choice(TEXTS)])


def processor_time():
    """With that of finished children, since a workbook is read in a process of its own."""
    return sum(os.times()[:4])


class TookTooLong(BaseException):
    """Not an Exception, so that the code under test cannot swallow it."""


@contextlib.contextmanager
def caps():
    """Gives a function that restarts the clock. Only Linux enforces the caps."""
    if sys.platform != "linux":
        yield lambda: None
        return
    import resource

    def stop(*_):
        raise TookTooLong(f"over {TIME_CAP} s")

    def restart_clock():
        signal.setitimer(signal.ITIMER_PROF, TIME_CAP)
        # Native code that hangs never runs the handler.
        faulthandler.dump_traceback_later(TIME_CAP * 30, exit=True, file=sys.__stderr__)

    limits = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGPROF, stop)
    cap = psutil.Process().memory_info().vms + MEMORY_CAP
    resource.setrlimit(resource.RLIMIT_AS, (cap, limits[1]))
    try:
        yield restart_clock
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        faulthandler.cancel_dump_traceback_later()
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


@pytest.fixture(params=["quick", pytest.param("long", marks=pytest.mark.slow)])
def fuzz(request, tmp_path):
    """`fuzz(load, samples, rounds=200, refusals=InputError)`. The samples themselves must load."""
    seconds = float(os.environ.get("ECS_GAME_FUZZ_SECONDS", 180))
    seed = int(os.environ.get("ECS_GAME_FUZZ_SEED", 1)) if request.param == "long" else 0

    def run(load, samples, *, rounds=200, refusals=InputError):
        for sample in samples:
            load(sample)
        chance, counts, faults = random.Random(seed), Counter(), {}
        deadline = processor_time() + seconds

        def unfinished():
            return processor_time() < deadline if seed else counts.total() < rounds

        with caps() as restart_clock:
            while unfinished():
                case = chance.choice(samples)
                mutate = mutate_bytes if isinstance(case, bytes) else mutate_tree
                for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
                    case = mutate(case, chance, samples)
                restart_clock()
                try:
                    load(case)
                    counts["loaded"] += 1
                except refusals as error:
                    assert str(error).strip(), f"refused with no cause: {case!r:.500}"
                    counts["refused"] += 1
                except (Exception, TookTooLong) as error:
                    counts["failed"] += 1
                    place = traceback.extract_tb(error.__traceback__)[-1]
                    if (kind := (type(error), place.filename, place.lineno)) not in faults:
                        kept = tmp_path / f"fault-{len(faults) + 1}"
                        kept.write_bytes(case if isinstance(case, bytes) else ascii(case).encode())
                        trace = "".join(
                            line[:400] for line in traceback.format_exception(error, limit=-4)
                        )
                        faults[kind] = f"input {counts.total()}, kept in {kept}:\n{trace}"
        print(f"{request.node.name}: {dict(counts)}")
        if faults:
            pytest.fail("\n".join(faults.values()), pytrace=False)
        assert counts["loaded"], "every input was refused, so the mutations reach nothing deep"
        return counts

    return run
