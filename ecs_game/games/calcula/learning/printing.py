"""Pages for a browser to print: the class's report, and worksheets with their answers."""

import csv
import io
from datetime import date
from html import escape
from pathlib import Path

import numpy as np

from ecs_game.api import Catalog, new_seed
from ecs_game.api.teaching import Question
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import records, tables
from ecs_game.games.calcula.learning.assigning import title_for
from ecs_game.games.calcula.learning.tables import Table
from ecs_game.games.calcula.reports import inert, write_report
from ecs_game.games.calcula.skills.curriculum import LEVELS, Curriculum
from ecs_game.games.calcula.skills.pictures import HEIGHT, PEN, WIDTH, Picture, picture_of
from ecs_game.games.calcula.topics.writing import signed

WORKSHEET_QUESTIONS = 18

_SKILLS_ACROSS = 10  # of the class's table, on one page
_LATEST_ROWS = 15  # of a learner's history and misses
_STYLE = """
body { font: 11pt sans-serif; max-width: 48em; margin: 1em auto; print-color-adjust: exact }
section + section { break-before: page }
table { border-collapse: collapse; margin-bottom: 1em; font-size: 9pt }
td, th { border: 1px solid #999; padding: 2px 6px; text-align: left }
th small { display: block; font-weight: normal }
.good { background: #cfeab0 } .fair { background: #fff2b8 } .poor { background: #f8c9c2 }
ol { columns: 2; column-gap: 3em }
li { break-inside: avoid; white-space: pre-line; padding-bottom: 1.2em }
svg { display: block; width: 15em; overflow: visible; font-size: 8px; text-anchor: middle }
"""


def print_report(catalog: Catalog) -> Path:
    """The class's table, and a page for each learner. The table is written as CSV beside it."""
    with records.opened(Curriculum(catalog)) as kept:
        whole = tables.class_table(kept)
        parts = range(2, max(3, len(whole.headings)), _SKILLS_ACROSS)
        overview = "".join(_table(_columns_from(whole, first)) for first in parts)
        pages = [
            f"<h1>Calcula, {date.today()}</h1>{overview}{_table(tables.assignments_table(kept))}"
        ]
        for name in profiles.names():
            skills, history, missed = tables.learner_tables(kept, catalog, name)
            del history.rows[_LATEST_ROWS:], missed.rows[_LATEST_ROWS:]
            pages += ["".join(map(_table, (skills, history, missed)))] if history.rows else []
    write_report(f"class-{date.today()}.csv", _as_csv(whole))
    return write_report(f"class-{date.today()}.html", _document("Calcula: the class", pages))


def print_worksheet(curriculum: Curriculum, skills: list[str]) -> Path:
    """New questions each time, from easy to hard, with the answers on a page of their own."""
    title, random = escape(title_for(curriculum, skills)), np.random.default_rng(seed := new_seed())
    questions: dict[tuple[str, str], Question] = {}
    for place in range(WORKSHEET_QUESTIONS):
        level = LEVELS[place * len(LEVELS) // WORKSHEET_QUESTIONS]
        tries = (curriculum.question(skills[place % len(skills)], level, random) for _ in range(30))
        if fresh := next((q for q in tries if (q.text, q.picture) not in questions), None):
            questions[fresh.text, fresh.picture] = fresh
    asked = "".join(
        f"<li>{escape(each.text)}{_svg(picture_of(each.picture))}\n__________</li>"
        for each in questions.values()
    )
    answers = "".join(
        f"<li><b>{signed(each.answer)}</b>\n{escape(each.worked)}</li>"
        for each in questions.values()
    )
    sheet = f"{seed % 10_000:04}"
    pages = [
        f"<h1>{title}</h1><p>Name: ____________________ Sheet {sheet}</p><ol>{asked}</ol>",
        f"<h1>Answers to sheet {sheet}</h1><ol>{answers}</ol>",
    ]
    return write_report(f"worksheet-{date.today()}-{sheet}.html", _document(title, pages))


def _document(title: str, pages: list[str]) -> bytes:
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    body = "\n".join(f"<section>{page}</section>" for page in pages)
    page = f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'
    return page.encode()


def _columns_from(table: Table, first: int) -> Table:
    kept = [0, 1, *range(first, min(first + _SKILLS_ACROSS, len(table.headings)))]
    headings, notes = ([each[n] for n in kept] for each in (table.headings, table.notes))
    return Table(table.title, headings, [[row[n] for n in kept] for row in table.rows], notes)


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    notes = table.notes or [""] * len(table.headings)
    head = "".join(
        f"<th>{escape(heading)}<small>{escape(note)}</small></th>"
        for heading, note in zip(table.headings, notes, strict=True)
    )
    rows = (
        "".join(f'<td class="{c.tone}">{escape(c.text)}</td>' for c in row) for row in table.rows
    )
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f"<h2>{escape(table.title)}</h2><table><thead><tr>{head}</tr></thead>\n{body}</table>"


def _as_csv(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    headings = zip(table.headings, table.notes, strict=True)
    writer.writerow(inert(f"{heading} {note}") for heading, note in headings)
    writer.writerows([inert(cell.text) for cell in row] for row in table.rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark


def _svg(picture: Picture | None) -> str:
    if picture is None:
        return ""
    edge = f'stroke="rgb{PEN}" stroke-width="0.6"'
    parts = [
        *(
            f'<rect x="{x}" y="{y}" width="{wide - 1}" height="{tall - 1}"'
            f' fill="rgb{fill}" {edge}/>'
            for x, y, wide, tall, fill in picture.boxes
        ),
        *(
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="rgb{fill}" {edge}/>'
            for x, y, radius, fill in picture.circles
        ),
        *(
            f'<path d="M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" stroke="rgb{colour}"'
            f' stroke-width="{0.7 * width:.1f}"/>'
            for (x, y), (to_x, to_y), colour, width in picture.lines
        ),
        *(f'<text x="{x}" y="{y + 10}">{escape(text)}</text>' for x, y, text in picture.labels),
    ]
    label = f'role="img" aria-label="{escape(picture.words)}"'
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" {label}>{"".join(parts)}</svg>'
