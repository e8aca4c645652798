"""What can be picked on each screen, and the buttons that show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecs_game.api import Prototype, Sprite, World
from ecs_game.api.view import Box, Canvas, Rgba, Theme, faded
from ecs_game.games.calcula.exploring import neighbours
from ecs_game.games.calcula.land import DIRECTIONS
from ecs_game.games.calcula.state import Figure, Quest, Screen, at_shop, carried, wares


@dataclass(frozen=True)
class Offer:
    """Something that can be picked on this screen, and the command that it stands for."""

    label: str
    command: str
    icon: str = ""
    detail: str = ""
    price: int | None = None


@dataclass(frozen=True)
class Offers:
    """The screen's offers, which of them has the focus, and what the mouse does to one."""

    all: Sequence[Offer]
    focus: int
    pick: Callable[[Offer], object]
    hover: Callable[[int], object]

    def frame(self, canvas: Canvas, index: int, box: Box) -> Rgba:
        """Draws a button's face, and returns the colour for its words."""
        focused = index == self.focus
        canvas.rect(*box, Theme.INK)
        canvas.rect(box.x + 1, box.y + 1, box.width - 2, box.height - 2, Theme.RAISED)
        canvas.rect(box.x + 1, box.y + 1, box.width - 2, 1, Theme.EDGE)
        if focused:
            canvas.rect(*box, faded(Theme.ACCENT, 0.2))
            canvas.outline(*box, Theme.ACCENT)
        self.hotspot(canvas, index, box)
        return Theme.BRIGHT if focused else Theme.TEXT

    def hotspot(self, canvas: Canvas, index: int, box: Box) -> None:
        canvas.hotspot(box, lambda: self.pick(self.all[index]), lambda: self.hover(index))

    def button(self, canvas: Canvas, index: int, box: Box) -> None:
        colour = self.frame(canvas, index, box)
        x, y = box.x + box.width // 2, box.y + (box.height - 13) // 2
        canvas.text(self.all[index].label, x, y, colour, align="centre", outline=False)

    def row(
        self, canvas: Canvas, middle: float, y: float, height: int = 18, first: int = 0
    ) -> None:
        """All of them from the first on, side by side."""
        widths = [canvas.measure(offer.label) + (9 if first else 16) for offer in self.all[first:]]
        x = middle - (sum(widths) + 4 * len(widths) - 4) // 2
        for index, width in enumerate(widths, first):
            self.button(canvas, index, Box(x, y, width, height))
            x += width + 4


SUBMIT, ERASE = "OK", "←"
KEYPAD = tuple(Offer(key, key) for key in (*"12345", ERASE, "Run", *"67890−", SUBMIT))
KEYPAD_COLUMNS = 7
GO_ON = Offer("Go on", "")

_LEAVE = {Screen.SHOP: "exit", Screen.INVENTORY: "close", Screen.CHOICE: "back"}


def offers_in(world: World) -> list[Offer]:
    quest = world.resource(Quest)
    if quest.confirming_reset:
        return [Offer("No, go on", "no"), Offer("Yes, start again", "yes")]
    match quest.screen:
        case Screen.MAP:
            return [Offer("Items", "i"), Offer("Help", "h")]
        case Screen.FIGHT:
            return list(KEYPAD)
        case Screen.ENCOUNTER if at_shop(world):
            return [Offer("See the goods", "shop"), Offer("Leave", "run")]
        case Screen.ENCOUNTER:
            return [Offer("Fight!", "fight"), Offer("Run", "run")]
        case Screen.CHOICE:
            listed = [
                Offer(f"{world.require(entity, Figure).title} ({DIRECTIONS[key]})", key)
                for key, entity in neighbours(world).items()
            ]
        case Screen.SHOP:
            listed = [
                Offer(ware.title, str(number), _icon(world, id), ware.effect, ware.price)
                for number, (id, ware) in enumerate(world.cache(wares).items(), 1)
            ]
        case Screen.INVENTORY:
            listed = [
                Offer(ware.title, f"use {number}", _icon(world, id), ware.effect)
                for number, (id, ware) in enumerate(carried(world), 1)
            ]
    return [*listed, Offer(_LEAVE[quest.screen].capitalize(), _LEAVE[quest.screen])]


def _icon(world: World, kind: str) -> str:
    parts = world.catalog.get(Prototype, kind).components
    return next((part.name for part in parts if isinstance(part, Sprite)), "calcula:star")
