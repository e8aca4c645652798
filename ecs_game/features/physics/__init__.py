"""Moves bodies, and collides them with each other and with walls, on pymunk."""
