"""The view of a drill, and the grid of the facts that a learner knows."""

from ecs_game.api.view import Box, Canvas, Play, Summary, Theme
from ecs_game.games.calcula import drill
from ecs_game.games.calcula.desk import Desk, Settled
from ecs_game.games.calcula.learning.estimate import Estimate
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.view import panels
from ecs_game.games.calcula.view.battle import Blow, Bout
from ecs_game.games.calcula.view.learner import reporting_errors
from ecs_game.games.calcula.view.lesson import LessonView
from ecs_game.games.calcula.view.scenery import draw_scenery

_COLOURS = (Theme.RAISED, Theme.BAD, Theme.BRIGHT, (98, 173, 72))  # for each of `drill.STATES`
_NO_FIGHT = Bout("", ("", 1), ("", 1), "", 0, 0)


def draw_grid(
    canvas: Canvas, estimate: Estimate, kind: str, x: float, y: float, pitch: int
) -> None:
    """It is 13 pitches square. The states differ in shape as well as in colour."""
    canvas.rect(x, y, 13 * pitch + 2, 13 * pitch + 2, Theme.INK)
    pitch = 13 * pitch // (len(drill.numbers_of(kind)) + 1)
    lift = (pitch - 13) // 2
    canvas.text(drill.SIGNS[kind], x + pitch // 2, y + lift, Theme.ACCENT, align="centre")
    for row, states in enumerate(drill.grid(estimate, kind), 1):
        for across, down in ((row, 0), (0, row)):
            if pitch >= 14 or row % 2 == 0:
                at = x + across * pitch + pitch // 2 + 1, y + down * pitch + lift
                canvas.text(str(row), *at, Theme.MUTED, align="centre", outline=False)
        for column, state in enumerate(states, 1):
            draw_fact(canvas, state, x + column * pitch + 1, y + row * pitch + 1, pitch - 1)


def draw_fact(canvas: Canvas, state: int, x: float, y: float, side: int) -> None:
    canvas.rect(x, y, side, side, _COLOURS[state if state == 3 else 0])
    if state == 1:
        canvas.line(x + 2, y + 2, x + side - 2, y + side - 2, _COLOURS[1], 2)
        canvas.line(x + 2, y + side - 2, x + side - 2, y + 2, _COLOURS[1], 2)
    elif state == 2:
        canvas.circle(x + side / 2, y + side / 2, side / 3, _COLOURS[2])


class DrillView(LessonView):
    pause_after_right = 0.55

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._estimate, self._asked = self.world.resource(Pupil).estimate, -1

    def blow_for(self, settled: Settled) -> Blow:
        return Blow(_NO_FIGHT, settled.question, settled.given)

    def notes(self) -> list[str]:
        return ["A dot is a right answer. Be right again, and quick, to fill its square."]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.shell.audio.play_music("calcula:shop")
        if self._asked != (asked := self.world.resource(Desk).asked) and not self.play.watching:
            self._asked = asked
            with reporting_errors(self.shell):  # only the records know how long each answer took
                self._estimate = Learner(self.play.profile).pupil().estimate

    def draw_picture(self, canvas: Canvas, area: Box) -> None:
        draw_scenery(canvas, "calcula:meadow_backdrop", area)
        pitch = min(18, int(area.height - 6) // 13)
        side, width = 13 * pitch + 2, 210 if canvas.width < 560 else 250
        left = (canvas.width - width - side - 14) // 2
        self.draw_cards(canvas, Box(left, area.y + 4, width, area.height - 8))
        kind, top = self.world.option("kind"), area.y + (area.height - side) // 2
        draw_grid(canvas, self._estimate, kind, left + width + 14, top, pitch)
        panels.draw_status_bar(canvas)
        canvas.text(drill.round_title(self.world), 8, 3, Theme.BRIGHT)
        done = self.world.resource(Desk).asked / drill.ROUND
        canvas.bar(canvas.width - 164, 5, 140, 9, done, Theme.GOOD)

    def summary(self) -> Summary:
        desk, kind = self.world.resource(Desk), self.world.option("kind")
        states = [state for row in drill.grid(self._estimate, kind) for state in row]
        self.shell.audio.play("daedalus:victory")
        known = f"{states.count(drill.STATES.index('known'))} of {len(states)}"
        rows = [("Right answers", f"{desk.right} of {desk.asked}"), ("Facts known", known)]
        return Summary("Round done!", rows)
