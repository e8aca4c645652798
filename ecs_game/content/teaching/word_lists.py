"""Word lists: a teacher's own words, from a plain list or a column of a table."""
# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median_high

from ecs_game.content.file_types import Entry, FileContents, FileType
from ecs_game.content.spreadsheets.model import Row, Spreadsheet
from ecs_game.content.spreadsheets.reader import SUFFIXES, read_spreadsheet
from ecs_game.content.teaching.findings import Findings, quoted
from ecs_game.core.errors import InputError
from ecs_game.features.questions.text import plain_line

MAX_WORDS = 100_000
MAX_WORD_LENGTH = 24
"""The most characters in an entry of a `WORD_LIST`."""

_MAX_COLUMNS = 20  # that are searched for words
_MAX_TITLES = 10  # rows above the words
_MAX_CELL_LENGTH = 200  # characters; the rest of a cell is not looked at
_SAMPLE_ROWS = 200  # that decide how a list is laid out
_MIN_WORDS_FOR_A_STYLE = 3
_MIN_TITLE_LENGTH = 3

_Cell = tuple[Row, str]

_HEADING = re.compile(
    r"(spelling |vocabulary )?(words?|word ?list)|spellings?|vocabulary|terms?|front|wort|wörter"
    r"|mots?|palabras?|palavras?|parol[ae]|woord(en)?|słow[ao]|слов[ао]|λέξη|λέξεις|kelime(ler)?"
    r"|מילה|מילים|(ال)?كلمة|(ال)?كلمات|शब्द|คำศัพท์|单词|词语|単語|단어",
    re.IGNORECASE,
)
_TITLE_WORD = re.compile(
    r"\b(spellings?|words|list|vocab(ulary)?|homework)\b"
    r"|^(week|unit|lesson|chapter|grade|year|class|set|level)\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(\d+[.)]|[a-z]\)|[-–*•·▪◦☐□✓])\s*")
# A rank before each word, or a count after it, as lists of frequent words have.
_BESIDE_A_WORD = (re.compile(r"^\d+ "), re.compile(r" [\d.]+$"))
_OTHER_COMMAS = re.compile("[，、،；]")
_BEFORE_MEANING = re.compile(r" [-–—=] |: ")
_COMMENT = re.compile(r"#( |#|$)|```|//")


def read_word_list(path: Path, encoding: str | None = None) -> FileContents:
    """Leaves out what is no word, with a warning. Raises InputError if no word is left."""
    spreadsheet = read_spreadsheet(path, encoding)
    findings = Findings(spreadsheet)
    # Not by casefold, to which "Maße" and "Masse" are one word.
    words: dict[str, str] = {}
    for row, word in _entries(spreadsheet, findings):
        if not _has_letters(word):
            findings.warn_of_row(row, "Left out, with no letters", word)
        elif len(word) > MAX_WORD_LENGTH:
            findings.warn_of_row(row, f"Left out, as longer than {MAX_WORD_LENGTH} letters", word)
        elif word.lower() in words:
            findings.warn_of_row(row, "Left out as a repeat", word)
        elif len(words) == MAX_WORDS:
            raise InputError(f"{path}: has more than the limit of {MAX_WORDS:,} words")
        else:
            words[word.lower()] = word
    if not words:
        cause = "has no words; write one a line, or in a column headed Word"
        raise InputError(f"{path}: {findings.refusal(cause)}")
    return FileContents(
        text="\n".join(words.values()),
        columns=("word",),
        entries=[(word,) for word in words.values()],
        encoding=spreadsheet.encoding,
        warnings=findings.warnings(),
    )


def _encode(entries: Sequence[Entry]) -> str:
    return "\n".join(str(word) for (word,) in entries)


WORD_LIST = FileType(title="Word list", read=read_word_list, suffixes=SUFFIXES, encode=_encode)
"""Words or short phrases in any script. Its text has one on each line."""


def _entries(spreadsheet: Spreadsheet, findings: Findings) -> Iterator[_Cell]:
    sheets = [each for each in spreadsheet.sheets if _find_heading(each.rows)]
    sheets = sheets or spreadsheet.sheets[:1]
    findings.warn_of_unread(sheets)
    for sheet in sheets:
        findings.sheet = sheet.name
        rows = _tidied(sheet.rows, findings)
        if spreadsheet.format == "anki":  # every row is a note
            yield from _column(rows, _first_text_column(rows), findings)
        elif heading := _find_heading(rows):
            place, column = heading
            for row in rows[:place]:
                findings.warn_of_row(row, "Left out as a title")
            name = rows[place].cells[column]
            findings.warn_of_row(rows[place], "Taken for the heading of the words", name)
            if len(rows) == 1:
                return
            if len(rows[place].cells) == 1 and _is_list(rows[place + 1 :]):
                yield from _without_titles(_every_cell(rows[place + 1 :], findings), findings, 0)
            else:
                yield from _column(rows[place + 1 :], column, findings)
        elif _is_list(rows):
            yield from _without_titles(_every_cell(rows, findings), findings, _MAX_TITLES)
        else:
            entries = _column(rows, _first_text_column(rows), findings)
            yield from _without_titles(entries, findings, _MAX_TITLES)


def _tidied(rows: list[Row], findings: Findings) -> list[Row]:
    """Without comments, bullets and invisible characters."""
    tidy, sample = [], [plain_line(row.cells[0][:_MAX_CELL_LENGTH]) for row in rows[:_SAMPLE_ROWS]]
    numbers = [each for each in _BESIDE_A_WORD if _most(map(each.search, sample))]
    if numbers:
        findings.warn("The number beside each word is left out.")
    for row in rows:
        cells = [plain_line(cell) for cell in row.cells]
        for pattern in numbers:
            cells[0] = pattern.sub("", cells[0])
        if _COMMENT.match(cells[0]) and not (cells[0] == "#" and len(cells) > 1):
            findings.warn_of_row(row, "Left out as a comment")
        elif any(cells):
            bare = [_BULLET.sub("", cell) if _has_letters(cell) else cell for cell in cells]
            if bare != cells:
                findings.warn("Numbers and bullets before the words are left out.")
            tidy.append(Row(row.number, bare, row.width))
    return tidy


def _find_heading(rows: list[Row]) -> tuple[int, int] | None:
    """Its row and column. Further down a list, "word" or "term" is just one of the words."""
    sample = rows[:_SAMPLE_ROWS]
    is_table = 2 * sum(len(row.cells) > 1 for row in sample) >= len(sample)
    width = max((len(row.cells) for row in sample), default=0)
    for place, row in enumerate(rows[:_MAX_TITLES]):
        cells, above = row.cells, rows[:place]
        found = [index for index, cell in enumerate(cells) if _HEADING.fullmatch(cell.rstrip(": "))]
        if len(rows) == 1:
            fits = "".join(cells).lower() != "".join(cells)
        elif is_table:  # titles may come first, and one row of headings over the headings
            fits = len(cells) > 1 and not any(map(str.isdecimal, cells))
            fits &= sum(len(each.cells) == width for each in above) <= 1
            fits &= not ("".join(cells).islower() and place and _is_grid(sample))
        else:
            fits = all(" " in each.cells[0] or _names_a_list(each.cells[0]) for each in above)
        # "Front" heads a column only beside "Back".
        found = [n for n in found if cells[n].lower() != "front" or "back" in map(str.lower, cells)]
        if found and fits:  # in a school's sheet, "Term" may well be the time of year
            return place, min(found, key=lambda index: cells[index].lower().startswith("term"))
    return None


def _is_list(rows: list[Row]) -> bool:
    """Whether every cell is a word, where in a table only one column's are."""
    sample = rows[:_SAMPLE_ROWS]
    if len(sample) <= 1 or median_high(len(row.cells) for row in sample) == 1:
        return True
    while len(sample) > 1 and len(sample[0].cells) == 1:
        sample = sample[1:]
    return (len(sample) == 1 and len(sample[0].cells) > 2) or _is_grid(sample)


def _is_grid(rows: list[Row]) -> bool:
    """Rows of three words or more, with no column of numbers, labels, meanings or translations."""
    if median_high(len(row.cells) for row in rows) < 3:
        return False
    scripts = set()
    for index in range(min(_MAX_COLUMNS, max(len(row.cells) for row in rows))):
        cells = [cell for row in rows if (cell := row.cell(index))]
        words = [cell for cell in cells if _has_letters(cell)]
        distinct = {word for word in words if word.count(" ") < 2}
        if 4 * len(distinct) < 3 * len(cells) or 2 * sum(" " in w for w in words) > len(words) + 1:
            return False
        scripts |= {_script(word) for word in words[-1:]}
    return len(scripts) == 1


def _script(word: str) -> str:
    name = unicodedata.name(next(filter(str.isalpha, word)), "").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def _every_cell(rows: list[Row], findings: Findings) -> list[_Cell]:
    sample = rows[:_SAMPLE_ROWS]
    if 2 * sum(bool(_BEFORE_MEANING.search(row.cells[0])) for row in sample) > max(2, len(sample)):
        findings.warn("Each line is read as a word and its meaning. The meanings are left out.")
        return [(row, _BEFORE_MEANING.split(row.cells[0])[0]) for row in rows]
    longest = (max(_parts(row), key=len, default="") for row in sample)
    if _most((len(cell) > MAX_WORD_LENGTH and cell.count(" ") > 2 for cell in longest), least=1):
        findings.warn("The lines are too long to be phrases, so each word in them is taken.")
        rows = [row if _names_a_list(row.cells[0]) else _split_at_spaces(row) for row in rows]
    entries: list[_Cell] = []
    for row in rows:
        if row is not rows[-1] and not entries and _names_a_list(row.cells[0]):
            entries.append((row, ", ".join(filter(None, row.cells))))  # "Year 3, autumn"
            continue
        if len(words := _parts(row)) > 1 and len(rows) > 1:
            findings.warn("Some rows hold several entries, and each is taken for a word.")
        entries += [(row, word) for word in words]
    return entries


def _parts(row: Row) -> list[str]:
    parts = (part.strip() for cell in row.cells for part in _OTHER_COMMAS.split(cell))
    return list(filter(None, parts))


def _split_at_spaces(row: Row) -> Row:
    return Row(row.number, " ".join(row.cells).split(), row.width)


def _first_text_column(rows: list[Row]) -> int:
    sample = rows[:_SAMPLE_ROWS]
    counts = [sum(_has_letters(row.cell(n)) for row in sample) for n in range(_MAX_COLUMNS)]
    return next(index for index, count in enumerate(counts) if 2 * count >= max(counts))


def _column(rows: list[Row], index: int, findings: Findings) -> list[_Cell]:
    others = (cell for row in rows for n, cell in enumerate(row.cells) if n != index)
    if example := next(filter(_has_letters, others), None):
        findings.warn(f"Only column {index + 1} is read, and not the one with {quoted(example)}.")
    for row in rows:
        if not row.cell(index):
            findings.warn_of_row(row, f"Left out, with nothing in column {index + 1}")
    return [(row, row.cell(index)) for row in rows if row.cell(index)]


def _without_titles(entries: list[_Cell], findings: Findings, most: int) -> list[_Cell]:
    """Without up to `most` titles at the top, and lines such as "Week 2:" further down."""
    start = 0
    while start < most and _is_title(entries[start : start + _SAMPLE_ROWS], is_first=not start):
        start += 1
    kept = []
    for place, (row, text) in enumerate(entries):
        if place < start or text.endswith(":") or _is_numbered_section(text):
            findings.warn_of_row(row, "Left out as a title", text)
        else:
            kept.append((row, text))
    return kept


def _is_title(entries: list[_Cell], *, is_first: bool) -> bool:
    """Whether the first entry reads like a title, or is written unlike all those below it."""
    if len(entries) < 2 or entries[0][0] is entries[1][0]:
        return False
    (row, text), below = entries[0], [word for _, word in entries[1:] if not _names_a_list(word)]
    if _names_a_list(text):
        return True
    if len(below) < _MIN_WORDS_FOR_A_STYLE or not (is_first or " " in text):
        return False
    if len(text) < _MIN_TITLE_LENGTH or _is_in_dictionary_order(text, below):
        return False
    if all(map(str.isupper, below)):
        return text != text.upper()
    if not text[:1].isupper():
        return False
    stands_apart = entries[1][0].number > row.number + 1 and (
        entries[-1][0].number - entries[1][0].number < len(entries) - 1
    )
    is_sentence = " " in text and not text.istitle() and not any(" " in word for word in below)
    is_in_capitals = text.isupper() and len(text) > 4 and not any(map(str.isupper, below))
    return stands_apart or is_sentence or is_in_capitals or all(map(str.islower, below))


def _is_in_dictionary_order(text: str, below: list[str]) -> bool:
    """As "Aachen" is above "aardvark" and "abacus", where a title would hardly be."""
    words = [word.lower() for word in (text, *below[:_MIN_WORDS_FOR_A_STYLE])]
    return words == sorted(words) and words[0][:1] == words[-1][:1]


def _most(tests: Iterable[object], least: int = _MIN_WORDS_FOR_A_STYLE) -> bool:
    """Whether three in four are true, and no fewer than `least`."""
    results = list(map(bool, tests))
    return sum(results) >= max(least, 0.75 * len(results))


def _names_a_list(text: str) -> bool:
    """As "Spelling list", "Animals:" and "Room 12" do."""
    has_number = " " in text and any(part[0].isdecimal() for part in text.split())
    is_about_a_list = " " in text and text[0].isupper() and _TITLE_WORD.search(text)
    return text.endswith(":") or has_number or bool(is_about_a_list)


def _is_numbered_section(text: str) -> bool:
    return text[-1:].isdecimal() and bool(_TITLE_WORD.match(text))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
