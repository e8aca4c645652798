"""The window's face of the game."""
