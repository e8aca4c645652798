"""Rebuilds the sprite sheets, the font, the tile sets and the maps from their sources in art/."""

import importlib
import pkgutil

from environment import ROOT, enter_environment


def main() -> None:
    enter_environment()
    for found in pkgutil.iter_modules([str(ROOT / "art")]):
        if found.ispkg:
            print(f"Building art/{found.name}")
            importlib.import_module(f"art.{found.name}").build(ROOT)


if __name__ == "__main__":
    main()
