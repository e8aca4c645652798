"""One learner's screens: their own settings, and how they are doing."""

from collections.abc import Callable
from functools import partial

from ecs_game.api import InputError
from ecs_game.api.view import Box, Button, Canvas, Choice, Dialog, Item, MenuScene, Shell, Theme
from ecs_game.games.calcula import drill, profiles
from ecs_game.games.calcula.learning import records, tables
from ecs_game.games.calcula.learning.estimate import Estimate
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import AIMS
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum, grade_title
from ecs_game.games.calcula.speech import Voice
from ecs_game.games.calcula.view.drill import draw_fact, draw_grid
from ecs_game.games.calcula.view.learner import Report, attempt
from ecs_game.games.calcula.view.tables import TableScreen


def show_table(
    shell: Shell,
    make: Callable[[records.Records], tables.Table],
    on_learner: Callable[[str], object] | None = None,
) -> None:
    def show() -> None:
        with records.opened(Curriculum(shell.app.catalog)) as kept:
            table = make(kept)

        def open_row(row: int) -> None:
            if on_learner:
                attempt(shell, lambda: on_learner(profiles.find_or_add(table.rows[row][0].text)))

        shell.push(TableScreen(shell, table, on_learner and open_row))

    attempt(shell, show)


def settings_items(shell: Shell, name: str) -> list[Item]:
    learner = Learner(name, shell.app.catalog)
    try:
        settings = learner.settings()
    except InputError:
        settings = {}  # changing one will say why

    def choice(label: str, key: str, values: tuple[str, ...], default: str, hint: str) -> Choice:
        def change(value: str) -> None:
            settings[key] = value
            attempt(shell, lambda: learner.set(key, value))

        def now() -> str:
            return settings[key] if settings.get(key) in values else default

        return Choice(label, values, now, change, str.capitalize, hint)

    year = choice(
        "School year", "grade", ("", *map(str, GRADES)), "", "Questions start from there."
    )
    year.show = lambda grade: grade_title(int(grade or 0))
    harder = "A harder one asks more often at the edge of what is known."
    voice = choice("Read aloud", "voice", ("off", "on"), "off", "In this computer's own voice.")
    if not Voice().exists:
        voice.enabled, voice.hint = (
            False,
            "This computer has no voice. On Linux, install espeak-ng.",
        )
    return [
        year,
        choice("Difficulty", "difficulty", tuple(AIMS), shell.settings.difficulty, harder),
        voice,
    ]


def show_learner(shell: Shell, name: str) -> None:
    catalog = shell.app.catalog

    def table(label: str, make: Callable[[records.Records], tables.Table]) -> Button:
        return Button(label, partial(show_table, shell, make))

    items = [
        table("Skills", lambda kept: tables.skills_table(kept, name)),
        table("History", lambda kept: tables.history_table(kept, catalog, name)),
        table("Missed questions", lambda kept: tables.missed_table(kept, name)),
        Button("Facts known", lambda: shell.push(Facts(shell, name))),
        Button("Report on the Quest", lambda: shell.push(Report(shell, name))),
        *settings_items(shell, name),
    ]
    shell.push(Dialog(shell, name or profiles.GUEST, items, width=270, back="Back"))


class Facts(MenuScene):
    """The grid of facts. With `start`, it also chooses a drill."""

    def __init__(
        self, shell: Shell, name: str, start: Callable[[str, int], object] | None = None
    ) -> None:
        super().__init__(shell)
        self._name, self._start, self._kind, self._table = name, start, "times", 0
        self._estimate = Estimate()

    def on_show(self) -> None:
        super().on_show()
        try:
            self._estimate = Learner(self._name).pupil().estimate
        except InputError as error:
            self.shell.notify(str(error))

    def items(self) -> list[Item]:
        def choose(kind: str) -> None:
            self._kind, self._table = kind, min(self._table, drill.numbers_of(kind)[-1])

        def choose_table(table: int) -> None:
            last = drill.numbers_of(self._kind)[-1]
            self._table = table if table <= last else 0 if self._table else last

        kind = Choice("Facts", tuple(drill.SIGNS), lambda: self._kind, choose, str.capitalize)
        table = Choice(
            "Table", range(13), lambda: self._table, choose_table, lambda n: str(n or "All")
        )
        back = Button("Back", lambda: self.shell.close(self))
        if (start := self._start) is None:
            return [kind, back]
        return [Button("Start", lambda: start(self._kind, self._table)), kind, table, back]

    def draw(self, canvas: Canvas) -> None:
        pitch = min(20, (canvas.height - 30) // 13)
        side = 13 * pitch + 2
        panel = Box(
            (canvas.width - side - 176) // 2,
            (canvas.height - side - 22) // 2,
            side + 176,
            side + 22,
        )
        canvas.rect(0, 0, canvas.width + 1, canvas.height + 1, Theme.INK)
        canvas.panel(*panel)
        draw_grid(canvas, self._estimate, self._kind, panel.x + 164, panel.y + 11, pitch)
        x, y = panel.x + 12, panel.y + 11
        canvas.text("Drill" if self._start else "Facts known", x, y, Theme.ACCENT, scale=2)
        self.menu.draw(canvas, x, y + 30, 146)
        for state, words in enumerate(drill.STATES):
            top = y + side - 54 + 14 * state
            draw_fact(canvas, state, x, top, 11)
            canvas.text(words, x + 16, top - 1, Theme.MUTED)
