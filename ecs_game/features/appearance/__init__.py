"""Sprites and lights, as far as the simulation knows of them."""
