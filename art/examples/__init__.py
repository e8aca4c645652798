"""The pictures, maps and sound files of the example games."""

from pathlib import Path

from art.examples import catapult, platformer_map, platformer_pictures, sounds


def build(root: Path) -> None:
    games = root / "examples/games"
    platformer_pictures.build(games / "platformer/art")
    platformer_map.build(games / "platformer")
    sounds.build(games / "platformer/audio")
    catapult.build(games / "catapult")
