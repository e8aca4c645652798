"""Bots. They look at the world as a player would, and answer with commands."""
