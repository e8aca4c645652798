"""The teacher's screens: the class, assignments, printing, and records from other computers."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ecs_game.api.teaching import QUESTION_PACK, FileContents
from ecs_game.api.view import Button, Choice, Dialog, Item, Shell, file_button
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import assigning, exchange, printing, records, tables
from ecs_game.games.calcula.learning.class_list import CLASS_LIST, enrol
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum, grade_title
from ecs_game.games.calcula.view.learner import attempt
from ecs_game.games.calcula.view.progress import show_learner, show_table

_WIDTH = 300  # px


def _report(shell: Shell, work: Callable[[], str]) -> None:
    attempt(shell, lambda: shell.push(Dialog(shell, "Done", text=work(), width=340)))


def _write(shell: Shell, work: Callable[[], Path]) -> None:
    def show() -> None:
        path = work()
        view = Button("Open it in the browser, to print", lambda: webbrowser.open(path.as_uri()))
        items = [view] if path.suffix == ".html" else []
        shell.push(Dialog(shell, "Written", items, text=str(path), width=340, back="OK"))

    attempt(shell, show)


def show_teachers(shell: Shell) -> None:
    catalog = shell.app.catalog
    curriculum = Curriculum(catalog)

    def hinted(button: Button, hint: str) -> Button:
        button.hint = hint
        return button

    def worksheet(skills: list[str]) -> None:
        _write(shell, lambda: printing.print_worksheet(curriculum, skills))

    def add_class(path: Path, contents: FileContents) -> None:
        _report(shell, lambda: enrol(curriculum, contents.text))

    def merge(path: Path, contents: FileContents) -> None:
        _report(shell, lambda: exchange.merge(curriculum, contents.text))

    items = [
        Button(
            "The class, by skill",
            partial(show_table, shell, tables.class_table, partial(show_learner, shell)),
            hint="Open a learner for their history, misses and settings.",
        ),
        hinted(
            file_button(shell, "Add a class list", CLASS_LIST, add_class),
            "A spreadsheet with the columns Name and Grade.",
        ),
        Button(
            "Assignments", lambda: attempt(shell, partial(_show_assignments, shell, curriculum))
        ),
        Button("Print a report", partial(_write, shell, partial(printing.print_report, catalog))),
        Button("Print a worksheet", partial(_choose_skills, shell, curriculum, "Print", worksheet)),
        Button(
            "Export records",
            partial(_write, shell, partial(exchange.export, curriculum)),
            hint="To merge on another computer.",
        ),
        hinted(
            file_button(shell, "Merge records", exchange.RECORDS, merge),
            "Adds only what is new, so merging twice does no harm.",
        ),
    ]
    shell.push(Dialog(shell, "For teachers", items, width=_WIDTH, back="Back"))


def _show_assignments(shell: Shell, curriculum: Curriculum) -> None:
    everyone: list[str | None] = [None, *profiles.names()]
    chosen = everyone[:1]

    def assign_skills(skills: list[str]) -> None:
        _report(shell, lambda: assigning.assign_skills(curriculum, skills, chosen[0]))

    def assign_pack(path: Path, contents: FileContents) -> None:
        _report(
            shell, lambda: assigning.assign_pack(curriculum, path.stem, contents.text, chosen[0])
        )

    def title(name: str | None) -> str:
        return "Everyone" if name is None else name or profiles.GUEST

    items: list[Item] = [
        Choice("For", everyone, lambda: chosen[0], partial(chosen.__setitem__, 0), title),
        Button(
            "Assign skills", partial(_choose_skills, shell, curriculum, "Assign", assign_skills)
        ),
        file_button(shell, "Assign a question pack", QUESTION_PACK, assign_pack),
        Button("How far they are", partial(show_table, shell, tables.assignments_table)),
        Button("Withdraw one", lambda: attempt(shell, partial(_withdraw, shell, curriculum))),
    ]
    text = "They come first in the Journey, after any skill that they build on."
    shell.push(Dialog(shell, "Assignments", items, text=text, width=_WIDTH, back="Back"))


def _withdraw(shell: Shell, curriculum: Curriculum) -> None:
    def withdraw(assignment: records.Assignment) -> None:
        dialog.close()
        attempt(shell, lambda: assigning.withdraw(curriculum, assignment))

    with records.opened(curriculum) as kept:
        items = [
            Button(each.title, partial(withdraw, each), each.learner or "")
            for each in kept.assignments()
        ]
    text = "The answers stay in the records." if items else "Nothing is assigned."
    dialog = Dialog(shell, "Withdraw", items, text=text, width=_WIDTH, back="Back")
    shell.push(dialog)


def _choose_skills(
    shell: Shell, curriculum: Curriculum, verb: str, use: Callable[[list[str]], object]
) -> None:
    chosen: set[str] = set()
    grade = GRADES[2]

    def switch(id: str, on: bool) -> None:
        (chosen.add if on else chosen.discard)(id)
        dialog.refresh()

    def show_grade(value: int) -> None:
        nonlocal grade
        grade = value
        dialog.refresh()

    def finish() -> None:
        dialog.close()
        use([id for id in curriculum.skills if id in chosen])

    def items() -> list[Item]:
        return [
            Choice("Show", GRADES, lambda: grade, show_grade, grade_title),
            Button(verb, finish, f"{len(chosen)} chosen", enabled=bool(chosen)),
            *(
                Choice(
                    f"{skill.code} {skill.title}",
                    (False, True),
                    partial(chosen.__contains__, id),
                    partial(switch, id),
                )
                for id, skill in curriculum.skills.items()
                if skill.grade == grade
            ),
        ]

    dialog: Dialog = Dialog(shell, "Skills", items, width=_WIDTH, back="Back")
    shell.push(dialog)
