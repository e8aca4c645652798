"""Names the controls at the start of a run, each until it has been used."""

from collections.abc import Mapping

from ecs_game.api.view import Box, Canvas, Controls, draw_key_hints, key_names
from ecs_game.games.theseus.view.input import WALK, walk_keys

BASICS = {
    "walk": WALK,
    "cast": ("theseus:shoot", "theseus:auto_shoot"),
    "sword": ("theseus:melee",),
    "sprint": ("theseus:sprint",),
}
WITH_A_DODGE = {
    "walk": WALK,
    "cast": BASICS["cast"],
    "strike": BASICS["sword"],
    "dodge": ("theseus:sprint",),
}

_HINT_SECONDS = 30.0
_MAX_HINTS = 3
_MAX_WIDTH = 320  # px, of so many hints


class Coach:
    def __init__(self, controls: Controls, lessons: Mapping[str, tuple[str, ...]]) -> None:
        """Each lesson is done when any of its actions is used. The first action is named."""
        self._controls = controls
        self._lessons = dict(lessons)
        self._age = 0.0

    def observe(self) -> None:
        """Call it before each tick, since a tick forgets the taps."""
        controls = self._controls
        for lesson, actions in list(self._lessons.items()):
            if any(map(controls.held, actions)) or (
                actions == WALK and any(controls.stick("left"))
            ):
                del self._lessons[lesson]

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _HINT_SECONDS:
            self._lessons.clear()

    def draw(self, canvas: Canvas, spell_bar: Box) -> Box:
        """Returns the most that it covers."""
        hints = {
            walk_keys(self._controls)
            if actions == WALK
            else key_names(self._controls, actions[0]): lesson
            for lesson, actions in list(self._lessons.items())[:_MAX_HINTS]
        }
        fits_beside = spell_bar.x + spell_bar.width <= (canvas.width - _MAX_WIDTH) / 2
        y = canvas.height - 24 if fits_beside else spell_bar.y - 20
        draw_key_hints(canvas, hints, canvas.width // 2, y, align="centre")
        return Box((canvas.width - _MAX_WIDTH) // 2, y - 2, _MAX_WIDTH, 18 if hints else 0)
