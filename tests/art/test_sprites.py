"""The committed sprites and font are well formed, and are what their sources build."""

import json
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from PIL import Image

from art.palette import RAMPS
from art.sprites import build

ROOT = Path(__file__).parents[2]
FONTS = ROOT / "resources/engine/fonts"
BUILT = ("resources/engine/fonts", "resources/engine/sprites", "resources/theseus/sprites")
SPRITES: dict[str, dict[str, Any]] = {
    name: {**sprite, "path": table.parents[1] / sprite["image"]}
    for table in (ROOT / folder / "sprites.toml" for folder in BUILT[1:])
    for name, sprite in tomllib.loads(table.read_text("utf-8"))["sprite"].items()
}
PICTURES = {
    "logo": [220, 40],
    "backdrop": [128, 128],
    "card_mod": [112, 84],
    "card": [112, 84],
    "intro_sky": [320, 180],
    "intro_moon": [32, 32],
    "intro_far": [320, 80],
    "intro_near": [320, 70],
    "intro_ground": [320, 40],
    "ending": [240, 110],
}
Pixels = NDArray[np.uint8]


def pixels(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def frames(name: str, clip: str) -> list[Pixels]:
    sprite = SPRITES[name]
    (width, height), entry = sprite["size"], sprite["clips"][clip]
    row = pixels(sprite["path"])[entry["row"] * height :][:height]
    return [row[:, column * width :][:, :width] for column in range(entry["frames"])]


def silhouette(name: str) -> frozenset[tuple[int, int]]:
    x, y = SPRITES[name]["anchor"]
    solid = np.argwhere(frames(name, "idle")[0][..., 3] == 255)
    return frozenset((column - x, row - y) for row, column in solid)


@pytest.mark.parametrize("name", SPRITES)
def test_a_sheet_uses_only_the_palette(name: str) -> None:
    sheet = pixels(SPRITES[name]["path"])
    used = {tuple(colour) for colour in sheet[sheet[..., 3] > 0][:, :3].tolist()}
    assert used <= {colour for ramp in RAMPS.values() for colour in ramp}


@pytest.mark.parametrize("name", SPRITES)
def test_clips_fit_their_sheet_and_move(name: str) -> None:
    sprite = SPRITES[name]
    (width, height), (x, y) = sprite["size"], sprite["anchor"]
    assert width % 2 == height % 2 == 0
    assert 0 <= x <= width and 0 <= y <= height
    assert "idle" in sprite["clips"]
    for clip in sprite["clips"]:
        drawn = frames(name, clip)
        assert all(frame.shape == (height, width, 4) and frame[..., 3].any() for frame in drawn)
        assert len(drawn) == 1 or len({frame.tobytes() for frame in drawn}) > 1, clip


@pytest.mark.parametrize("name", ["giant_lizard", "snake_goddess", "minotaur"])
def test_a_boss_is_three_tiles_tall(name: str) -> None:
    assert len({y for _, y in silhouette(name)}) >= 48


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("damage_snake", "poison_snake"),
        ("spirit_green", "spirit_red"),
        ("spirit_green", "spirit_orange"),
        ("spirit_red", "spirit_orange"),
        ("mark_poison", "mark_freeze"),
        ("mark_poison", "mark_stun"),
        ("mark_freeze", "mark_stun"),
        *((name.removesuffix("_rare"), name) for name in SPRITES if name.endswith("_rare")),
    ],
)
def test_kinds_can_be_told_apart_without_colour(first: str, second: str) -> None:
    one, other = silhouette(first), silhouette(second)
    assert len(one ^ other) / len(one | other) > 0.2


@pytest.mark.parametrize(("name", "size"), PICTURES.items())
def test_a_picture_has_its_size_and_hangs_from_its_top_left(name: str, size: list[int]) -> None:
    assert (SPRITES[name]["size"], SPRITES[name]["anchor"]) == (size, [0, 0])


@pytest.mark.parametrize("name", ["backdrop", "card_mod", "card", "intro_sky", "ending"])
def test_a_full_picture_has_no_holes(name: str) -> None:
    assert all((frame[..., 3] == 255).all() for frame in frames(name, "idle"))


@pytest.mark.parametrize("name", ["intro_far", "intro_near"])
def test_a_skyline_meets_itself_when_tiled(name: str) -> None:
    heights = frames(name, "idle")[0][..., 3].argmax(axis=0)
    assert abs(heights[0] - heights[-1]) <= 4


@pytest.mark.parametrize(("name", "row"), [("intro_sky", 0), ("intro_ground", -1)])
def test_the_intro_can_be_extended_with_flat_ink(name: str, row: int) -> None:
    assert (frames(name, "idle")[0][row] == (*RAMPS["ink"][0], 255)).all()


def test_an_open_gate_lies_flat_within_its_cell() -> None:
    x, y = SPRITES["gate"]["anchor"]
    alpha = frames("gate", "open")[-1][..., 3]
    assert alpha[y - 8 : y + 8, x - 8 : x + 8].sum() == alpha.sum()


def test_the_duellists_have_the_same_clips() -> None:
    assert SPRITES["rival"]["clips"] == SPRITES["theseus"]["clips"]


def test_the_font_covers_its_alphabets_and_keeps_ascii_distinct() -> None:
    font, sheet = json.loads((FONTS / "text.json").read_text("utf-8")), pixels(FONTS / "text.png")
    shapes = {
        char: sheet[y : y + font["height"], x : x + width, 3]
        for char, (x, y, width) in font["glyphs"].items()
    }
    blocks = [(0x20, 0x7F), (0xA0, 0x180), (0x391, 0x3A2), (0x3A3, 0x3CF), (0x400, 0x460)]
    wanted = {chr(code) for block in blocks for code in range(*block)} | set("\ufffd√≤≥…•←→↑↓")
    assert wanted <= shapes.keys()
    assert all(shape.any() != char.isspace() for char, shape in shapes.items())
    assert len({shapes[chr(code)].tobytes() for code in range(0x20, 0x7F)}) == 95


@pytest.mark.slow
def test_the_committed_files_match_a_fresh_build(tmp_path: Path) -> None:
    build(tmp_path)
    for folder in BUILT:
        fresh = sorted((tmp_path / folder).iterdir())
        assert {file.name for file in fresh} == {file.name for file in (ROOT / folder).iterdir()}
        for file in fresh:
            kept = ROOT / folder / file.name
            if file.suffix == ".png":
                assert np.array_equal(pixels(file), pixels(kept)), file.name
            else:
                assert file.read_text("utf-8") == kept.read_text("utf-8"), file.name
