"""Levels: their ground, their entities and their scenery."""
