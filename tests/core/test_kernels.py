import importlib.util
import subprocess
import sys

import numba
import pytest

OUTER = """
from ecs_game.api import kernel
from inner import STEP, base

@kernel
def total():
    return base() + STEP

print(total(), sum(total.stats.cache_hits.values()))
"""
INNER = """
from ecs_game.api import kernel
STEP = {}

@kernel
def base():
    return {}
"""


@pytest.mark.slow
def test_a_cached_kernel_is_renewed_when_a_kernel_that_it_imports_changes(tmp_path):
    (tmp_path / "outer.py").write_text(OUTER)
    printed = []
    for base in (10, 10, 200):
        (tmp_path / "inner.py").write_text(INNER.format(1, base))
        command = [sys.executable, "-B", tmp_path / "outer.py"]
        printed.append(subprocess.run(command, capture_output=True, text=True).stdout.split())
    assert printed == [["11", "0"], ["11", "1"], ["201", "0"]]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut off": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "machine code lost": lambda data: data[:400] + bytes(1200) + data[1600:],
    "one bit": lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Imports a kernel afresh, as a new process would. Gives results, and how many were cached."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "doubling.py"
    source.write_text("from ecs_game.api import kernel\n@kernel\ndef twice(x): return x + x")

    def run():
        spec = importlib.util.spec_from_file_location("doubling", source)
        monkeypatch.setitem(
            sys.modules, "doubling", module := importlib.util.module_from_spec(spec)
        )
        spec.loader.exec_module(module)
        return module.twice(2), module.twice(0.25), sum(module.twice.stats.cache_hits.values())

    return run


def test_a_damaged_cache_is_compiled_again_and_mended(start, tmp_path):
    assert start() == (4, 0.5, 0)
    files = list(tmp_path.glob("cache/*/*"))
    for name, damage in DAMAGE.items():
        files[0].write_bytes(damage(files[0].read_bytes()))
        assert (start(), start()) == ((4, 0.5, 1), (4, 0.5, 2)), name
    files[0].write_bytes(files[1].read_bytes())  # sound, but for other types
    assert start() == (4, 0.5, 1)


def test_numbas_cache_log_says_what_was_saved_and_loaded(start, monkeypatch, capsys):
    monkeypatch.setattr(numba.config, "DEBUG_CACHE", 1)
    for expected in ("saved", "loaded"):
        start()
        assert [line.split()[2] for line in capsys.readouterr().out.splitlines()] == [expected] * 2


def test_a_cache_that_cannot_be_read_or_written_is_done_without(start, tmp_path):
    start()
    files = sorted(tmp_path.glob("cache/*/*"))
    for file in files:
        file.unlink()
        file.mkdir()
    assert start() == (4, 0.5, 0)
    assert sorted(tmp_path.glob("cache/*/*")) == files
