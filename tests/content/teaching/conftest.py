import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'


@pytest.fixture
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8", name="file.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return tmp_path / name

    return write


def sheet_data(rows):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    return "".join(
        f"<row>{''.join(cell(f'{chr(65 + x)}{y}', value) for x, value in enumerate(row))}</row>"
        for y, row in enumerate(rows, 1)
    )


@pytest.fixture
def workbook(tmp_path):
    """Writes an xlsx file. Each sheet is a list of rows, or the XML of them."""

    def write(sheets, hidden=()):
        listed = links = ""
        with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            for n, (name, rows) in enumerate(sheets.items(), 1):
                state = "hidden" if name in hidden else "visible"
                listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
                links += f'<Relationship Id="r{n}" Type="{LINKS}/worksheet" '
                links += f'Target="worksheets/sheet{n}.xml"/>'
                data = rows if isinstance(rows, str) else sheet_data(rows)
                sheet = f"<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>"
                book.writestr(f"xl/worksheets/sheet{n}.xml", sheet)
            main = f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>'
            start = f'<Relationship Id="r" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
            book.writestr("xl/workbook.xml", main)
            for name, text in (("_rels/.rels", start), ("xl/_rels/workbook.xml.rels", links)):
                book.writestr(name, f"<Relationships {PACKAGE}>{text}</Relationships>")
        return tmp_path / "book.xlsx"

    return write
