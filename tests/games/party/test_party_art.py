"""The committed pictures keep to the palette, differ by shape, and match their sources."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from art.palette import RAMPS
from art.party import build
from ecs_game.api import SpriteType

SPRITES = Path(__file__).parents[3] / "resources/party/sprites"


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def first_frame(games, name):
    width, height = games.catalog.get(SpriteType, f"party:{name}").size
    return pixels(SPRITES / f"{name}.png")[:height, :width]


def test_every_sheet_uses_only_the_palette():
    palette = [r << 16 | g << 8 | b for ramp in RAMPS.values() for r, g, b in ramp]
    for path in SPRITES.glob("*.png"):
        sheet = pixels(path).astype(int)
        assert np.isin((sheet[..., :3] @ [1 << 16, 1 << 8, 1])[sheet[..., 3] > 0], palette).all()


def test_each_platform_bears_its_own_symbol(games):
    colours = ("blue", "yellow", "green", "purple", "red", "black", "orange")
    frames = [first_frame(games, f"platform_{colour}")[14:44, 14:44] for colour in colours]
    symbols = {(frame[..., :3] == RAMPS["stone"][-1]).all(axis=2).tobytes() for frame in frames}
    assert len(symbols) == 7


def test_each_pawn_has_its_own_outline(games):
    animals = ("fox", "penguin", "frog", "chick", "bear", "rabbit")
    assert len({first_frame(games, name)[..., 3].tobytes() for name in animals}) == 6


@pytest.mark.slow
def test_the_committed_files_are_what_the_sources_build(tmp_path):
    build(tmp_path)
    built = tmp_path / "resources/party/sprites"
    assert {path.name for path in built.iterdir()} == {path.name for path in SPRITES.iterdir()}
    assert (built / "sprites.toml").read_text() == (SPRITES / "sprites.toml").read_text()
    for path in built.glob("*.png"):
        assert np.array_equal(pixels(path), pixels(SPRITES / path.name)), path.name
