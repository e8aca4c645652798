"""The commands that show how a teacher's file is read. They load no game."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from ecs_game.cli import options
from ecs_game.cli.output import print_json, print_table

if TYPE_CHECKING:
    from ecs_game.content.file_types import FileContents

questions = Typer(help="Work with question packs.", rich_markup_mode=None, no_args_is_help=True)
words = Typer(help="Work with word lists.", rich_markup_mode=None, no_args_is_help=True)

_File = Annotated[Path, Argument(help="A workbook, a CSV or text file, or a flash card export.")]


@questions.command("check")
def check_questions(
    file: _File, encoding: options.Encoding = None, json: options.Json = False
) -> None:
    """Show how a question pack is read."""
    from ecs_game.content.teaching.packs import read_question_pack

    pack = read_question_pack(file, encoding)
    if json:
        found = [dict(zip(pack.columns, entry, strict=True)) for entry in pack.entries]
        print_json({"questions": found, "encoding": pack.encoding, "warnings": _warnings(pack)})
        return
    rows = [(text, answer, topic, level or "any") for text, answer, topic, level, _ in pack.entries]
    print_table(("Question", "Answer", "Topic", "Level"), rows)
    _print_summary(file, pack, "question")


@words.command("check")
def check_words(file: _File, encoding: options.Encoding = None, json: options.Json = False) -> None:
    """Show how a word list is read."""
    from ecs_game.content.teaching.word_lists import read_word_list

    listed = read_word_list(file, encoding)
    if json:
        found = listed.text.split("\n")
        print_json({"words": found, "encoding": listed.encoding, "warnings": _warnings(listed)})
        return
    print(listed.text, end="\n\n")
    _print_summary(file, listed, "word")


def read_workbook() -> None:
    """The process in which a workbook is read."""
    from ecs_game.content.spreadsheets.workbooks import run_worker

    run_worker()


def _warnings(contents: FileContents) -> list[str]:
    return list(contents.warnings)


def _print_summary(file: Path, contents: FileContents, noun: str) -> None:
    count = len(contents.entries)
    form = f"{contents.encoding} text" if contents.encoding else "a workbook"
    print(f"{file}: {count:,} {noun}{'s' * (count != 1)}, read from {form}")
    print("\n".join(f"Warning: {warning}" for warning in _warnings(contents)) or "No warnings.")
