# ruff: noqa: RUF001
import codecs
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from ecs_game.content.files import read_bytes, read_text
from ecs_game.core.errors import InputError


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_text_reads_alike_however_it_was_saved(tmp_path, mark, encoding, newline):
    path = tmp_path / "note.txt"
    path.write_bytes(mark + f"café{newline}5 €{newline}".encode(encoding))
    assert read_text(path, 100) == "café\n5 €\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\0\0", "not a text file"),
        (codecs.BOM_UTF16_LE + b"a", "not valid utf-16"),
    ],
)
def test_bytes_that_are_not_text_are_refused(tmp_path, data, cause):
    path = tmp_path / "note.txt"
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"note.txt: .*{cause}"):
        read_text(path, 100)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "żółw\nłódź\nksiążka\ngęś\n"),
        ("cp1251", "школа\nкнига\nучитель\n"),
        ("cp1252", "élève\nfenêtre\nforêt\ngarçon\n"),
        ("cp1253", "σχολείο\nβιβλίο\nδάσκαλος\n"),
        ("cp1254", "öğretmen\nöğrenci\nkitaplık\nşehir\n"),
        ("cp1255", "ספר\nמורה\nתלמידים\nשולחן\n"),
        ("cp1256", "مدرسة\nكتاب\nالمعلم\n"),
        ("cp874", "โรงเรียน\nหนังสือ\nแมว\n"),
        ("cp932", "がっこう\nせんせい\n日本語\n"),
        ("cp936", "学校\n老师\n我们\n中国\n"),
        ("cp949", "학교\n선생님\n고양이\n"),
        ("cp950", "學校\n老師\n我們\n中國\n"),
        ("ascii", "cat\n\x1a"),
    ],
)
def test_a_few_words_in_each_code_page_are_read_rightly(tmp_path, encoding, text):
    (tmp_path / "words.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "words.txt", 100) == text


def test_an_accent_at_the_very_end_of_a_long_file_counts(tmp_path):
    (tmp_path / "long.txt").write_bytes(b"cat\n" * 100_000 + "café".encode())
    assert read_text(tmp_path / "long.txt", 10**6).endswith("café")


def test_a_headless_run_imports_no_library_for_users_files():
    script = (
        "import sys; from ecs_game.api import *; import ecs_game.cli\n"
        "Simulation(create_app(), Setup('theseus:story'))\n"
        "print(*{'chardet', 'python_calamine', 'uharfbuzz', 'bidi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_the_limit_is_the_largest_size_read(tmp_path):
    path = tmp_path / "four.bin"
    path.write_bytes(b"1234")
    assert read_bytes(path, 4) == b"1234"
    with pytest.raises(InputError, match=r"four\.bin: .*limit of 3 bytes"):
        read_bytes(path, 3)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "absent: no such file"), (".", "is a folder"), ("a\0b", "not a valid file name")],
)
def test_a_path_to_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(tmp_path / name, 10)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no FIFOs")
def test_a_fifo_is_refused_without_waiting_for_a_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe: is not a regular file"):
        read_bytes(tmp_path / "pipe", 10)


def test_an_unreadable_file_is_refused(tmp_path, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "locked").touch()
    # File modes would not stop an administrator.
    monkeypatch.setattr(Path, "open", deny)
    with pytest.raises(InputError, match="locked: cannot be read: Permission denied"):
        read_bytes(tmp_path / "locked", 10)


def test_a_small_file_takes_little_memory_whatever_the_limit(tmp_path):
    (path := tmp_path / "small.txt").write_text("one line")
    tracemalloc.start()
    try:
        assert read_bytes(path, 64 * 2**20) == b"one line"
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_file_that_gives_no_size_is_read_whole_and_still_limited():
    path = Path("/proc/self/cmdline")
    assert read_bytes(path, 2**20) == path.read_bytes()
    with pytest.raises(InputError, match="larger than the limit of 2 bytes"):
        read_bytes(path, 2)
