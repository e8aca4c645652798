"""The editable sources of the game's pictures and maps; `scripts/build_art.py` builds them."""
