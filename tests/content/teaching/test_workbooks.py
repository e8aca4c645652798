import struct
import zipfile

import pytest

from ecs_game.api import InputError
from ecs_game.api.teaching import QUESTION_PACK, WORD_LIST, read_spreadsheet


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_libreoffices_workbooks_are_read_whatever_they_are_called(cases, written, suffix):
    path = written((cases / f"both.{suffix}").read_bytes(), name="renamed.csv")
    (sheet,) = read_spreadsheet(path).sheets
    assert [(row.number, row.cells[1:]) for row in sheet.rows] == [
        (1, []),
        (3, ["Answer", "Word"]),
        (4, ["42", "кот"]),
        (5, ["3", "café"]),  # =0.1*3*10
        (6, ["-1500", "ice cream"]),
    ]


def test_every_sheet_with_headings_is_read_and_the_others_are_named(workbook):
    sheets = {"Notes": [["Hello"]], "One": [["Word"], ["cat"]], "Two": [["Word"], ["dog"]]}
    listed = WORD_LIST.read(workbook(sheets | {"Key": [["Word"], ["hen"]]}, hidden=["Key"]), None)
    assert listed.text == "cat\ndog"
    assert "hidden sheet 'Key'" in listed.warnings[0]
    assert "Not read: 'Notes'" in listed.warnings[1]


def test_a_bad_row_is_named_with_its_sheet(workbook):
    heading = ["question", "answer"]
    with pytest.raises(InputError, match=r"sheet 'B', row 2: the answer '3\.5'"):
        QUESTION_PACK(workbook({"A": [heading, ["Q", 1]], "B": [heading, ["R", 3.5]]}))


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("list.docx", b"PK\3\4", "a Word document"),
        ("deck.APKG", b"PK\3\4", "an Anki package"),
        ("list.numbers", b"PK\3\4", "a Numbers document"),
        ("list.txt", b"{\\rtf1 cat}", "RTF"),
        ("list.txt", b"%PDF-1.7\n", "a PDF"),
        ("list.xls", b"<html><table>", "a web page"),
        ("list.txt", '["cat", "dog"]'.encode("utf-16"), "JSON"),
    ],
)
def test_other_formats_are_refused_by_name(written, name, data, kind):
    with pytest.raises(InputError, match=f"{name}: is .*{kind}"):
        read_spreadsheet(written(data, name=name))


@pytest.mark.parametrize(
    ("stated_size", "cause"), [(4 * 10**9, "unpacks to more than"), (100, "damaged workbook")]
)
def test_a_workbook_is_never_unpacked_past_the_limit(tmp_path, stated_size, cause):
    path = tmp_path / "bomb.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 10**6)
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, stated_size)
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_spreadsheet(path)


@pytest.mark.parametrize(
    ("far", "cause"), [("XFD1048576", "limit exceeded"), ("CA1048576", "needs more than 384 MiB")]
)
def test_cells_in_far_corners_do_not_end_the_process(workbook, far, cause):
    corners = f'<row><c r="A1"><v>1</v></c></row><row><c r="{far}"><v>1</v></c></row>'
    with pytest.raises(InputError, match=cause):
        read_spreadsheet(workbook({"Sheet1": corners}))


def test_a_library_that_cannot_load_is_not_blamed_on_the_file(workbook, tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('no such DLL')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"python-calamine, which did not load \(no such DLL\)"):
        read_spreadsheet(workbook({"Sheet1": [["Word"], ["hen"]]}))
