"""The designed levels."""

from pathlib import Path

from art.plans import nest
from art.plans.tmx import map_xml

PLANS = {"nest": nest.plan}


def build(root: Path) -> None:
    """Write each level's Tiled map under the project root."""
    folder = root / "maps" / "theseus"
    folder.mkdir(parents=True, exist_ok=True)
    for name, plan in PLANS.items():
        (folder / f"{name}.tmx").write_bytes(map_xml(plan()))
