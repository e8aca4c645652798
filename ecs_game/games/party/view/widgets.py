"""What every screen of Dice Party is made of."""

from collections.abc import Sequence

from ecs_game.api.view import Box, Canvas, Rgba, Shell, Theme, faded
from ecs_game.games.party.seats import Seat

PLATES_HEIGHT = 30
WHITE = (255, 255, 255)
TEAM_COLOURS = ((232, 130, 43), (149, 80, 181))
TEAM_NAMES = ("Orange", "Purple")


def pulsing(canvas: Canvas) -> Rgba:
    return Theme.BRIGHT if canvas.time % 1 < 0.6 else Theme.ACCENT


def draw_sea(canvas: Canvas, shell: Shell, x: float = 0, y: float = 0) -> None:
    time = 0 if shell.settings.detail == "low" else None
    for top in range(round(y) % 64 - 64, canvas.height + 1, 64):
        for left in range(round(x) % 128 - 128, canvas.width + 1, 128):
            canvas.sprite("party:sea", left, top, time=time)


def draw_sky(canvas: Canvas, shell: Shell) -> None:
    top = max(0, canvas.height + 1 - 360)
    canvas.rect(0, 0, canvas.width + 1, top, (47, 77, 158))
    for left in range(0, canvas.width + 1, 32):
        canvas.sprite("party:sky", left, top)
    for cloud in range({"low": 0, "medium": 5, "high": 9}[shell.settings.detail]):
        x = (cloud * 237 + canvas.time * (4 + cloud % 3 * 4)) % (canvas.width + 120) - 60
        y = canvas.height * (0.2 + cloud * 0.381 % 0.8)
        canvas.sprite("party:cloud", x, y, tint=faded(WHITE, 0.45 + cloud % 3 * 0.25))


def draw_plaque(
    canvas: Canvas, x: float, y: float, width: float, height: float, edge: Rgba
) -> None:
    """A dark box with clipped corners and a coloured border."""
    for inset, colour in ((0, Theme.INK), (1, edge), (2, Theme.PANEL)):
        across, down = width - 2 * inset, height - 2 * inset
        canvas.rect(x + inset + 1, y + inset, across - 2, down, colour)
        canvas.rect(x + inset, y + inset + 1, across, down - 2, colour)


def draw_medal(canvas: Canvas, place: int, x: float, y: float) -> None:
    canvas.sprite(f"party:medal_{place}", x, y)
    canvas.text(str(place), x, y - 7, align="centre")


def room_of_plates(canvas: Canvas) -> Box:
    return Box(0, 0, canvas.width, PLATES_HEIGHT + 18)  # with what hangs from them


def draw_plates(
    canvas: Canvas, plates: Sequence[tuple[Seat, str]], active: Seat | None = None
) -> list[Box]:
    """Each player and a line about them, along the top. The active one hangs lower."""
    boxes = []
    pitch = min(128, (canvas.width - 16) // len(plates))
    left = min((canvas.width - pitch * len(plates)) // 2 + 1, canvas.width - 15 - pitch * 4)
    for index, (seat, status) in enumerate(plates):
        x, on = left + index * pitch, seat is active
        y = 3 if on else 0
        boxes.append(Box(x, y, pitch - 2, 28))
        draw_plaque(canvas, x, y - 3, pitch - 2, 31, seat.character.colour if on else Theme.EDGE)
        if on:
            canvas.rect(x + 2, y - 1, pitch - 6, 27, faded(seat.character.colour, 0.3))
        canvas.sprite(seat.character.sprite, x + 13, y + 22, "head")
        colour = Theme.TEXT if on else seat.character.colour
        canvas.text(seat.name, x + 25, y + 1, colour, max_width=pitch - 30)
        canvas.text(status, x + 25, y + 12, Theme.TEXT if on else Theme.MUTED)
        if on:
            canvas.sprite("party:arrow", x + pitch // 2, y + 32, tint=seat.character.colour)
    return boxes


def draw_tab(canvas: Canvas, plate: Box, text: str) -> None:
    """A label that hangs from a plate."""
    x, y = plate.x + 2, plate.y + plate.height - 1
    draw_plaque(canvas, x, y, canvas.measure(text) + 8, 15, Theme.EDGE)
    canvas.text(text, x + 4, y + 1, Theme.BRIGHT)
