"""Draws the example mods' pictures. Yours can come from any paint program."""

from pathlib import Path

from PIL import Image, ImageDraw

MODS = Path(__file__).parent / "mods"
COLOURS = {
    "o": "#1b1627",
    "d": "#8a55bd",
    "p": "#bb86e8",
    "l": "#e6c4ff",
    "w": "#f4f4ee",
    "r": "#f0705f",
}
# The left half of each frame, a row between spaces; the right half is its mirror image.
SHEETS = {
    ("cave_bat/sprites/bat.png", 20): [
        "oo........ opoo...o.. oppdo.opo. .opddooppo .opdddoppp ..oddooprp ..odo.oppp "
        "...o..opwp .......odd ........oo",
        ".......... .......o.. ......opo. ...ooooppo ..opppoppp .opdddoprp opddddoppp "
        "opdoooopwp odo....odd .o......oo",
    ],
    ("cave_bat/sprites/fang.png", 10): ["..ooo .orrr .owww .owww ..oww ..oww ...ow ...ow ....o"],
    ("seeker/sprites/wisp.png", 10): [
        "..... ...dd ..dpp .dpll .dplw .dplw .dpll ..dpp ...dd",
        "....p ...dp ..dpl .dplw pplww pplww .dplw ..dpl ...dp ....p",
    ],
}


def draw_sheet(side: int, frames: list[str]) -> Image.Image:
    sheet = Image.new("RGBA", (side * len(frames), side))
    for number, frame in enumerate(frames):
        for y, half in enumerate(frame.split()):
            for x, letter in enumerate(half + half[::-1], side * number):
                if letter in COLOURS:
                    sheet.paste(COLOURS[letter], (x, y, x + 1, y + 1))
    return sheet


def draw_card() -> Image.Image:
    card = Image.new("RGB", (112, 84), "#0e0b16")
    pen = ImageDraw.Draw(card)
    for line, colour in enumerate(("#f0705f", "#aadb5c", "#4585d6", "#4585d6")):
        for column in range(7):
            if (line, column) not in ((3, 3), (3, 4), (2, 4)):
                left, top = column * 16, 6 + line * 8
                pen.rectangle((left + 1, top, left + 14, top + 5), colour)
                pen.line((left + 1, top, left + 14, top), "#f4f4ee")
    for step in range(4):
        pen.point((48 + 4 * step, 70 - 6 * step), "#9aa1b5")
    pen.ellipse((62, 42, 67, 47), "#f4f4ee")
    pen.rectangle((30, 74, 60, 78), "#f9b840")
    return card


if __name__ == "__main__":
    for (name, side), frames in SHEETS.items():
        draw_sheet(side, frames).save(MODS / name)
    draw_card().save(MODS / "bricks/sprites/card.png")
