"""The poses and timing that the beasts share. Each beast reads a `Pose` in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from art.sprites.canvas import Canvas, noise, wave
from art.sprites.forms import ball
from art.sprites.sheet import Clip, once


@dataclass(frozen=True)
class Pose:
    lean: float = 0  # -1 is drawn back, 1 is lunging
    sink: float = 0  # 1 is flat on the floor; below 0 is rearing
    arm: float = 0  # -1 is raised to strike, 1 is the end of the blow
    jaw: float = 0  # 1 is wide open
    phase: float = 0  # 0 to 1 through a breath or a stride
    walking: bool = False
    shut: bool = False  # the eyes

    def step(self, offset: float, reach: float, lift: float) -> tuple[int, int]:
        """How far a foot is from its place of rest, `offset` of a stride behind the first."""
        if not self.walking:
            return 0, 0
        phase = self.phase + offset
        return round(wave(phase) * reach), -round(max(wave(phase + 0.25), 0) * lift)

    @property
    def bob(self) -> int:
        """One px of breathing, or of the dip in each step."""
        return int(wave(self.phase * (2 if self.walking else 1) - 0.1) > 0)


Draw = Callable[[Pose], Canvas]

WIND_UP = [
    Pose(0.1, 0.15, -0.1),
    Pose(-0.5, -0.1, -0.55, 0.3),
    Pose(-0.9, -0.3, -0.9, 0.5),
    Pose(-1, -0.35, -1, 0.6),
]
ATTACK = [
    Pose(0.5, -0.1, 0.2, 1),
    Pose(1, 0.25, 1, 1),
    Pose(0.9, 0.2, 1, 0.5),
    Pose(0.35, 0.1, 0.45, 0),
]


def _dust(canvas: Canvas, width: float, age: float) -> Canvas:
    """Clouds that roll out from under a fallen body."""
    count = int(width // 6) + 2
    for index in range(count):
        x = (index / (count - 1) - 0.5) * width * (1 + age * 0.4)
        radius = (1.2 + width / 20 + noise(index) * (1 + width / 16)) * (1.15 - age)
        ball(canvas, x, 3 - (age + 0.2) * noise(index, 4) * (4 + width / 2.5), radius).fill(
            "2345", False
        )
    return canvas


def beast_clips(
    draw: Draw, width: int, pace: int = 12, strikes: bool = True, boss: bool = False
) -> dict[str, Clip]:
    """The usual clips of an enemy about `width` px wide. A boss takes longer to die."""
    clips = {
        "idle": Clip([draw(Pose(phase=beat / 6)) for beat in range(6)], 6),
        "move": Clip([draw(Pose(phase=beat / 8, walking=True)) for beat in range(8)], pace),
    }
    if strikes:
        clips["wind_up"] = once([draw(pose) for pose in WIND_UP], 10)
        clips["attack"] = once([draw(pose) for pose in ATTACK], 14)
    hit = draw(Pose(-0.6, -0.1, -0.1, 0.8, shut=True))
    clips["hurt"] = once([hit.flashed(), hit, draw(Pose(-0.25, 0.15, shut=True))], 14)
    throes = [hit.flashed(), draw(Pose(-0.8, -0.4, -0.3, 1, shut=True))]
    if boss:
        throes += [throes[1].flashed(), throes[1], hit]
    fall = [draw(Pose(0.3 * sink, sink, 0.8 * sink, 0.5, shut=True)) for sink in (0.5, 1)]
    fading = [_dust(fall[1].crumbled(age), width, age) for age in (0.2, 0.45, 0.7, 0.9)]
    clips["death"] = once([*throes, *fall, *fall[1:] * (2 * boss), *fading], 9 if boss else 14)
    return clips
