from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from art.calcula import build
from art.palette import RAMPS

BUILT = Path(__file__).parents[3] / "resources/calcula/sprites"


def pixels(path):
    return np.array(Image.open(path).convert("RGBA"))


def test_every_sheet_uses_only_the_palette():
    palette = {colour for ramp in RAMPS.values() for colour in ramp}
    sheets = list(BUILT.glob("*.png"))
    assert sheets
    for path in sheets:
        colours = Image.open(path).convert("RGBA").getcolors(4096)
        assert {colour[:3] for _, colour in colours if colour[3]} <= palette, path.name


@pytest.mark.slow
def test_the_committed_files_match_a_fresh_build(tmp_path):
    build(tmp_path)
    fresh = tmp_path / "resources/calcula/sprites"
    assert {path.name for path in fresh.iterdir()} == {path.name for path in BUILT.iterdir()}
    assert (fresh / "sprites.toml").read_text() == (BUILT / "sprites.toml").read_text()
    for path in fresh.glob("*.png"):
        assert np.array_equal(pixels(path), pixels(BUILT / path.name)), path.name
