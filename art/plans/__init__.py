"""The designed levels."""

from pathlib import Path

from art.plans import arenas, hall, nest, scales
from art.plans.tmx import map_xml

PLANS = {
    "nest": nest.plan,
    "scales": scales.plan,
    "hall": hall.plan,
    "arena": arenas.arena,
    "duel": arenas.duel,
    "foundry": arenas.foundry,
    "styx": arenas.styx,
}


def build(root: Path) -> None:
    """Write each level's Tiled map under the project root."""
    folder = root / "maps" / "theseus"
    folder.mkdir(parents=True, exist_ok=True)
    for name, plan in PLANS.items():
        (folder / f"{name}.tmx").write_bytes(map_xml(plan()))
