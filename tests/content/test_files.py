import codecs
import os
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
        ("no mark".encode("utf-16-le"), "save it as UTF-8"),
        (codecs.BOM_UTF16_LE + b"a", "damaged utf-16"),
        (codecs.BOM_UTF8 + b"\xff", "damaged utf-8"),
    ],
)
def test_bytes_that_are_not_text_are_refused(tmp_path, data, cause):
    path = tmp_path / "note.txt"
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"note.txt: .*{cause}"):
        read_text(path, 100)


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
