"""Scenes of speech: the story's opening and ending, and the remarks after a Descent."""

from collections.abc import Callable

from ecs_game.api.view import Box, Canvas, Nav, Shell, draw_key_hints, key_names
from ecs_game.games.theseus.rules import CutsceneScript
from ecs_game.games.theseus.view.hud import draw_speech

_LETTERS_A_SECOND = 45
_READING_TIME = 2.4  # seconds after the last letter
_SPEECH_ROOM = 76  # px
_STRIP = (320, 180)
_ENDING = (240, 110)
# Each layer's top, and its px a second.
_LAYERS = (("sky", 0, 1.5), ("far", 68, 7), ("near", 80, 30), ("ground", 140, 100))


class Cutscene:
    def __init__(
        self, shell: Shell, script: str | CutsceneScript, picture: Callable[[Canvas, float], None]
    ) -> None:
        self._shell = shell
        if isinstance(script, str):
            script = shell.app.catalog.get(CutsceneScript, script)
        self._lines = list(script.lines)
        self._picture = picture
        self._time = self._spoken = 0.0

    @property
    def finished(self) -> bool:
        return not self._lines

    def on_nav(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._lines.clear()
        elif nav is Nav.CONFIRM and self._lines:
            length = len(self._lines[0].text)
            self._spoken = (
                length if self._spoken < length else length + _READING_TIME * _LETTERS_A_SECOND
            )
            self.update(0)

    def update(self, seconds: float) -> None:
        self._time += seconds
        if self.finished:
            return
        before, length = self._spoken, len(self._lines[0].text)
        self._spoken += seconds * _LETTERS_A_SECOND
        if before // 4 != self._spoken // 4 and self._spoken < length:
            self._shell.audio.play("theseus:text_blip", 0.5)
        if self._spoken >= length + _READING_TIME * _LETTERS_A_SECOND:
            self._spoken = 0.0
            del self._lines[0]

    def draw(self, canvas: Canvas) -> None:
        self._picture(canvas, self._time)
        if self.finished:
            return
        line = self._lines[0]
        draw_speech(canvas, line.text, line.speaker, line.portrait, int(self._spoken))
        canvas.hotspot(Box(0, 0, canvas.width, canvas.height), lambda: self.on_nav(Nav.CONFIRM))
        controls = self._shell.controls
        width = draw_key_hints(canvas, {key_names(controls, Nav.BACK): "Skip"}, 6, 4)
        draw_key_hints(canvas, {key_names(controls, Nav.CONFIRM): "Next"}, width + 15, 4)
        canvas.hotspot(Box(0, 0, width + 12, 20), lambda: self.on_nav(Nav.BACK))


def draw_night_run(canvas: Canvas, seconds: float) -> None:
    scale = 2 if canvas.height >= 290 else 1
    top = canvas.height - _SPEECH_ROOM - 158 * scale
    for name, y, speed in _LAYERS:
        shift = int(seconds * speed * scale) % (_STRIP[0] * scale)
        for x in range(-shift, canvas.width + 1, _STRIP[0] * scale):
            canvas.sprite(f"theseus:intro_{name}", x, top + y * scale, scale=scale)
        if name == "sky":
            moon_y = max(top + 26 * scale, 16 * scale)  # a low window crops the sky
            canvas.sprite("theseus:intro_moon", canvas.width * 0.72, moon_y, scale=scale)
    x = int(min(canvas.width * 0.4, seconds * 90 - 30))
    canvas.sprite("theseus:theseus", x, top + 148 * scale, "move_side", time=seconds, scale=scale)


def draw_dawn(canvas: Canvas, seconds: float) -> None:
    room = canvas.height - _SPEECH_ROOM
    scale = max(1, min((canvas.width - 16) // _ENDING[0], (room - 24) // _ENDING[1]))
    width, height = _ENDING[0] * scale, _ENDING[1] * scale
    left, top = (canvas.width - width) // 2, (room - height) // 2 + 6
    canvas.panel(left - 6, top - 6, width + 12, height + 12)
    canvas.sprite("theseus:ending", left, top, time=seconds, scale=scale)
