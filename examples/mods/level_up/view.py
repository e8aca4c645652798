"""The window's half: it reads the world, and changes it only by answering."""

from functools import partial

from ecs_game.api.view import (
    Box,
    Button,
    Canvas,
    Nav,
    Overlay,
    Play,
    Theme,
    Widget,
    draw_gauge,
    draw_key_hints,
    key_names,
)

from .rules import Upgrade, experience_of, offered

CARD_WIDTH, CARD_HEIGHT, GAP = 112, 104, 8
GREEN = (53, 122, 66)


class LevelUpPanel(Overlay):
    """`items` alone would give a plain menu. This draws the same menu as a row of cards."""

    def __init__(self, play: Play, seat: int) -> None:
        super().__init__(play, seat)
        self.shell.audio.play("theseus:pickup_rare")

    def items(self) -> list[Button]:
        upgrades = self.world.catalog.all(Upgrade)
        return [
            Button(upgrades[id].title, partial(self.answer, id))
            for id in offered(self.world, self.seat)
        ]

    def on_nav(self, nav: Nav) -> None:
        super().on_nav({Nav.LEFT: Nav.UP, Nav.RIGHT: Nav.DOWN}.get(nav, nav))

    def draw(self, canvas: Canvas, area: Box) -> None:
        offer, level = offered(self.world, self.seat), experience_of(self.world, self.seat).level
        middle, top = area.x + area.width // 2, area.y + (area.height - CARD_HEIGHT) // 2
        canvas.text(f"Level {level}", middle, top - 34, Theme.ACCENT, align="centre", scale=2)
        left = middle - (len(offer) * (CARD_WIDTH + GAP) - GAP) // 2
        for place, id in enumerate(offer):
            box = Box(left + place * (CARD_WIDTH + GAP), top, CARD_WIDTH, CARD_HEIGHT)
            draw_card(canvas, box, self.world.catalog.get(Upgrade, id), place == self.menu.focus)
            canvas.hotspot(box, partial(self._click, place), partial(self._point_at, place))
        keys = partial(key_names, self.controls, device=self.device)
        hints = {keys(Nav.LEFT, Nav.RIGHT): "choose", keys(Nav.CONFIRM): "take"}
        draw_key_hints(canvas, hints, middle, top + CARD_HEIGHT + 10, align="centre")

    def _point_at(self, place: int) -> None:
        self.menu.focus = place

    def _click(self, place: int) -> None:
        self.menu.focus = place
        self.menu.on_nav(Nav.CONFIRM)


def draw_card(canvas: Canvas, box: Box, upgrade: Upgrade, focused: bool) -> None:
    x, y = box.x + box.width // 2, box.y - 4 * focused
    canvas.panel(box.x, y, box.width, box.height)
    if focused:
        canvas.outline(box.x, y, box.width, box.height, Theme.ACCENT)
    canvas.sprite(upgrade.icon, x, y + 30, scale=2, time=None if focused else 0)
    canvas.text(upgrade.title, x, y + 52, Theme.BRIGHT if focused else Theme.TEXT, align="centre")
    canvas.paragraph(upgrade.text, box.x + 10, y + 68, box.width - 20, Theme.MUTED, align="centre")


class ExperienceBar(Widget):
    def size(self, canvas: Canvas) -> tuple[float, float]:
        return 114, 12

    def draw(self, canvas: Canvas, box: Box) -> None:
        experience = experience_of(self.world, 0)
        canvas.text("XP", box.x, box.y, Theme.GOOD)
        bar = Box(box.x + 14, box.y, box.width - 14, box.height)
        label = f"Level {experience.level}"
        draw_gauge(canvas, bar, experience.points, experience.needed, GREEN, label)
